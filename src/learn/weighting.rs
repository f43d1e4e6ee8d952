//! Turns counts into rows: sublinear frequency, times rarity, times how few classes use a feature.

use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use super::Cancelled;
use super::corpus::{Document, Selection};
use super::features::{Counts, View};
use super::matrix::Entry;

/// Each view's part of a row's squared length.
const fn share(view: View) -> f32 {
    match view {
        View::Words => 0.28,
        View::Grams => 0.36,
        View::Pairs => 0.17,
        View::HeadWords => 0.06,
        View::HeadGrams => 0.07,
        View::Lines => 0.06,
    }
}

/// The concentration of a feature that all classes use alike.
const CONCENTRATION_FLOOR: f32 = 0.1;
/// Imagined occurrences, spread evenly over the classes, that keep rare features modest.
const SMOOTHING: f32 = 0.5;
/// Rarity stands in for knowing which features matter. With this many examples a class its power
/// has faded halfway from 1 to [`LAST_RARITY_POWER`].
const RARITY_FADES: f32 = 20.0;
const LAST_RARITY_POWER: f32 = 0.2;
/// The weight of an unseen feature, as a share of the greatest rarity.
const UNSEEN: f32 = 0.05;
/// Values under this share of their row's typical one are left out. They are many and say little.
const NEGLIGIBLE: f32 = 0.2;

static FREQUENCIES: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|count| 1.0 + (count.max(1) as f32).ln()));

pub fn frequency(count: u8) -> f32 {
    FREQUENCIES[usize::from(count)]
}

/// How much of a text the examples have too.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Familiarity {
    /// The share of its distinct words.
    pub words: f32,
    /// The share of its distinct runs of letters.
    pub grams: f32,
    /// The share of its distinct word pairs.
    pub pairs: f32,
    /// How many distinct words it has.
    pub length: u32,
}

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Weighting {
    /// By column; 0 for a feature that the examples lack.
    weights: Vec<f32>,
    /// The weight of such a feature. It lengthens the row before it is dropped, so that
    /// unfamiliar text gets small margins.
    unseen: f32,
}

/// What is summed over the classes for one feature.
#[derive(Clone, Copy, Default)]
struct Spread {
    documents: u32,
    support: f32,
    /// Occurrences, scaled halfway to classes of equal size.
    mass: f32,
    /// The sum of `m ln m` over the classes' smoothed masses, less what it is with none.
    mass_log_mass: f32,
}

impl Weighting {
    /// Weights depend on the labels, so each fold must fit its own. `by_class` lists its examples.
    pub(super) fn fit(
        by_class: &[Vec<&Document>],
        selection: &Selection,
        cancel: &AtomicBool,
    ) -> Result<Self, Cancelled> {
        let total = by_class.iter().map(Vec::len).sum::<usize>();
        let classes = by_class
            .iter()
            .filter(|members| !members.is_empty())
            .count() as f32;
        let prior = SMOOTHING / classes;
        let x_log_x = |x: f32| x * x.ln();

        let mut spreads = vec![Spread::default(); selection.keys.len()];
        let mut in_class = vec![0u32; selection.keys.len()];
        for (members, &vote) in by_class.iter().zip(&selection.votes) {
            Cancelled::check(cancel)?;
            for document in members {
                document
                    .counts
                    .columns
                    .iter()
                    .for_each(|&column| in_class[column as usize] += 1);
            }
            let scale = (total as f32 / classes / members.len().max(1) as f32).sqrt();

            let gains: Vec<f32> = (0..=members.len())
                .map(|count| x_log_x(count as f32 * scale + prior) - x_log_x(prior))
                .collect();
            for (spread, count) in spreads
                .iter_mut()
                .zip(&mut in_class)
                .filter(|(_, count)| **count > 0)
            {
                // A hash collision can put a column in several views of one document.
                let count = std::mem::take(count).min(members.len() as u32);
                spread.documents += count;
                spread.support += count as f32 * vote;
                spread.mass += count as f32 * scale;
                spread.mass_log_mass += gains[count as usize];
            }
        }

        let power = LAST_RARITY_POWER
            + (1.0 - LAST_RARITY_POWER) / (1.0 + total as f32 / classes / RARITY_FADES);
        let rarity: Vec<f32> = (0..=total)
            .map(|documents| (1.0 + ((1 + total) as f32 / (1 + documents) as f32).ln()).powf(power))
            .collect();
        let (no_mass, most_entropy) = (classes * x_log_x(prior), classes.ln());
        let weight = |spread: &Spread| {
            if spread.support <= selection.cut {
                return 0.0;
            }
            let mass = spread.mass + SMOOTHING;
            let entropy = mass.ln() - (spread.mass_log_mass + no_mass) / mass;
            let concentration = if classes > 1.0 {
                (1.0 - entropy / most_entropy).max(0.0)
            } else {
                0.0
            };
            rarity[spread.documents as usize] * (concentration + CONCENTRATION_FLOOR)
        };
        Ok(Self {
            weights: spreads.iter().map(weight).collect(),
            unseen: rarity[0] * UNSEEN,
        })
    }

    pub fn columns(&self) -> usize {
        self.weights.len()
    }

    /// Replaces `row` with the weighted features of a text.
    pub fn weigh(&self, counts: &Counts, row: &mut Vec<Entry>) -> Familiarity {
        let frequencies = &*FREQUENCIES;
        row.clear();
        let mut known = [0.0; View::ALL.len()];
        let least = NEGLIGIBLE / (counts.columns.len() as f32).sqrt();
        for view in View::ALL {
            let (start, range) = (row.len(), counts.range(view));
            let (dropped, mut unseen_squares) = counts.dropped[view as usize];
            let (mut squares, mut seen) = (0.0, 0);
            let features = counts.columns[range.clone()]
                .iter()
                .zip(&counts.counts[range.clone()]);
            row.extend(features.map(|(&column, &count)| {
                let (weight, frequency) = (
                    self.weights[column as usize],
                    frequencies[usize::from(count)],
                );
                let is_seen = u32::from(weight > 0.0);
                seen += is_seen;
                unseen_squares += frequency * frequency * (1 - is_seen) as f32;
                squares += (weight * frequency).powi(2);
                Entry {
                    column,
                    value: weight * frequency,
                }
            }));
            known[view as usize] = seen as f32 / (range.len() as u32 + dropped).max(1) as f32;

            let scale = (share(view) / (squares + unseen_squares * self.unseen.powi(2))).sqrt();
            let mut end = start;
            for at in start..row.len() {
                let Entry { column, value } = row[at];
                row[end] = Entry {
                    column,
                    value: value * scale,
                };
                end += usize::from(value * scale > least);
            }
            row.truncate(end);
        }
        Familiarity {
            words: known[View::Words as usize],
            grams: known[View::Grams as usize],
            pairs: known[View::Pairs as usize],
            length: counts.range(View::Words).len() as u32 + counts.dropped[View::Words as usize].0,
        }
    }
}
