//! Trained models, which of them is live, the turn to train one, and contests of learners.

use chrono::{DateTime, Utc};
use clap::ValueEnum;
use serde::Serialize;

use super::{Db, Duty, ModelVersion, Result, Store};
use crate::routing::{Contest, LearnerKind};

/// How many promoted models are kept to roll back to, and how many rejected ones to look at.
const KEPT_PROMOTED: i64 = 10;
const KEPT_REJECTED: i64 = 3;

#[derive(Debug, Serialize)]
pub struct StoredModel {
    pub version: ModelVersion,
    pub trained_at: DateTime<Utc>,
    pub promoted_at: Option<DateTime<Utc>>,
    pub learner: String,
    pub examples: i32,
    pub bytes: i32,
    pub note: String,
}

/// The live model, then those that were live before it, then those that never were.
pub async fn all(db: &mut Db) -> Result<Vec<StoredModel>> {
    let models = sqlx::query_as!(
        StoredModel,
        r#"SELECT version, trained_at, promoted_at, learner, examples, octet_length(bytes) AS "bytes!", note
           FROM models ORDER BY promoted_at DESC NULLS LAST, version DESC"#
    );
    Ok(models.fetch_all(db).await?)
}

/// The learner of the last training, whatever became of its model.
pub async fn last_learner(db: &mut Db) -> Result<Option<LearnerKind>> {
    let name = sqlx::query_scalar!("SELECT learner FROM models ORDER BY version DESC LIMIT 1");
    Ok(name.fetch_optional(db).await?.as_deref().and_then(learner))
}

/// `None` for one that only a later release knows.
fn learner(name: &str) -> Option<LearnerKind> {
    LearnerKind::from_str(name, false).ok()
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
        learner: LearnerKind,
        examples: usize,
        note: &str,
        promote: bool,
    ) -> Result<ModelVersion> {
        let version = sqlx::query_scalar!(
            "INSERT INTO models (bytes, learner, examples, note, promoted_at)
             VALUES ($1, $2, $3, $4, CASE WHEN $5 THEN now() END) RETURNING version",
            bytes,
            learner.to_string(),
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

pub struct LastContest {
    pub number: i32,
    pub started_at: DateTime<Utc>,
    pub examples: i64,
    pub has_ended: bool,
}

pub async fn last_contest(db: &mut Db) -> Result<Option<LastContest>> {
    let last = sqlx::query_as!(
        LastContest,
        r#"SELECT number, started_at, examples, winner IS NOT NULL AS "has_ended!" FROM contests
           ORDER BY number DESC LIMIT 1"#
    );
    Ok(last.fetch_optional(db).await?)
}

/// The result of the last contest that had one.
pub async fn last_result(db: &mut Db) -> Result<Option<Contest>> {
    let last = sqlx::query!(
        r#"SELECT winner AS "winner!", note AS "note!" FROM contests WHERE winner IS NOT NULL
           ORDER BY number DESC LIMIT 1"#
    );
    let last = last.fetch_optional(db).await?;
    Ok(last.and_then(|row| {
        Some(Contest {
            winner: learner(&row.winner)?,
            note: row.note,
        })
    }))
}

/// False if another node has begun it.
pub async fn begin_contest(db: &mut Db, number: i32, examples: i64) -> Result<bool> {
    let begun = sqlx::query!(
        "INSERT INTO contests (number, examples) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        number,
        examples
    );
    Ok(begun.execute(db).await?.rows_affected() > 0)
}

pub async fn end_contest(db: &mut Db, number: i32, contest: &Contest) -> Result<()> {
    let winner = contest.winner.to_string();
    sqlx::query!(
        "UPDATE contests SET winner = $2, note = $3 WHERE number = $1",
        number,
        winner,
        contest.note
    )
    .execute(db)
    .await?;
    Ok(())
}
