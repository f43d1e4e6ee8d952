//! Every published version of the rule files. The newest is in force on all nodes.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::types::Json;

use super::{Db, Duty, Result, RulesVersion, examples};
use crate::rules::RuleFiles;

pub async fn newest(db: &mut Db) -> Result<Option<(RulesVersion, RuleFiles)>> {
    let row = sqlx::query!(
        r#"SELECT version, files AS "files: Json<BTreeMap<String, String>>" FROM rule_sets
           ORDER BY version DESC LIMIT 1"#
    );
    Ok(row
        .fetch_optional(db)
        .await?
        .map(|row| (RulesVersion(row.version), RuleFiles(row.files.0))))
}

pub async fn files(db: &mut Db, version: RulesVersion) -> Result<Option<RuleFiles>> {
    let files = sqlx::query_scalar!(
        r#"SELECT files AS "files: Json<BTreeMap<String, String>>" FROM rule_sets WHERE version = $1"#,
        version.0,
    );
    Ok(files
        .fetch_optional(db)
        .await?
        .map(|files| RuleFiles(files.0)))
}

#[derive(Debug, Clone, Serialize)]
pub struct Published {
    pub version: RulesVersion,
    pub author: String,
    pub published_at: DateTime<Utc>,
    /// The files that differ from the version before.
    pub changed: Vec<String>,
}

/// The newest `most` versions up to `last`, newest first.
pub async fn history(db: &mut Db, last: Option<RulesVersion>, most: i64) -> Result<Vec<Published>> {
    let versions = sqlx::query_as!(
        Published,
        r#"SELECT version, author, published_at, ARRAY(
               SELECT key FROM jsonb_each(r.files) new FULL JOIN jsonb_each(
                   (SELECT files FROM rule_sets WHERE version < r.version ORDER BY version DESC LIMIT 1)
               ) old USING (key) WHERE new.value IS DISTINCT FROM old.value ORDER BY key
           ) AS "changed!"
           FROM rule_sets r WHERE $1::integer IS NULL OR version <= $1 ORDER BY version DESC LIMIT $2"#,
        last.map(|version| version.0),
        most,
    );
    Ok(versions.fetch_all(db).await?)
}

/// Makes everybody else who would publish wait until this transaction ends.
pub async fn lock(db: &mut Db) -> Result<()> {
    sqlx::query!(
        "SELECT FROM pg_advisory_xact_lock($1)",
        Duty::PublishingRules as i64
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Puts the files in force, unless they already are. Needs a transaction that holds the [`lock`].
pub async fn publish(db: &mut Db, files: &RuleFiles, author: &str) -> Result<RulesVersion> {
    if let Some((version, _)) = newest(db).await?.filter(|(_, newest)| newest.0 == files.0) {
        return Ok(version);
    }
    let version = sqlx::query_scalar!(
        "INSERT INTO rule_sets (files, author) VALUES ($1, $2) RETURNING version",
        Json(&files.0) as _,
        author,
    );
    let version = RulesVersion(version.fetch_one(&mut *db).await?);
    // The model's calibration was fitted together with the old rules.
    examples::note_change(db).await?;
    Ok(version)
}
