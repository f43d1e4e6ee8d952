//! Reads the text in a picture.
//!
//! Tesseract only recognises single lines here. Its page layout, its orientation pass and its way
//! of trying every language are most of what it costs, so those steps are ours:
//! [`ink`] → [`marks`] → [`lines`] → [`views`] → [`probe`] → [`transcriber`].

mod cells;
mod engines;
mod ink;
mod languages;
mod lines;
mod marks;
mod probe;
mod strip;
mod transcriber;
mod views;

use std::path::PathBuf;

use self::engines::{Engines, Word, confidence, letters};
use self::views::View;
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
        let (mut text, mut words) = (String::new(), Vec::new());
        for views in views::of(&page).iter().filter(|views| !views.is_empty()) {
            text += &self.read_best(views, &mut words)?;
        }
        let share = |language: &_| letters(words.iter().filter(|word| word.language == *language));
        let language = self.engines.languages().max_by_key(share);
        Ok(language
            .filter(|_| !words.is_empty())
            .map(|language| Recognised {
                text,
                language: self.engines.name(language).to_owned(),
                confidence: confidence(&words),
            }))
    }

    /// The text of whichever view is upright. The words that tell how well it read join `all`.
    fn read_best(&mut self, views: &[View], all: &mut Vec<Word>) -> Result<String, Unavailable> {
        let finding = probe::probe(&mut self.engines, views)?;
        let view = &views[finding.view];
        let read = transcriber::transcribe(&mut self.engines, view, finding.language)?;
        let mut pieces = Vec::new();
        for (line, words) in view.lines.iter().zip(read) {
            let is_short = letters(&words) < 3;
            let is_legible = confidence(&words) >= if is_short { 2.0 * NOISE } else { NOISE };
            if is_legible {
                let texts: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
                pieces.push(Piece {
                    area: line.area(),
                    text: texts.join(" "),
                    block: line.ground.cell.map(|id| Block { id, rank: 0 }),
                });
            }
            if is_legible || line.letters.len() >= 8 {
                all.extend(words);
            }
        }
        Ok(arrange(&pieces))
    }
}
