//! One Tesseract for each language, loaded when first needed and then kept warm.

use std::ops::Range;
use std::path::PathBuf;

use super::View;
use super::lines::Line;
use super::strip::Shape;
use crate::extract::Unavailable;
use crate::extract::native::Tesseract;

const CYRILLIC_PACKS: [&str; 11] = [
    "bel", "bul", "kaz", "kir", "mkd", "mon", "rus", "srp", "tat", "tgk", "ukr",
];

/// A place in the configured list of languages.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Language(pub usize);

#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    /// From 0 to 1.
    pub confidence: f32,
    /// Along its line.
    pub place: Range<f64>,
    pub language: Language,
}

impl Word {
    /// A letter that neither English nor Russian has.
    pub fn has_rare_letter(&self) -> bool {
        self.text
            .chars()
            .any(|c| c.is_alphabetic() && !c.is_ascii() && !matches!(c, 'А'..='я' | 'Ё' | 'ё'))
    }

    pub fn is_wordlike(&self) -> bool {
        self.text.chars().filter(|c| c.is_alphabetic()).count() >= 3
    }

    /// Tesseract gives a word that is not in its dictionary 0.93 at most.
    pub fn is_known(&self) -> bool {
        self.confidence > 0.935 && self.is_wordlike()
    }

    pub fn letters(&self) -> usize {
        self.text.chars().filter(|c| c.is_alphanumeric()).count()
    }
}

pub fn letters<'a>(words: impl IntoIterator<Item = &'a Word>) -> usize {
    words.into_iter().map(Word::letters).sum()
}

/// The mean over letters and digits.
pub fn confidence<'a>(words: impl IntoIterator<Item = &'a Word>) -> f32 {
    let (mut sum, mut letters) = (0.0, 0);
    for word in words {
        let weight = word.letters().max(1);
        sum += word.confidence * weight as f32;
        letters += weight;
    }
    sum / letters.max(1) as f32
}

#[derive(Clone, Copy)]
pub enum Care {
    /// Narrowed as far as clean print allows.
    Quick,
    /// As printed.
    Close,
}

pub struct Engines {
    tessdata: PathBuf,
    packs: Vec<(String, Option<Tesseract>)>,
}

impl Engines {
    pub fn new(tessdata: PathBuf, languages: Vec<String>) -> Self {
        let packs = languages.into_iter().map(|name| (name, None)).collect();
        Self { tessdata, packs }
    }

    pub fn languages(&self) -> impl Iterator<Item = Language> + use<> {
        (0..self.packs.len()).map(Language)
    }

    pub fn name(&self, language: Language) -> &str {
        &self.packs[language.0].0
    }

    pub fn is_cyrillic(&self, language: Language) -> bool {
        let name = self.name(language);
        name.ends_with("_cyrl") || CYRILLIC_PACKS.contains(&name)
    }

    /// Any language of a script can tell that script from noise.
    pub fn one_for_each_script(&self) -> Vec<Language> {
        let first = |cyrillic| {
            self.languages()
                .find(|&language| self.is_cyrillic(language) == cyrillic)
        };
        [true, false].into_iter().filter_map(first).collect()
    }

    /// The other languages of the same script.
    pub fn siblings(&self, language: Language) -> Vec<Language> {
        let is_sibling = |&other: &Language| {
            other != language && self.is_cyrillic(other) == self.is_cyrillic(language)
        };
        self.languages().filter(is_sibling).collect()
    }

    fn shape(&self, language: Language, care: Care) -> Shape {
        let (height, pitch) = match self.name(language) {
            // This pack's network takes taller lines, and bears more narrowing.
            "uzb" => (48, 5.3),
            _ => (36, 5.7),
        };
        match care {
            Care::Quick => Shape { height, pitch },
            Care::Close => Shape {
                height,
                pitch: pitch * 1.45,
            },
        }
    }

    pub fn read(
        &mut self,
        language: Language,
        view: &View,
        line: &Line,
        part: Range<f64>,
        care: Care,
    ) -> Result<Vec<Word>, Unavailable> {
        let Some(strip) = view.cut(line, part, self.shape(language, care)) else {
            return Ok(Vec::new());
        };
        let engine = match &mut self.packs[language.0] {
            (_, Some(engine)) => engine,
            (name, empty) => empty.insert(Tesseract::new(&self.tessdata, name)?),
        };
        let word = |row: &str| {
            let ["5", .., left, _, width, _, confidence, text] =
                row.split('\t').collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let (left, width): (usize, usize) = (left.parse().ok()?, width.parse().ok()?);
            Some(Word {
                text: match text.trim() {
                    "" => return None,
                    // A narrowed 1 that numbers a paragraph.
                    "|." | "|)" => text.trim().replace('|', "1"),
                    text => text.to_owned(),
                },
                confidence: (confidence.parse::<f32>().ok()? / 100.0).clamp(0.0, 1.0),
                place: strip.place(left)..strip.place(left + width),
                language,
            })
        };
        Ok(engine
            .read_line(&strip.bitmap)
            .lines()
            .filter_map(word)
            .collect())
    }
}
