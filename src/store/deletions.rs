//! Deleting documents for good: the rows in one transaction, and the files after it.

use bytes::Bytes;
use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::arrivals::Register;
use super::{Db, DocumentId, Duty, Originals, PersonId, RegisterNumber, Result, Sha256, Store};

#[derive(Debug, Serialize, ToSchema)]
pub struct Deletion {
    pub document: DocumentId,
    pub number: RegisterNumber,
    /// Null for the command line.
    pub actor: Option<String>,
    pub deleted_at: DateTime<Utc>,
}

/// Removes every row of the document, and dooms its files. The caller holds the document's lock.
pub async fn delete(
    db: &mut Db,
    _: &Register,
    id: DocumentId,
    actor: Option<PersonId>,
) -> Result<()> {
    // Pointing at itself frees its place as the holder of its content for one that was forced from it.
    sqlx::query!("UPDATE documents SET forced_from = id WHERE id = $1", id.0)
        .execute(&mut *db)
        .await?;
    sqlx::query!(
        "UPDATE documents SET forced_from = CASE WHEN id = heir THEN NULL ELSE coalesce(heir, id) END
         FROM (SELECT min(id) AS heir FROM documents WHERE forced_from = $1 AND id <> $1
                   AND sha256 = (SELECT sha256 FROM documents WHERE id = $1)) first
         WHERE forced_from = $1 AND id <> $1",
        id.0
    )
    .execute(&mut *db)
    .await?;
    sqlx::query!(
        "WITH delivered AS (DELETE FROM arrivals WHERE document_id = $1 RETURNING sha256),
              imported AS (DELETE FROM examples WHERE sha256 IN (SELECT sha256 FROM delivered) RETURNING id),
              untaught AS (UPDATE installation SET lessons = lessons + 1 WHERE EXISTS (
                  SELECT FROM imported UNION ALL SELECT FROM examples WHERE document_id = $1))
         INSERT INTO doomed_originals (sha256)
         SELECT sha256 FROM delivered UNION SELECT sha256 FROM replies WHERE document_id = $1
         ON CONFLICT (sha256) DO UPDATE SET removed_at = NULL",
        id.0
    )
    .execute(&mut *db)
    .await?;
    sqlx::query!(
        "WITH gone AS (DELETE FROM documents WHERE id = $1 RETURNING id, register_year, register_number)
         INSERT INTO deletions SELECT *, $2 FROM gone",
        id.0,
        actor.map(|id| id.0),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// In the register's order.
pub async fn all(db: &mut Db) -> Result<Vec<Deletion>> {
    let rows = sqlx::query!(
        "SELECT document_id, register_year, register_number, deleted_at,
                (SELECT login FROM people WHERE id = actor_id) AS actor
         FROM deletions ORDER BY register_year, register_number"
    );
    let deletions = rows.map(|row| Deletion {
        document: DocumentId(row.document_id),
        number: RegisterNumber {
            year: row.register_year,
            number: row.register_number,
        },
        actor: row.actor,
        deleted_at: row.deleted_at,
    });
    Ok(deletions.fetch_all(db).await?)
}

/// The other documents that hold these bytes, as their file or as a reply.
pub async fn holders(db: &mut Db, sha256: Sha256) -> Result<Vec<DocumentId>> {
    let holders = sqlx::query_scalar!(
        r#"SELECT document_id AS "id!: DocumentId" FROM arrivals WHERE sha256 = $1
           UNION SELECT document_id FROM replies WHERE sha256 = $1 ORDER BY 1"#,
        &sha256.0
    );
    Ok(holders.fetch_all(db).await?)
}

/// For whoever stored `files` before taking the register, and now writes the rows that name them:
/// stores again any that a deletion may have removed in between.
pub async fn spare(
    db: &mut Db,
    _: &Register,
    originals: &Originals,
    files: &[(Sha256, &Bytes)],
) -> Result<()> {
    let hashes: Vec<_> = files.iter().map(|(sha256, _)| &sha256.0[..]).collect();
    let doomed = sqlx::query_scalar!(
        r#"DELETE FROM doomed_originals WHERE sha256 = ANY($1) RETURNING sha256 AS "sha256: Sha256""#,
        hashes as _
    );
    let doomed = doomed.fetch_all(db).await?;
    for &(sha256, bytes) in files.iter().filter(|(sha256, _)| doomed.contains(sha256)) {
        originals.put(sha256, bytes.clone()).await?;
    }
    Ok(())
}

/// Removes the doomed files that no other document holds. False if some must wait for a backup.
pub async fn sweep(store: &Store) -> Result<bool> {
    loop {
        let mut db = store.begin().await?;
        let doomed = sqlx::query_scalar!(
            r#"WITH forgotten AS (DELETE FROM doomed_originals WHERE removed_at < now() - interval '1 day')
               SELECT sha256 AS "sha256: Sha256" FROM doomed_originals WHERE removed_at IS NULL LIMIT 1"#
        );
        let Some(sha256) = doomed.fetch_optional(&mut *db).await? else {
            return super::commit(db).await.map(|()| true);
        };
        let free = sqlx::query_scalar!(
            r#"SELECT pg_try_advisory_xact_lock($1) AS "free!""#,
            Duty::RemovingOriginals as i64
        );
        if !free.fetch_one(&mut *db).await? {
            return Ok(false);
        }
        Register::lock(&mut db).await?;
        if holders(&mut db, sha256).await?.is_empty() {
            store.originals.remove(sha256).await?;
        }
        sqlx::query!(
            "UPDATE doomed_originals SET removed_at = now() WHERE sha256 = $1",
            &sha256.0
        )
        .execute(&mut *db)
        .await?;
        super::commit(db).await?;
    }
}

/// No original is removed until this connection closes.
pub(super) async fn hold_off(db: &mut Db) -> sqlx::Result<()> {
    let duty = Duty::RemovingOriginals as i64;
    let lock = sqlx::query!("SELECT FROM pg_advisory_lock_shared($1)", duty);
    lock.execute(db).await.map(drop)
}
