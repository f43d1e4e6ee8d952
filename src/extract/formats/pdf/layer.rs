//! From letters at positions to words and lines. A PDF may draw letters in any order: those from
//! a fallback font (қ, ғ, ҳ) often come after the rest of their line.

use hayro::kurbo::Rect;

use super::content::Letter;
use crate::extract::reading_order::{Block, Piece, arrange};

// All in ems.
const WORD_GAP: f64 = 0.13;
const PIECE_GAP: f64 = 0.8;
/// Wider than a space, and narrower than the padding between two cells of a table.
const CELL_GAP: f64 = 0.38;
const SAME_BASELINE: f64 = 0.2;
/// The white between two lines of one paragraph, at double spacing.
const LINE_GAP: f64 = 1.5;

/// A page's text, by direction of writing, the commonest first.
pub struct Layer(Vec<(i16, Vec<Piece>)>);

impl Layer {
    pub fn new(letters: &[Letter]) -> Self {
        let mut runs: Vec<&[Letter]> = letters.chunk_by(continues).collect();
        runs.sort_by(|a, b| {
            a[0].angle
                .cmp(&b[0].angle)
                .then(a[0].baseline.total_cmp(&b[0].baseline))
        });
        let directions = runs.chunk_by_mut(|a, b| a[0].angle == b[0].angle);
        let mut directions: Vec<_> = directions
            .map(|runs| (runs[0][0].angle, pieces(runs)))
            .collect();
        directions.sort_by_cached_key(|(_, pieces)| {
            std::cmp::Reverse(pieces.iter().map(|piece| piece.text.len()).sum::<usize>())
        });
        Self(directions)
    }

    /// Where on the page the text lies.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.0
            .iter()
            .flat_map(|(angle, pieces)| pieces.iter().map(|piece| on_page(*angle, piece)))
    }

    /// The text whose place on the page is `wanted`.
    pub fn text(&self, wanted: impl Fn(Rect) -> bool) -> String {
        let direction = |(angle, pieces): &(i16, Vec<Piece>)| {
            arrange(pieces.iter().filter(|piece| wanted(on_page(*angle, piece))))
        };
        self.0.iter().map(direction).collect()
    }
}

fn on_page(angle: i16, piece: &Piece) -> Rect {
    Letter::to_page(angle).transform_rect_bbox(piece.area)
}

/// Whether `next` was drawn as the continuation of `last`, as a superscript is too.
fn continues(last: &Letter, next: &Letter) -> bool {
    let size = last.size.max(next.size);
    last.angle == next.angle
        && (next.baseline - last.baseline).abs() < 0.5 * size
        && next.x > last.x - 0.5 * size
        && next.x < last.x + last.width + PIECE_GAP * size
}

/// `runs` are sorted by baseline.
fn pieces(mut runs: &mut [&[Letter]]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut line = Vec::new();
    while let Some(first) = runs.first().map(|run| run[0]) {
        let level = |run: &&&[Letter]| {
            run[0].baseline - first.baseline <= SAME_BASELINE * first.size.min(run[0].size)
        };
        let (same, later) = runs.split_at_mut(runs.iter().take_while(level).count().max(1));
        runs = later;
        same.sort_by(|a, b| a[0].x.total_cmp(&b[0].x));
        let mut rest = &*same;
        while let Some(joined) = rest.split_off(..adjoining(rest)).filter(|j| !j.is_empty()) {
            merge(joined, &mut line);
            let collisions = line.windows(2).filter(|pair| collide(&pair[0], &pair[1]));
            if joined.len() == 1 || collisions.count() < 2 {
                pieces.extend(piece(&line));
                continue;
            }
            // Text that runs over other text, as out of a narrow cell, must not be shuffled into it.
            for run in joined.chunks(1) {
                merge(run, &mut line);
                pieces.extend(piece(&line));
            }
        }
    }
    into_blocks(pieces)
}

/// How many of a line's runs, from the left, leave no more than a space between them.
fn adjoining(runs: &[&[Letter]]) -> usize {
    let mut end = None;
    let adjoins = |run: &&&[Letter]| {
        let mut inked = run.iter().filter(|letter| letter.character != ' ');
        let Some(first) = inked.clone().next() else {
            return true;
        };
        let last = inked.next_back().unwrap_or(first);
        let before = end.unwrap_or(first.x);
        end = Some(before.max(last.x + last.width));
        first.x - before < CELL_GAP * first.size
    };
    runs.iter().take_while(adjoins).count()
}

/// Programs draw a table cell by cell, and a page column by column. So pieces form a block as long
/// as each is drawn where a reader might go next. Each comes with the index of its first letter.
fn into_blocks(mut pieces: Vec<(u32, Piece)>) -> Vec<Piece> {
    pieces.sort_by_key(|&(drawn, _)| drawn);
    let mut done: Vec<Piece> = Vec::with_capacity(pieces.len());
    let (mut id, mut extent) = (0, Rect::ZERO);
    for (rank, mut piece) in pieces {
        if done
            .last()
            .is_some_and(|last| reads_on(extent, last, &piece))
        {
            extent = extent.union(piece.area);
        } else {
            (id, extent) = (rank, piece.area);
        }
        piece.block = Some(Block { id, rank });
        done.push(piece);
    }
    done
}

fn reads_on(block: Rect, last: &Piece, next: &Piece) -> bool {
    let (from, to) = (last.area, next.area);
    let em = from.height().max(to.height());
    let is_further_right = to.x0 > from.x1 - 0.5 * em;
    if next.is_level_with(last) {
        // A few programs draw columns of prose line by line, straight across the gutter.
        is_further_right && !(last.is_prose() && next.is_prose())
    } else if to.y0 > from.y0 {
        to.y0 - from.y1 < LINE_GAP * em && to.x1 > block.x0 - em
    } else {
        is_further_right && to.y0 > block.y0 - 3.0 * em
    }
}

fn merge(runs: &[&[Letter]], line: &mut Vec<Letter>) {
    line.clear();
    runs.iter().for_each(|run| line.extend_from_slice(run));
    if runs.len() > 1 {
        line.sort_by(|a, b| a.x.total_cmp(&b.x));
    }
    // Bold type and shadows are often faked by drawing a letter twice.
    line.dedup_by(|b, a| {
        a.character == b.character && (b.x - a.x).abs() < (0.3 * a.width).max(0.12 * a.size)
    });
}

fn collide(a: &Letter, b: &Letter) -> bool {
    b.x < a.x + 0.5 * a.width && a.character.is_alphanumeric() && b.character.is_alphanumeric()
}

fn piece(letters: &[Letter]) -> Option<(u32, Piece)> {
    let first = letters.iter().find(|letter| letter.character != ' ')?;
    let tracking = tracking(letters);
    let mut text = String::with_capacity(2 * letters.len());
    let (mut end, mut spaced, mut tallest) = (first.x, false, first);
    for letter in letters {
        if letter.character == ' ' {
            spaced = true;
            continue;
        }
        let gap = (letter.x - end) / letter.size - tracking;
        // A space that letters are drawn over parts nothing.
        if !text.is_empty() && gap > if spaced { 0.03 } else { WORD_GAP } {
            text.push(' ');
        }
        text.push(letter.character);
        (end, spaced) = (end.max(letter.x + letter.width), false);
        if letter.size > tallest.size {
            tallest = letter;
        }
    }
    let Letter { baseline, size, .. } = *tallest;
    let area = Rect::new(first.x, baseline - 0.8 * size, end, baseline + 0.2 * size);
    let drawn = letters.iter().map(|letter| letter.index).min()?;
    let block = None;
    Some((drawn, Piece { area, text, block }))
}

/// The room, in ems, that spaced-out or condensed type adds between all its letters.
fn tracking(letters: &[Letter]) -> f64 {
    let gaps = letters
        .windows(2)
        .filter(|pair| pair.iter().all(|l| l.character.is_alphabetic()));
    let mut gaps: Vec<f64> = gaps
        .map(|p| (p[1].x - p[0].x - p[0].width) / p[1].size)
        .collect();
    if gaps.len() < 3 {
        return 0.0;
    }
    let third = gaps.len() / 3;
    gaps.select_nth_unstable_by(third, f64::total_cmp)
        .1
        .clamp(-0.2, 0.4)
}
