//! Each document's history, which is also the outbox of events for other systems.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use utoipa::ToSchema;

use super::replies::Reply;
use super::{
    Db, DocumentId, Duty, EventId, PersonId, Reason, RegisterNumber, Result, RoutedBy, Sha256,
};
use crate::rules::CategoryId;

/// Stored as JSON and sent to the broker as it is, so names may be added but never changed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Routed {
        category: Option<CategoryId>,
        assignee: String,
        routed_by: RoutedBy,
    },
    SentToReview {
        category: Option<CategoryId>,
        #[schema(value_type = Value)]
        reason: Reason,
    },
    Confirmed {
        category: CategoryId,
    },
    /// The category or the assignee of a document that was in a queue changed.
    Corrected {
        category: Option<CategoryId>,
        assignee: Option<String>,
        previous_category: Option<CategoryId>,
        previous_assignee: Option<String>,
        #[serde(default)]
        cause: Cause,
        note: Option<String>,
    },
    Accepted,
    Done {
        category: Option<CategoryId>,
        assignee: Option<String>,
        note: Option<String>,
        reply: Option<Reply>,
    },
    SetAside {
        note: Option<String>,
        /// The documents that a split or a join made of it.
        replaced_by: Vec<DocumentId>,
    },
    MadeFrom {
        originals: Vec<DocumentId>,
    },
    ReadAgain,
    Forced {
        duplicate_of: DocumentId,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    #[default]
    Correction,
    Forward,
    /// It went back to the clerks.
    Return,
    Absence,
    AbsenceOver,
    Removal,
    SetAside,
    Undo,
}

impl Event {
    /// `None` for events that stay in the history.
    pub fn routing_key(&self) -> Option<&'static str> {
        match self {
            Self::Routed { .. } => Some("document.routed"),
            Self::Corrected { .. } => Some("document.corrected"),
            Self::Done { .. } => Some("document.done"),
            _ => None,
        }
    }
}

pub async fn record(
    db: &mut Db,
    document: DocumentId,
    actor: Option<PersonId>,
    event: &Event,
) -> Result<()> {
    sqlx::query!(
        "INSERT INTO events (document_id, actor_id, detail, publish_at)
         SELECT $1, $2, $3, CASE WHEN $4 AND publishes_events THEN now() END FROM installation",
        document.0,
        actor.map(|id| id.0),
        Json(event) as _,
        event.routing_key().is_some(),
    )
    .execute(db)
    .await?;
    Ok(())
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Happening {
    pub id: EventId,
    pub at: DateTime<Utc>,
    pub actor: Option<String>,
    #[serde(flatten)]
    pub event: Event,
}

pub async fn history(db: &mut Db, document: DocumentId) -> Result<Vec<Happening>> {
    let rows = sqlx::query!(
        r#"SELECT id, happened_at, (SELECT login FROM people WHERE id = actor_id) AS actor,
                  detail AS "detail: Json<Event>"
           FROM events WHERE document_id = $1 ORDER BY id"#,
        document.0,
    )
    .map(|row| Happening {
        id: EventId(row.id),
        at: row.happened_at,
        actor: row.actor,
        event: row.detail.0,
    });
    Ok(rows.fetch_all(db).await?)
}

/// From now on, events enter the outbox on every node and from every command.
pub async fn open_outbox(db: &mut Db) -> Result<()> {
    sqlx::query!("UPDATE installation SET publishes_events = true WHERE NOT publishes_events")
        .execute(db)
        .await?;
    Ok(())
}

/// An event as other systems get it.
#[derive(Debug, Serialize)]
pub struct Outgoing {
    #[serde(flatten)]
    pub happening: Happening,
    pub document: DocumentId,
    pub number: RegisterNumber,
    pub file_name: String,
    pub sha256: Sha256,
    pub source: String,
}

/// The oldest events that are due. Until the transaction ends, other nodes get none, which keeps the order.
pub async fn take_outgoing(db: &mut Db, most: i64) -> Result<Vec<Outgoing>> {
    let locked = sqlx::query_scalar!(
        r#"SELECT pg_try_advisory_xact_lock($1) AS "locked!""#,
        Duty::Outbox as i64
    );
    if !locked.fetch_one(&mut *db).await? {
        return Ok(Vec::new());
    }
    let rows = sqlx::query!(
        r#"SELECT e.id AS "id!", e.happened_at AS "at!", (SELECT login FROM people WHERE id = e.actor_id) AS actor,
                  e.detail AS "detail!: Json<Event>", d.id AS document, d.register_year, d.register_number,
                  d.file_name, d.sha256 AS "sha256: Sha256", d.source
           FROM (SELECT * FROM events WHERE publish_at <= now() ORDER BY publish_at, id LIMIT $1) e
           JOIN documents d ON d.id = e.document_id ORDER BY e.id"#,
        most,
    )
    .map(|row| Outgoing {
        happening: Happening { id: EventId(row.id), at: row.at, actor: row.actor, event: row.detail.0 },
        document: DocumentId(row.document),
        number: RegisterNumber { year: row.register_year, number: row.register_number },
        file_name: row.file_name,
        sha256: row.sha256,
        source: row.source,
    });
    Ok(rows.fetch_all(db).await?)
}

pub async fn mark_published(db: &mut Db, events: &[EventId]) -> Result<()> {
    let events: Vec<_> = events.iter().map(|id| id.0).collect();
    sqlx::query!(
        "UPDATE events SET publish_at = NULL WHERE id = ANY($1)",
        &events
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Offers events that no queue took again later: after as long as they have waited already, at
/// most an hour. After a week nobody wants them, and they stay in the history alone.
pub async fn postpone(db: &mut Db, events: &[EventId]) -> Result<()> {
    let events: Vec<_> = events.iter().map(|id| id.0).collect();
    sqlx::query!(
        "UPDATE events SET publish_at = CASE WHEN happened_at > now() - interval '7 days'
             THEN now() + greatest(interval '2 seconds', least(now() - happened_at, interval '1 hour')) END
         WHERE id = ANY($1)",
        &events,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn count_unpublished(db: &mut Db) -> Result<i64> {
    let count = sqlx::query_scalar!(
        r#"SELECT count(*) AS "count!" FROM events WHERE publish_at IS NOT NULL"#
    );
    Ok(count.fetch_one(db).await?)
}
