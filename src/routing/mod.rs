//! Which category, how sure, and whether the document may go by itself.
//!
//! [`train`] makes a [`Model`] of what people confirmed and measures it on examples that it had
//! not seen. [`decide`] fuses the model's opinion with the rules' scores and holds the result
//! against those measurements. `docs/learning.md` explains both.

mod assessment;
mod ballot;
mod calibrate;
mod compare;
mod contest;
mod decide;
mod decision;
mod fusion;
mod groups;
mod logit;
mod mentions;
mod model;
mod precedent;
mod report;
mod scorecard;
mod threshold;
mod track;
mod train;
mod trust;

use serde::{Deserialize, Serialize};

pub use crate::learn::LearnerKind;
pub use assessment::Assessment;
pub use compare::{Comparison, compare};
pub use contest::{Contest, LearnerChoice, contest};
pub use decide::decide;
pub use decision::{Decision, GroupGuess, Guess, ReviewReason, Verdict, WeightyWord};
pub use model::{Model, ModelError};
pub use report::{Measure, Report};
pub use scorecard::{CategoryResult, Confusion, Scorecard};
pub use threshold::precision_floor;
pub use train::{Example, FIRST_IMPORTED_KEY, TrainError, train, train_with};

/// Only this many characters from the start of a text are read, to decide and to learn.
pub const DECIDING_CHARS: usize = 6000;

/// When an office lets a document go without a clerk.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Policy {
    /// The share of automatic routings that must be right.
    pub target_precision: f64,
    /// Sends every document to review.
    pub always_review: bool,
    /// A floor under the model's own threshold: see [`precision_floor`].
    pub min_confidence: Option<f32>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            target_precision: 0.98,
            always_review: false,
            min_confidence: None,
        }
    }
}

/// The part of a text that counts. Blank space before it does not use up the allowance.
pub fn deciding_part(text: &str) -> &str {
    let start = text.len() - text.trim_start().len();
    if text.len() - start <= DECIDING_CHARS {
        return text;
    }
    text[start..]
        .char_indices()
        .nth(DECIDING_CHARS)
        .map_or(text, |(end, _)| &text[..start + end])
}
