//! Which documents wait to be indexed, and with what the index was built.

use super::numbers;
use super::segments::Version;
use crate::store::{Db, DocumentId, Duty, Result};

/// Waits to become the only indexer until the transaction ends, and says what the index is built with.
pub async fn lock(db: &mut Db) -> Result<Version> {
    // A plan that was cached while these tables were small must not scan them once they are large.
    sqlx::query!(
        "SELECT FROM pg_advisory_xact_lock($1), set_config('enable_seqscan', 'off', true)",
        Duty::Indexing as i64
    )
    .execute(&mut *db)
    .await?;
    version(db).await
}

pub async fn version(db: &mut Db) -> Result<Version> {
    let version = sqlx::query_as!(Version, "SELECT format, analyser FROM search_index");
    Ok(version.fetch_one(db).await?)
}

/// Queues every document. Needs the lock.
pub async fn start_rebuild(db: &mut Db, version: Version) -> Result<u64> {
    let queued = sqlx::query!(
        "WITH noted AS (UPDATE search_index SET format = $1, analyser = $2),
         dropped AS (DELETE FROM search_queue WHERE cause = 'rebuild')
         INSERT INTO search_queue (document_id, cause) SELECT id, 'rebuild' FROM documents ORDER BY id",
        version.format,
        version.analyser,
    );
    Ok(queued.execute(db).await?.rows_affected())
}

pub struct Waiting {
    pub ticket: i64,
    pub document: DocumentId,
    pub text_bytes: i64,
}

/// The latest first, so that new documents do not wait for a rebuild.
pub async fn latest(db: &mut Db, most: i64) -> Result<Vec<Waiting>> {
    let waiting = sqlx::query_as!(
        Waiting,
        r#"SELECT id AS ticket, document_id AS document,
                  (SELECT coalesce(sum(octet_length(text)), 0) FROM pages WHERE document_id = q.document_id) AS "text_bytes!"
           FROM search_queue q ORDER BY id DESC LIMIT $1"#,
        most
    );
    Ok(waiting.fetch_all(db).await?)
}

/// Whether something changed that is not indexed yet, a rebuild apart.
pub async fn has_news(db: &mut Db) -> Result<bool> {
    let cause = sqlx::query_scalar!("SELECT cause FROM search_queue ORDER BY id DESC LIMIT 1");
    let cause = cause.fetch_optional(db).await?;
    Ok(cause.is_some_and(|cause| cause != "rebuild"))
}

pub async fn length(db: &mut Db) -> Result<i64> {
    let length = sqlx::query_scalar!(r#"SELECT count(*) AS "length!" FROM search_queue"#);
    Ok(length.fetch_one(db).await?)
}

/// Takes tickets off the queue, and hands the `deleted` documents on to be erased.
pub async fn complete(db: &mut Db, tickets: &[i64], deleted: &[DocumentId]) -> Result<()> {
    sqlx::query!(
        "WITH done AS (DELETE FROM search_queue WHERE id = ANY($1)),
         dropped AS (DELETE FROM search_documents WHERE document_id = ANY($2))
         INSERT INTO search_erasures SELECT unnest($2) ON CONFLICT DO NOTHING",
        tickets,
        &numbers(deleted),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The documents that are gone though the index may still hold them.
pub async fn deleted(db: &mut Db) -> Result<Vec<DocumentId>> {
    let deleted = sqlx::query_scalar!(
        r#"SELECT document_id AS "id!: DocumentId" FROM search_queue WHERE cause = 'deleted'
           UNION ALL SELECT document_id FROM search_erasures"#
    );
    Ok(deleted.fetch_all(db).await?)
}

/// The deleted documents that the indexer has seen go, so that no later segment can hold them.
pub async fn erasures(db: &mut Db) -> Result<Vec<DocumentId>> {
    let erasures =
        sqlx::query_scalar!(r#"SELECT document_id AS "id: DocumentId" FROM search_erasures"#);
    Ok(erasures.fetch_all(db).await?)
}

pub async fn complete_erasures(db: &mut Db, documents: &[DocumentId]) -> Result<()> {
    sqlx::query!(
        "DELETE FROM search_erasures WHERE document_id = ANY($1)",
        &numbers(documents)
    )
    .execute(db)
    .await?;
    Ok(())
}
