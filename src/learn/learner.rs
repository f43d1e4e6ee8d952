//! The one interface behind which every learning method stands. Features, folds, fusion with the
//! rules and calibration are the same for all of them.

use std::fmt;
use std::sync::atomic::AtomicBool;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::Cancelled;
use super::linear::Linear;
use super::matrix::{Entry, Input, Matrix};
#[cfg(feature = "neural")]
use super::methods::network;
use super::methods::{bayes, ensemble, kernel_svm, knn, svm, tree};

/// The learning methods on offer. Models store their order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum LearnerKind {
    /// A sparse linear support vector machine
    #[default]
    Svm,
    /// Complement naive Bayes
    Bayes,
    /// Cosine nearest neighbours
    Knn,
    /// The votes of svm, bayes and knn
    Ensemble,
    /// A decision tree, which can be printed as rules
    Tree,
    /// A support vector machine with a Gaussian kernel
    KernelSvm,
    /// A feed-forward network with two hidden layers
    Mlp,
    /// A recurrent convolutional network
    Rcnn,
}

/// Why a learner will not start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error(
        "the {learner} learner takes at most {most} {what}, and there are {given}; use svm, which has no such limit"
    )]
    TooLarge {
        learner: LearnerKind,
        what: &'static str,
        most: usize,
        given: usize,
    },
    #[error(
        "this docroute was built without the {0} learner; install the package, or build it with `--features neural`"
    )]
    NotBuilt(LearnerKind),
}

impl LearnerKind {
    pub fn check_built(self) -> Result<(), Unfit> {
        match self {
            Self::Mlp | Self::Rcnn if !cfg!(feature = "neural") => Err(Unfit::NotBuilt(self)),
            _ => Ok(()),
        }
    }

    /// Whether it can learn from so much. Beyond these sizes a training would take hours, or
    /// would have to leave out nearly all the examples.
    pub fn check(self, documents: usize, categories: usize) -> Result<(), Unfit> {
        self.check_built()?;
        let (most_documents, most_categories) = match self {
            Self::Svm | Self::Bayes => return Ok(()),
            Self::Knn | Self::Ensemble => (100_000, usize::MAX),
            Self::Tree => (50_000, 500),
            Self::KernelSvm => (100_000, 200),
            Self::Mlp => (100_000, 1000),
            Self::Rcnn => (50_000, 1000),
        };
        let limits = [
            ("documents", most_documents, documents),
            ("categories", most_categories, categories),
        ];
        match limits.into_iter().find(|(_, most, given)| given > most) {
            Some((what, most, given)) => Err(Unfit::TooLarge {
                learner: self,
                what,
                most,
                given,
            }),
            None => Ok(()),
        }
    }

    /// Called for each fold and then for all examples, once [`Self::check`] has passed.
    pub(super) fn fit(self, matrix: &Matrix<'_>, cancel: &AtomicBool) -> Result<Fitted, Cancelled> {
        Ok(match self {
            Self::Svm => Fitted::Linear(svm::fit(matrix, cancel)?),
            Self::Bayes => Fitted::Linear(bayes::fit(matrix, cancel)?),
            Self::Knn => Fitted::Neighbours(knn::fit(matrix, cancel)?),
            Self::Ensemble => Fitted::Ensemble(ensemble::fit(matrix, cancel)?),
            Self::Tree => Fitted::Tree(tree::fit(matrix, cancel)?),
            Self::KernelSvm => Fitted::Kernel(kernel_svm::fit(matrix, cancel)?),
            #[cfg(feature = "neural")]
            Self::Mlp => Fitted::Mlp(network::fit(matrix, cancel)?),
            #[cfg(feature = "neural")]
            Self::Rcnn => Fitted::Rcnn(network::fit(matrix, cancel)?),
            #[cfg(not(feature = "neural"))]
            Self::Mlp | Self::Rcnn => unreachable!("{}", Unfit::NotBuilt(self)),
        })
    }
}

impl fmt::Display for LearnerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// What a learner has learned.
pub trait Predictor {
    /// A score for each class: about 1 for a text that clearly belongs to it, -1 for one that
    /// clearly does not.
    fn margins(&self, input: Input<'_>) -> Vec<f32>;

    /// About what features add to the margin of `class`. A column may come several times.
    fn contributions(&self, input: Input<'_>, class: usize) -> Vec<Entry>;

    /// Whether it can score rows of this shape. Stored bytes might claim anything.
    fn has_shape(&self, columns: usize, classes: usize) -> bool;
}

/// The forms in which predictors are stored. Those that a build may lack come last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Fitted {
    Linear(Linear),
    Neighbours(knn::Neighbours),
    Ensemble(ensemble::Ensemble),
    Tree(tree::Tree),
    Kernel(kernel_svm::KernelSvm),
    #[cfg(feature = "neural")]
    Mlp(network::Network<super::methods::mlp::Mlp>),
    #[cfg(feature = "neural")]
    Rcnn(network::Network<super::methods::rcnn::Rcnn>),
}

impl Fitted {
    pub fn predictor(&self) -> &dyn Predictor {
        match self {
            Self::Linear(linear) => linear,
            Self::Neighbours(neighbours) => neighbours,
            Self::Ensemble(ensemble) => ensemble,
            Self::Tree(tree) => tree,
            Self::Kernel(kernel) => kernel,
            #[cfg(feature = "neural")]
            Self::Mlp(network) => network,
            #[cfg(feature = "neural")]
            Self::Rcnn(network) => network,
        }
    }
}

/// A chance on the scale of margins, from -1 to 1, such that fusion starts by taking it at its word.
pub fn margin_of_chance(chance: f32) -> f32 {
    (1.0 + chance.ln() / 5.0).max(-1.0)
}
