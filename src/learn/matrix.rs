//! Sparse rows with their classes: what every learner is given.

/// One feature's value in a row.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Entry {
    pub column: u32,
    pub value: f32,
}

/// Rows of at most about unit length, in random order.
pub struct Matrix {
    pub columns: usize,
    pub classes: usize,
    entries: Vec<Entry>,
    rows: Vec<RowHead>,
}

struct RowHead {
    entries: std::ops::Range<usize>,
    class: usize,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub class: usize,
    pub entries: &'a [Entry],
}

impl Matrix {
    /// With room for `entries` entries.
    pub fn new(columns: usize, classes: usize, entries: usize) -> Self {
        Self {
            columns,
            classes,
            entries: Vec::with_capacity(entries),
            rows: Vec::new(),
        }
    }

    /// Empties it and keeps its memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.rows.clear();
    }

    pub fn push(&mut self, row: Row<'_>) {
        let start = self.entries.len();
        self.entries.extend_from_slice(row.entries);
        self.rows.push(RowHead {
            entries: start..self.entries.len(),
            class: row.class,
        });
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let RowHead { entries, class } = &self.rows[index];
        Row {
            class: *class,
            entries: &self.entries[entries.clone()],
        }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.rows.len()).map(|index| self.row(index))
    }
}
