//! What a clerk does with paper: looks at a page, takes a pile apart, staples sheets together.

mod binder;

use std::ops::RangeInclusive;

use image::DynamicImage;
use image::codecs::jpeg::JpegEncoder;

use self::binder::Binder;
use super::formats::{Document, Picture};
use super::{Format, Limit, MAX_FILE_BYTES, MAX_PAGES, ReadError, Unreadable};

const WIDTHS: RangeInclusive<u32> = 16..=4000;

pub fn page_image(document: &Document, page: u32, width: u32) -> Result<Vec<u8>, ReadError> {
    let width = width.clamp(*WIDTHS.start(), *WIDTHS.end());
    let image = match document {
        Document::Pdf(pdf) => {
            let image = pdf.image(index(page, pdf.page_count())?, width);
            image.ok_or_else(|| undecodable(Format::Pdf, page))?
        }
        Document::Picture(picture) => frame(picture, page)?,
        Document::Flowing(flowing) => return Err(Unreadable::NoPages(flowing.format).into()),
    };
    let image = if image.width() > width {
        image.thumbnail(width, u32::MAX)
    } else {
        image
    };
    Ok(jpeg(&image, 80)?)
}

pub fn split(
    document: &Document,
    ranges: &[RangeInclusive<u32>],
) -> Result<Vec<Vec<u8>>, ReadError> {
    let source = Source::of(document)?;
    let mut room = MAX_FILE_BYTES;
    let part = |pages: &RangeInclusive<u32>| {
        let mut binder = Binder::default();
        source.copy(pages.clone(), &mut binder)?;
        Ok(binder.finish(&mut room)?)
    };
    ranges.iter().map(part).collect()
}

pub fn join(files: Vec<Vec<u8>>) -> Result<Vec<u8>, ReadError> {
    let mut binder = Binder::default();
    for file in files {
        let document = Document::open(file)?;
        let source = Source::of(&document)?;
        source.copy(1..=source.pages() as u32, &mut binder)?;
    }
    Ok(binder.finish(&mut { MAX_FILE_BYTES })?)
}

enum Source<'a> {
    Pdf(Box<lopdf::Document>, Vec<lopdf::ObjectId>),
    Picture(&'a Picture),
}

impl<'a> Source<'a> {
    fn of(document: &'a Document) -> Result<Self, Unreadable> {
        match document {
            Document::Pdf(pdf) => {
                let objects = lopdf::Document::load_mem(pdf.bytes());
                let objects = objects.map_err(|error| Unreadable::damaged(Format::Pdf, error))?;
                let pages: Vec<_> = objects.page_iter().collect();
                // The clerk chose by the pages that the other parser showed.
                if pages.len() != pdf.page_count() || objects.is_encrypted() {
                    return Err(Unreadable::damaged(
                        Format::Pdf,
                        "its pages cannot be copied",
                    ));
                }
                Ok(Self::Pdf(Box::new(objects), pages))
            }
            Document::Picture(picture) => Ok(Self::Picture(picture)),
            Document::Flowing(flowing) => Err(Unreadable::NoPages(flowing.format)),
        }
    }

    fn pages(&self) -> usize {
        match self {
            Self::Pdf(_, pages) => pages.len(),
            Self::Picture(picture) => picture.frames(),
        }
    }

    fn copy(&self, pages: RangeInclusive<u32>, binder: &mut Binder) -> Result<(), ReadError> {
        let (first, last) = (
            index(*pages.start(), self.pages())?,
            index(*pages.end(), self.pages())?,
        );
        if binder.pages() + pages.clone().count() > MAX_PAGES {
            return Err(Unreadable::PastLimit(Limit::Pages).into());
        }
        match self {
            Self::Pdf(objects, ids) => {
                binder.copy_pages(objects, ids.get(first..=last).unwrap_or_default())
            }
            Self::Picture(picture) => {
                for page in pages {
                    let image = frame(picture, page)?;
                    // Photos would grow tenfold without loss; faxes and screenshots would blur with it.
                    let lossy = (picture.format == Format::Jpeg).then(|| jpeg(&image, 90));
                    binder.add_picture(&image, lossy.transpose()?);
                }
            }
        }
        Ok(())
    }
}

fn index(page: u32, pages: usize) -> Result<usize, Unreadable> {
    let index = (page as usize)
        .checked_sub(1)
        .filter(|&index| index < pages);
    index.ok_or(Unreadable::NoSuchPage(page))
}

fn frame(picture: &Picture, page: u32) -> Result<DynamicImage, ReadError> {
    let image = picture.image(index(page, picture.frames())?)?;
    Ok(image.ok_or_else(|| undecodable(picture.format, page))?)
}

fn undecodable(format: Format, page: u32) -> Unreadable {
    Unreadable::damaged(format, format_args!("page {page} cannot be decoded"))
}

fn jpeg(image: &DynamicImage, quality: u8) -> Result<Vec<u8>, Unreadable> {
    let mut bytes = Vec::new();
    let written = image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality));
    written.map_err(|error| Unreadable::damaged(Format::Jpeg, error))?;
    Ok(bytes)
}
