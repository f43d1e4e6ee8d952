//! A document without fixed pages. Its text is page 1, and each scan pasted into it one more.

use super::pending;
use super::picture::Picture;
use crate::extract::bitmap::Bitmap;
use crate::extract::{Format, Page, ReadMethod, Unavailable};

/// With fewer bytes of text to a picture than this, the pictures are the document.
const CAPTION_BYTES: usize = 600;

pub struct Flowing {
    pub format: Format,
    text: String,
    scans: Vec<Picture>,
    /// There are signs that some of the text is missing.
    pub partial: bool,
}

impl Flowing {
    /// Of `pictures` it keeps those that may be scans, each once.
    pub fn new(format: Format, text: String, pictures: Vec<Vec<u8>>) -> Self {
        let mut scans: Vec<Picture> = Vec::new();
        for picture in pictures
            .into_iter()
            .filter_map(|bytes| Picture::open(bytes).ok())
        {
            let (short, long) = picture.sides();
            if short >= 150 && long >= 600 && !scans.contains(&picture) {
                scans.push(picture);
            }
        }
        if text.trim().len() > CAPTION_BYTES * scans.len() {
            scans.retain(is_page_shaped);
        }
        Self {
            format,
            text,
            scans,
            partial: false,
        }
    }

    pub fn pages(&self) -> Vec<Page> {
        let mut text = Page::new(1, &self.text, ReadMethod::TextLayer);
        text.confidence = self.partial.then_some(0.5);
        let frames = self.scans.iter().map(Picture::frames).sum();
        std::iter::once(text).chain(pending(2, frames)).collect()
    }

    pub fn decode(&self, page_index: usize) -> Result<Option<Bitmap>, Unavailable> {
        let mut frames = self
            .scans
            .iter()
            .flat_map(|scan| (0..scan.frames()).map(move |f| (scan, f)));
        let frame = frames.nth(page_index.wrapping_sub(1));
        frame.map_or(Ok(None), |(scan, frame)| scan.decode(frame))
    }
}

/// Like a sheet of paper at 90 dpi or more.
fn is_page_shaped(picture: &Picture) -> bool {
    let (short, long) = picture.sides();
    short >= 740 && (1.2..1.7).contains(&(f64::from(long) / f64::from(short)))
}
