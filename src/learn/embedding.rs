//! A short dense vector for each of the weightiest features, for learners that cannot work on
//! sparse rows. A row's vector is the weighted sum of its features'.

use serde::{Deserialize, Serialize};

use super::learner::Predictor;
use super::linear::Linear;
use super::matrix::Entry;

pub const WIDTH: usize = 96;
pub type Vector = [f32; WIDTH];

/// By column: which vector is its own, counted from 1, or 0 if it has none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Places(Vec<u32>);

impl Places {
    /// The entries that have a vector, with its place for their column.
    fn of(&self, entries: &[Entry]) -> impl Iterator<Item = Entry> {
        entries.iter().filter_map(|entry| {
            let column = self.0[entry.column as usize].checked_sub(1)?;
            Some(Entry { column, ..*entry })
        })
    }
}

/// An embedding while it is learned.
pub struct Table {
    places: Places,
    pub vectors: Vec<Vector>,
}

impl Table {
    /// Gives a vector of zeros to the `most` columns that have most weight in `entries`.
    pub fn new(columns: usize, entries: impl Iterator<Item = Entry>, most: usize) -> Self {
        let mut masses = vec![0.0f32; columns];
        entries.for_each(|entry| masses[entry.column as usize] += entry.value);
        let mut ranked: Vec<usize> = (0..columns)
            .filter(|&column| masses[column] > 0.0)
            .collect();
        ranked.sort_by(|&a, &b| masses[b].total_cmp(&masses[a]));
        ranked.truncate(most);
        let mut places = vec![0; columns];
        ranked
            .iter()
            .zip(1..)
            .for_each(|(&column, place)| places[column] = place);
        Self {
            places: Places(places),
            vectors: vec![[0.0; WIDTH]; ranked.len()],
        }
    }

    /// The entries that have a vector, renumbered to index `vectors`.
    pub fn placed(&self, entries: &[Entry]) -> Vec<Entry> {
        self.places.of(entries).collect()
    }

    pub fn sum(&self, placed: &[Entry]) -> Vector {
        let mut sum = [0.0; WIDTH];
        for entry in placed {
            add(&mut sum, entry.value, &self.vectors[entry.column as usize]);
        }
        sum
    }

    pub fn finish(self) -> Embedding {
        let mut vectors = Linear::default();
        vectors.push(&self.vectors, &[0.0; WIDTH]);
        Embedding {
            places: self.places,
            count: self.vectors.len(),
            vectors,
        }
    }
}

pub fn add(sum: &mut [f32], times: f32, vector: &[f32]) {
    sum.iter_mut()
        .zip(vector)
        .for_each(|(sum, part)| *sum += times * part);
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Embedding {
    places: Places,
    count: usize,
    vectors: Linear,
}

impl Embedding {
    pub fn sum(&self, entries: &[Entry]) -> Vec<f32> {
        self.vectors
            .sums(&self.places.of(entries).collect::<Vec<_>>())
    }

    /// How far each entry moves the sum along `direction`.
    pub fn along(&self, entries: &[Entry], direction: &[f32]) -> Vec<Entry> {
        let part = |&entry: &Entry| {
            let value = self
                .sum(&[entry])
                .iter()
                .zip(direction)
                .map(|(a, b)| a * b)
                .sum();
            Entry { value, ..entry }
        };
        entries.iter().map(part).collect()
    }

    pub fn has_columns(&self, columns: usize) -> bool {
        self.places.0.len() == columns
            && self
                .places
                .0
                .iter()
                .all(|&place| place as usize <= self.count)
            && self.vectors.has_shape(self.count, WIDTH)
    }
}
