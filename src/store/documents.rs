//! Documents and where each one stands.

use chrono::{DateTime, NaiveDate, Utc};
use serde::Serialize;
use sqlx::types::Json;
use utoipa::ToSchema;

use super::reason::as_sentence;
use super::{
    Db, DocumentId, PersonId, Reason, RegisterNumber, Result, Revision, RoutedBy, Sha256, State,
    today,
};
use crate::extract::Format;
use crate::rules::CategoryId;

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Document {
    pub id: DocumentId,
    pub number: RegisterNumber,
    pub file_name: String,
    pub sha256: Sha256,
    pub size: i64,
    pub source: String,
    pub received_at: DateTime<Utc>,
    pub format: Option<Format>,
    pub state: State,
    /// In review, the best guess.
    pub category: Option<CategoryId>,
    /// Whether a person vouched for the category.
    pub confirmed: bool,
    #[serde(skip)]
    pub assignee_id: Option<PersonId>,
    pub assignee: Option<String>,
    /// The absent person for whom the assignee holds it.
    #[serde(skip)]
    pub covering_for: Option<PersonId>,
    pub routed_by: Option<RoutedBy>,
    pub due_on: Option<NaiveDate>,
    #[serde(serialize_with = "as_sentence")]
    #[schema(value_type = Option<String>)]
    pub review_reason: Option<Reason>,
    /// Why the file could not be read.
    #[serde(serialize_with = "as_sentence")]
    #[schema(value_type = Option<String>)]
    pub failure: Option<Reason>,
    /// Closed by a clerk as no task: junk, or replaced by a split or a join.
    pub set_aside: bool,
    /// Grows with each event in its history. An action that names an older one is refused.
    pub revision: Revision,
}

impl Document {
    /// Whether the machine's word still stands, so that it may change its mind.
    pub fn untouched(&self) -> bool {
        !self.confirmed
            && self.routed_by != Some(RoutedBy::Person)
            && self.state <= State::Assigned
            && !matches!(self.review_reason, Some(Reason::Returned { .. }))
    }

    /// Whether somebody owes work on it.
    pub fn is_open(&self) -> bool {
        matches!(self.state, State::Assigned | State::Accepted)
    }

    pub fn is_overdue(&self) -> bool {
        self.is_open() && self.due_on.is_some_and(|day| day < today())
    }
}

/// Selects documents `d` by the given rest of the query.
macro_rules! select_documents {
    ($db:expr, $rest:literal, $($argument:expr),* $(,)?) => {
        sqlx::query!(
            r#"SELECT d.id, d.register_year, d.register_number, d.file_name, d.sha256 AS "sha256: Sha256", d.size,
                      d.source, d.received_at, d.format AS "format: Format", d.state AS "state: State",
                      d.category AS "category: CategoryId", d.assignee_id, d.routed_by AS "routed_by: RoutedBy",
                      d.due_on, d.review_reason AS "review_reason: Reason", d.failure AS "failure: Reason",
                      d.covering_for, d.set_aside, (SELECT max(id) FROM events WHERE document_id = d.id) AS revision,
                      (SELECT login FROM people WHERE id = d.assignee_id) AS assignee,
                      (SELECT true FROM examples WHERE document_id = d.id) AS confirmed
               FROM documents d "# + $rest,
            $($argument),*
        )
        .map(|row| Document {
            id: DocumentId(row.id),
            number: RegisterNumber { year: row.register_year, number: row.register_number },
            file_name: row.file_name,
            sha256: row.sha256,
            size: row.size,
            source: row.source,
            received_at: row.received_at,
            format: row.format,
            state: row.state,
            category: row.category,
            confirmed: row.confirmed.is_some(),
            assignee_id: row.assignee_id.map(PersonId),
            assignee: row.assignee,
            routed_by: row.routed_by,
            due_on: row.due_on,
            review_reason: row.review_reason,
            failure: row.failure,
            covering_for: row.covering_for.map(PersonId),
            set_aside: row.set_aside,
            revision: Revision(row.revision.unwrap_or(0)),
        })
        .fetch_all($db)
        .await?
    };
}

pub async fn find(db: &mut Db, id: DocumentId) -> Result<Option<Document>> {
    Ok(select_documents!(db, "WHERE d.id = $1", id.0).pop())
}

/// Every change to a document, or to its job, takes this lock first.
pub async fn lock(db: &mut Db, id: DocumentId) -> Result<Option<Document>> {
    // Two statements: one that waited for the lock would see other tables as they were before.
    sqlx::query!(
        "SELECT FROM documents WHERE id = $1 FOR NO KEY UPDATE",
        id.0
    )
    .execute(&mut *db)
    .await?;
    find(db, id).await
}

/// Those that exist, in the order given.
pub async fn find_all(db: &mut Db, ids: &[DocumentId]) -> Result<Vec<Document>> {
    let ids: Vec<_> = ids.iter().map(|id| id.0).collect();
    Ok(select_documents!(
        db,
        "JOIN unnest($1::bigint[]) WITH ORDINALITY wanted (id, place) USING (id) ORDER BY wanted.place",
        &ids
    ))
}

pub async fn is_visible_to(db: &mut Db, id: DocumentId, person: PersonId) -> Result<bool> {
    let rows = sqlx::query!(
        "SELECT FROM visible_documents WHERE document_id = $1 AND person_id = $2",
        id.0,
        person.0
    );
    Ok(rows.execute(db).await?.rows_affected() > 0)
}

pub async fn set_category(
    db: &mut Db,
    id: DocumentId,
    category: Option<&CategoryId>,
) -> Result<()> {
    let category = category.map(CategoryId::as_str);
    sqlx::query!(
        "UPDATE documents SET category = $2 WHERE id = $1",
        id.0,
        category
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn set_failure(db: &mut Db, id: DocumentId, failure: Option<&Reason>) -> Result<()> {
    sqlx::query!(
        "UPDATE documents SET failure = $2 WHERE id = $1",
        id.0,
        failure.map(Json) as _
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Moves it on within its assignee's queue.
pub async fn advance(db: &mut Db, id: DocumentId, state: State) -> Result<()> {
    sqlx::query!(
        "UPDATE documents SET state = $2 WHERE id = $1",
        id.0,
        state.as_str()
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn set_routed_by(db: &mut Db, id: DocumentId, by: RoutedBy) -> Result<()> {
    sqlx::query!(
        "UPDATE documents SET routed_by = $2 WHERE id = $1",
        id.0,
        by.as_str()
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn set_aside(db: &mut Db, id: DocumentId) -> Result<()> {
    sqlx::query!(
        "UPDATE documents SET state = 'done', set_aside = true WHERE id = $1",
        id.0
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Points the document at the longer file that its writer went on to make.
pub async fn replace_content(db: &mut Db, id: DocumentId, sha256: Sha256, size: i64) -> Result<()> {
    sqlx::query!(
        "UPDATE documents SET sha256 = $2, size = $3 WHERE id = $1",
        id.0,
        &sha256.0,
        size
    )
    .execute(db)
    .await?;
    Ok(())
}

#[derive(Debug, Serialize)]
pub struct QueueLength {
    pub state: State,
    pub assignee: Option<String>,
    pub documents: i64,
}

pub async fn queue_lengths(db: &mut Db) -> Result<Vec<QueueLength>> {
    let lengths = sqlx::query_as!(
        QueueLength,
        r#"SELECT state AS "state!: State", (SELECT login FROM people WHERE id = assignee_id) AS assignee,
                  count(*) AS "documents!"
           FROM documents GROUP BY state, assignee_id ORDER BY 2, 1"#
    );
    Ok(lengths.fetch_all(db).await?)
}
