//! Documents and where each one stands.

use chrono::{DateTime, NaiveDate, Utc};
use serde::Serialize;

use super::{Db, DocumentId, PersonId, RegisterNumber, Result, RoutedBy, Sha256, State};
use crate::extract::Format;
use crate::rules::CategoryId;

#[derive(Debug, Clone, PartialEq, Serialize)]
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
    pub routed_by: Option<RoutedBy>,
    pub due_on: Option<NaiveDate>,
    pub review_reason: Option<String>,
    /// Why the file could not be read.
    pub failure: Option<String>,
}

impl Document {
    /// Whether the machine's word still stands, so that it may change its mind.
    pub fn untouched(&self) -> bool {
        !self.confirmed && self.routed_by != Some(RoutedBy::Person) && self.state <= State::Assigned
    }
}

/// Selects documents `d` by the given rest of the query.
macro_rules! select_documents {
    ($db:expr, $rest:literal, $($argument:expr),* $(,)?) => {
        sqlx::query!(
            r#"SELECT d.id, d.register_year, d.register_number, d.file_name, d.sha256 AS "sha256: Sha256", d.size,
                      d.source, d.received_at, d.format AS "format: Format", d.state AS "state: State",
                      d.category AS "category: CategoryId", d.assignee_id, d.routed_by AS "routed_by: RoutedBy",
                      d.due_on, d.review_reason, d.failure,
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

#[derive(Debug, Default)]
pub struct Filter {
    pub state: Option<State>,
    pub assignee: Option<PersonId>,
    /// Routed on a rule match alone, and not yet checked by a person.
    pub provisional: bool,
    pub unreadable: bool,
}

/// The next matching documents after `after`, oldest first.
pub async fn list(
    db: &mut Db,
    filter: &Filter,
    after: Option<DocumentId>,
    most: i64,
) -> Result<Vec<Document>> {
    Ok(select_documents!(
        db,
        "WHERE d.id > $1 AND ($2::text IS NULL OR d.state = $2) AND ($3::integer IS NULL OR d.assignee_id = $3)
           AND (NOT $4 OR d.routed_by = 'provisional' AND NOT EXISTS (SELECT FROM examples WHERE document_id = d.id))
           AND (NOT $5 OR d.failure IS NOT NULL)
         ORDER BY d.id LIMIT $6",
        after.map_or(0, |id| id.0),
        filter.state.map(State::as_str),
        filter.assignee.map(|id| id.0),
        filter.provisional,
        filter.unreadable,
        most,
    ))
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

pub async fn set_failure(db: &mut Db, id: DocumentId, failure: Option<&str>) -> Result<()> {
    sqlx::query!(
        "UPDATE documents SET failure = $2 WHERE id = $1",
        id.0,
        failure
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn mark_done(db: &mut Db, id: DocumentId) -> Result<()> {
    sqlx::query!("UPDATE documents SET state = 'done' WHERE id = $1", id.0)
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
