//! Moving a document between queues. A document's row and its assignments change together.

use chrono::NaiveDate;
use sqlx::types::Json;

use super::{Db, DocumentId, PersonId, Reason, Result, RoutedBy};
use crate::rules::CategoryId;

pub struct Assignment<'a> {
    pub category: Option<&'a CategoryId>,
    pub assignee: PersonId,
    /// The absent person whose document it is.
    pub covering_for: Option<PersonId>,
    /// People who may read the document but owe nothing.
    pub copies: Vec<PersonId>,
    pub routed_by: RoutedBy,
    pub due_on: Option<NaiveDate>,
}

/// The document must be in nobody's queue: `end` its assignments first.
pub async fn assign(db: &mut Db, document: DocumentId, to: &Assignment<'_>) -> Result<()> {
    let copies: Vec<_> = to.copies.iter().map(|id| id.0).collect();
    sqlx::query!(
        "WITH opened AS (
             INSERT INTO assignments (document_id, person_id, is_copy)
             SELECT $1, person, person <> $3 FROM unnest($3::integer || array_remove($4::integer[], $3)) person
         )
         UPDATE documents SET state = 'assigned', category = $2, assignee_id = $3, routed_by = $5, due_on = $6,
                              review_reason = NULL, covering_for = $7, set_aside = false
         WHERE id = $1",
        document.0,
        to.category.map(CategoryId::as_str),
        to.assignee.0,
        &copies,
        to.routed_by.as_str(),
        to.due_on,
        to.covering_for.map(|id| id.0),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Gives an open document to somebody else. Its category, deadline and copies stay.
pub async fn hand_over(
    db: &mut Db,
    document: DocumentId,
    to: PersonId,
    covering_for: Option<PersonId>,
) -> Result<()> {
    sqlx::query!(
        "UPDATE assignments SET ended_at = now() WHERE document_id = $1 AND ended_at IS NULL AND NOT is_copy",
        document.0
    )
    .execute(&mut *db)
    .await?;
    sqlx::query!(
        "WITH opened AS (INSERT INTO assignments (document_id, person_id, is_copy) VALUES ($1, $2, false))
         UPDATE documents SET state = 'assigned', assignee_id = $2, covering_for = $3 WHERE id = $1",
        document.0,
        to.0,
        covering_for.map(|id| id.0),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The assignee keeps it as their own.
pub async fn stop_covering(db: &mut Db, document: DocumentId) -> Result<()> {
    sqlx::query!(
        "UPDATE documents SET covering_for = NULL WHERE id = $1",
        document.0
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The logins of those who have a copy.
pub async fn copies(db: &mut Db, document: DocumentId) -> Result<Vec<String>> {
    let logins = sqlx::query_scalar!(
        "SELECT login FROM assignments a JOIN people p ON p.id = a.person_id
         WHERE document_id = $1 AND is_copy AND ended_at IS NULL ORDER BY login",
        document.0
    );
    Ok(logins.fetch_all(db).await?)
}

pub async fn end(db: &mut Db, document: DocumentId) -> Result<()> {
    sqlx::query!(
        "UPDATE assignments SET ended_at = now() WHERE document_id = $1 AND ended_at IS NULL",
        document.0
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Puts the document in review with a reason or, without one, back among those still to be read.
pub async fn withdraw(
    db: &mut Db,
    document: DocumentId,
    category: Option<&CategoryId>,
    review_reason: Option<&Reason>,
) -> Result<()> {
    sqlx::query!(
        "UPDATE documents SET state = CASE WHEN $3::jsonb IS NULL THEN 'received' ELSE 'review' END,
                category = $2, review_reason = $3, assignee_id = NULL, routed_by = NULL, due_on = NULL,
                covering_for = NULL, set_aside = false
         WHERE id = $1",
        document.0,
        category.map(CategoryId::as_str),
        review_reason.map(Json) as _,
    )
    .execute(db)
    .await?;
    Ok(())
}
