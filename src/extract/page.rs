//! What reading gives: pages, each with how it was read.

use serde::{Deserialize, Serialize};

use super::{Format, Unreadable};

/// Below this confidence so many words are wrong that a model's opinion means little.
const POOR_CONFIDENCE: f32 = 0.7;
/// What a page with little or no legible text is taken to have held, in bytes.
const ILLEGIBLE_PAGE_WEIGHT: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReadMethod {
    /// The file's own text.
    TextLayer,
    Ocr,
    /// The file's own text, and OCR of the rest of the page.
    Both,
    Blank,
    /// Needs OCR. The text holds what the layer gave, if that is usable.
    Pending,
    /// The page is damaged, or the caller gave up on it.
    Failed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Page {
    /// From 1.
    pub number: u32,
    pub text: String,
    pub method: ReadMethod,
    /// As Tesseract names it: `eng`, `rus`, `uzb`, `uzb_cyrl`.
    pub language: Option<String>,
    /// From 0 to 1. Absent where the text is the file's own and nothing casts doubt on it.
    pub confidence: Option<f32>,
}

impl Page {
    /// A page from a file's own text.
    pub(super) fn new(number: u32, text: &str, method: ReadMethod) -> Self {
        let text = printable(text);
        let blank = method == ReadMethod::TextLayer && text.is_empty();
        Self {
            number,
            language: super::legibility::language(&text).map(str::to_owned),
            text,
            method: if blank { ReadMethod::Blank } else { method },
            confidence: None,
        }
    }

    fn is_poor(&self) -> bool {
        self.method == ReadMethod::Failed || self.confidence.is_some_and(|c| c < POOR_CONFIDENCE)
    }
}

/// Postgres refuses NUL, and a terminal obeys escapes.
fn printable(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for line in text.trim().lines() {
        clean.extend(line.trim_end().chars().filter_map(|c| match c {
            '\r' | '\x0b' | '\x0c' => Some('\n'),
            '\t' => Some(c),
            '\u{feff}' => None,
            _ => (!c.is_control()).then_some(c),
        }));
        clean.push('\n');
    }
    clean.truncate(clean.trim_end().len());
    clean
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Extraction {
    pub format: Format,
    pub pages: Vec<Page>,
}

impl Extraction {
    /// The text known so far, with an empty line between pages.
    pub fn text(&self) -> String {
        let texts = self.pages.iter().map(|page| page.text.as_str());
        let texts: Vec<_> = texts.filter(|text| !text.is_empty()).collect();
        texts.join("\n\n")
    }

    /// The numbers of the pages that still need OCR.
    pub fn pending(&self) -> Vec<u32> {
        let pages = self.pages.iter();
        let pending = pages.filter(|page| page.method == ReadMethod::Pending);
        pending.map(|page| page.number).collect()
    }

    /// A damaged file must not pass for an empty one.
    pub(super) fn unless_undecodable(self) -> Result<Self, Unreadable> {
        let gave_nothing = |page: &Page| page.text.is_empty() && page.method != ReadMethod::Pending;
        let failed = |page: &Page| page.method == ReadMethod::Failed;
        if self.pages.iter().all(gave_nothing)
            && (self.pages.is_empty() || self.pages.iter().any(failed))
        {
            return Err(Unreadable::damaged(self.format, "no page can be decoded"));
        }
        Ok(self)
    }

    /// Whether the first page, which carries the title, or a third of all that was read so far
    /// is too doubtful to route on.
    pub fn poorly_read(&self) -> bool {
        let (mut poor, mut all) = (0, 0);
        for page in &self.pages {
            if !page.is_poor() {
                all += page.text.len();
            } else if all == 0 {
                return true;
            } else {
                let weight = page.text.len().max(ILLEGIBLE_PAGE_WEIGHT);
                poor += weight;
                all += weight;
            }
        }
        poor * 3 > all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scan(confidences: &[f32]) -> Extraction {
        let page = |(&confidence, number)| Page {
            confidence: Some(confidence),
            ..Page::new(number, &"word ".repeat(200), ReadMethod::Ocr)
        };
        let pages = confidences.iter().zip(1..).map(page).collect();
        let format = Format::Pdf;
        Extraction { format, pages }
    }

    #[test]
    fn a_poor_first_page_or_a_poor_third_makes_a_document_poorly_read() {
        assert!(!scan(&[0.9, 0.9, 0.9, 0.4]).poorly_read());
        assert!(scan(&[0.4, 0.9, 0.9, 0.9]).poorly_read());
        assert!(scan(&[0.9, 0.4, 0.9, 0.4]).poorly_read());
    }

    #[test]
    fn text_loses_nul_and_escapes_and_keeps_its_lines() {
        let page = Page::new(1, "\u{feff}a\0b\x1b\r\nc\td\re \n", ReadMethod::TextLayer);
        assert_eq!(page.text, "ab\nc\td\ne");
    }
}
