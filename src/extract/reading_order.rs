//! Puts pieces of lines in the order that a person reads them: a table row by row and cell by
//! cell, but columns of prose one after the other.

use std::ops::Range;

use foldhash::HashMap;
use hayro::kurbo::Rect;

/// Words that stand together on one line. `y` grows downward, and the height is about an em.
#[derive(Debug, Clone)]
pub struct Piece {
    pub area: Rect,
    pub text: String,
    pub block: Option<Block>,
}

/// Pieces that are known to belong together, such as those of a table's cell, are read without
/// a break.
#[derive(Debug, Clone, Copy)]
pub struct Block {
    pub id: u32,
    /// Orders the block's pieces. Those of equal rank go by their place on the page.
    pub rank: u32,
}

type Row<'a> = Vec<&'a Piece>;

/// Columns within columns go no deeper than this.
const MAX_DEPTH: u32 = 8;
/// In ems. Narrower lines are cells of a table, not prose.
const PROSE_WIDTH: f64 = 10.0;
/// In ems.
const LEAST_GUTTER: f64 = 0.7;
/// In ems. The spaces of a justified line are narrower.
const CELL_GAP: f64 = 1.5;

impl Piece {
    pub fn is_prose(&self) -> bool {
        self.area.width() > PROSE_WIDTH * self.area.height()
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        let offset = (self.area.center().y - other.area.center().y).abs();
        offset < 0.5 * self.area.height().min(other.area.height())
    }
}

pub fn arrange<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> String {
    let mut order = Vec::new();
    by_place(pieces.into_iter().collect(), 0, &mut order);
    let order = gather_blocks(order);
    let mut text = String::new();
    for (index, piece) in order.iter().enumerate() {
        let beside = |next: &&Piece| next.is_level_with(piece) && next.area.x0 >= piece.area.x0;
        let line_goes_on = order.get(index + 1).is_some_and(beside);
        text.push_str(&piece.text);
        text.push(if line_goes_on { ' ' } else { '\n' });
    }
    text
}

/// Moves each block's pieces up to where the first of them stands.
fn gather_blocks(order: Vec<&Piece>) -> Vec<&Piece> {
    let mut starts = HashMap::default();
    let placed = order.into_iter().enumerate().map(|(place, piece)| {
        let key = piece.block.map_or((place, 0), |block| {
            (*starts.entry(block.id).or_insert(place), block.rank)
        });
        (key, piece)
    });
    let mut placed: Vec<_> = placed.collect();
    placed.sort_by_key(|&(key, _)| key);
    placed.into_iter().map(|(_, piece)| piece).collect()
}

fn by_place<'a>(pieces: Vec<&'a Piece>, depth: u32, order: &mut Vec<&'a Piece>) {
    let Some(extent) = pieces.iter().map(|p| p.area).reduce(|a, b| a.union(b)) else {
        return;
    };
    let mut rows = rows(pieces);
    let mut rest = rows.as_mut_slice();
    while !rest.is_empty() {
        if rest[0].is_empty() {
            rest = &mut rest[1..];
            continue;
        }
        let (mut count, gutter) = shared_gutter(rest, extent);
        let columns = gutter.filter(|&x| depth < MAX_DEPTH && divides_prose(&rest[..count], x));
        if let Some(x) = columns {
            let pieces = rest[..count].iter_mut().flat_map(std::mem::take);
            let (left, right) = pieces.partition(|piece| piece.area.x0 < x);
            by_place(left, depth + 1, order);
            by_place(right, depth + 1, order);
        } else {
            // Columns may yet start further down. Steps of an eighth find them without quadratic time.
            count = (count / 8).max(1);
            (0..count).for_each(|first| take_row(&mut rest[first..], order));
        }
        rest = &mut rest[count..];
    }
}

/// Takes the first of `rows`, and out of the others the wrapped lines of its cells.
fn take_row<'a>(rows: &mut [Row<'a>], order: &mut Vec<&'a Piece>) {
    let Some((row, below)) = rows.split_first_mut() else {
        return;
    };
    for &piece in row.iter() {
        order.push(piece);
        let reach = piece.area.inflate(CELL_GAP * piece.area.height(), 0.0);
        let near = row.iter().filter(|other| reach.overlaps(other.area));
        // Where cells begin with small letters, one below is no sign of a wrapped line.
        let is_small = piece.text.starts_with(char::is_lowercase);
        if piece.block.is_some() || is_small || row.len() == 1 || near.count() > 1 {
            continue;
        }
        let (mut last, mut below) = (piece, &mut *below);
        while let Some((depth, at)) = wrapped_line(last, below) {
            last = below[depth].remove(at);
            order.push(last);
            below = &mut below[depth + 1..];
        }
    }
}

/// Where among `rows` the line that goes on from `above` is. Where no block says so, the sign is
/// a small first letter.
fn wrapped_line(above: &Piece, rows: &[Row]) -> Option<(usize, usize)> {
    let reach = above.area.inflate(0.0, 0.8 * above.area.height());
    let goes_on =
        |piece: &&Piece| reach.overlaps(piece.area) && piece.text.starts_with(char::is_lowercase);
    // Neighbouring cells that are centred on other heights make rows in between.
    let mut near = rows.iter().take(3).enumerate();
    near.find_map(|(depth, row)| Some((depth, row.iter().position(goes_on)?)))
}

fn rows(mut pieces: Vec<&Piece>) -> Vec<Row<'_>> {
    pieces.sort_by(|a, b| a.area.center().y.total_cmp(&b.area.center().y));
    let mut rows: Vec<Row> = Vec::new();
    for piece in pieces {
        match rows.last_mut() {
            Some(row) if piece.is_level_with(row[0]) => row.push(piece),
            _ => rows.push(vec![piece]),
        }
    }
    for row in &mut rows {
        row.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
    }
    rows
}

/// How many rows from the top leave one upright strip free, and the middle of that strip.
fn shared_gutter(rows: &[Row], extent: Rect) -> (usize, Option<f64>) {
    let least = LEAST_GUTTER * rows[0][0].area.height();
    let margin = 0.15 * extent.width();
    let mut free: Vec<Range<f64>> = Vec::from([extent.x0 + margin..extent.x1 - margin; 1]);
    let mut narrowed = Vec::new();
    let mut found = (0, None);
    for row in rows {
        for Piece { area, .. } in row {
            let sides = |s: Range<f64>| [s.start..s.end.min(area.x0), s.start.max(area.x1)..s.end];
            let strips = free.drain(..).flat_map(sides);
            narrowed.extend(strips.filter(|s| s.end - s.start > least));
            std::mem::swap(&mut free, &mut narrowed);
        }
        let Some(strip) = free.first() else { break };
        found = (found.0 + 1, Some(strip.start.midpoint(strip.end)));
    }
    found
}

fn divides_prose(rows: &[Row], gutter: f64) -> bool {
    [true, false].into_iter().all(|left| {
        let side = rows
            .iter()
            .flatten()
            .filter(|p| (p.area.x0 < gutter) == left);
        let prose = side.clone().filter(|piece| piece.is_prose()).count();
        prose >= 3 && prose * 5 >= side.count() * 2
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn piece(text: &str, x: f64, line: f64, width: f64) -> Piece {
        let area = Rect::new(x, 12.0 * line, x + width, 12.0 * line + 10.0);
        let text = text.to_owned();
        Piece {
            area,
            text,
            block: None,
        }
    }

    #[test]
    fn columns_are_read_one_after_the_other_between_title_and_footer() {
        let mut pieces = vec![
            piece("end", 0.0, 6.0, 420.0),
            piece("title", 100.0, 0.0, 200.0),
        ];
        for line in 1..=3 {
            pieces.push(piece(
                &format!("r{line}"),
                220.0,
                f64::from(line) + 0.3,
                200.0,
            ));
            pieces.push(piece(&format!("l{line}"), 0.0, f64::from(line), 200.0));
        }
        assert_eq!(arrange(&pieces), "title\nl1\nl2\nl3\nr1\nr2\nr3\nend\n");
    }

    #[test]
    fn a_wrapped_cell_is_read_to_its_end() {
        let cells = [
            ("Plan of", 0.0, 1.0),
            ("Head of", 120.0, 1.0),
            ("work", 0.0, 2.0),
            ("unit", 120.0, 2.0),
        ];
        let pieces = cells.map(|(text, x, line)| piece(text, x, line, 60.0));
        assert_eq!(arrange(&pieces), "Plan of\nwork\nHead of\nunit\n");
    }

    #[test]
    fn a_table_is_read_row_by_row() {
        let row = |line| {
            [
                piece("mark", 220.0, line, 30.0),
                piece("name", 0.0, line, 150.0),
            ]
        };
        let pieces: Vec<_> = [1.0, 2.0, 3.0, 4.0].into_iter().flat_map(row).collect();
        assert_eq!(arrange(&pieces), "name mark\n".repeat(4));
    }
}
