//! Whether a newly trained model is worse, or clearly better, than the one in service.

use std::fmt;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::ballot::meaning;
use super::model::{Answer, Model};
use super::threshold::chance_of_at_least;
use crate::rules::RuleSet;

/// A candidate is worse only if it loses this share of the documents on balance,
const LEAST_LOSS: f64 = 0.02;
/// and clearly better only if it gains this share.
pub(super) const LEAST_GAIN: f64 = 0.01;
/// An equally good model must differ so much less often than this. Comparisons are frequent, so
/// the bar is high.
const BY_CHANCE: f64 = 0.002;

/// Two models' answers for the examples that both had, each given without having seen it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comparison {
    pub documents: usize,
    pub both_right: usize,
    pub only_candidate_right: usize,
    pub only_live_right: usize,
}

/// Judges both models by the candidate's labels, which are the newer, under today's rules.
pub fn compare(candidate: &Model, live: &Model, rules: &RuleSet) -> Comparison {
    let earlier: HashMap<u64, &Answer> = live
        .answers
        .iter()
        .map(|answer| (answer.key, answer))
        .collect();
    let mut comparison = Comparison::default();
    for new in &candidate.answers {
        let Some((old, truth)) = earlier
            .get(&new.key)
            .zip(meaning(rules, candidate.id(new.class)))
        else {
            continue;
        };
        let is_right = |model: &Model, answer: &Answer| {
            answer
                .guess
                .and_then(|guess| meaning(rules, model.id(guess)))
                == Some(truth)
        };
        comparison.documents += 1;
        match (is_right(candidate, new), is_right(live, old)) {
            (true, true) => comparison.both_right += 1,
            (true, false) => comparison.only_candidate_right += 1,
            (false, true) => comparison.only_live_right += 1,
            (false, false) => {}
        }
    }
    comparison
}

impl Comparison {
    pub fn is_worse(&self) -> bool {
        self.leads(self.only_live_right, self.only_candidate_right, LEAST_LOSS)
    }

    pub fn is_clear_win(&self) -> bool {
        self.leads(self.only_candidate_right, self.only_live_right, LEAST_GAIN)
    }

    /// A sign test on the documents that only one of the two got right.
    fn leads(&self, won: usize, lost: usize, by_share: f64) -> bool {
        won.saturating_sub(lost) as f64 > by_share * self.documents as f64
            && chance_of_at_least(won, won + lost, 0.5) < BY_CHANCE
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "of {} held-out documents, the new model got {} right and the live one {}: {}",
            self.documents,
            self.both_right + self.only_candidate_right,
            self.both_right + self.only_live_right,
            if self.is_worse() {
                "it is worse"
            } else {
                "it is no worse, within chance"
            },
        )
    }
}
