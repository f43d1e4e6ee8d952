//! A linear support vector machine with squared hinge loss, each class against the rest, solved
//! by coordinate descent on the dual. Up to 32 classes share each pass over a row: their weights
//! for a feature lie side by side, so the pass costs little more than it would for one.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use crate::learn::Cancelled;
use crate::learn::linear::Linear;
use crate::learn::matrix::{Entry, Matrix};

/// The cost of a margin violation.
const COST: f32 = 1.5;
/// The squared value of the constant feature that gives each class its bias.
const BIAS: f32 = 0.06;
/// Passes end when the root mean square of the rows' worst gradients falls under this.
const TOLERANCE: f32 = 0.15;
/// Steps fall a little short, which keeps the common features from swinging with each row.
const DAMPING: f32 = 0.8;
const MOST_PASSES: usize = 50;
const MOST_LANES: usize = 32;
/// The rows are in random order already. Each pass shuffles only runs of them, since a row that
/// follows its neighbour in memory is fetched in half the time.
const RUN: usize = 32;
/// A row that is no support vector, with this much room to spare, is left out of later passes.
const SPARE: f32 = 0.1;

pub fn fit(matrix: &Matrix<'_>, cancel: &AtomicBool) -> Result<Linear, Cancelled> {
    let mut linear = Linear::default();
    let width = matrix
        .classes
        .div_ceil(matrix.classes.div_ceil(MOST_LANES))
        .next_multiple_of(4);
    for first in (0..matrix.classes).step_by(width) {
        let classes = first..matrix.classes.min(first + width);
        let solve = match classes.len() {
            ..=4 => solve::<4>,
            5..=8 => solve::<8>,
            9..=12 => solve::<12>,
            13..=16 => solve::<16>,
            17..=20 => solve::<20>,
            21..=24 => solve::<24>,
            25..=28 => solve::<28>,
            _ => solve::<MOST_LANES>,
        };
        solve(matrix, classes, TOLERANCE, &mut linear, cancel)?;
    }
    Ok(linear)
}

/// Fits `classes` and appends them to `linear`.
fn solve<const LANES: usize>(
    matrix: &Matrix<'_>,
    classes: Range<usize>,
    tolerance: f32,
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
        let is_settled = unrest <= tolerance.powi(2) * active.len() as f32;
        active = still_active;
        active.sort_unstable();
        if is_settled {
            break;
        }
    }
    linear.push(&planes.weights, &planes.biases[..classes.len()]);
    Ok(())
}

/// For each class, what the squared loss adds to the dual's diagonal for its own rows. Missing
/// one of them costs more the smaller the class is.
fn own_ridges(matrix: &Matrix<'_>) -> Vec<f32> {
    let sizes = matrix.class_sizes();
    let mean = matrix.rows().len() as f32 / sizes.iter().filter(|&&size| size > 0).count() as f32;
    sizes
        .iter()
        .map(|&size| 0.5 / COST * (size as f32 / mean).sqrt())
        .collect()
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

#[cfg(test)]
mod tests {
    use linfa::Dataset;
    use linfa::traits::Fit;
    use ndarray::{Array1, Array2};

    use super::*;
    use crate::learn::features::Counts;

    const COLUMNS: usize = 12;
    const CLASSES: usize = 3;
    const ROWS: usize = 60;

    /// linfa-svm has the plain hinge loss and a bias that costs nothing, but can be given our very
    /// problem. Squared loss is a hard margin on rows that each have one more feature of their own,
    /// and our bias is the weight of a constant feature once every row is mirrored in the origin.
    fn reference(rows: &Array2<f32>, class: usize) -> Array1<f64> {
        let extended = Array2::from_shape_fn((2 * ROWS, COLUMNS + 1 + ROWS), |(row, column)| {
            let value = match column {
                ..COLUMNS => rows[(row % ROWS, column)],
                COLUMNS => BIAS.sqrt(),
                _ if column - COLUMNS - 1 == row % ROWS => (0.5 / COST).sqrt(),
                _ => 0.0,
            };
            f64::from(if row < ROWS { value } else { -value })
        });
        let is_member =
            Array1::from_shape_fn(2 * ROWS, |row| (row % CLASSES == class) == (row < ROWS));
        let settings = linfa_svm::Svm::<f64, bool>::params()
            .pos_neg_weights(1e4, 1e4)
            .eps(1e-4);
        let dataset = Dataset::new(extended.clone(), is_member);
        let svm = settings.linear_kernel().fit(&dataset).unwrap();
        Array1::from(svm.alpha).dot(&extended)
    }

    #[test]
    fn it_finds_the_planes_that_linfa_svm_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let rows = Array2::from_shape_fn((ROWS, COLUMNS), |(row, column)| {
            let chance = if row % CLASSES == column % CLASSES {
                0.6
            } else {
                0.25
            };
            if random.f32() < chance {
                random.f32() * 0.7
            } else {
                0.0
            }
        });
        let (counts, terms) = (Counts::default(), Default::default());
        let mut matrix = Matrix::new(&[0; COLUMNS], &terms, CLASSES, 0);
        for (index, row) in rows.outer_iter().enumerate() {
            let entries = row
                .iter()
                .zip(0..)
                .map(|(&value, column)| Entry { column, value });
            matrix.push(index % CLASSES, &entries.collect::<Vec<_>>(), &counts);
        }
        let (mut converged, never) = (Linear::default(), AtomicBool::new(false));
        solve::<4>(&matrix, 0..CLASSES, 1e-4, &mut converged, &never).unwrap();
        let stopped_early = fit(&matrix, &never).unwrap();

        for class in 0..CLASSES {
            let plane = reference(&rows, class);
            for (ours, slack) in [(&converged, 0.03), (&stopped_early, 0.35)] {
                for (row, values) in matrix.rows().zip(rows.outer_iter()) {
                    let sum: f32 = values.iter().zip(&plane).map(|(x, &w)| x * w as f32).sum();
                    let theirs = sum + plane[COLUMNS] as f32 * BIAS.sqrt();
                    let ours = ours.sums(row.entries)[class];
                    assert!((ours - theirs).abs() < slack, "{ours} against {theirs}");
                }
            }
        }
    }
}
