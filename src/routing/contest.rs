//! Lets the learners compete on the same held-out examples, and says whether one clearly wins.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use serde::Deserialize;

use super::compare::{LEAST_GAIN, compare};
use super::decision::Percent;
use super::model::Model;
use super::train::{Example, TrainError, train_with};
use super::{LearnerKind, Policy};
use crate::learn::Cancelled;
use crate::rules::RuleSet;

const CLOCK_TICK: Duration = Duration::from_millis(50);

/// The `learner` of the configuration.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum LearnerChoice {
    Named(LearnerKind),
    /// The winner of the last contest.
    Auto,
}

impl Default for LearnerChoice {
    fn default() -> Self {
        Self::Named(LearnerKind::default())
    }
}

impl TryFrom<String> for LearnerChoice {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        let learner = LearnerKind::from_str(&name, true).map_err(|_| {
            let names: Vec<_> = LearnerKind::value_variants()
                .iter()
                .map(ToString::to_string)
                .collect();
            format!(
                "there is no learner {name:?}; choose auto, or one of {}",
                names.join(", ")
            )
        })?;
        learner.check_built().map_err(|unfit| unfit.to_string())?;
        Ok(Self::Named(learner))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Contest {
    pub winner: LearnerKind,
    /// How each learner did.
    pub note: String,
}

/// `holder` stays the winner unless another is clearly more accurate and routes no less. The
/// challengers share `budget`, the quick ones first.
pub fn contest(
    holder: LearnerKind,
    examples: &[Example],
    rules: &RuleSet,
    policy: &Policy,
    budget: Duration,
    cancel: &AtomicBool,
) -> Result<Contest, TrainError> {
    let held = train_with(holder, examples, rules, cancel, &|| ())?;
    let deadline = Instant::now() + budget;
    let to_beat = held.assess(policy);
    let line = |model: &Model| {
        let result = model.assess(policy);
        let [accuracy, routed] = [result.accuracy.unwrap_or(0.0), result.routed].map(Percent);
        format!("{} {accuracy} right and {routed} routed", model.learner)
    };
    let (mut winner, mut best, mut lines) = (holder, to_beat.accuracy, vec![line(&held)]);
    for &learner in LearnerKind::value_variants()
        .iter()
        .filter(|&&learner| learner != holder)
    {
        if best.is_some_and(|best| 1.0 - f64::from(best) <= LEAST_GAIN) {
            lines.push("no other could be clearly better".to_owned());
            break;
        }
        let trained = until(deadline, cancel, |stop| {
            train_with(learner, examples, rules, stop, &|| ())
        });
        Cancelled::check(cancel)?;
        lines.push(match trained {
            Ok(model) => {
                let result = model.assess(policy);
                if compare(&model, &held, rules).is_clear_win()
                    && result.routed >= to_beat.routed
                    && result.accuracy > best
                {
                    (winner, best) = (learner, result.accuracy);
                }
                line(&model)
            }
            Err(TrainError::Cancelled) => format!("{learner} out of time"),
            Err(_) => format!("{learner} cannot take part"),
        });
    }
    let outcome = if winner == holder {
        "stays"
    } else {
        "takes over"
    };
    Ok(Contest {
        winner,
        note: format!("{winner} {outcome}: {}", lines.join("; ")),
    })
}

/// Runs `work` with a flag that is set at the deadline, or when `cancel` is.
fn until<T>(deadline: Instant, cancel: &AtomicBool, work: impl FnOnce(&AtomicBool) -> T) -> T {
    let is_over = || Instant::now() >= deadline || cancel.load(Ordering::Relaxed);
    let stop = &AtomicBool::new(is_over());
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(CLOCK_TICK) == Err(RecvTimeoutError::Timeout) {
                stop.store(is_over(), Ordering::Relaxed);
            }
        });
        work(stop)
    })
}
