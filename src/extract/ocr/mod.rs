//! Reads the text in a picture.

use std::path::PathBuf;

use super::Unavailable;
use super::bitmap::Bitmap;
use super::native::Tesseract;

pub struct Recognised {
    pub text: String,
    pub language: String,
    pub confidence: f32,
}

pub struct Ocr {
    engine: Tesseract,
    language: String,
}

impl Ocr {
    pub fn new(tessdata: PathBuf, languages: &[String]) -> Result<Self, Unavailable> {
        let language = languages.join("+");
        let engine = Tesseract::new(&tessdata, &language)?;
        Ok(Self { engine, language })
    }

    /// `None` if the picture shows nothing like writing.
    pub fn read(&mut self, page: Bitmap) -> Option<Recognised> {
        let page = if page.pixels.len() > 20_000_000 {
            page.reduced(2)
        } else {
            page
        };
        let (mut text, mut sum, mut count) = (String::new(), 0.0, 0.0);
        for row in self.engine.read_line(&page).lines() {
            match row.split('\t').collect::<Vec<_>>()[..] {
                ["4", ..] => text.push('\n'),
                ["5", .., confidence, word] => {
                    text.extend([word, " "]);
                    sum += confidence.parse::<f32>().ok()? / 100.0;
                    count += 1.0;
                }
                _ => {}
            }
        }
        let (language, confidence) = (self.language.clone(), sum / count);
        (count > 0.0).then_some(Recognised {
            text,
            language,
            confidence,
        })
    }
}
