//! The figures by which learners are compared.

use serde::Serialize;

use super::Policy;
use super::decision::{Decision, Verdict};
use super::model::{Answer, Model};
use super::scorecard::{Scorecard, share};
use crate::rules::CategoryId;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Assessment {
    /// The share whose best guess was right. `None` if no document's category is known.
    pub accuracy: Option<f32>,
    /// The share that went by itself.
    pub routed: f32,
    /// The share of those that were right.
    pub precision: Option<f32>,
    pub scorecard: Scorecard,
}

/// How one document fared.
#[derive(Clone, Copy)]
struct Fate<'a> {
    truth: Option<&'a CategoryId>,
    guess: Option<&'a CategoryId>,
    is_routed: bool,
    weight: f32,
}

impl Assessment {
    /// Takes each decision with its document's true category, if that is known.
    pub fn of<'a>(decisions: impl Iterator<Item = (Option<&'a CategoryId>, &'a Decision)>) -> Self {
        let fates = decisions.map(|(truth, decision)| Fate {
            truth,
            guess: decision.category(),
            is_routed: decision.verdict == Verdict::Automatic,
            weight: 1.0,
        });
        Self::of_fates(&fates.collect::<Vec<_>>())
    }

    fn of_fates(fates: &[Fate<'_>]) -> Self {
        let weigh = |counts: &dyn Fn(&Fate<'_>) -> bool| {
            fates
                .iter()
                .filter(|fate| counts(fate))
                .fold(0.0, |sum, fate| sum + f64::from(fate.weight))
        };
        let right_among = |belongs: fn(&Fate<'_>) -> bool| {
            let is_judged = |fate: &Fate<'_>| belongs(fate) && fate.truth.is_some();
            share(
                weigh(&|fate| is_judged(fate) && fate.guess == fate.truth),
                weigh(&is_judged),
            )
        };
        let judged = fates
            .iter()
            .filter_map(|fate| Some((fate.truth?, fate.guess, fate.weight)));
        Self {
            accuracy: right_among(|_| true),
            routed: share(weigh(&|fate| fate.is_routed), weigh(&|_| true)).unwrap_or(0.0),
            precision: right_among(|fate| fate.is_routed),
            scorecard: Scorecard::new(judged),
        }
    }
}

impl Model {
    /// How it did in cross-validation, with near-copies counted once.
    pub fn assess(&self, policy: &Policy) -> Assessment {
        self.assess_some(self.answers.iter(), policy)
    }

    pub(super) fn assess_some<'a>(
        &'a self,
        answers: impl Iterator<Item = &'a Answer>,
        policy: &Policy,
    ) -> Assessment {
        let fates = answers.map(|answer| Fate {
            truth: Some(self.id(answer.class)),
            guess: answer.guess.map(|guess| self.id(guess)),
            is_routed: answer.is_eligible(&self.classes)
                && self
                    .threshold(answer.kind, policy)
                    .is_some_and(|threshold| answer.confidence >= threshold),
            weight: answer.weight,
        });
        Assessment::of_fates(&fates.collect::<Vec<_>>())
    }
}
