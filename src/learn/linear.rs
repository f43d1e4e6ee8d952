//! A weight for each feature and class, in a byte each.

use serde::{Deserialize, Serialize};

use super::learner::Predictor;
use super::matrix::{Entry, Input};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Linear {
    blocks: Vec<Block>,
}

/// The weights of a run of classes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Block {
    biases: Vec<f32>,
    /// By column: what one step of its weights is worth.
    steps: Vec<f32>,
    /// By column, then class.
    weights: Vec<i8>,
}

impl Linear {
    /// Appends a class for each of `biases`, whose weights are the first lanes of `weights`.
    pub fn push<const LANES: usize>(&mut self, weights: &[[f32; LANES]], biases: &[f32]) {
        let mut block = Block {
            biases: biases.to_vec(),
            steps: Vec::with_capacity(weights.len()),
            weights: vec![0; weights.len() * biases.len()],
        };
        for (column, bytes) in weights
            .iter()
            .zip(block.weights.chunks_exact_mut(biases.len()))
        {
            let largest = column
                .iter()
                .map(|weight| weight.abs().to_bits())
                .max()
                .unwrap_or(0);
            let step = f32::from_bits(largest) / f32::from(i8::MAX);
            block.steps.push(step);
            if step.is_normal() {
                // Adding 1.5 × 2²³ leaves the rounded number in the low bits, with no library call.
                let rounded =
                    column.map(|weight| (weight * step.recip() + 12_582_912.0).to_bits() as i8);
                bytes.copy_from_slice(&rounded[..biases.len()]);
            }
        }
        self.blocks.push(block);
    }

    /// For each class, its bias and the row's values times its weights.
    pub fn sums(&self, row: &[Entry]) -> Vec<f32> {
        let mut margins = Vec::new();
        for block in &self.blocks {
            let (start, width) = (margins.len(), block.biases.len());
            margins.extend(&block.biases);
            for entry in row {
                let column = entry.column as usize;
                let value = entry.value * block.steps[column];
                for (margin, &weight) in margins[start..]
                    .iter_mut()
                    .zip(&block.weights[column * width..][..width])
                {
                    *margin += value * f32::from(weight);
                }
            }
        }
        margins
    }

    pub fn weight(&self, column: u32, mut class: usize) -> f32 {
        for block in &self.blocks {
            let (column, width) = (column as usize, block.biases.len());
            if class < width {
                return block.steps[column] * f32::from(block.weights[column * width + class]);
            }
            class -= width;
        }
        0.0
    }
}

impl Predictor for Linear {
    fn margins(&self, input: Input<'_>) -> Vec<f32> {
        self.sums(input.entries)
    }

    fn contributions(&self, input: Input<'_>, class: usize) -> Vec<Entry> {
        let part = |entry: &Entry| entry.times(self.weight(entry.column, class));
        input.entries.iter().map(part).collect()
    }

    fn has_shape(&self, columns: usize, classes: usize) -> bool {
        let is_whole = |block: &Block| {
            block.steps.len() == columns && block.weights.len() == columns * block.biases.len()
        };
        self.blocks.iter().all(is_whole)
            && self
                .blocks
                .iter()
                .map(|block| block.biases.len())
                .sum::<usize>()
                == classes
    }
}
