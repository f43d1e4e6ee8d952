//! The weighted mean of three learners that err in different ways.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::{bayes, knn, svm};
use crate::learn::Cancelled;
use crate::learn::embedding::add;
use crate::learn::learner::Predictor;
use crate::learn::linear::Linear;
use crate::learn::matrix::{Entry, Input, Matrix};

const BAYES_SHARE: f32 = 0.15;
const KNN_SHARE: f32 = 0.2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ensemble {
    svm: Linear,
    bayes: Linear,
    knn: knn::Neighbours,
}

pub fn fit(matrix: &Matrix<'_>, cancel: &AtomicBool) -> Result<Ensemble, Cancelled> {
    Ok(Ensemble {
        svm: svm::fit(matrix, cancel)?,
        bayes: bayes::fit(matrix, cancel)?,
        knn: knn::fit(matrix, cancel)?,
    })
}

impl Ensemble {
    fn members(&self) -> [(&dyn Predictor, f32); 3] {
        [
            (&self.svm, 1.0 - BAYES_SHARE - KNN_SHARE),
            (&self.bayes, BAYES_SHARE),
            (&self.knn, KNN_SHARE),
        ]
    }
}

impl Predictor for Ensemble {
    fn margins(&self, input: Input<'_>) -> Vec<f32> {
        let mut mean = Vec::new();
        for (member, share) in self.members() {
            let margins = member.margins(input);
            mean.resize(margins.len(), 0.0);
            add(&mut mean, share, &margins);
        }
        mean
    }

    fn contributions(&self, input: Input<'_>, class: usize) -> Vec<Entry> {
        let parts = self.members().into_iter().flat_map(|(member, share)| {
            let parts = member.contributions(input, class);
            parts.into_iter().map(move |part| part.times(share))
        });
        parts.collect()
    }

    fn has_shape(&self, columns: usize, classes: usize) -> bool {
        self.members()
            .iter()
            .all(|(member, _)| member.has_shape(columns, classes))
    }
}
