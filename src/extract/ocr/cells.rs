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
        let patches = grids.flat_map(enclosed);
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

/// The patches of paper that have the grid on all sides.
fn enclosed(grid: &[Run]) -> Vec<Vec<Run>> {
    let rows = grid.chunk_by(|a, b| a.y == b.y);
    let spans: Vec<_> = rows
        .map(|row| (row[0].start, row[row.len() - 1].end))
        .collect();
    let is_covered = |run: &Run| {
        let row = (run.y - grid[0].y) as usize;
        let covers = |row: usize| {
            spans
                .get(row)
                .is_some_and(|&(start, end)| start <= run.start && run.end <= end)
        };
        covers(row.wrapping_sub(1)) && covers(row + 1)
    };
    let mut patches = ink::connected(&ink::holes(grid));
    patches.retain(|patch| patch.iter().all(is_covered));
    patches
}
