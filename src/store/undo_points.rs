//! Where documents stood before a person's last action on each.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use super::documents::Document;
use super::{Db, DocumentId, PersonId, Reason, Result, Revision, RoutedBy, State, examples};
use crate::rules::CategoryId;

/// All that an action can change. Stored as JSON, so new fields need defaults.
#[derive(Debug, Serialize, Deserialize)]
pub struct Standing {
    state: State,
    category: Option<CategoryId>,
    review_reason: Option<Reason>,
    assignee: Option<PersonId>,
    covering_for: Option<PersonId>,
    copies: Vec<i32>,
    routed_by: Option<RoutedBy>,
    due_on: Option<NaiveDate>,
    set_aside: bool,
    /// The category that the model learns from it.
    taught: Option<CategoryId>,
}

pub async fn standing(db: &mut Db, document: &Document) -> Result<Standing> {
    let row = sqlx::query!(
        r#"SELECT (SELECT category FROM examples WHERE document_id = $1) AS "taught: CategoryId",
                  ARRAY(SELECT person_id FROM assignments WHERE document_id = $1 AND is_copy AND ended_at IS NULL)
                      AS "copies!""#,
        document.id.0
    )
    .fetch_one(db)
    .await?;
    Ok(Standing {
        state: document.state,
        category: document.category.clone(),
        review_reason: document.review_reason.clone(),
        assignee: document.assignee_id,
        covering_for: document.covering_for,
        copies: row.copies,
        routed_by: document.routed_by,
        due_on: document.due_on,
        set_aside: document.set_aside,
        taught: row.taught,
    })
}

/// Call it after the action's last event, in the action's transaction.
pub async fn keep(
    db: &mut Db,
    document: DocumentId,
    actor: PersonId,
    before: &Standing,
) -> Result<()> {
    sqlx::query!(
        "INSERT INTO undo_points (document_id, actor_id, revision, before)
         VALUES ($1, $2, (SELECT coalesce(max(id), 0) FROM events WHERE document_id = $1), $3)
         ON CONFLICT (document_id) DO UPDATE
         SET (actor_id, made_at, revision, before) = ($2, now(), excluded.revision, $3)",
        document.0,
        actor.0,
        Json(before) as _,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub struct UndoPoint {
    pub document: DocumentId,
    pub revision: Revision,
    pub before: Json<Standing>,
}

/// The points of the actor's action that last touched `document`, in order of id.
pub async fn of_action(
    db: &mut Db,
    actor: PersonId,
    document: DocumentId,
) -> Result<Vec<UndoPoint>> {
    let points = sqlx::query_as!(
        UndoPoint,
        r#"SELECT document_id AS document, revision, before AS "before: Json<Standing>" FROM undo_points
           WHERE actor_id = $1 AND made_at = (SELECT made_at FROM undo_points WHERE document_id = $2 AND actor_id = $1)
           ORDER BY document_id"#,
        actor.0,
        document.0,
    );
    Ok(points.fetch_all(db).await?)
}

/// Whether the actor's action is still the last thing that happened to the document.
pub async fn exists(db: &mut Db, actor: PersonId, document: &Document) -> Result<bool> {
    let point = sqlx::query!(
        "SELECT FROM undo_points WHERE document_id = $1 AND actor_id = $2 AND revision = $3",
        document.id.0,
        actor.0,
        document.revision.0
    );
    Ok(point.execute(db).await?.rows_affected() > 0)
}

/// The document must be in nobody's queue: end its assignments first.
pub async fn restore(db: &mut Db, document: DocumentId, to: &Standing) -> Result<()> {
    sqlx::query!(
        "WITH spent AS (DELETE FROM undo_points WHERE document_id = $1),
         reopened AS (
             INSERT INTO assignments (document_id, person_id, is_copy)
             SELECT $1, person, person <> $5 FROM unnest($5::integer || $10::integer[]) person WHERE person IS NOT NULL
         )
         UPDATE documents SET state = $2, category = $3, review_reason = $4, assignee_id = $5, covering_for = $6,
                              routed_by = $7, due_on = $8, set_aside = $9
         WHERE id = $1",
        document.0,
        to.state.as_str(),
        to.category.as_ref().map(CategoryId::as_str),
        to.review_reason.as_ref().map(Json) as _,
        to.assignee.map(|id| id.0),
        to.covering_for.map(|id| id.0),
        to.routed_by.map(RoutedBy::as_str),
        to.due_on,
        to.set_aside,
        &to.copies,
    )
    .execute(&mut *db)
    .await?;
    match &to.taught {
        Some(category) => examples::confirm(db, document, category).await,
        None => examples::forget(db, document).await,
    }
}
