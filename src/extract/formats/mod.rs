//! One parser per format, behind [`Document`]. All of it runs in reader processes.

mod flowing;
mod html;
mod odt;
mod office;
mod package;
mod pdf;
mod picture;
mod plain;
mod rtf;
pub mod tiff;

use self::flowing::Flowing;
pub use self::pdf::PdfFile;
pub use self::picture::Picture;
use super::bitmap::Bitmap;
use super::format::Signature;
use super::ocr::Ocr;
use super::{
    Extraction, Format, Limit, MAX_PAGES, MAX_TEXT_BYTES, Page, ReadError, ReadMethod, Unavailable,
    Unreadable, looks_complete,
};

/// A parsed file.
pub enum Document {
    Pdf(Box<PdfFile>),
    Picture(Picture),
    Flowing(Flowing),
}

/// A page made ready for OCR.
#[derive(Default)]
struct Sheet {
    /// `None` if it cannot be decoded.
    bitmap: Option<Bitmap>,
    /// Sound digital text that the bitmap leaves out, from the top and the bottom of the page.
    above: String,
    below: String,
    /// Digital text that looked garbled. The bitmap shows it.
    doubted: String,
}

impl Document {
    pub fn open(bytes: Vec<u8>) -> Result<Self, Unreadable> {
        if bytes.iter().all(|&byte| byte == 0) {
            return Err(Unreadable::Empty);
        }
        // Parsers mend what they can, and would pass half a file off as all of it.
        if !looks_complete(&bytes, &bytes, bytes.len() as u64) {
            return Err(Unreadable::CutShort);
        }
        match Signature::of(&bytes) {
            Signature::Pdf => PdfFile::open(bytes).map(Box::new).map(Self::Pdf),
            Signature::Jpeg | Signature::Png | Signature::Tiff => {
                Picture::open(bytes).map(Self::Picture)
            }
            Signature::Zip => package::read(bytes).map(Self::Flowing),
            Signature::Ole => office::read_ole(bytes).map(Self::Flowing),
            Signature::Rtf => rtf::read(&bytes).map(Self::Flowing),
            Signature::None => plain::read(&bytes).map(Self::Flowing),
            Signature::Foreign(name) => Err(Unreadable::Unsupported(name.to_owned())),
        }
    }

    pub fn extraction(&self) -> Result<Extraction, Unreadable> {
        let (format, pages) = match self {
            Self::Pdf(pdf) => (Format::Pdf, pdf.pages()?),
            Self::Picture(picture) => (picture.format, pending(1, picture.frames()).collect()),
            Self::Flowing(flowing) => (flowing.format, flowing.pages()),
        };
        if pages.len() > MAX_PAGES {
            return Err(Unreadable::PastLimit(Limit::Pages));
        }
        if pages.iter().map(|page| page.text.len()).sum::<usize>() > MAX_TEXT_BYTES {
            return Err(Unreadable::PastLimit(Limit::Text));
        }
        Extraction { format, pages }.unless_undecodable()
    }

    pub fn ocr_page(&self, number: u32, ocr: &mut Ocr) -> Result<Page, ReadError> {
        let index = (number as usize).wrapping_sub(1);
        let bare = |bitmap| Sheet {
            bitmap,
            ..Sheet::default()
        };
        let sheet = match self {
            Self::Pdf(pdf) => pdf.sheet(index),
            Self::Picture(picture) => bare(picture.decode(index)?),
            Self::Flowing(flowing) => bare(flowing.decode(index)?),
        };
        Ok(sheet.read(number, ocr)?)
    }
}

fn pending(first: u32, count: usize) -> impl Iterator<Item = Page> {
    (first..)
        .take(count)
        .map(|number| Page::new(number, "", ReadMethod::Pending))
}

impl Sheet {
    fn read(self, number: u32, ocr: &mut Ocr) -> Result<Page, Unavailable> {
        let Self {
            bitmap,
            above,
            below,
            doubted,
        } = self;
        let digital = |method| Ok(Page::new(number, &format!("{above}{below}"), method));
        let Some(bitmap) = bitmap else {
            return digital(ReadMethod::Failed);
        };
        let has_layer = !(above.is_empty() && below.is_empty());
        let found = match ocr.read(bitmap)? {
            Some(found) if !(has_layer && found.text.is_empty()) => found,
            _ if doubted.is_empty() => return digital(ReadMethod::TextLayer),
            _ => return digital(ReadMethod::Failed),
        };
        if bears_out(&found.text, &doubted) {
            return Ok(Page::new(number, &doubted, ReadMethod::TextLayer));
        }
        let method = if has_layer {
            ReadMethod::Both
        } else {
            ReadMethod::Ocr
        };
        let mut page = Page::new(number, &format!("{above}{}{below}", found.text), method);
        let guessed = found.text.len().max(1) as f32;
        let guessed_share = guessed / (guessed + (above.len() + below.len()) as f32);
        page.confidence = Some(1.0 - guessed_share * (1.0 - found.confidence));
        if guessed_share > 0.5 {
            page.language = Some(found.language);
        }
        Ok(page)
    }
}

/// Whether OCR found much the same words as a doubted layer, which is then only unusual (source
/// code, part numbers) and more exact than OCR.
fn bears_out(ocr: &str, layer: &str) -> bool {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_alphabetic())
            .filter(|word| word.chars().count() >= 3)
    }
    let (ocr, layer) = (&ocr.to_lowercase(), &layer.to_lowercase());
    let known: foldhash::HashSet<_> = words(layer).collect();
    words(ocr).filter(|word| known.contains(word)).count() * 10 > words(ocr).count() * 8
}
