//! Complement naive Bayes: a feature speaks for a class as far as all the other classes lack it.
//! Their pooled counts are steadier than those of one small class.

use std::sync::atomic::AtomicBool;

use crate::learn::Cancelled;
use crate::learn::linear::Linear;
use crate::learn::matrix::Matrix;

/// Added to every feature's sum, in units of the mean value in a row.
const SMOOTHING: f32 = 3.0;
/// Each row counts by its class's share of the mean size, to this power.
const BALANCE: f32 = 0.3;
/// The mean margin of the examples for their own classes, once the weights are scaled.
const OWN_MARGIN: f32 = 2.0;
const LANES: usize = 32;

pub fn fit(matrix: &Matrix<'_>, cancel: &AtomicBool) -> Result<Linear, Cancelled> {
    let mean_size = matrix.rows().len() as f32 / matrix.classes as f32;
    let vote = |size: usize| (mean_size / size.max(1) as f32).powf(BALANCE);
    let votes: Vec<f32> = matrix.class_sizes().into_iter().map(vote).collect();
    let mut totals = vec![0.0f32; matrix.columns];
    let mut class_totals = vec![0.0f32; matrix.classes];
    let mut entries = 0;
    for row in matrix.rows() {
        for entry in row.entries {
            totals[entry.column as usize] += votes[row.class] * entry.value;
        }
        class_totals[row.class] +=
            votes[row.class] * row.entries.iter().map(|entry| entry.value).sum::<f32>();
        entries += row.entries.len();
    }
    let total: f32 = class_totals.iter().sum();
    let prior = (SMOOTHING * total / entries.max(1) as f32).max(f32::MIN_POSITIVE);
    let priors = prior * totals.iter().filter(|&&total| total > 0.0).count() as f32;

    let mut blocks = Vec::new();
    let mut own_margins = 0.0f64;
    for (block, class_totals) in class_totals.chunks(LANES).enumerate() {
        Cancelled::check(cancel)?;
        let mut weights = vec![[0.0f32; LANES]; matrix.columns];
        for row in matrix.rows().filter(|row| row.class / LANES == block) {
            for entry in row.entries {
                weights[entry.column as usize][row.class % LANES] += votes[row.class] * entry.value;
            }
        }
        // A weight is the log of a feature's share in all classes over its share in the others.
        let shrinkage = |own: f32, all: f32| (all / (all - own).max(prior)).ln();
        let offsets: Vec<f32> = class_totals
            .iter()
            .map(|&own| shrinkage(own, total + priors))
            .collect();
        for (column, &sum) in weights
            .iter_mut()
            .zip(&totals)
            .filter(|(_, sum)| **sum > 0.0)
        {
            for (weight, offset) in column.iter_mut().zip(&offsets) {
                let own = *weight;
                *weight = if own > 0.0 {
                    shrinkage(own, sum + prior)
                } else {
                    0.0
                } - offset;
                own_margins += f64::from(own * *weight);
            }
        }
        blocks.push((weights, class_totals.len()));
    }

    let voters: f32 = matrix.rows().map(|row| votes[row.class]).sum();
    let scale = OWN_MARGIN / (own_margins as f32 / voters).max(1e-3);
    let mut linear = Linear::default();
    for (mut weights, classes) in blocks {
        weights
            .as_flattened_mut()
            .iter_mut()
            .for_each(|weight| *weight *= scale);
        linear.push(&weights, &[-0.5; LANES][..classes]);
    }
    Ok(linear)
}
