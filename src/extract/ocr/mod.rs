//! Reads the text in a picture.
//!
//! Tesseract only recognises single lines here. Its page layout, its orientation pass and its way
//! of trying every language are most of what it costs, so those steps are ours:
//! [`ink`] → [`marks`] → [`lines`] → [`probe`] → [`transcriber`].

mod cells;
mod engines;
mod ink;
mod languages;
mod lines;
mod marks;
mod probe;
mod strip;
mod transcriber;

use std::ops::Range;
use std::path::PathBuf;

use hayro::kurbo::Affine;

use self::engines::{Engines, confidence, letters};
use self::lines::{Chain, Line};
use self::marks::Marks;
use self::strip::{Shape, Strip};
use super::Unavailable;
use super::bitmap::Bitmap;
use super::reading_order::{Block, Piece, arrange};

/// Larger pictures are scaled down. A3 at 300 dpi fits.
const PIXEL_BUDGET: usize = 20_000_000;
/// A line that reads worse than this is a stamp, a signature or part of a picture.
const NOISE: f32 = 0.35;

pub struct Recognised {
    /// Empty if there is writing, but none of it legible.
    pub text: String,
    pub language: String,
    pub confidence: f32,
}

pub struct Ocr {
    engines: Engines,
}

/// A page's lines, if it is turned one way.
struct View<'a> {
    page: &'a Bitmap,
    to_picture: Affine,
    lines: Vec<Line>,
}

impl View<'_> {
    fn cut(&self, line: &Line, part: Range<f64>, shape: Shape) -> Option<Strip> {
        Strip::cut(self.page, self.to_picture, line, part, shape)
    }
}

impl Ocr {
    pub fn new(tessdata: PathBuf, languages: Vec<String>) -> Self {
        Self {
            engines: Engines::new(tessdata, languages),
        }
    }

    /// `None` if the picture shows nothing like writing.
    pub fn read(&mut self, mut page: Bitmap) -> Result<Option<Recognised>, Unavailable> {
        if page.pixels.len() > PIXEL_BUDGET {
            page = page.reduced(
                (page.pixels.len() as f64 / PIXEL_BUDGET as f64)
                    .sqrt()
                    .ceil() as usize,
            );
        }
        let views = views(&page);
        if views.is_empty() {
            return Ok(None);
        }
        let finding = probe::probe(&mut self.engines, &views)?;
        let view = &views[finding.view];
        let read = transcriber::transcribe(&mut self.engines, view, finding.language)?;
        let (mut pieces, mut all) = (Vec::new(), Vec::new());
        for (line, words) in view.lines.iter().zip(read) {
            let is_short = letters(&words) < 3;
            let is_legible = confidence(&words) >= if is_short { 2.0 * NOISE } else { NOISE };
            if is_legible {
                let text = words
                    .iter()
                    .map(|word| word.text.as_str())
                    .collect::<Vec<_>>()
                    .join(" ");
                pieces.push(Piece {
                    area: line.area(),
                    text,
                    block: line.ground.cell.map(|id| Block { id, rank: 0 }),
                });
            }
            if is_legible || line.letters.len() >= 8 {
                all.extend(words);
            }
        }
        let letters = |language: &_| letters(all.iter().filter(|word| word.language == *language));
        let language = self
            .engines
            .languages()
            .max_by_key(letters)
            .unwrap_or(finding.language);
        Ok((!all.is_empty()).then(|| Recognised {
            text: arrange(&pieces),
            language: self.engines.name(language).to_owned(),
            confidence: confidence(&all),
        }))
    }
}

/// The ways that the page may be up, the likeliest first. None if it is blank.
fn views(page: &Bitmap) -> Vec<View<'_>> {
    let Some(marks) = (page.width.min(page.height) >= 8)
        .then(|| Marks::find(page))
        .flatten()
    else {
        return Vec::new();
    };
    let skew = (marks.alignment() + 45.0).rem_euclid(90.0) - 45.0;
    let mut axes = [skew, skew + 90.0].map(|degrees| {
        let to_picture = Affine::rotate(degrees.to_radians());
        let chains = lines::chains(&marks, to_picture.inverse());
        (
            chains.iter().map(Chain::close_pairs).sum::<usize>(),
            to_picture,
            chains,
        )
    });
    axes.sort_by_key(|(evidence, ..)| std::cmp::Reverse(*evidence));
    let most = axes[0].0;
    let mut views = Vec::new();
    for (_, to_picture, chains) in axes
        .into_iter()
        .filter(|axis| axis.0 * 3 > most && most >= 2)
    {
        let half_turned: Vec<_> = chains.iter().map(Chain::half_turned).collect();
        for (to_picture, chains) in [
            (to_picture, chains),
            (to_picture * Affine::scale(-1.0), half_turned),
        ] {
            views.push(View {
                page,
                to_picture,
                lines: lines::lines(&chains),
            });
        }
    }
    views.retain(|view| !view.lines.is_empty());
    views
}
