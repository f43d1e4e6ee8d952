//! Puts pieces of lines in the order that a person reads them: a table row by row and cell by
//! cell, but columns of prose one after the other.

use std::ops::Range;

use hayro::kurbo::Rect;

/// Words that stand together on one line. `y` grows downward, and the height is about an em.
#[derive(Debug, Clone)]
pub struct Piece {
    pub area: Rect,
    pub text: String,
    /// Which of the page's letters it holds, in the order that the file draws them.
    pub drawn: Option<Range<u32>>,
}

type Row = Vec<Piece>;

/// Columns within columns go no deeper than this.
const MAX_DEPTH: u32 = 8;
/// In ems. Narrower lines are cells of a table, not prose.
const PROSE_WIDTH: f64 = 10.0;
/// In ems.
const LEAST_GUTTER: f64 = 0.7;
/// In ems. The spaces of a justified line are narrower.
const CELL_GAP: f64 = 1.5;

pub fn arrange(pieces: Vec<Piece>) -> String {
    let mut text = String::new();
    write(pieces, 0, &mut text);
    text
}

fn write(pieces: Vec<Piece>, depth: u32, text: &mut String) {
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
        let (count, gutter) = shared_gutter(rest, extent);
        let columns = gutter.filter(|&x| depth < MAX_DEPTH && divides_prose(&rest[..count], x));
        // Columns may yet start further down. Steps of an eighth find them without quadratic time.
        let count = if columns.is_some() {
            count
        } else {
            (count / 8).max(1)
        };
        if let Some(x) = columns {
            let pieces = rest[..count].iter_mut().flat_map(std::mem::take);
            let (left, right) = pieces.partition(|piece| piece.area.x0 < x);
            write(left, depth + 1, text);
            write(right, depth + 1, text);
        } else {
            (0..count).for_each(|first| write_row(&mut rest[first..], text));
        }
        rest = &mut rest[count..];
    }
}

/// Writes the first of `rows`, and takes the wrapped lines of its cells out of the others.
fn write_row(rows: &mut [Row], text: &mut String) {
    let Some((row, below)) = rows.split_first_mut() else {
        return;
    };
    for (index, piece) in row.iter().enumerate() {
        text.push_str(&piece.text);
        let near = |other: &Piece| {
            other
                .area
                .inflate(CELL_GAP * piece.area.height(), 0.0)
                .overlaps(piece.area)
        };
        let stands_apart = row.len() > 1 && row.iter().filter(|other| near(other)).count() == 1;
        let (mut last, mut below) = (None, &mut *below);
        while let Some((depth, at)) =
            wrapped_line(last.as_ref().unwrap_or(piece), below, stands_apart)
        {
            let line = last.insert(below[depth].remove(at));
            text.extend(["\n", &line.text]);
            below = &mut below[depth + 1..];
        }
        text.push(if index + 1 < row.len() { ' ' } else { '\n' });
    }
}

/// Where among `rows` the line that goes on from `above` is. Programs draw a cell's lines one
/// after another; in a scan, the sign is a small first letter.
fn wrapped_line(above: &Piece, rows: &[Row], stands_apart: bool) -> Option<(usize, usize)> {
    let reach = above.area.inflate(0.0, 0.6 * above.area.height());
    let goes_on = |piece: &Piece| {
        reach.overlaps(piece.area)
            && match (&above.drawn, &piece.drawn) {
                (Some(above), Some(below)) => (above.end..above.end + 3).contains(&below.start),
                _ => stands_apart && piece.text.starts_with(char::is_lowercase),
            }
    };
    // Neighbouring cells that are centred on other heights make rows in between.
    let mut near = rows.iter().take(3).enumerate();
    near.find_map(|(depth, row)| Some((depth, row.iter().position(goes_on)?)))
}

fn rows(mut pieces: Vec<Piece>) -> Vec<Row> {
    pieces.sort_by(|a, b| a.area.center().y.total_cmp(&b.area.center().y));
    let mut rows: Vec<Row> = Vec::new();
    for piece in pieces {
        let level = |first: Rect| {
            piece.area.center().y - first.center().y < 0.5 * first.height().min(piece.area.height())
        };
        match rows.last_mut() {
            Some(row) if level(row[0].area) => row.push(piece),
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
    let mut found = (0, None);
    for row in rows {
        for Piece { area, .. } in row {
            let sides = |s: &Range<f64>| [s.start..s.end.min(area.x0), s.start.max(area.x1)..s.end];
            let strips = free.iter().flat_map(sides);
            free = strips.filter(|s| s.end - s.start > least).collect();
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
        let is_prose = |piece: &&Piece| piece.area.width() > PROSE_WIDTH * piece.area.height();
        let prose = side.clone().filter(is_prose).count();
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
            drawn: None,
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
        assert_eq!(arrange(pieces), "title\nl1\nl2\nl3\nr1\nr2\nr3\nend\n");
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
        assert_eq!(arrange(pieces.into()), "Plan of\nwork Head of\nunit\n");
    }

    #[test]
    fn a_table_is_read_row_by_row() {
        let row = |line| {
            [
                piece("mark", 220.0, line, 30.0),
                piece("name", 0.0, line, 150.0),
            ]
        };
        let pieces = [1.0, 2.0, 3.0, 4.0].into_iter().flat_map(row).collect();
        assert_eq!(arrange(pieces), "name mark\n".repeat(4));
    }
}
