//! A recurrent convolutional network. Each word's vector is joined with what a recurrent layer
//! makes of the words to its left, and another of those to its right. A tanh layer reads each such
//! triple, and the greatest value of each of its units over the text goes to the softmax.

use candle_core::{DType, Device, Result, Tensor};

use super::network::{Design, Dropout, Schedule, product};
use crate::learn::embedding::WIDTH;
use crate::learn::matrix::{Entry, Input};

const CONTEXT: usize = 16;
const POOLED: usize = 96;
const DROPOUT: f32 = 0.3;
const EPOCHS: usize = 4;
const RATE: f32 = 0.1;
const LAYER_RATE: f64 = 0.005;
const FEATURE_DROPOUT: f32 = 0.2;

#[derive(Debug, Clone, PartialEq)]
pub struct Rcnn;

impl Design for Rcnn {
    fn schedule() -> Schedule {
        Schedule {
            epochs: EPOCHS,
            embedding_rate: RATE,
            layer_rate: LAYER_RATE,
            feature_dropout: FEATURE_DROPOUT,
        }
    }

    fn layers(classes: usize) -> Vec<(usize, usize)> {
        let (recurrent, joined) = ((CONTEXT + WIDTH, CONTEXT), WIDTH + 2 * CONTEXT);
        vec![
            recurrent,
            recurrent,
            (joined, POOLED),
            (1, POOLED),
            (POOLED, classes),
            (1, classes),
        ]
    }

    /// The first words, and an empty step that marks the end.
    fn steps(input: Input<'_>) -> Vec<Vec<Entry>> {
        let words = input
            .counts
            .opening
            .iter()
            .map(|&column| vec![Entry { column, value: 1.0 }]);
        words.chain([Vec::new()]).collect()
    }

    fn logits(layers: &[Tensor], words: &[Tensor], dropout: &mut Dropout<'_>) -> Result<Tensor> {
        let [forwards, backwards, weights, biases, output, output_biases] = layers else {
            candle_core::bail!("there are six layers")
        };
        let texts = words[0].dim(0)?;
        let left = contexts(words.iter(), forwards, texts)?;
        let mut right = contexts(words.iter().rev(), backwards, texts)?;
        right.reverse();

        let joined = [
            Tensor::cat(&left, 0)?,
            Tensor::cat(words, 0)?,
            Tensor::cat(&right, 0)?,
        ];
        let sums =
            product(&Tensor::cat(&joined, 1)?, weights)?.reshape((words.len(), texts, POOLED))?;
        // tanh keeps the order of values, so it can wait until only the greatest are left.
        let pooled = sums
            .gather(&sums.argmax_keepdim(0)?, 0)?
            .squeeze(0)?
            .broadcast_add(biases)?
            .tanh()?;
        product(&dropout.apply(pooled, DROPOUT)?, output)?.broadcast_add(output_biases)
    }
}

/// For each word, the state that the words before it leave.
fn contexts<'a>(
    words: impl ExactSizeIterator<Item = &'a Tensor>,
    weights: &Tensor,
    texts: usize,
) -> Result<Vec<Tensor>> {
    let mut states = vec![Tensor::zeros((texts, CONTEXT), DType::F32, &Device::Cpu)?];
    let all_but_last = words.len() - 1;
    for (at, word) in words.take(all_but_last).enumerate() {
        states.push(product(&Tensor::cat(&[&states[at], word], 1)?, weights)?.tanh()?);
    }
    Ok(states)
}
