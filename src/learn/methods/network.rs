//! Trains and runs a neural network: an embedding, and the layers of a [`Design`] on top of it.
//!
//! candle differentiates the layers. The embedding is updated here, only where a batch touched it:
//! as one tensor, all of it would be rewritten at every step.

use std::marker::PhantomData;
use std::sync::atomic::AtomicBool;

use candle_core::{CpuStorage, CustomOp2, Device, Layout, Result, Shape, Tensor, Var};
use candle_nn::{AdamW, Optimizer};
use fastrand::Rng;
use ndarray::{ArrayView2, ShapeBuilder};
use serde::{Deserialize, Serialize};

use crate::learn::Cancelled;
use crate::learn::embedding::{Embedding, Table, WIDTH, add};
use crate::learn::learner::{Predictor, margin_of_chance};
use crate::learn::matrix::{Entry, Input, Matrix};

const BATCH: usize = 32;
const MOST_FEATURES: usize = 100_000;
/// A few examples need more passes than many do,
const LEAST_STEPS: usize = 300;
/// but only so many.
const MOST_EPOCHS: usize = 30;
const SHAPES_FIT: &str = "a design's layers fit each other";

pub struct Schedule {
    pub epochs: usize,
    /// For AdaGrad.
    pub embedding_rate: f32,
    /// For Adam, at the start.
    pub layer_rate: f64,
    /// The share of its features that an example loses, anew in each pass.
    pub feature_dropout: f32,
}

pub trait Design {
    fn schedule() -> Schedule;

    /// Each layer's inputs and outputs.
    fn layers(classes: usize) -> Vec<(usize, usize)>;

    /// A text as the network reads it: one or more steps, each the sum of some features' vectors.
    fn steps(input: Input<'_>) -> Vec<Vec<Entry>>;

    /// Each step has a row for each text of a batch, and so has the result.
    fn logits(layers: &[Tensor], steps: &[Tensor], dropout: &mut Dropout<'_>) -> Result<Tensor>;
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Network<D> {
    classes: usize,
    embedding: Embedding,
    layers: Vec<Vec<f32>>,
    design: PhantomData<D>,
}

pub fn fit<D: Design>(
    matrix: &Matrix<'_>,
    cancel: &AtomicBool,
) -> std::result::Result<Network<D>, Cancelled> {
    let mut trainer = Trainer::<D>::new(matrix).expect(SHAPES_FIT);
    let lengths: Vec<usize> = matrix
        .rows()
        .map(|row| D::steps(row.input()).len())
        .collect();
    let mut order: Vec<usize> = (0..lengths.len()).collect();
    let epochs =
        (LEAST_STEPS / order.len().div_ceil(BATCH)).clamp(D::schedule().epochs, MOST_EPOCHS);
    for epoch in 0..epochs {
        trainer
            .optimiser
            .set_learning_rate(D::schedule().layer_rate * (1.0 - epoch as f64 / epochs as f64));
        // Texts of like length share a batch, so that little of it is padding.
        trainer.random.shuffle(&mut order);
        order.sort_by_key(|&row| lengths[row] / 16);
        let mut batches: Vec<&[usize]> = order.chunks(BATCH).collect();
        trainer.random.shuffle(&mut batches);
        for batch in batches {
            Cancelled::check(cancel)?;
            trainer.step(matrix, batch).expect(SHAPES_FIT);
        }
    }
    let values = |layer: &Tensor| values(layer).expect(SHAPES_FIT);
    Ok(Network {
        classes: matrix.classes,
        layers: trainer.layers.iter().map(values).collect(),
        embedding: trainer.table.finish(),
        design: PhantomData,
    })
}

struct Trainer<D> {
    table: Table,
    /// For each vector of the table, the sum of its gradients' mean squares.
    unrest: Vec<f32>,
    layers: Vec<Tensor>,
    optimiser: AdamW,
    random: Rng,
    design: PhantomData<D>,
}

impl<D: Design> Trainer<D> {
    fn new(matrix: &Matrix<'_>) -> Result<Self> {
        let mut random = Rng::with_seed(0);
        let entries = matrix
            .rows()
            .flat_map(|row| D::steps(row.input()))
            .flatten();
        let mut table = Table::new(matrix.columns, entries, MOST_FEATURES);
        table
            .vectors
            .as_flattened_mut()
            .fill_with(|| 0.1 * (random.f32() - 0.5));
        let layer = |(inputs, outputs): (usize, usize)| {
            let range = (24.0 / (inputs + outputs) as f32).sqrt();
            let weights = (0..inputs * outputs).map(|_| range * (random.f32() - 0.5));
            Var::from_vec(weights.collect(), (inputs, outputs), &Device::Cpu)
        };
        let layers = D::layers(matrix.classes)
            .into_iter()
            .map(layer)
            .collect::<Result<Vec<Var>>>()?;
        Ok(Self {
            unrest: vec![1e-8; table.vectors.len()],
            table,
            layers: layers
                .iter()
                .map(|layer| layer.as_tensor().clone())
                .collect(),
            optimiser: AdamW::new_lr(layers, D::schedule().layer_rate)?,
            random,
            design: PhantomData,
        })
    }

    fn step(&mut self, matrix: &Matrix<'_>, batch: &[usize]) -> Result<()> {
        let Schedule {
            embedding_rate,
            feature_dropout,
            ..
        } = D::schedule();
        // By step, then text. A text that has ended has no features.
        let mut features: Vec<Vec<Vec<Entry>>> = Vec::new();
        for (text, &row) in batch.iter().enumerate() {
            for (step, entries) in D::steps(matrix.row(row).input()).iter().enumerate() {
                if step == features.len() {
                    features.push(vec![Vec::new(); batch.len()]);
                }
                features[step][text] = self.table.placed(entries);
                features[step][text].retain(|_| self.random.f32() >= feature_dropout);
            }
        }
        let sums = |texts: &Vec<Vec<Entry>>| {
            let sums: Vec<_> = texts.iter().map(|placed| self.table.sum(placed)).collect();
            variable(sums.into_flattened())
        };
        let steps = features.iter().map(sums).collect::<Result<Vec<_>>>()?;
        let logits = D::logits(&self.layers, &steps, &mut Dropout(Some(&mut self.random)))?;
        let classes = Tensor::from_iter(
            batch.iter().map(|&row| matrix.row(row).class as u32),
            &Device::Cpu,
        )?;
        let gradients = candle_nn::loss::cross_entropy(&logits, &classes)?.backward()?;
        self.optimiser.step(&gradients)?;

        for (step, texts) in steps.iter().zip(&features) {
            let slopes = values(gradients.get(step).expect(SHAPES_FIT))?;
            for (slope, placed) in slopes.chunks(WIDTH).zip(texts) {
                let square = slope.iter().map(|part| part * part).sum::<f32>() / WIDTH as f32;
                for &Entry { column, value } in placed {
                    let unrest = &mut self.unrest[column as usize];
                    *unrest += value * value * square;
                    add(
                        &mut self.table.vectors[column as usize],
                        -embedding_rate * value / unrest.sqrt(),
                        slope,
                    );
                }
            }
        }
        Ok(())
    }
}

impl<D: Design> Network<D> {
    /// The logits of one text, and the tensors of its steps.
    fn run(&self, steps: &[Vec<Entry>]) -> Result<(Tensor, Vec<Tensor>)> {
        let layers = self.layers.iter().zip(D::layers(self.classes));
        let layers =
            layers.map(|(weights, shape)| Tensor::from_slice(weights, shape, &Device::Cpu));
        let steps = steps
            .iter()
            .map(|entries| variable(self.embedding.sum(entries)));
        let (layers, steps) = (
            layers.collect::<Result<Vec<_>>>()?,
            steps.collect::<Result<Vec<_>>>()?,
        );
        Ok((
            D::logits(&layers, &steps, &mut Dropout(None))?.squeeze(0)?,
            steps,
        ))
    }
}

impl<D: Design> Predictor for Network<D> {
    fn margins(&self, input: Input<'_>) -> Vec<f32> {
        let chances = self
            .run(&D::steps(input))
            .and_then(|(logits, _)| values(&candle_nn::ops::softmax(&logits, 0)?));
        chances
            .expect(SHAPES_FIT)
            .into_iter()
            .map(margin_of_chance)
            .collect()
    }

    /// Each feature's vector times the gradient of the class's logit.
    fn contributions(&self, input: Input<'_>, class: usize) -> Vec<Entry> {
        let features = D::steps(input);
        let parts = self.run(&features).and_then(|(logits, steps)| {
            let gradients = (logits.get(class)? - logits.mean_all()?)?.backward()?;
            let mut parts = Vec::new();
            for (step, entries) in steps.iter().zip(&features) {
                let slope = values(gradients.get(step).expect(SHAPES_FIT))?;
                parts.extend(self.embedding.along(entries, &slope));
            }
            Ok(parts)
        });
        parts.expect(SHAPES_FIT)
    }

    fn has_shape(&self, columns: usize, classes: usize) -> bool {
        let sizes = D::layers(classes)
            .into_iter()
            .map(|(inputs, outputs)| inputs * outputs);
        self.classes == classes
            && self.embedding.has_columns(columns)
            && self.layers.iter().map(Vec::len).eq(sizes)
    }
}

fn variable(vectors: Vec<f32>) -> Result<Tensor> {
    let shape = (vectors.len() / WIDTH, WIDTH);
    Ok(Var::from_vec(vectors, shape, &Device::Cpu)?.into_inner())
}

fn values(tensor: &Tensor) -> Result<Vec<f32>> {
    tensor.flatten_all()?.to_vec1()
}

/// Silences a random share of a layer's outputs while it is trained. candle's own cannot be seeded.
pub struct Dropout<'a>(Option<&'a mut Rng>);

impl Dropout<'_> {
    pub fn apply(&mut self, outputs: Tensor, share: f32) -> Result<Tensor> {
        let Some(random) = &mut self.0 else {
            return Ok(outputs);
        };
        let mask =
            (0..outputs.elem_count()).map(|_| f32::from(random.f32() >= share) / (1.0 - share));
        Tensor::from_vec(mask.collect(), outputs.shape(), &Device::Cpu)? * outputs
    }
}

/// The matrix product. candle's own reads /proc/cpuinfo at every call, which takes longer than
/// these small products do, and then takes every core from the daemon.
pub fn product(left: &Tensor, right: &Tensor) -> Result<Tensor> {
    left.apply_op2(right, Product)
}

struct Product;

impl CustomOp2 for Product {
    fn name(&self) -> &'static str {
        "product"
    }

    fn cpu_fwd(
        &self,
        left: &CpuStorage,
        left_layout: &Layout,
        right: &CpuStorage,
        right_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let product = view(left, left_layout)?.dot(&view(right, right_layout)?);
        let values = product
            .as_standard_layout()
            .into_owned()
            .into_raw_vec_and_offset()
            .0;
        Ok((CpuStorage::F32(values), product.dim().into()))
    }

    fn bwd(
        &self,
        left: &Tensor,
        right: &Tensor,
        _: &Tensor,
        slope: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>)> {
        let towards = |factor: &Tensor, a: &Tensor, b: &Tensor| {
            factor
                .track_op()
                .then(|| a.apply_op2_no_bwd(b, self))
                .transpose()
        };
        Ok((
            towards(left, slope, &right.t()?)?,
            towards(right, &left.t()?, slope)?,
        ))
    }
}

fn view<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<ArrayView2<'a, f32>> {
    let shape = layout
        .shape()
        .dims2()?
        .strides((layout.stride()[0], layout.stride()[1]));
    ArrayView2::from_shape(shape, &storage.as_slice()?[layout.start_offset()..])
        .map_err(candle_core::Error::wrap)
}
