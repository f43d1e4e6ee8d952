//! A feed-forward network with two hidden layers. The first is the embedding of the whole row.

use candle_core::{Result, Tensor};

use super::network::{Design, Dropout, Schedule, product};
use crate::learn::embedding::WIDTH;
use crate::learn::matrix::{Entry, Input};

const SECOND_LAYER: usize = 128;
const DROPOUT: f32 = 0.3;
const EPOCHS: usize = 4;
const RATE: f32 = 0.1;
const LAYER_RATE: f64 = 0.0003;
const FEATURE_DROPOUT: f32 = 0.35;

#[derive(Debug, Clone, PartialEq)]
pub struct Mlp;

impl Design for Mlp {
    fn schedule() -> Schedule {
        Schedule {
            epochs: EPOCHS,
            embedding_rate: RATE,
            layer_rate: LAYER_RATE,
            feature_dropout: FEATURE_DROPOUT,
        }
    }

    /// Each layer's biases, and then the next one's weights.
    fn layers(classes: usize) -> Vec<(usize, usize)> {
        vec![
            (1, WIDTH),
            (WIDTH, SECOND_LAYER),
            (1, SECOND_LAYER),
            (SECOND_LAYER, classes),
            (1, classes),
        ]
    }

    fn steps(input: Input<'_>) -> Vec<Vec<Entry>> {
        vec![input.entries.to_vec()]
    }

    fn logits(layers: &[Tensor], steps: &[Tensor], dropout: &mut Dropout<'_>) -> Result<Tensor> {
        let mut sums = steps[0].broadcast_add(&layers[0])?;
        for [weights, biases] in layers[1..].as_chunks().0 {
            sums =
                product(&dropout.apply(sums.tanh()?, DROPOUT)?, weights)?.broadcast_add(biases)?;
        }
        Ok(sums)
    }
}
