//! What confirmed documents say that a new one is.
//!
//! Texts become counted [`features`], which [`weighting`] turns into the sparse rows that a
//! [`learner`], one of the [`methods`], fits. [`study`] does that for each fold and for all examples,
//! with folds that keep [`kin`] together. Classes are indexes here: `routing` gives them their
//! meaning.

mod classifier;
mod corpus;
mod embedding;
mod features;
mod kin;
mod learner;
mod linear;
mod matrix;
mod methods;
mod sketch;
mod study;
mod weighting;

use std::sync::atomic::{AtomicBool, Ordering};

pub use classifier::{Classifier, Opinion, Reading};
pub use corpus::Corpus;
pub use kin::Family;
pub use learner::{LearnerKind, Unfit};
pub use sketch::Sketch;
pub use study::{FITS, Study, study};
pub use weighting::Familiarity;

/// The caller asked training to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("training was cancelled")]
pub struct Cancelled;

impl Cancelled {
    /// Fails once `cancel` is set.
    pub fn check(cancel: &AtomicBool) -> Result<(), Self> {
        if cancel.load(Ordering::Relaxed) {
            Err(Self)
        } else {
            Ok(())
        }
    }
}
