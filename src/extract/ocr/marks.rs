//! The shapes on a page that may be letters, and the direction in which they line up.

use hayro::kurbo::{Affine, Point, Rect};

use super::cells::Cells;
use super::ink::{self, Run};
use crate::extract::bitmap::Bitmap;

/// Nothing smaller, in pixels, is a legible letter.
pub const LEAST_LETTER: f64 = 4.0;
/// Several times the letters of the densest page. More are the dots of a printed photograph.
const MAX_MARKS: usize = 60_000;

pub struct Mark {
    runs: Vec<Run>,
    /// In the picture's own frame.
    bounds: Rect,
    pub ground: Ground,
}

/// What a mark stands on. Only marks on the same ground make a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ground {
    pub is_dark: bool,
    pub cell: Option<u32>,
}

impl Mark {
    fn all(runs: &[Run], is_dark: bool) -> impl Iterator<Item = Self> + use<> {
        let marks = ink::connected(runs).into_iter().map(move |runs| {
            let (start, end) = runs.iter().fold((u32::MAX, 0), |(s, e), run| {
                (s.min(run.start), e.max(run.end))
            });
            let (top, bottom) = (runs[0].y, runs[runs.len() - 1].y + 1);
            let bounds = Rect::new(start.into(), top.into(), end.into(), bottom.into());
            Self {
                runs,
                bounds,
                ground: Ground {
                    is_dark,
                    cell: None,
                },
            }
        });
        marks.filter(|mark| mark.side() > 1.0)
    }

    fn side(&self) -> f64 {
        self.bounds.size().max_side()
    }

    /// Its bounds once the page is turned.
    pub fn turned(&self, turn: Affine) -> Rect {
        let pixel = |x: u32, y: u32| turn * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let stroke =
            |run: &Run| Rect::from_points(pixel(run.start, run.y), pixel(run.end - 1, run.y));
        let bounds = self.runs.iter().map(stroke).reduce(|a, b| a.union(b));
        bounds.unwrap_or_default().inflate(0.5, 0.5)
    }
}

pub struct Marks {
    pub all: Vec<Mark>,
    /// The longer side of the usual letter, in pixels.
    pub size: f64,
}

impl Marks {
    /// `None` if the page has nothing of a letter's size.
    pub fn find(page: &Bitmap) -> Option<Self> {
        let largest = page.width.max(page.height) as f64 / 3.0;
        let shapes: Vec<_> = Mark::all(&ink::runs(page), false).collect();
        let rough_size = usual_size(&shapes, largest).unwrap_or(LEAST_LETTER);
        let (mut all, mut grids) = (Vec::with_capacity(shapes.len()), Vec::new());
        for shape in shapes {
            let (thickness, density) = (
                shape.bounds.size().min_side(),
                ink::area(&shape.runs) / shape.bounds.area(),
            );
            if shape.side() > 4.0 * rough_size && thickness > 3.0 * LEAST_LETTER && density > 0.5 {
                let holes: Vec<_> = Mark::all(&ink::holes(&shape.runs), true).collect();
                if holes
                    .iter()
                    .filter(|hole| hole.side() >= LEAST_LETTER)
                    .count()
                    >= 4
                {
                    all.extend(holes);
                    continue;
                }
            }
            if shape.side() > 8.0 * rough_size && thickness > 1.5 * rough_size && density < 0.2 {
                let rest = ink::without_rules(&shape.runs, (2.5 * rough_size) as u32);
                let is_sliver = |mark: &Mark| mark.bounds.size().min_side() < 0.25 * rough_size;
                all.extend(Mark::all(&rest, false).filter(|mark| !is_sliver(mark)));
                grids.push(shape.runs);
            } else {
                all.push(shape);
            }
        }
        if all.len() > MAX_MARKS {
            all.select_nth_unstable_by(MAX_MARKS, |a, b| b.side().total_cmp(&a.side()));
            all.truncate(MAX_MARKS);
        }
        let size = usual_size(&all, largest)?;
        let grids = grids.iter().map(Vec::as_slice);
        let cells = Cells::within(grids, size, page.pixels.len() as f64 / 3.0);
        for mark in &mut all {
            mark.ground.cell = cells.holding(&mark.runs);
        }
        Some(Self { all, size })
    }

    /// The angle, in degrees, along which the letters' centres line up best. That is the
    /// direction of the lines, or that of a table's columns.
    pub fn alignment(&self) -> f64 {
        let letters = self
            .all
            .iter()
            .filter(|mark| (0.6..2.0).contains(&(mark.side() / self.size)));
        let centres: Vec<_> = letters
            .map(|mark| mark.bounds.center().to_vec2() * 3.0 / self.size)
            .collect();
        if centres.len() < 8 {
            return 0.0;
        }
        let reach = centres
            .iter()
            .map(|centre| centre.length())
            .fold(0.0, f64::max)
            + 1.0;
        let mut counts = vec![0_u32; 2 * reach as usize + 3];
        let mut sharpness = |degrees: f64| -> u64 {
            let (sin, cos) = degrees.to_radians().sin_cos();
            counts.fill(0);
            for centre in &centres {
                counts[(centre.y * cos - centre.x * sin + reach) as usize] += 1;
            }
            // Each bin with its neighbour, so that it matters little where their borders fall.
            let peak = |c: &[u32]| u64::from((c[1] + c[2]).saturating_sub(c[0] + c[3])).pow(2);
            counts.windows(4).map(peak).sum()
        };
        let mut best = |around: f64, step: f64, steps: i32| {
            // Of equals, the last wins: the one nearest the middle.
            let offsets = (0..=steps).rev().flat_map(|n| [n, -n]);
            let angles = offsets.map(|n| around + step * f64::from(n));
            angles
                .max_by_key(|&angle| sharpness(angle))
                .unwrap_or(around)
        };
        let rough = best(0.0, 0.5, 180);
        best(rough, 0.05, 8)
    }
}

/// The median by size, so that a thousand specks do not outvote a hundred letters.
fn usual_size(marks: &[Mark], largest: f64) -> Option<f64> {
    let is_letter = |mark: &&Mark| {
        (LEAST_LETTER..largest).contains(&mark.side())
            && mark.side() < 6.0 * mark.bounds.size().min_side()
    };
    let mut sides: Vec<f64> = marks.iter().filter(is_letter).map(Mark::side).collect();
    sides.sort_by(f64::total_cmp);
    let weight = |side: f64| side.min(40.0).powi(2);
    let mut rest = sides.iter().copied().map(weight).sum::<f64>() / 2.0;
    sides.into_iter().find(|&side| {
        rest -= weight(side);
        rest <= 0.0
    })
}
