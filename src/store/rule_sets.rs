//! Every published version of the rule files. The newest is in force on all nodes.

use std::collections::BTreeMap;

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

/// Puts the files in force, unless they already are. Needs a transaction.
pub async fn publish(db: &mut Db, files: &RuleFiles, author: &str) -> Result<RulesVersion> {
    sqlx::query!(
        "SELECT FROM pg_advisory_xact_lock($1)",
        Duty::PublishingRules as i64
    )
    .execute(&mut *db)
    .await?;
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
