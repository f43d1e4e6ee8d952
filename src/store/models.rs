//! Trained models, which of them is live, and the turn to train one.

use chrono::{DateTime, Utc};
use serde::Serialize;

use super::{Db, Duty, ModelVersion, Result, Store};

/// How many promoted models are kept to roll back to, and how many rejected ones to look at.
const KEPT_PROMOTED: i64 = 10;
const KEPT_REJECTED: i64 = 3;

#[derive(Debug, Serialize)]
pub struct StoredModel {
    pub version: ModelVersion,
    pub trained_at: DateTime<Utc>,
    pub promoted_at: Option<DateTime<Utc>>,
    pub examples: i32,
    pub bytes: i32,
    pub note: String,
}

/// The live model, then those that were live before it, then those that never were.
pub async fn all(db: &mut Db) -> Result<Vec<StoredModel>> {
    let models = sqlx::query_as!(
        StoredModel,
        r#"SELECT version, trained_at, promoted_at, examples, octet_length(bytes) AS "bytes!", note FROM models
           ORDER BY promoted_at DESC NULLS LAST, version DESC"#
    );
    Ok(models.fetch_all(db).await?)
}

pub async fn bytes(db: &mut Db, version: ModelVersion) -> Result<Option<Vec<u8>>> {
    Ok(
        sqlx::query_scalar!("SELECT bytes FROM models WHERE version = $1", version.0)
            .fetch_optional(db)
            .await?,
    )
}

pub async fn promote(db: &mut Db, version: ModelVersion) -> Result<()> {
    sqlx::query!(
        "UPDATE models SET promoted_at = now() WHERE version = $1",
        version.0
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Keeps the last few, and the last promoted model of each of the past seven days: a busy
/// afternoon makes dozens, and an admin still wants yesterday's.
pub async fn prune(db: &mut Db) -> Result<()> {
    sqlx::query!(
        "DELETE FROM models WHERE version NOT IN (
             (SELECT version FROM models WHERE promoted_at IS NOT NULL ORDER BY promoted_at DESC LIMIT $1)
             UNION (SELECT version FROM models WHERE promoted_at IS NULL ORDER BY version DESC LIMIT $2)
             UNION (SELECT DISTINCT ON (promoted_at::date) version FROM models
                    WHERE promoted_at > now() - interval '7 days' ORDER BY promoted_at::date, promoted_at DESC)
         )",
        KEPT_PROMOTED,
        KEPT_REJECTED,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The right to train, which one process in the installation has at a time.
/// It is a session's lock, so it ends with its connection, however that ends.
pub struct TrainingTurn {
    pub db: Db,
}

impl TrainingTurn {
    pub async fn take(store: &Store) -> Result<Option<Self>> {
        let mut db = store.connection().await?.detach();
        let locked = sqlx::query_scalar!(
            r#"SELECT pg_try_advisory_lock($1) AS "locked!""#,
            Duty::Training as i64
        );
        if !locked.fetch_one(&mut db).await? {
            return Ok(None);
        }
        sqlx::query!("UPDATE installation SET cancel_training = false")
            .execute(&mut db)
            .await?;
        Ok(Some(Self { db }))
    }

    pub async fn cancelled(&mut self) -> Result<bool> {
        Ok(
            sqlx::query_scalar!("SELECT cancel_training FROM installation")
                .fetch_one(&mut self.db)
                .await?,
        )
    }

    pub async fn keep(
        &mut self,
        bytes: &[u8],
        examples: usize,
        note: &str,
        promote: bool,
    ) -> Result<ModelVersion> {
        let version = sqlx::query_scalar!(
            "INSERT INTO models (bytes, examples, note, promoted_at) VALUES ($1, $2, $3, CASE WHEN $4 THEN now() END)
             RETURNING version",
            bytes,
            examples as i32,
            note,
            promote,
        );
        Ok(ModelVersion(version.fetch_one(&mut self.db).await?))
    }

    /// Training does not start by itself again until there are more lessons than these.
    pub async fn end(mut self, lessons: i64) -> Result<()> {
        sqlx::query!("UPDATE installation SET trained_lessons = $1", lessons)
            .execute(&mut self.db)
            .await?;
        sqlx::query!("SELECT FROM pg_advisory_unlock($1)", Duty::Training as i64)
            .execute(&mut self.db)
            .await?;
        Ok(sqlx::Connection::close(self.db).await?)
    }
}

pub async fn is_training(db: &mut Db) -> Result<bool> {
    let held = sqlx::query_scalar!(
        r#"SELECT EXISTS (
               SELECT FROM pg_locks WHERE locktype = 'advisory' AND granted AND classid = 0 AND objid::bigint = $1
                   AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
           ) AS "held!""#,
        Duty::Training as i64,
    );
    Ok(held.fetch_one(db).await?)
}

pub async fn cancel_training(db: &mut Db) -> Result<()> {
    sqlx::query!("UPDATE installation SET cancel_training = true")
        .execute(db)
        .await?;
    Ok(())
}
