//! From confirmed documents to a measured model.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::ballot::{Roster, meaning};
use super::calibrate::{Lesson, calibrate};
use super::deciding_part;
use super::mentions::Mentions;
use super::model::Model;
use crate::learn::{Cancelled, Corpus, LearnerKind, Unfit, study};
use crate::rules::{CategoryId, RuleSet};
use crate::text::words;

/// Keys below this are documents' ids. The files of an imported archive have the rest.
pub const FIRST_IMPORTED_KEY: u64 = 1 << 62;

/// A document whose category a person confirmed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// The same for this document in every training.
    pub key: u64,
    pub category: CategoryId,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum TrainError {
    #[error(
        "there is nothing to learn from: no document with text is confirmed in a category that is in use"
    )]
    NoExamples,
    #[error("training was cancelled")]
    Cancelled,
    #[error(transparent)]
    Unfit(#[from] Unfit),
}

impl From<Cancelled> for TrainError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Trains the default learner on `examples`, which come oldest first. Those without text, and
/// those of categories that are retired or gone, are passed over.
pub fn train(
    examples: &[Example],
    rules: &RuleSet,
    cancel: &AtomicBool,
) -> Result<Model, TrainError> {
    train_with(LearnerKind::default(), examples, rules, cancel, &|| ())
}

/// `on_fit` is called [`FITS`](crate::learn::FITS) times, at about even steps of the work.
pub fn train_with(
    learner: LearnerKind,
    examples: &[Example],
    rules: &RuleSet,
    cancel: &AtomicBool,
    on_fit: &dyn Fn(),
) -> Result<Model, TrainError> {
    let usable = examples.iter().filter(|example| {
        deciding_part(&example.text)
            .chars()
            .any(char::is_alphanumeric)
    });
    let usable: Vec<_> = usable
        .filter_map(|example| Some((example, meaning(rules, &example.category)?)))
        .collect();
    let taught: BTreeSet<&CategoryId> = usable.iter().map(|&(_, id)| id).collect();
    if taught.is_empty() {
        return Err(TrainError::NoExamples);
    }
    learner.check(usable.len(), taught.len())?;
    let roster = Roster::new(rules, taught.iter().copied());
    let untaught = roster.ids.iter().filter(|id| !taught.contains(*id));
    let ids: Vec<&CategoryId> = taught.iter().chain(untaught).copied().collect();

    let mentions = Mentions::of(&ids);
    let mut corpus = Corpus::new(learner);
    let mut lessons = Vec::with_capacity(usable.len());
    for (example, id) in usable {
        Cancelled::check(cancel)?;
        let text = deciding_part(&example.text);
        let words = words(text);
        let class = ids[..taught.len()].partition_point(|other| *other < id);
        corpus.push(text, &words, class);
        let matches = if rules.is_empty() {
            Vec::new()
        } else {
            roster.matches(&rules.score(text, &words))
        };
        lessons.push(Lesson {
            key: example.key,
            class,
            matches,
            mentions: mentions.find(&words),
        });
    }
    let study = study(corpus, taught.len(), cancel, on_fit)?;
    Ok(calibrate(
        learner,
        study,
        &lessons,
        mentions,
        &ids,
        &Roster::new(rules, ids.iter().copied()),
        cancel,
    )?)
}
