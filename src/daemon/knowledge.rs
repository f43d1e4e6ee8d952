//! The rules, the model and the threshold that decisions are made with. Readers hold one whole
//! set at a time, and a new one replaces it without anybody waiting.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Node, precision};
use crate::extract::Extraction;
use crate::routing::{self, Model, Policy};
use crate::rules::RuleSet;
use crate::store::decisions::Versioned;
use crate::store::{
    Db, ModelVersion, Result, RulesVersion, Store, examples, models, pulse, rule_sets,
};
use crate::support::process::blocking;

/// Old checks leave the measurement with time, also when nothing else happens.
const MEASURE_EVERY: Duration = Duration::from_secs(600);

#[derive(Clone, Default)]
pub struct Knowledge {
    pub rules: Arc<RuleSet>,
    pub rules_version: Option<RulesVersion>,
    rules_alert: Option<String>,
    pub model: LiveModel,
    pub policy: Policy,
}

#[derive(Clone, Default)]
pub struct LiveModel {
    /// The version that ought to be live.
    wanted: Option<ModelVersion>,
    pub loaded: Option<(ModelVersion, Arc<Model>)>,
    /// Why what is loaded is not what is wanted.
    pub alert: Option<String>,
}

impl LiveModel {
    /// The live model or, if it is damaged, the last good one before it.
    pub async fn load(db: &mut Db) -> Result<Self> {
        let mut live = Self::default();
        for stored in models::all(db)
            .await?
            .into_iter()
            .filter(|stored| stored.promoted_at.is_some())
        {
            live.wanted.get_or_insert(stored.version);
            let Some(bytes) = models::bytes(db, stored.version).await? else {
                continue;
            };
            match blocking(move || Model::from_bytes(&bytes)).await {
                Ok(model) => {
                    live.loaded = Some((stored.version, Arc::new(model)));
                    break;
                }
                Err(error) => drop(
                    live.alert
                        .get_or_insert(format!("model {} cannot be used: {error}", stored.version)),
                ),
            }
        }
        let stand_in = live
            .version()
            .map_or("the rules alone decide".to_owned(), |version| {
                format!("model {version} stands in")
            });
        live.alert = live
            .alert
            .map(|alert| format!("{alert}; {stand_in} until a new one is trained"));
        Ok(live)
    }

    pub fn version(&self) -> Option<ModelVersion> {
        self.loaded.as_ref().map(|(version, _)| *version)
    }

    pub fn get(&self) -> Option<&Model> {
        self.loaded.as_ref().map(|(_, model)| &**model)
    }
}

impl Knowledge {
    /// What is in force now. The parts of `known` that still are, are not loaded again.
    pub async fn load(store: &Store, policy: Policy, known: Option<&Self>) -> Result<Self> {
        let mut db = store.connection().await?;
        let pulse = pulse::take(&mut db).await?;
        let mut knowledge = Self {
            policy,
            ..known.cloned().unwrap_or_default()
        };
        if pulse.rules != knowledge.rules_version
            && let Some((version, files)) = rule_sets::newest(&mut db).await?
        {
            match blocking(move || RuleSet::compile(&files)).await {
                Ok(rules) => {
                    (knowledge.rules, knowledge.rules_version) = (Arc::new(rules), Some(version));
                    knowledge.rules_alert = None;
                }
                // Only a node of another release can have published them.
                Err(errors) => {
                    knowledge.rules_alert =
                        Some(format!("rules {version} cannot be used here: {errors}"))
                }
            }
        }
        if pulse.model != knowledge.model.wanted {
            knowledge.model = LiveModel::load(&mut db).await?;
        }
        let measured =
            precision::measure(&mut db, &knowledge.rules, knowledge.policy.target_precision)
                .await?;
        knowledge.policy.min_confidence = measured.floor;
        Ok(knowledge)
    }

    pub fn decide(&self, extraction: &Extraction) -> Versioned {
        let decision = routing::decide(
            &extraction.text(),
            extraction.poorly_read(),
            &self.rules,
            self.model.get(),
            &self.policy,
        );
        Versioned {
            rules_version: self.rules_version,
            model_version: self.model.version(),
            decision,
        }
    }

    fn alerts(&self) -> Vec<String> {
        let slipped = self
            .policy
            .min_confidence
            .map(|_| "measured precision slipped, so more goes to review".to_owned());
        [self.rules_alert.clone(), self.model.alert.clone(), slipped]
            .into_iter()
            .flatten()
            .collect()
    }
}

pub async fn keep_fresh(node: Arc<Node>) {
    let health = node.health.part("model");
    let mut pulses = node.pulse.subscribe();
    let mut fresh_for = None;
    let mut replacement_asked_for = None;
    while node
        .stop
        .run_until_cancelled(pulses.changed())
        .await
        .is_some()
    {
        let pulse = pulses.borrow_and_update().clone();
        let state = (pulse.rules, pulse.model, pulse.lessons);
        if fresh_for
            .is_some_and(|(fresh, at): (_, Instant)| fresh == state && at.elapsed() < MEASURE_EVERY)
        {
            continue;
        }
        let known = node.knowledge.borrow().clone();
        let refresh = async {
            let knowledge =
                Knowledge::load(node.store(), node.config().policy(), Some(&known)).await?;
            if knowledge.model.alert.is_some() && replacement_asked_for != knowledge.model.wanted {
                examples::note_change(&mut *node.store().connection().await?).await?;
                replacement_asked_for = knowledge.model.wanted;
            }
            Result::Ok(knowledge)
        };
        // The heartbeat reports an outage, and the next pulse brings us back here.
        let Ok(knowledge) = refresh.await else {
            continue;
        };
        let first = fresh_for.is_none();
        if let Some(version) = knowledge
            .rules_version
            .filter(|&version| first || Some(version) != known.rules_version)
        {
            tracing::info!("rules {version} are in force");
        }
        if let Some(version) = knowledge
            .model
            .version()
            .filter(|&version| first || Some(version) != known.model.version())
        {
            tracing::info!("model {version} is live");
        }
        health.report(knowledge.alerts());
        node.knowledge.send_replace(Arc::new(knowledge));
        fresh_for = Some((state, Instant::now()));
    }
}
