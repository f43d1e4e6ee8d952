//! Sparse rows with their classes: what every learner is given.

use foldhash::HashMap;

use super::features::{Counts, Key, Term};

/// One feature's value in a row.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Entry {
    pub column: u32,
    pub value: f32,
}

impl Entry {
    pub fn times(self, factor: f32) -> Self {
        Self {
            value: self.value * factor,
            ..self
        }
    }
}

/// A text as learners see it.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// Its weighted features, of at most about unit length.
    pub entries: &'a [Entry],
    /// The same features before they were weighted.
    pub counts: &'a Counts,
}

/// Rows in random order. A class may have none.
pub struct Matrix<'a> {
    pub columns: usize,
    pub classes: usize,
    keys: &'a [Key],
    terms: &'a HashMap<Key, Term>,
    entries: Vec<Entry>,
    rows: Vec<RowHead<'a>>,
}

struct RowHead<'a> {
    entries: std::ops::Range<usize>,
    class: usize,
    counts: &'a Counts,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub class: usize,
    pub entries: &'a [Entry],
    pub counts: &'a Counts,
}

#[cfg(feature = "neural")]
impl<'a> Row<'a> {
    pub fn input(self) -> Input<'a> {
        Input {
            entries: self.entries,
            counts: self.counts,
        }
    }
}

impl<'a> Matrix<'a> {
    /// With a column for each of `keys`, and room for `entries` entries.
    pub fn new(
        keys: &'a [Key],
        terms: &'a HashMap<Key, Term>,
        classes: usize,
        entries: usize,
    ) -> Self {
        Self {
            columns: keys.len(),
            classes,
            keys,
            terms,
            entries: Vec::with_capacity(entries),
            rows: Vec::new(),
        }
    }

    /// Empties it and keeps its memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.rows.clear();
    }

    pub fn push(&mut self, class: usize, entries: &[Entry], counts: &'a Counts) {
        let start = self.entries.len();
        self.entries.extend_from_slice(entries);
        self.rows.push(RowHead {
            entries: start..self.entries.len(),
            class,
            counts,
        });
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let RowHead {
            entries,
            class,
            counts,
        } = &self.rows[index];
        Row {
            class: *class,
            entries: &self.entries[entries.clone()],
            counts,
        }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.rows.len()).map(|index| self.row(index))
    }

    pub fn class_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.classes];
        self.rows.iter().for_each(|row| sizes[row.class] += 1);
        sizes
    }

    /// What a column stands for, if that can be put into words.
    pub fn term(&self, column: u32) -> Option<&Term> {
        self.terms.get(&self.keys[column as usize])
    }
}
