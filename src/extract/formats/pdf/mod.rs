//! PDF. Each page is judged by itself: whether its text layer is sound, and whether it shows more
//! than that layer holds.

mod content;
mod layer;
mod render;
mod study;

use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf, PdfData};
use image::DynamicImage;

use self::study::{Study, Survey};
use super::Sheet;
use crate::extract::{Format, Limit, MAX_PAGES, Page, Unreadable};

/// The parser keeps the fonts and the unpacked content of every page that it has seen, so a long
/// file is opened anew for each of at most this many parts.
const PARTS: usize = 16;
const LEAST_PAGES_TO_A_PART: usize = 100;

pub struct PdfFile(Pdf);

impl PdfFile {
    pub fn open(bytes: impl Into<PdfData>) -> Result<Self, Unreadable> {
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
        let count = self.page_count();
        let part = count.div_ceil(PARTS).max(LEAST_PAGES_TO_A_PART);
        let mut survey = Survey::default();
        for first in (0..count).step_by(part) {
            let anew = (count > part)
                .then(|| Self::open(self.0.data().clone()))
                .transpose()?;
            let cache = InterpreterCache::new();
            for page in anew
                .as_ref()
                .unwrap_or(self)
                .0
                .pages()
                .iter()
                .skip(first)
                .take(part)
            {
                survey.add(Study::of(page, &cache));
            }
        }
        survey.pages()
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
