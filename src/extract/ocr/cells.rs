//! The cells of ruled tables. A line of text ends at a cell's border, and a cell is read whole.

use super::ink::{self, Run};

/// Each cell is one patch of the paper that a table's rules enclose, however skewed they are.
#[derive(Default)]
pub struct Cells {
    /// With the number of their cell, in order of row and column.
    paper: Vec<(Run, u32)>,
}

impl Cells {
    /// A patch of more than `largest` pixels is a framed page, not a cell.
    pub fn within<'a>(grids: impl Iterator<Item = &'a [Run]>, letter: f64, largest: f64) -> Self {
        let patches = grids.flat_map(|grid| ink::connected(&ink::holes(grid)));
        let is_cell =
            |patch: &Vec<Run>| (2.0 * letter * letter..largest).contains(&ink::area(patch));
        let mut paper = Vec::new();
        for (patch, number) in patches.filter(is_cell).zip(0..) {
            paper.extend(patch.into_iter().map(|run| (run, number)));
        }
        paper.sort_by_key(|(run, _)| (run.y, run.start));
        Self { paper }
    }

    /// The cell that a shape lies in. One that touches a rule is part of the grid, and so borders
    /// on its cell's paper.
    pub fn holding(&self, shape: &[Run]) -> Option<u32> {
        let middle = shape[shape.len() / 2];
        let after = self
            .paper
            .partition_point(|(run, _)| (run.y, run.start) <= (middle.y, middle.end));
        let (run, number) = self.paper[after.checked_sub(1)?];
        (run.y == middle.y && run.end >= middle.start).then_some(number)
    }
}
