//! Counts for monitoring.

use super::{Db, DecisionOutcome, Result, State};

pub struct Waiting {
    pub state: State,
    pub documents: i64,
    /// Since the arrival of the one that has waited longest.
    pub oldest_seconds: f64,
}

/// Of each state that has documents.
pub async fn waiting(db: &mut Db) -> Result<Vec<Waiting>> {
    let waiting = sqlx::query_as!(
        Waiting,
        r#"SELECT state AS "state: State", count(*) AS "documents!",
                  date_part('epoch', now() - min(received_at)) AS "oldest_seconds!"
           FROM documents GROUP BY state"#
    );
    Ok(waiting.fetch_all(db).await?)
}

/// How the documents of the last days fared at their last decision.
pub async fn outcomes(db: &mut Db, days: i32) -> Result<Vec<(DecisionOutcome, i64)>> {
    let rows = sqlx::query!(
        r#"SELECT outcome AS "outcome!: DecisionOutcome", count(*) AS "documents!" FROM (
               SELECT DISTINCT ON (document_id) outcome FROM decisions
               WHERE document_id >= (SELECT min(id + 0) FROM documents WHERE received_at > now() - make_interval(days => $1))
               ORDER BY document_id DESC, id DESC
           ) last GROUP BY outcome"#,
        days
    );
    let counts = rows.map(|row| (row.outcome, row.documents));
    Ok(counts.fetch_all(db).await?)
}
