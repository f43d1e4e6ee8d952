//! Strings marks into lines of text.

use std::ops::Range;

use hayro::kurbo::{Affine, Rect};

use super::marks::{Ground, LEAST_LETTER, Marks};

/// In heights of a small letter: wider than a typewriter's space, narrower than a gutter.
const WIDEST_GAP: f64 = 1.9;

/// Letters side by side, in the frame of a page that is turned to make them level.
#[derive(Clone)]
pub struct Chain {
    pub letters: Vec<Rect>,
    /// With punctuation, and with letters that touch the next line.
    pub left: f64,
    pub right: f64,
    pub ground: Ground,
    /// Running means over the last few letters, which let a chain follow a bent line.
    middle: f64,
    height: f64,
}

impl Chain {
    fn reaches(&self, mark: Rect) -> bool {
        mark.x0 - self.right < WIDEST_GAP * self.height
    }

    /// How far a letter is from continuing this chain, if it can.
    fn misfit(&self, letter: Rect) -> Option<f64> {
        let (low, high) = (
            self.height.min(letter.height()),
            self.height.max(letter.height()),
        );
        let offset = (letter.center().y - self.middle).abs();
        let fits =
            (0.55..2.3).contains(&(letter.height() / self.height)) && offset < 0.3 * (low + high);
        // A long chain is a line, and a short one may be a stray comma.
        fits.then(|| offset / high + 1.0 / self.letters.len() as f64)
    }

    /// Whether a mark that is no letter of this chain lies in its way.
    fn passes(&self, mark: Rect) -> bool {
        mark.y0 < self.middle + 0.7 * self.height
            && mark.y1 > self.middle - 0.9 * self.height
            && mark.height() < 4.5 * self.height
            && mark.width() < 5.0 * self.height
            && mark.x0 - self.letters[self.letters.len() - 1].x1 < 4.0 * self.height
    }

    fn push(&mut self, letter: Rect) {
        self.letters.push(letter);
        let share = 1.0 / self.letters.len().min(5) as f64;
        self.middle += share * (letter.center().y - self.middle);
        self.height += share * (letter.height() - self.height);
        self.right = self.right.max(letter.x1);
    }

    /// The pairs of letters that stand as close as those of one word.
    pub fn close_pairs(&self) -> usize {
        let close =
            |pair: &&[Rect]| pair[1].x0 - pair[0].x1 < 0.4 * pair[0].height().min(pair[1].height());
        self.letters.windows(2).filter(close).count()
    }

    /// The same chain once the page is given a half turn.
    pub fn half_turned(&self) -> Self {
        let turn = |r: &Rect| Rect::new(-r.x1, -r.y1, -r.x0, -r.y0);
        let letters = self.letters.iter().rev().map(turn).collect();
        Self {
            letters,
            left: -self.right,
            right: -self.left,
            middle: -self.middle,
            ..*self
        }
    }
}

pub fn chains(marks: &Marks, turn: Affine) -> Vec<Chain> {
    let mut placed: Vec<_> = marks
        .all
        .iter()
        .map(|mark| (mark.turned(turn), mark.ground))
        .collect();
    placed.sort_by(|a, b| a.0.x0.total_cmp(&b.0.x0));
    let least = LEAST_LETTER.max(0.3 * marks.size);
    let (mut open, mut done) = (Vec::<Chain>::new(), Vec::new());
    for (mark, ground) in placed {
        done.extend(open.extract_if(.., |chain| !chain.reaches(mark)));
        let is_letter = mark.height() >= least && mark.width() < 25.0 * mark.height();
        let alike = |chain: &&mut Chain| chain.ground == ground;
        let fits = open
            .iter_mut()
            .filter(alike)
            .filter_map(|chain| Some((chain.misfit(mark)?, chain)));
        let best = fits
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|_| is_letter);
        let joined = best.map(|(_, chain)| chain.push(mark)).is_some();
        for chain in open
            .iter_mut()
            .filter(alike)
            .filter(|chain| chain.passes(mark))
        {
            chain.right = chain.right.max(mark.x1);
        }
        if is_letter && !joined {
            let (middle, height) = (mark.center().y, mark.height());
            open.push(Chain {
                letters: vec![mark],
                left: mark.x0,
                right: mark.x1,
                ground,
                middle,
                height,
            });
        }
    }
    done.append(&mut open);
    done
}

/// A stretch of one line, with the measures that cutting it out needs.
#[derive(Debug, Clone)]
pub struct Line {
    pub left: f64,
    pub right: f64,
    /// The baseline is `y = baseline + slope * x`.
    pub baseline: f64,
    pub slope: f64,
    /// The height of a capital.
    pub rise: f64,
    /// The height of the smaller letters.
    small: f64,
    pub letters: Vec<Rect>,
    pub ground: Ground,
}

impl Line {
    fn new(chain: &Chain) -> Self {
        let letters = chain.letters.clone();
        // Medians ignore the letters that hang below the line.
        let (front, back) = letters.split_at(letters.len() / 2);
        let slopes = front
            .iter()
            .zip(back)
            .filter(|(a, b)| b.x0 - a.x0 > 6.0 * a.height());
        let slopes: Vec<_> = slopes.map(|(a, b)| (b.y1 - a.y1) / (b.x0 - a.x0)).collect();
        let slope = if slopes.len() >= 6 {
            quantile(slopes, 0.5)
        } else {
            0.0
        };
        let level = |y: f64, letter: &Rect| y - slope * letter.center().x;
        let baseline = quantile(letters.iter().map(|l| level(l.y1, l)), 0.35);
        let rises: Vec<_> = letters
            .iter()
            .map(|letter| baseline - level(letter.y0, letter))
            .collect();
        let small = quantile(rises.iter().copied(), 0.25).max(LEAST_LETTER);
        let tall: Vec<_> = rises
            .into_iter()
            .filter(|rise| (1.2..1.9).contains(&(rise / small)))
            .collect();
        let rise = if tall.is_empty() {
            small
        } else {
            quantile(tall, 0.6)
        };
        Self {
            left: chain.left,
            right: chain.right,
            baseline,
            slope,
            small,
            rise,
            letters,
            ground: chain.ground,
        }
    }

    pub fn baseline_at(&self, x: f64) -> f64 {
        self.baseline + self.slope * x
    }

    pub fn extent(&self) -> Range<f64> {
        self.left - 0.3 * self.rise..self.right + 0.2 * self.rise
    }

    /// The blanks between its letters, from left to right.
    fn gaps(&self) -> impl Iterator<Item = Range<f64>> {
        let mut end = f64::INFINITY;
        self.letters.iter().filter_map(move |letter| {
            let gap = end..letter.x0;
            end = if end.is_finite() {
                end.max(letter.x1)
            } else {
                letter.x1
            };
            (gap.end - gap.start > 0.28 * self.rise).then_some(gap)
        })
    }

    pub fn word_gap_after(&self, x: f64) -> f64 {
        let gap = self.gaps().find(|gap| gap.end > x);
        gap.map_or(self.extent().end, |gap| gap.start.midpoint(gap.end))
    }

    /// Tesseract's word borders are a letter or so off.
    pub fn word_gap_near(&self, x: f64) -> Option<f64> {
        let distance = |gap: &Range<f64>| (gap.start - x).max(x - gap.end);
        let nearest = self
            .gaps()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let gap = nearest.filter(|gap| distance(gap) < self.rise)?;
        Some(gap.end - ((gap.end - gap.start) / 2.0).min(0.25 * self.rise))
    }

    /// An em high.
    pub fn area(&self) -> Rect {
        let baseline = self.baseline_at(self.left.midpoint(self.right));
        Rect::new(
            self.left,
            baseline - 1.1 * self.rise,
            self.right,
            baseline + 0.3 * self.rise,
        )
    }

    /// Whether `other` is made of this line's accents, commas and capitals, or goes on with it.
    fn takes_in(&self, other: &Self) -> bool {
        let area = other.area();
        let x = area.center().x.clamp(self.left, self.right);
        let above = (self.baseline_at(x) - other.baseline_at(x) + 0.5 * other.rise) / self.rise;
        let gap = (other.left - self.right).max(self.left - other.right) / self.rise;
        let is_small = other.rise < 0.5 * self.rise;
        other.rise < 3.0 * self.rise
            && gap < 0.7
            && (gap < 0.0 || other.ground == self.ground)
            && if is_small {
                (-0.25..1.3).contains(&above)
            } else {
                (0.0..1.0).contains(&above)
            }
    }
}

fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    let index = (values.len() as f64 * share) as usize;
    *values.select_nth_unstable_by(index, f64::total_cmp).1
}

/// The lines worth reading, the longest first.
pub fn lines(chains: &[Chain]) -> Vec<Line> {
    /// A page of small figures in a table has some 1,500.
    const MAX_LINES: usize = 4000;
    let mut chains: Vec<_> = chains.iter().collect();
    chains.sort_by_key(|chain| std::cmp::Reverse(chain.letters.len()));
    let mut lines: Vec<Line> = Vec::new();
    for line in chains.into_iter().take(MAX_LINES).map(Line::new) {
        let crosses = |kept: &Line| {
            line.letters.len() <= 2
                && kept.letters.len() > 4
                && kept.area().overlaps(line.letters[0])
        };
        if let Some(kept) = lines.iter_mut().find(|kept| kept.takes_in(&line)) {
            (kept.left, kept.right) = (kept.left.min(line.left), kept.right.max(line.right));
            kept.letters.extend(line.letters);
        } else if !lines.iter().any(crosses) {
            lines.push(line);
        }
    }
    let Some(longest) = lines.first() else {
        return lines;
    };

    let prose = || {
        lines
            .iter()
            .filter(|line| line.letters.len() * 3 >= longest.letters.len())
    };
    let usual_small = quantile(prose().map(|line| line.small), 0.5);
    let usual_rise = quantile(prose().map(|line| line.rise / line.small), 0.7);
    lines.retain(|line| {
        let is_stroke = line.right - line.left < 0.2 * line.rise;
        line.letters.len() > 2 || ((0.7..3.0).contains(&(line.small / usual_small)) && !is_stroke)
    });
    for line in &mut lines {
        line.letters.sort_by(|a, b| a.x0.total_cmp(&b.x0));
        // A line of Cyrillic small letters may have no tall one to measure.
        if line.rise == line.small && line.small < 1.15 * usual_small {
            line.rise *= usual_rise;
        }
    }
    lines
}
