//! Cosine nearest neighbours, found through an inverted index of the examples' weightiest features.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use crate::learn::Cancelled;
use crate::learn::learner::{Predictor, margin_of_chance};
use crate::learn::matrix::{Entry, Input, Matrix};

const NEIGHBOURS: usize = 20;
/// A neighbour's vote is its similarity to this power.
const SHARPNESS: f32 = 1.5;
/// Every class starts with this share of all the votes.
const DOUBT: f32 = 0.01;
/// Neighbours may all agree and all be far, so a class also gains by how near its nearest is.
const CLOSENESS: f32 = 0.5;
/// The lesser features of a text are most of the work, and hardly change who is near.
const KEPT_FEATURES: usize = 600;
/// A common feature is kept only for the examples in which it weighs most.
const KEPT_HOLDERS: usize = 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Neighbours {
    classes: usize,
    class_of: Vec<u32>,
    /// By column: the examples that have it, in order, each with its value.
    holders: Vec<Vec<(u32, f32)>>,
}

pub fn fit(matrix: &Matrix<'_>, cancel: &AtomicBool) -> Result<Neighbours, Cancelled> {
    let mut holders = vec![Vec::new(); matrix.columns];
    for (row, example) in matrix.rows().zip(0..) {
        Cancelled::check(cancel)?;
        for entry in weightiest(row.entries) {
            holders[entry.column as usize].push((example, entry.value));
        }
    }
    for holders in holders
        .iter_mut()
        .filter(|holders| holders.len() > KEPT_HOLDERS)
    {
        keep_greatest(holders, KEPT_HOLDERS, |holder| holder.1);
        holders.sort_unstable_by_key(|holder| holder.0);
    }
    let class_of = matrix.rows().map(|row| row.class as u32).collect();
    Ok(Neighbours {
        classes: matrix.classes,
        class_of,
        holders,
    })
}

/// At unit length.
fn weightiest(entries: &[Entry]) -> Vec<Entry> {
    let mut kept = entries.to_vec();
    keep_greatest(&mut kept, KEPT_FEATURES, |entry| entry.value);
    let length = kept
        .iter()
        .map(|entry| entry.value.powi(2))
        .sum::<f32>()
        .sqrt();
    kept.iter()
        .map(|entry| entry.times(length.recip()))
        .collect()
}

fn keep_greatest<T>(items: &mut Vec<T>, count: usize, size: impl Fn(&T) -> f32) {
    if items.len() > count {
        items.select_nth_unstable_by(count, |a, b| size(b).total_cmp(&size(a)));
        items.truncate(count);
    }
}

impl Neighbours {
    /// Examples, each with its similarity.
    fn nearest(&self, features: &[Entry]) -> Vec<(u32, f32)> {
        let mut similarities = vec![0.0; self.class_of.len()];
        for entry in features {
            for &(example, value) in &self.holders[entry.column as usize] {
                similarities[example as usize] += entry.value * value;
            }
        }
        let (mut nearest, mut bar) = (Vec::new(), 0.0);
        for (example, similarity) in (0..).zip(similarities) {
            if similarity > bar {
                nearest.push((example, similarity));
                if nearest.len() == 2 * NEIGHBOURS {
                    keep_greatest(&mut nearest, NEIGHBOURS, |near| near.1);
                    bar = nearest.iter().map(|near| near.1).fold(f32::MAX, f32::min);
                }
            }
        }
        keep_greatest(&mut nearest, NEIGHBOURS, |near| near.1);
        nearest
    }
}

impl Predictor for Neighbours {
    fn margins(&self, input: Input<'_>) -> Vec<f32> {
        let mut tallies = vec![(f32::MIN_POSITIVE, 0.0f32); self.classes];
        for (example, similarity) in self.nearest(&weightiest(input.entries)) {
            let (votes, closest) = &mut tallies[self.class_of[example as usize] as usize];
            *votes += similarity.powf(SHARPNESS);
            *closest = closest.max(similarity);
        }
        let total: f32 = tallies.iter().map(|(votes, _)| votes).sum();
        let margin = |&(votes, closest): &(f32, f32)| {
            margin_of_chance(votes / total + DOUBT) + CLOSENESS * (closest - 1.0)
        };
        tallies.iter().map(margin).collect()
    }

    fn contributions(&self, input: Input<'_>, class: usize) -> Vec<Entry> {
        let features = weightiest(input.entries);
        let mut voters = self.nearest(&features);
        voters.retain(|&(example, _)| self.class_of[example as usize] as usize == class);
        let part = |entry: &Entry| {
            let holders = &self.holders[entry.column as usize];
            let shared = voters.iter().filter_map(|&(example, similarity)| {
                let at = holders
                    .binary_search_by_key(&example, |holder| holder.0)
                    .ok()?;
                Some(similarity * holders[at].1)
            });
            entry.times(shared.sum())
        };
        features.iter().map(part).collect()
    }

    fn has_shape(&self, columns: usize, classes: usize) -> bool {
        (self.holders.len(), self.classes) == (columns, classes)
            && self
                .class_of
                .iter()
                .all(|&class| (class as usize) < classes)
            && self
                .holders
                .iter()
                .flatten()
                .all(|&(example, _)| (example as usize) < self.class_of.len())
    }
}
