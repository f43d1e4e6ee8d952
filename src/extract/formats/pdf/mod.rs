//! PDF. Each page is judged by itself: whether its text layer is sound, and whether it shows more
//! than that layer holds.

mod content;
mod layer;
mod render;

use foldhash::{HashMap, HashSet};
use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::page::Page as PdfPage;
use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use image::DynamicImage;

use self::content::{Content, PlacedPicture};
use self::layer::Layer;
use super::Sheet;
use crate::extract::legibility::is_garbled;
use crate::extract::{Format, Limit, MAX_PAGES, MAX_PIXELS, Page, ReadMethod, Unreadable};

/// A line or two of digital text.
const STAMP_LETTERS: usize = 200;
/// Digital text that covers less of a picture than this is a stamp on it, not its text.
const STAMP_SHARE: f64 = 0.06;
/// A word or two in outlines.
const CURVES_IN_A_WORD: usize = 100;

pub struct PdfFile(Pdf);

impl PdfFile {
    pub fn open(bytes: Vec<u8>) -> Result<Self, Unreadable> {
        let pdf = Pdf::new(bytes).map_err(|error| match error {
            LoadPdfError::Decryption(DecryptionError::InvalidEncryption) => {
                Unreadable::damaged(Format::Pdf, "its encryption is not valid")
            }
            LoadPdfError::Decryption(_) => Unreadable::NeedsPassword,
            LoadPdfError::Invalid => Unreadable::damaged(Format::Pdf, "its pages cannot be found"),
        })?;
        if pdf.pages().len() > MAX_PAGES {
            return Err(Unreadable::PastLimit(Limit::Pages));
        }
        Ok(Self(pdf))
    }

    pub fn pages(&self) -> Result<Vec<Page>, Unreadable> {
        let cache = InterpreterCache::new();
        let studies: Vec<_> = self
            .0
            .pages()
            .iter()
            .map(|page| Study::of(page, &cache))
            .collect();
        let whole = Whole::of(&studies);
        let page = |(study, number): (&Study, u32)| {
            let method = study.method(&whole);
            if method == ReadMethod::Pending && study.has_huge_picture() {
                return Err(Unreadable::PastLimit(Limit::Pixels));
            }
            Ok(Page::new(
                number,
                if study.garbled { "" } else { &study.text },
                method,
            ))
        };
        studies.iter().zip(1..).map(page).collect()
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.data().as_ref()
    }

    pub fn page_count(&self) -> usize {
        self.0.pages().len()
    }

    /// The page as a viewer shows it, `width` pixels wide.
    pub fn image(&self, index: usize, width: u32) -> Option<DynamicImage> {
        render::in_colour(self.0.pages().get(index)?, width)
    }

    pub(super) fn sheet(&self, index: usize) -> Sheet {
        let Some(page) = self.0.pages().get(index) else {
            return Sheet::default();
        };
        let study = Study::of(page, &InterpreterCache::new());
        if study.has_huge_picture() {
            return Sheet::default();
        }
        if study.garbled {
            let bitmap = render::page(page, &study.content, &[]);
            return Sheet {
                bitmap,
                doubted: study.text,
                ..Sheet::default()
            };
        }
        let middle = study.content.bounds.center().y;
        Sheet {
            bitmap: render::page(
                page,
                &study.content,
                &study.layer.areas().collect::<Vec<_>>(),
            ),
            above: study.layer.text(|area| area.y0 < middle),
            below: study.layer.text(|area| area.y0 >= middle),
            doubted: String::new(),
        }
    }
}

/// What the rest of the document says about a page's pictures.
struct Whole {
    /// A picture on several pages is a letterhead or a slide's background.
    pages_showing: HashMap<u128, usize>,
    /// With so little text the pictures are the document, not its figures.
    is_sparse: bool,
}

impl Whole {
    fn of(studies: &[Study]) -> Self {
        let mut pages_showing = HashMap::default();
        for study in studies {
            let keys: HashSet<_> = study
                .content
                .pictures
                .iter()
                .map(|picture| picture.key)
                .collect();
            keys.into_iter()
                .for_each(|key| *pages_showing.entry(key).or_default() += 1);
        }
        let letters: usize = studies.iter().map(|study| study.letters).sum();
        Self {
            pages_showing,
            is_sparse: letters < STAMP_LETTERS * studies.len(),
        }
    }
}

/// What a page holds, short of decoding its pictures.
struct Study {
    content: Content,
    layer: Layer,
    text: String,
    letters: usize,
    garbled: bool,
    damaged: bool,
}

impl Study {
    fn of<'a>(page: &PdfPage<'a>, cache: &InterpreterCache<'a>) -> Self {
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
            letters,
            garbled,
            damaged,
        }
    }

    fn method(&self, whole: &Whole) -> ReadMethod {
        let Content {
            pictures,
            curves,
            invisible,
            ..
        } = &self.content;
        let needs_ocr = if self.garbled {
            true
        } else if self.letters == 0 {
            !pictures.is_empty() || *curves > CURVES_IN_A_WORD
        } else if *invisible > 20.max(self.letters / 2) {
            false
        } else {
            let only_a_stamp = whole.is_sparse && self.letters < STAMP_LETTERS;
            self.shows_scan(whole, 400, if only_a_stamp { 0.12 } else { 0.7 })
                || self.shows_scan(whole, 1000, 0.3)
                || (only_a_stamp && *curves > 50 * CURVES_IN_A_WORD)
        };
        match (needs_ocr, self.damaged) {
            (true, _) => ReadMethod::Pending,
            (false, true) => ReadMethod::Failed,
            (false, false) => ReadMethod::TextLayer,
        }
    }

    /// Whether pictures with a side of `pixels` or more cover `share` of the page, with no more
    /// than a stamp written over them.
    fn shows_scan(&self, whole: &Whole, pixels: u32, share: f64) -> bool {
        let is_scan = |p: &&PlacedPicture| {
            p.width.max(p.height) >= pixels && whole.pages_showing[&p.key] == 1
        };
        let scans = self.content.pictures.iter().filter(is_scan);
        let covered: f64 = scans.clone().map(|scan| scan.area.area()).sum();
        let overlaps = |area| {
            scans
                .clone()
                .map(move |scan| scan.area.intersect(area).area())
        };
        covered > share * self.content.bounds.area()
            && self.layer.areas().flat_map(overlaps).sum::<f64>() < STAMP_SHARE * covered
    }

    fn has_huge_picture(&self) -> bool {
        let mut pictures = self.content.pictures.iter();
        pictures.any(|picture| u64::from(picture.width) * u64::from(picture.height) > MAX_PIXELS)
    }
}
