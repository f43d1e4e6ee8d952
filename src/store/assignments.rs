//! Moving a document between queues. A document's row and its assignments change together.

use chrono::NaiveDate;

use super::{Db, DocumentId, PersonId, Result, RoutedBy};
use crate::rules::CategoryId;

pub struct Assignment<'a> {
    pub category: Option<&'a CategoryId>,
    pub assignee: PersonId,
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
                              review_reason = NULL
         WHERE id = $1",
        document.0,
        to.category.map(CategoryId::as_str),
        to.assignee.0,
        &copies,
        to.routed_by.as_str(),
        to.due_on,
    )
    .execute(db)
    .await?;
    Ok(())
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
    review_reason: Option<&str>,
) -> Result<()> {
    sqlx::query!(
        "UPDATE documents SET state = CASE WHEN $3::text IS NULL THEN 'received' ELSE 'review' END,
                category = $2, review_reason = $3, assignee_id = NULL, routed_by = NULL, due_on = NULL
         WHERE id = $1",
        document.0,
        category.map(CategoryId::as_str),
        review_reason,
    )
    .execute(db)
    .await?;
    Ok(())
}
