//! linfa-svm with a Gaussian kernel, each class against each other. It is dense and builds the whole
//! kernel, so it gets a sample of the rows, projected on their main directions.

use std::sync::atomic::AtomicBool;

use linfa::Dataset;
use linfa::traits::Fit;
use linfa_svm::Svm;
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::learn::Cancelled;
use crate::learn::embedding::{Embedding, Table, WIDTH, add};
use crate::learn::learner::Predictor;
use crate::learn::matrix::{Entry, Input, Matrix, Row};

const MOST_SAMPLED: usize = 3000;
const MOST_FEATURES: usize = 30_000;
/// Rounds of subspace iteration. The directions need not be exact, only span much the same space.
const ROUNDS: usize = 2;
/// The kernel is `exp(-squared distance / SPREAD)`, between points of unit length.
const SPREAD: f32 = 1.5;
const COST: f32 = 2.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KernelSvm {
    classes: usize,
    projection: Embedding,
    /// The sample, point after point.
    points: Vec<f32>,
    duels: Vec<Duel>,
}

/// Scores above 0 are for the first of its two classes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Duel {
    classes: [usize; 2],
    /// Points and their weights.
    support: Vec<(usize, f32)>,
    offset: f32,
}

pub fn fit(matrix: &Matrix<'_>, cancel: &AtomicBool) -> Result<KernelSvm, Cancelled> {
    let projection = main_directions(matrix, cancel)?;
    let sample = sample(matrix);
    let points: Vec<f32> = sample
        .iter()
        .flat_map(|row| unit(projection.sum(row.entries)))
        .collect();
    let mut members = vec![Vec::new(); matrix.classes];
    sample
        .iter()
        .enumerate()
        .for_each(|(point, row)| members[row.class].push(point));

    let settings = Svm::<f32, bool>::params()
        .gaussian_kernel(SPREAD)
        .pos_neg_weights(COST, COST)
        .eps(0.01);
    let taught = || (0..matrix.classes).filter(|&class| !members[class].is_empty());
    let mut duels = Vec::new();
    for classes in taught().flat_map(|second| {
        taught()
            .take_while(move |&first| first < second)
            .map(move |first| [first, second])
    }) {
        Cancelled::check(cancel)?;
        let both = classes.map(|class| &members[class][..]).concat();
        let is_first = both
            .iter()
            .map(|&point| sample[point].class == classes[0])
            .collect::<Array1<bool>>();
        let dataset = Dataset::new(as_rows(&points).select(Axis(0), &both), is_first);
        let svm = settings.fit(&dataset).expect("the settings are valid");
        let support = both
            .into_iter()
            .zip(svm.alpha)
            .filter(|&(_, weight)| weight != 0.0)
            .collect();
        duels.push(Duel {
            classes,
            support,
            offset: svm.rho,
        });
    }
    Ok(KernelSvm {
        classes: matrix.classes,
        projection,
        points,
        duels,
    })
}

/// Large classes give way first.
fn sample<'a>(matrix: &'a Matrix<'_>) -> Vec<Row<'a>> {
    let mut taken = vec![0; matrix.classes];
    let mut rows: Vec<Row<'_>> = matrix.rows().collect();
    rows.sort_by_cached_key(|row| {
        taken[row.class] += 1;
        taken[row.class]
    });
    rows.truncate(MOST_SAMPLED);
    rows
}

/// Latent semantic analysis, started from the classes' centres so that small classes keep theirs.
fn main_directions(matrix: &Matrix<'_>, cancel: &AtomicBool) -> Result<Embedding, Cancelled> {
    let entries = matrix.rows().flat_map(|row| row.entries).copied();
    let mut table = Table::new(matrix.columns, entries, MOST_FEATURES);
    let mut random = fastrand::Rng::with_seed(0);
    for round in 0..ROUNDS {
        let mut next = vec![[0.0; WIDTH]; table.vectors.len()];
        for row in matrix.rows() {
            Cancelled::check(cancel)?;
            let placed = table.placed(row.entries);
            let start = |lane| {
                if lane < matrix.classes {
                    f32::from(row.class % WIDTH == lane)
                } else {
                    random.f32() - 0.5
                }
            };
            let point = if round == 0 {
                std::array::from_fn(start)
            } else {
                table.sum(&placed)
            };
            for entry in placed {
                add(&mut next[entry.column as usize], entry.value, &point);
            }
        }
        let directions = orthonormal(as_rows(next.as_flattened()).t());
        for (value, &part) in table
            .vectors
            .as_flattened_mut()
            .iter_mut()
            .zip(directions.t())
        {
            *value = part;
        }
    }
    Ok(table.finish())
}

/// Gram-Schmidt. A row that those before it span already becomes zero.
fn orthonormal(rows: ArrayView2<'_, f32>) -> Array2<f32> {
    let mut rows = rows.as_standard_layout().into_owned();
    for index in 0..rows.nrows() {
        let (earlier, mut rest) = rows.view_mut().split_at(Axis(0), index);
        let mut row = rest.row_mut(0);
        let before = row.dot(&row);
        for earlier in earlier.outer_iter() {
            let overlap = earlier.dot(&row);
            row.scaled_add(-overlap, &earlier);
        }
        let left = row.dot(&row);
        row *= if left > 1e-6 * before {
            left.sqrt().recip()
        } else {
            0.0
        };
    }
    rows
}

fn as_rows(values: &[f32]) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape((values.len() / WIDTH, WIDTH), values).expect("the shape fits")
}

fn unit(point: Vec<f32>) -> Array1<f32> {
    let point = Array1::from(point);
    let length = point.dot(&point).sqrt();
    point / length.max(1e-9)
}

impl KernelSvm {
    /// The kernel between a text and each point of the sample.
    fn nearness(&self, input: Input<'_>) -> Vec<f32> {
        let text = unit(self.projection.sum(input.entries));
        let own = text.dot(&text);
        let kernel = |point: ArrayView1<'_, f32>| {
            ((2.0 * point.dot(&text) - own - point.dot(&point)) / SPREAD).exp()
        };
        as_rows(&self.points).outer_iter().map(kernel).collect()
    }
}

impl Predictor for KernelSvm {
    /// Each class's worst duel, so that only a class that wins them all is above 0.
    fn margins(&self, input: Input<'_>) -> Vec<f32> {
        let nearness = self.nearness(input);
        let mut margins = vec![2.0f32; self.classes];
        for Duel {
            classes: [first, second],
            support,
            offset,
        } in &self.duels
        {
            let score = support
                .iter()
                .map(|&(point, weight)| weight * nearness[point])
                .sum::<f32>()
                - offset;
            margins[*first] = margins[*first].min(score);
            margins[*second] = margins[*second].min(-score);
        }
        margins
    }

    fn contributions(&self, input: Input<'_>, class: usize) -> Vec<Entry> {
        let nearness = self.nearness(input);
        let mut direction = [0.0; WIDTH];
        for duel in self
            .duels
            .iter()
            .filter(|duel| duel.classes.contains(&class))
        {
            let side = if duel.classes[0] == class { 1.0 } else { -1.0 } / self.classes as f32;
            for &(point, weight) in &duel.support {
                add(
                    &mut direction,
                    side * weight * nearness[point],
                    &self.points[point * WIDTH..],
                );
            }
        }
        self.projection.along(input.entries, &direction)
    }

    fn has_shape(&self, columns: usize, classes: usize) -> bool {
        let is_whole = |duel: &Duel| {
            duel.classes.iter().all(|&class| class < classes)
                && duel
                    .support
                    .iter()
                    .all(|&(point, _)| point < self.points.len() / WIDTH)
        };
        self.classes == classes
            && self.projection.has_columns(columns)
            && self.duels.iter().all(is_whole)
    }
}
