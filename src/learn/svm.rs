//! A linear support vector machine with squared hinge loss, each class against the rest, solved
//! by coordinate descent on the dual. Up to 32 classes share each pass over a row: their weights
//! for a feature lie side by side, so the pass costs little more than it would for one.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use super::Cancelled;
use super::learner::{Fitted, Learner};
use super::linear::Linear;
use super::matrix::{Entry, Matrix};

/// The cost of a margin violation.
const COST: f32 = 1.3;
/// The squared value of the constant feature that gives each class its bias.
const BIAS: f32 = 0.1;
/// Passes end when the root mean square of the rows' worst gradients falls under this.
const TOLERANCE: f32 = 0.25;
/// Steps fall a little short, which keeps the common features from swinging with each row.
const DAMPING: f32 = 0.8;
const MOST_PASSES: usize = 50;
const MOST_LANES: usize = 32;
/// The rows are in random order already. Each pass shuffles only runs of them, since a row that
/// follows its neighbour in memory is fetched in half the time.
const RUN: usize = 32;
/// A row that is no support vector, with this much room to spare, is left out of later passes.
const SPARE: f32 = 0.1;

pub struct Svm {
    tolerance: f32,
}

impl Default for Svm {
    fn default() -> Self {
        Self {
            tolerance: TOLERANCE,
        }
    }
}

impl Learner for Svm {
    fn fit(&self, matrix: &Matrix, cancel: &AtomicBool) -> Result<Fitted, Cancelled> {
        let mut linear = Linear::default();
        let width = matrix
            .classes
            .div_ceil(matrix.classes.div_ceil(MOST_LANES))
            .next_multiple_of(4);
        for first in (0..matrix.classes).step_by(width) {
            let classes = first..matrix.classes.min(first + width);
            let solve = match classes.len() {
                ..=4 => Self::solve::<4>,
                5..=8 => Self::solve::<8>,
                9..=12 => Self::solve::<12>,
                13..=16 => Self::solve::<16>,
                17..=20 => Self::solve::<20>,
                21..=24 => Self::solve::<24>,
                25..=28 => Self::solve::<28>,
                _ => Self::solve::<MOST_LANES>,
            };
            solve(self, matrix, classes, &mut linear, cancel)?;
        }
        Ok(Fitted::Linear(linear))
    }
}

impl Svm {
    /// Fits `classes` and appends them to `linear`.
    fn solve<const LANES: usize>(
        &self,
        matrix: &Matrix,
        classes: Range<usize>,
        linear: &mut Linear,
        cancel: &AtomicBool,
    ) -> Result<(), Cancelled> {
        let own_ridges = own_ridges(matrix);
        let sign = |class: usize, lane: usize| {
            if class == classes.start + lane {
                1.0
            } else {
                -1.0
            }
        };

        let mut planes = Planes {
            weights: vec![[0.0; LANES]; matrix.columns],
            biases: [0.0; LANES],
        };

        let mut alphas = vec![[0.0f32; LANES]; matrix.rows().len()];

        let mut random = fastrand::Rng::with_seed(0);
        let mut active: Vec<usize> = (0..alphas.len()).collect();
        for _ in 0..MOST_PASSES {
            let mut runs: Vec<&[usize]> = active.chunks(RUN.min(active.len() / RUN + 1)).collect();
            random.shuffle(&mut runs);
            let mut unrest = 0.0;
            let mut still_active = Vec::with_capacity(active.len());
            for &index in runs.into_iter().flatten() {
                Cancelled::check(cancel)?;
                let row = matrix.row(index);
                let (margins, length) = planes.margins(row.entries);
                let (mut steps, mut worst, mut is_spare) = ([0.0; LANES], 0.0f32, true);
                for (lane, alpha) in alphas[index][..classes.len()].iter_mut().enumerate() {
                    let sign = sign(row.class, lane);
                    let ridge = if sign > 0.0 {
                        own_ridges[row.class]
                    } else {
                        0.5 / COST
                    };
                    let gradient = sign * margins[lane] - 1.0 + ridge * *alpha;
                    if *alpha == 0.0 && gradient >= 0.0 {
                        is_spare &= gradient > SPARE;
                        continue;
                    }
                    is_spare = false;
                    let step = (-DAMPING * gradient / (length + ridge)).max(-*alpha);
                    *alpha += step;
                    steps[lane] = step * sign;
                    worst = worst.max(step.abs() * (length + ridge) / DAMPING);
                }
                planes.add(row.entries, steps);
                unrest += worst * worst;
                if !is_spare {
                    still_active.push(index);
                }
            }
            let is_settled = unrest <= self.tolerance.powi(2) * active.len() as f32;
            active = still_active;
            active.sort_unstable();
            if is_settled {
                break;
            }
        }
        linear.push(&planes.weights, &planes.biases[..classes.len()]);
        Ok(())
    }
}

/// For each class, what the squared loss adds to the dual's diagonal for its own rows. Missing
/// one of them costs more the smaller the class is.
fn own_ridges(matrix: &Matrix) -> Vec<f32> {
    let mut sizes = vec![0.0f32; matrix.classes];
    matrix.rows().for_each(|row| sizes[row.class] += 1.0);
    let mean = matrix.rows().len() as f32 / sizes.iter().filter(|&&size| size > 0.0).count() as f32;
    sizes.iter().map(|size| 0.5 / COST * size / mean).collect()
}

/// One separating plane in each lane.
struct Planes<const LANES: usize> {
    weights: Vec<[f32; LANES]>,
    biases: [f32; LANES],
}

impl<const LANES: usize> Planes<LANES> {
    /// Also the row's squared length, which comes free while the weights are fetched.
    // Inlined, these loops lose their registers to the caller's.
    #[inline(never)]
    fn margins(&self, row: &[Entry]) -> ([f32; LANES], f32) {
        let (mut margins, mut length) = (self.biases, BIAS);
        for entry in row {
            length += entry.value * entry.value;
            let weights = &self.weights[entry.column as usize];
            for lane in 0..LANES {
                margins[lane] += entry.value * weights[lane];
            }
        }
        (margins, length)
    }

    #[inline(never)]
    fn add(&mut self, row: &[Entry], steps: [f32; LANES]) {
        if steps == [0.0; LANES] {
            return;
        }
        for (bias, step) in self.biases.iter_mut().zip(steps) {
            *bias += BIAS * step;
        }
        for entry in row {
            let weights = &mut self.weights[entry.column as usize];
            for lane in 0..LANES {
                weights[lane] += entry.value * steps[lane];
            }
        }
    }
}
