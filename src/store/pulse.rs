//! One cheap query that tells a node all that it may have to act on.
//!
//! Nodes poll it instead of listening for notifications: those are lost on reconnection, and
//! sending them serialises commits.

use super::{Db, ModelVersion, Result, RulesVersion, Stage};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pulse {
    pub rules: Option<RulesVersion>,
    pub model: Option<ModelVersion>,
    /// Grows whenever something changes that a model is trained on.
    pub lessons: i64,
    pub trained_lessons: i64,
    pub stages_with_work: Vec<Stage>,
    pub events_to_publish: bool,
    pub documents_to_index: bool,
}

pub async fn take(db: &mut Db) -> Result<Pulse> {
    let pulse = sqlx::query_as!(
        Pulse,
        r#"SELECT (SELECT max(version) FROM rule_sets) AS "rules: RulesVersion",
                  (SELECT version FROM models WHERE promoted_at IS NOT NULL ORDER BY promoted_at DESC LIMIT 1)
                      AS "model: ModelVersion",
                  lessons, trained_lessons,
                  ARRAY(SELECT name FROM unnest(ARRAY['text', 'ocr', 'finish']) name
                        WHERE (SELECT true FROM jobs WHERE stage = name AND available_at <= now() LIMIT 1))
                      AS "stages_with_work!: Vec<Stage>",
                  coalesce((SELECT min(publish_at) FROM events) <= now(), false) AS "events_to_publish!",
                  coalesce((SELECT max(id) FROM search_queue), (SELECT max(document_id) FROM search_erasures))
                      IS NOT NULL AS "documents_to_index!"
           FROM installation"#
    );
    Ok(pulse.fetch_one(db).await?)
}
