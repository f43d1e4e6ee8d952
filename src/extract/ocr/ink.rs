//! Which pixels are ink, and which of them hang together.

use crate::extract::bitmap::Bitmap;

/// Ink differs from its paper by at least this many grey levels.
const LEAST_CONTRAST: u8 = 36;

/// Neighbouring ink pixels in one row: columns `start..end`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Run {
    pub y: u32,
    pub start: u32,
    pub end: u32,
}

impl Run {
    pub fn len(self) -> u32 {
        self.end - self.start
    }
}

/// The ink, row by row. The threshold follows the light, so shadows and tinted cells do no harm.
pub fn runs(page: &Bitmap) -> Vec<Run> {
    let tile = (page.width.max(page.height) / 200).clamp(8, 32);
    let thresholds = thresholds(page, tile);
    let mut runs = Vec::new();
    let mut limits = Vec::new();
    // Padded, so that a row can be searched eight pixels at a time and ends in paper.
    let mut ink = vec![0_u8; (page.width + 1).next_multiple_of(8)];
    for y in 0..page.height {
        if y % tile == 0 {
            limits.clear();
            thresholds[y / tile]
                .iter()
                .for_each(|&limit| limits.resize(limits.len() + tile, limit));
        }
        for ((ink, pixel), limit) in ink.iter_mut().zip(page.row(y)).zip(&limits) {
            *ink = u8::from(pixel < limit);
        }
        let (mut previous, mut start) = (0, 0);
        for (index, eight) in ink.as_chunks().0.iter().enumerate() {
            let eight = u64::from_le_bytes(*eight);
            let mut edges = eight ^ (eight << 8 | previous);
            previous = eight >> 56;
            while edges != 0 {
                let bit = edges.trailing_zeros();
                let x = index as u32 * 8 + bit / 8;
                if eight >> bit & 1 == 1 {
                    start = x;
                } else {
                    runs.push(Run {
                        y: y as u32,
                        start,
                        end: x,
                    });
                }
                edges &= edges - 1;
            }
        }
    }
    runs
}

/// For each tile, the grey level below which a pixel is ink.
fn thresholds(page: &Bitmap, tile: usize) -> Vec<Vec<u8>> {
    let band = |rows: &[u8]| -> Vec<(u8, u8)> {
        let (mut darkest, mut lightest) = (vec![255; page.width], vec![0; page.width]);
        for row in rows.chunks(page.width) {
            for ((dark, light), &pixel) in darkest.iter_mut().zip(&mut lightest).zip(row) {
                (*dark, *light) = (pixel.min(*dark), pixel.max(*light));
            }
        }
        let tiles = darkest.chunks(tile).zip(lightest.chunks(tile));
        tiles
            .map(|(dark, light)| span(dark.iter().copied().zip(light.iter().copied())))
            .collect()
    };
    let tiles: Vec<_> = page.pixels.chunks(tile * page.width).map(band).collect();
    let near = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);

    // Paper grain and print that shows through are faint beside the page's real ink.
    let contrasts = tiles.iter().flatten().map(|(dark, light)| light - dark);
    let mut contrasts: Vec<u8> = contrasts.collect();
    let strong = contrasts.len() - 1 - (contrasts.len() / 200).min(30);
    let strong = *contrasts.select_nth_unstable(strong).1;
    let quietest_quarter = contrasts.len() / 4;
    let grain = *contrasts.select_nth_unstable(quietest_quarter).1;
    let least = grain
        .saturating_mul(2)
        .clamp(strong / 4, strong / 2)
        .max(LEAST_CONTRAST);

    let threshold = |x: usize, y: usize| {
        let rows = &tiles[near(y, tiles.len())];
        let (dark, light) = span(
            rows.iter()
                .flat_map(|row| &row[near(x, row.len())])
                .copied(),
        );
        match light - dark {
            // A little past the middle keeps thin strokes whole.
            contrast if contrast >= least => dark + (u16::from(contrast) * 9 / 16) as u8,
            _ if light < 128 => 255,
            _ => 0,
        }
    };
    (0..tiles.len())
        .map(|y| (0..tiles[y].len()).map(|x| threshold(x, y)).collect())
        .collect()
}

fn span(ranges: impl Iterator<Item = (u8, u8)>) -> (u8, u8) {
    ranges.fold((255, 0), |(dark, light), (d, l)| {
        (dark.min(d), light.max(l))
    })
}

/// Groups runs that touch, even at a corner. They come, and stay, in order of row and column.
pub fn connected(runs: &[Run]) -> Vec<Vec<Run>> {
    fn root(parents: &mut [usize], mut run: usize) -> usize {
        while parents[run] != run {
            parents[run] = parents[parents[run]];
            run = parents[run];
        }
        run
    }
    let mut parents: Vec<usize> = (0..runs.len()).collect();
    let mut above = 0;
    for (index, run) in runs.iter().enumerate() {
        while (runs[above].y + 1, runs[above].end) < (run.y, run.start) {
            above += 1;
        }
        let touches = |&other: &usize| runs[other].y + 1 == run.y && runs[other].start <= run.end;
        for other in (above..index).take_while(touches) {
            let (a, b) = (root(&mut parents, other), root(&mut parents, index));
            parents[a.max(b)] = a.min(b);
        }
    }
    let mut groups: Vec<Vec<Run>> = Vec::new();
    // A parent comes before its children, so its entry already holds its group.
    for (index, &run) in runs.iter().enumerate() {
        if parents[index] == index {
            parents[index] = groups.len();
            groups.push(Vec::new());
        } else {
            parents[index] = parents[parents[index]];
        }
        groups[parents[index]].push(run);
    }
    groups
}

pub fn area(shape: &[Run]) -> f64 {
    shape.iter().map(|run| f64::from(run.len())).sum()
}

/// The paper between a shape's runs: light letters, if the shape is a dark panel.
pub fn holes(shape: &[Run]) -> Vec<Run> {
    let neighbours = shape.windows(2).filter(|pair| pair[0].y == pair[1].y);
    neighbours
        .map(|pair| Run {
            y: pair[0].y,
            start: pair[0].end,
            end: pair[1].start,
        })
        .collect()
}

/// What is left of a shape without its level and upright strokes of `length` or more: the
/// letters that touched a table's rules.
pub fn without_rules(shape: &[Run], length: u32) -> Vec<Run> {
    let transposed = |runs: &[Run], longest: u32| {
        let short = runs.iter().filter(|run| run.len() < longest);
        let mut pixels: Vec<_> = short
            .flat_map(|run| (run.start..run.end).map(|x| (x, run.y)))
            .collect();
        pixels.sort_unstable();
        let strokes = pixels.chunk_by(|a, b| (a.0, a.1 + 1) == *b);
        strokes
            .map(|s| Run {
                y: s[0].0,
                start: s[0].1,
                end: s[0].1 + s.len() as u32,
            })
            .collect::<Vec<_>>()
    };
    transposed(&transposed(shape, length), length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strokes_that_meet_lower_down_or_at_a_corner_are_one_shape() {
        let rows = ["#.#....#.", "#.#.....#", "###..#..."];
        let pixels = rows
            .concat()
            .bytes()
            .map(|b| if b == b'#' { 0 } else { 255 })
            .collect();
        let shapes = connected(&runs(&Bitmap {
            width: 9,
            height: 3,
            pixels,
        }));
        let areas: Vec<_> = shapes.iter().map(|shape| area(shape)).collect();
        assert_eq!(areas, [7.0, 2.0, 1.0]);
    }
}
