//! What edited rules would do to the confirmed documents.
//!
//! The rules decide alone here. The model has learned these very documents, and would hide what an
//! edit does to the next ones.

use rayon::prelude::*;
use serde::Serialize;

use crate::routing::{self, Example, Policy, Verdict};
use crate::rules::{CategoryId, RuleSet};

#[derive(Debug, Default)]
pub struct Replay {
    /// The examples whose category one of the two sets has.
    pub documents: usize,
    pub before: Tally,
    pub after: Tally,
    /// The worst first, then in the examples' order.
    pub changes: Vec<Change>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Tally {
    /// The best guess is the confirmed category.
    pub right: usize,
    /// Would go by themselves, on a clear match.
    pub routed: usize,
    pub misrouted: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    /// Its place among the examples.
    pub example: usize,
    pub effect: Effect,
    pub before: Option<CategoryId>,
    pub after: Option<CategoryId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// The best guess was right, and would be wrong.
    Breaks,
    /// A wrong guess waited for a clerk, and would go by itself.
    Misroutes,
    /// The best guess was wrong, and would be right.
    Fixes,
}

impl Replay {
    pub fn count(&self, effect: Effect) -> usize {
        self.changes.iter().filter(|c| c.effect == effect).count()
    }
}

struct Outcome {
    guess: Option<CategoryId>,
    is_right: bool,
    is_routed: bool,
}

pub fn replay(examples: &[Example], before: &RuleSet, after: &RuleSet) -> Replay {
    let outcomes = examples
        .par_iter()
        .enumerate()
        .filter_map(|(place, example)| {
            let is_known = |rules: &RuleSet| rules.resolve(&example.category).is_some();
            (is_known(before) || is_known(after))
                .then(|| (place, outcome(example, before), outcome(example, after)))
        });
    let mut replay = Replay::default();
    for (example, old, new) in outcomes.collect::<Vec<_>>() {
        replay.documents += 1;
        for (tally, outcome) in [(&mut replay.before, &old), (&mut replay.after, &new)] {
            tally.right += usize::from(outcome.is_right);
            tally.routed += usize::from(outcome.is_routed);
            tally.misrouted += usize::from(outcome.is_routed && !outcome.is_right);
        }
        let effect = match (old.is_right, new.is_right) {
            (true, false) => Effect::Breaks,
            (false, true) => Effect::Fixes,
            (false, false) if new.is_routed && !old.is_routed => Effect::Misroutes,
            _ => continue,
        };
        let (before, after) = (old.guess, new.guess);
        replay.changes.push(Change {
            example,
            effect,
            before,
            after,
        });
    }
    replay.changes.sort_by_key(|change| change.effect);
    replay
}

fn outcome(example: &Example, rules: &RuleSet) -> Outcome {
    let decision = routing::decide(&example.text, false, rules, None, &Policy::default());
    let truth = rules.resolve(&example.category).map(|found| &found.id);
    Outcome {
        guess: decision.category().cloned(),
        is_right: truth.is_some() && decision.category() == truth,
        is_routed: !matches!(decision.verdict, Verdict::Review(_)),
    }
}
