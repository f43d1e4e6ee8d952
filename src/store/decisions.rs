//! What the machine decided and why, and how its automatic decisions held up.

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::types::Json;

use super::{Db, DecisionOutcome, DocumentId, ModelVersion, Result, RulesVersion};
use crate::routing::Decision;
use crate::rules::CategoryId;

/// A decision with the versions that made it.
#[derive(Debug, Clone, Serialize)]
pub struct Versioned {
    pub rules_version: Option<RulesVersion>,
    pub model_version: Option<ModelVersion>,
    #[serde(flatten)]
    pub decision: Decision,
}

#[derive(Debug, Serialize)]
pub struct StoredDecision {
    pub decided_at: DateTime<Utc>,
    pub outcome: DecisionOutcome,
    #[serde(flatten)]
    pub made: Versioned,
}

pub async fn record(
    db: &mut Db,
    document: DocumentId,
    made: &Versioned,
    outcome: DecisionOutcome,
) -> Result<()> {
    let best = made.decision.guesses.first();
    sqlx::query!(
        "INSERT INTO decisions (document_id, rules_version, model_version, outcome, category, confidence, reasons)
         VALUES ($1, $2, $3, $4, $5, $6, $7)",
        document.0,
        made.rules_version.map(|version| version.0),
        made.model_version.map(|version| version.0),
        outcome.as_str(),
        best.map(|guess| guess.category.as_str()),
        best.map(|guess| guess.confidence),
        Json(&made.decision) as _,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The latest decision on each of the documents that has one.
pub async fn latest(
    db: &mut Db,
    documents: &[DocumentId],
) -> Result<Vec<(DocumentId, StoredDecision)>> {
    let documents: Vec<_> = documents.iter().map(|id| id.0).collect();
    let rows = sqlx::query!(
        r#"SELECT DISTINCT ON (document_id) document_id, decided_at, outcome AS "outcome: DecisionOutcome",
                  rules_version AS "rules_version: RulesVersion", model_version AS "model_version: ModelVersion",
                  reasons AS "reasons: Json<Decision>"
           FROM decisions WHERE document_id = ANY($1) ORDER BY document_id, id DESC"#,
        &documents,
    )
    .map(|row| {
        let made =
            Versioned { rules_version: row.rules_version, model_version: row.model_version, decision: row.reasons.0 };
        (DocumentId(row.document_id), StoredDecision { decided_at: row.decided_at, outcome: row.outcome, made })
    });
    Ok(rows.fetch_all(db).await?)
}

/// A confident decision, and what a person said of it, if anyone did.
pub struct Answered {
    pub decided: CategoryId,
    pub confidence: f32,
    pub confirmed: Option<CategoryId>,
}

/// The newest decisions with this outcome in the last `days`.
pub async fn recent(
    db: &mut Db,
    outcome: DecisionOutcome,
    days: i32,
    most: i64,
) -> Result<Vec<Answered>> {
    let rows = sqlx::query_as!(
        Answered,
        r#"SELECT d.category AS "decided!: CategoryId", d.confidence AS "confidence!",
                  (SELECT category FROM examples WHERE document_id = d.document_id) AS "confirmed: CategoryId"
           FROM (SELECT * FROM decisions WHERE outcome = $1 AND outcome IN ('automatic', 'spot_check')
                 ORDER BY id DESC LIMIT $3) d
           WHERE d.decided_at > now() - make_interval(days => $2)"#,
        outcome.as_str(),
        days,
        most,
    );
    Ok(rows.fetch_all(db).await?)
}
