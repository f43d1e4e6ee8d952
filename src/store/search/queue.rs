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
           FROM search_queue q WHERE cause <> 'deleted' ORDER BY id DESC LIMIT $1"#,
        most
    );
    Ok(waiting.fetch_all(db).await?)
}

pub struct Backlog {
    pub version: Version,
    /// How many of the latest `most` tickets are changes, rather than parts of a rebuild.
    pub news: i64,
    pub rebuilding: bool,
}

pub async fn backlog(db: &mut Db, most: i64) -> Result<Backlog> {
    let backlog = sqlx::query!(
        r#"SELECT format, analyser, news AS "news!", rebuilding AS "rebuilding!" FROM search_index,
           (SELECT count(*) FILTER (WHERE cause <> 'rebuild') AS news, count(*) FILTER (WHERE cause = 'rebuild') > 0 AS rebuilding
            FROM (SELECT cause FROM search_queue ORDER BY id DESC LIMIT $1) latest) counted"#,
        most
    );
    let row = backlog.fetch_one(db).await?;
    Ok(Backlog {
        version: Version {
            format: row.format,
            analyser: row.analyser,
        },
        news: row.news,
        rebuilding: row.rebuilding,
    })
}

pub async fn length(db: &mut Db) -> Result<i64> {
    let length = sqlx::query_scalar!(r#"SELECT count(*) AS "length!" FROM search_queue"#);
    Ok(length.fetch_one(db).await?)
}

pub async fn complete(db: &mut Db, tickets: &[i64]) -> Result<()> {
    sqlx::query!("DELETE FROM search_queue WHERE id = ANY($1)", tickets)
        .execute(db)
        .await?;
    Ok(())
}

/// Moves deleted documents from the queue to the erasures. Needs the lock.
pub async fn take_deleted(db: &mut Db) -> Result<Vec<DocumentId>> {
    let deleted = sqlx::query_scalar!(
        r#"WITH taken AS (DELETE FROM search_queue WHERE cause = 'deleted' RETURNING document_id)
           INSERT INTO search_erasures SELECT document_id FROM taken ON CONFLICT DO NOTHING
           RETURNING document_id AS "id: DocumentId""#
    );
    Ok(deleted.fetch_all(db).await?)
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
