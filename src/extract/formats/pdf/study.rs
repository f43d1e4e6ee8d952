//! Which pages need OCR, judged without decoding their pictures.

use foldhash::{HashMap, HashSet};
use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::page::Page as PdfPage;

use super::content::{Content, PlacedPicture};
use super::layer::Layer;
use crate::extract::legibility::is_garbled;
use crate::extract::{Limit, MAX_PIXELS, Page, ReadMethod, Unreadable};

/// A line or two of digital text.
const STAMP_LETTERS: usize = 200;
/// Digital text that covers less of a picture than this is a stamp on it, not its text.
const STAMP_SHARE: f64 = 0.06;
/// A word or two in outlines.
const CURVES_IN_A_WORD: usize = 100;
/// A picture with no side this long, in pixels, is a logo or a signature.
const SMALL_SCAN: u32 = 400;
const FULL_SCAN: u32 = 1000;

/// What a page holds.
pub struct Study {
    pub content: Content,
    pub layer: Layer,
    pub text: String,
    pub garbled: bool,
    letters: usize,
    damaged: bool,
}

impl Study {
    pub fn of<'a>(page: &PdfPage<'a>, cache: &InterpreterCache<'a>) -> Self {
        let mut content = Content::of(page, cache, false);
        let all = std::mem::take(&mut content.letters);
        let layer = Layer::new(&all);
        let letters = all.iter().filter(|letter| letter.character != ' ').count();
        let text = layer.text(|_| true);
        // Bullets and formulas leave a few glyphs unmapped on sound pages too.
        let garbled = content.unmapped > letters / 5 + if letters > 0 { 8 } else { 0 }
            || is_garbled(&text, content.invisible > letters / 2);
        let damaged = page.raw().contains_key(b"Contents") && page.page_stream().is_none();
        Self {
            content,
            layer,
            text,
            garbled,
            letters,
            damaged,
        }
    }

    pub fn has_huge_picture(&self) -> bool {
        let mut pictures = self.content.pictures.iter();
        pictures.any(|picture| u64::from(picture.width) * u64::from(picture.height) > MAX_PIXELS)
    }

    fn scan(&self, picture: &PlacedPicture) -> Option<Scan> {
        let (side, page) = (
            picture.width.max(picture.height),
            self.content.bounds.area(),
        );
        let overlaps = self
            .layer
            .areas()
            .map(|area| picture.area.intersect(area).area());
        (side >= SMALL_SCAN).then(|| Scan {
            key: picture.key,
            side,
            covers: picture.area.area() / page,
            written_over: overlaps.sum::<f64>() / page,
        })
    }
}

/// A picture that is large enough to be a scan. Areas are shares of the page.
struct Scan {
    key: u128,
    side: u32,
    covers: f64,
    written_over: f64,
}

/// The little that is kept of a page until all have been seen.
struct Sketch {
    page: Page,
    /// `None` if that depends on the other pages.
    needs_ocr: Option<bool>,
    letters: usize,
    curves: usize,
    scans: Vec<Scan>,
    has_huge_picture: bool,
}

/// A document's pages. The others tell whether a page's picture is a scan or an ornament.
#[derive(Default)]
pub struct Survey {
    sketches: Vec<Sketch>,
    /// A picture on several pages is a letterhead or a slide's background.
    pages_showing: HashMap<u128, usize>,
    letters: usize,
}

impl Survey {
    pub fn add(&mut self, study: Study) {
        let Study {
            content, letters, ..
        } = &study;
        let needs_ocr = if study.garbled {
            Some(true)
        } else if *letters == 0 {
            Some(!content.pictures.is_empty() || content.curves > CURVES_IN_A_WORD)
        } else {
            let was_read_before = content.invisible > 20.max(letters / 2);
            was_read_before.then_some(false)
        };
        let scans: Vec<_> = content
            .pictures
            .iter()
            .filter_map(|p| study.scan(p))
            .collect();
        for key in scans.iter().map(|scan| scan.key).collect::<HashSet<_>>() {
            *self.pages_showing.entry(key).or_default() += 1;
        }
        self.letters += letters;
        let text = if study.garbled { "" } else { &study.text };
        let method = if study.damaged {
            ReadMethod::Failed
        } else {
            ReadMethod::TextLayer
        };
        self.sketches.push(Sketch {
            page: Page::new(self.sketches.len() as u32 + 1, text, method),
            needs_ocr,
            letters: *letters,
            curves: content.curves,
            scans,
            has_huge_picture: study.has_huge_picture(),
        });
    }

    pub fn pages(mut self) -> Result<Vec<Page>, Unreadable> {
        // With so little text the pictures are the document, not its figures.
        let is_sparse = self.letters < STAMP_LETTERS * self.sketches.len();
        let sketches = std::mem::take(&mut self.sketches);
        let page = |mut sketch: Sketch| {
            let only_a_stamp = is_sparse && sketch.letters < STAMP_LETTERS;
            let needs_ocr = sketch.needs_ocr.unwrap_or_else(|| {
                self.shows_scan(&sketch, SMALL_SCAN, if only_a_stamp { 0.12 } else { 0.7 })
                    || self.shows_scan(&sketch, FULL_SCAN, 0.3)
                    || (only_a_stamp && sketch.curves > 50 * CURVES_IN_A_WORD)
            });
            if needs_ocr && sketch.has_huge_picture {
                return Err(Unreadable::PastLimit(Limit::Pixels));
            } else if needs_ocr {
                sketch.page.method = ReadMethod::Pending;
            }
            Ok(sketch.page)
        };
        sketches.into_iter().map(page).collect()
    }

    /// Whether pictures with a side of `pixels` or more cover `share` of the page, with no more
    /// than a stamp written over them.
    fn shows_scan(&self, sketch: &Sketch, pixels: u32, share: f64) -> bool {
        let is_scan = |scan: &&Scan| scan.side >= pixels && self.pages_showing[&scan.key] == 1;
        let scans = sketch.scans.iter().filter(is_scan);
        let covered: f64 = scans.clone().map(|scan| scan.covers).sum();
        covered > share && scans.map(|scan| scan.written_over).sum::<f64>() < STAMP_SHARE * covered
    }
}
