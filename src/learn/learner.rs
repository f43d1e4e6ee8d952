//! The one interface behind which a learning method stands. Features, folds, fusion with the
//! rules and calibration are the same for all of them.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::Cancelled;
use super::linear::Linear;
use super::matrix::{Entry, Matrix};
use super::svm::Svm;

/// The learning methods on offer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum LearnerKind {
    /// A sparse linear support vector machine
    #[default]
    Svm,
}

impl LearnerKind {
    pub(super) fn start(self) -> Box<dyn Learner> {
        match self {
            Self::Svm => Box::new(Svm::default()),
        }
    }
}

pub trait Learner {
    /// Called for each fold and then for all examples. The same matrix must give the same result.
    fn fit(&self, matrix: &Matrix, cancel: &AtomicBool) -> Result<Fitted, Cancelled>;
}

/// What a learner learned, in the form in which it is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Fitted {
    Linear(Linear),
}

impl Fitted {
    /// A score for each class: about 1 for a row that clearly belongs to it, -1 for one that
    /// clearly does not.
    pub fn margins(&self, row: &[Entry]) -> Vec<f32> {
        match self {
            Self::Linear(linear) => linear.margins(row),
        }
    }

    /// What one feature adds to the margin of `class`.
    pub fn contribution(&self, entry: Entry, class: usize) -> f32 {
        match self {
            Self::Linear(linear) => entry.value * linear.weight(entry.column, class),
        }
    }

    /// Whether it can score rows of this shape. Stored bytes might claim anything.
    pub fn has_shape(&self, columns: usize, classes: usize) -> bool {
        match self {
            Self::Linear(linear) => linear.has_shape(columns, classes),
        }
    }
}
