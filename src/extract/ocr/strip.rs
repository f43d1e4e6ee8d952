//! Cuts a line out of the page, level and at the size that the recogniser works at. Whatever the
//! scan's resolution and the type size, each letter then costs the same.

use std::ops::Range;

use hayro::kurbo::{Affine, Point};

use super::lines::Line;
use crate::extract::bitmap::Bitmap;

const MAX_COLUMNS: usize = 8000;
/// What a strip shows around the baseline, in heights of a capital. Narrowed letters read better
/// if they are lower too.
const ABOVE: f64 = 1.6;
const BELOW: f64 = 0.6;

#[derive(Clone, Copy)]
pub struct Shape {
    pub height: usize,
    /// Columns to an upright stroke, of which a letter has about two. The recogniser's time goes
    /// with the width, and it still reads letters a good deal narrower than they were printed.
    pub pitch: f64,
}

/// A picture of part of a line.
pub struct Strip {
    pub bitmap: Bitmap,
    /// Where on the line each column is.
    places: Vec<f64>,
}

impl Strip {
    /// `to_picture` leads from the frame of `line` to that of `page`. `None` if there is no ink.
    pub fn cut(
        page: &Bitmap,
        to_picture: Affine,
        line: &Line,
        part: Range<f64>,
        shape: Shape,
    ) -> Option<Self> {
        let (above, below) = (ABOVE * line.rise, BELOW * line.rise);
        let down = (above + below) / shape.height as f64;
        let step = (stroke_pitch(page, to_picture, line, &part) / shape.pitch).max(0.7 * down);
        let width = (((part.end - part.start) / step).ceil() as usize).clamp(1, MAX_COLUMNS);
        let top = line.baseline_at(part.start) - above;
        let frame = Affine::new([step, step * line.slope, 0.0, down, part.start, top]);
        let mut whole = resample(page, to_picture * frame, width, shape.height);
        if line.ground.is_dark {
            whole.pixels.iter_mut().for_each(|pixel| *pixel = !*pixel);
        }
        stretch_contrast(&mut whole.pixels);

        let columns = needed_columns(&whole, shape)?;
        let mut pixels = Vec::with_capacity(columns.len() * shape.height);
        for row in whole.pixels.chunks_exact(width) {
            pixels.extend(columns.iter().map(|&x| row[x]));
        }
        Some(Self {
            bitmap: Bitmap {
                width: columns.len(),
                height: shape.height,
                pixels,
            },
            places: columns
                .iter()
                .map(|&x| part.start + x as f64 * step)
                .collect(),
        })
    }

    pub fn place(&self, column: usize) -> f64 {
        self.places[column.min(self.places.len() - 1)]
    }
}

/// How far apart the upright strokes stand. Unlike the width of a shape, that is the same whether
/// or not letters run together.
fn stroke_pitch(page: &Bitmap, to_picture: Affine, line: &Line, part: &Range<f64>) -> f64 {
    const COLUMNS_TO_RISE: f64 = 24.0;
    let step = line.rise / COLUMNS_TO_RISE;
    let width = (((part.end - part.start) / step) as usize).clamp(1, MAX_COLUMNS);
    let pitch_at = |level: f64| {
        let y = line.baseline_at(part.start) - level * line.rise;
        let row = resample(
            page,
            to_picture * Affine::new([step, step * line.slope, 0.0, step, part.start, y]),
            width,
            1,
        )
        .pixels;
        let (dark, light) = row
            .iter()
            .fold((255, 0), |(dark, light), &p| (p.min(dark), p.max(light)));
        let is_ink = |x: usize| (row[x] < dark + (light - dark) / 8 * 5) != line.ground.is_dark;
        let starts: Vec<_> = (1..width)
            .filter(|&x| is_ink(x) && !is_ink(x - 1))
            .collect();
        let gaps = starts
            .windows(2)
            .map(|pair| ((pair[1] - pair[0]) as f64 / COLUMNS_TO_RISE).min(0.7));
        // A word has too few strokes to go by, so the usual pitch counts as several more.
        (gaps.sum::<f64>() + 6.0 * 0.36) / (starts.len().max(1) + 5) as f64
    };
    pitch_at(0.2).min(pitch_at(0.48)).min(0.48) * line.rise
}

/// `frame` leads from the new pixels to those of `page`.
fn resample(page: &Bitmap, frame: Affine, width: usize, height: usize) -> Bitmap {
    let [a, b, c, d, ..] = frame.as_coeffs();
    // Enough samples to each pixel that no stroke falls between them.
    let samples = |scale: f64| (scale / 1.3).ceil().clamp(1.0, 6.0) as usize;
    let (across, upright) = (samples(a.hypot(b)), samples(c.hypot(d)));
    let fixed = |value: f64| (value * 65536.0) as i64;
    let (dx, dy) = (fixed(a / across as f64), fixed(b / across as f64));
    let share = (1 << 16) / (across * upright) as u32;
    let mut pixels = Vec::with_capacity(width * height);
    let mut sums = vec![0; width];
    for row in 0..height {
        sums.fill(0);
        for sample in 0..upright {
            let row = row as f64 + (sample as f64 + 0.5) / upright as f64;
            let start = frame * Point::new(0.5 / across as f64, row);
            let (mut x, mut y) = (fixed(start.x - 0.5), fixed(start.y - 0.5));
            for sum in &mut sums {
                for _ in 0..across {
                    *sum += interpolate(page, x, y);
                    (x, y) = (x + dx, y + dy);
                }
            }
        }
        pixels.extend(sums.iter().map(|sum| ((sum * share) >> 16) as u8));
    }
    Bitmap {
        width,
        height,
        pixels,
    }
}

/// The grey at a position given in 1/65536 of a pixel.
fn interpolate(page: &Bitmap, x: i64, y: i64) -> u32 {
    let x = x.clamp(0, ((page.width as i64 - 1) << 16) - 1) as usize;
    let y = y.clamp(0, ((page.height as i64 - 1) << 16) - 1) as usize;
    let at = (y >> 16) * page.width + (x >> 16);
    let (right, low) = ((x >> 8 & 255) as u32, (y >> 8 & 255) as u32);
    let mix = |at: usize| {
        u32::from(page.pixels[at]) * (256 - right) + u32::from(page.pixels[at + 1]) * right
    };
    (mix(at) * (256 - low) + mix(at + page.width) * low) >> 16
}

/// Makes the paper white and the ink black.
fn stretch_contrast(pixels: &mut [u8]) {
    let mut counts = [0; 256];
    pixels
        .iter()
        .for_each(|&pixel| counts[usize::from(pixel)] += 1);
    let level = |percent: usize| {
        let mut darker = 0;
        let reached = counts.iter().position(|count| {
            darker += count;
            darker * 100 > pixels.len() * percent
        });
        reached.unwrap_or(255) as i32
    };
    let paper = level(40);
    let ink = level(2).min(paper - 40);
    let curve: [u8; 256] =
        std::array::from_fn(|grey| ((grey as i32 - ink) * 255 / (paper - ink)).clamp(0, 255) as u8);
    pixels
        .iter_mut()
        .for_each(|pixel| *pixel = curve[usize::from(*pixel)]);
}

/// Leaves out the margins, in which the recogniser imagines quotes and full stops, and most of
/// each wide space, which costs as much as letters.
fn needed_columns(strip: &Bitmap, shape: Shape) -> Option<Vec<usize>> {
    let mut inked = vec![false; strip.width];
    // The top and bottom rows may show the lines above and below.
    let row = |rise: f64| ((ABOVE - rise) / (ABOVE + BELOW) * strip.height as f64) as usize;
    for y in row(0.92)..row(-0.13) {
        inked
            .iter_mut()
            .zip(strip.row(y))
            .for_each(|(inked, &pixel)| *inked |= pixel < 170);
    }
    let (first, last) = (
        inked.iter().position(|&i| i)?,
        inked.iter().rposition(|&i| i)?,
    );
    let space = (1.5 * shape.pitch) as usize;
    let mut columns: Vec<_> = (first.saturating_sub(2)..first).collect();
    let mut x = first;
    for stretch in inked[first..=last].chunk_by(|a, b| a == b) {
        let width = stretch.len();
        // Narrowing makes a tight space look like none, so that is widened again.
        let is_space = !stretch[0] && width as f64 >= 1.3 * shape.pitch;
        let kept = if is_space {
            space + width.saturating_sub(space) / 4
        } else {
            width
        };
        columns.extend((0..kept).map(|column| x + (2 * column + 1) * width / (2 * kept)));
        x += width;
    }
    // A hyphen or a full stop at the very edge is overlooked.
    columns.extend((1..=4).map(|past| (last + past).min(strip.width - 1)));
    Some(columns)
}
