//! JPEG, PNG and TIFF. Their stated resolution is often wrong, and OCR does not use it.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageDecoder, ImageReader, ImageResult, Rgba};

use super::tiff;
use crate::extract::bitmap::{Bitmap, on_paper};
use crate::extract::completeness::Ends;
use crate::extract::format::Signature;
use crate::extract::{Format, Limit, MAX_PIXELS, Unavailable, Unreadable, native};

#[derive(PartialEq)]
pub struct Picture {
    pub format: Format,
    frames: Vec<Frame>,
    bytes: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    /// Its place in the file, where thumbnails count too.
    pub index: u16,
    pub width: u32,
    pub height: u32,
}

impl Picture {
    /// Reads the headers only.
    pub fn open(bytes: Vec<u8>) -> Result<Self, Unreadable> {
        let single = |format| match decoder(&bytes).map(|decoder| decoder.dimensions()) {
            Ok((width, height)) => Ok((
                format,
                vec![Frame {
                    index: 0,
                    width,
                    height,
                }],
            )),
            Err(error) => Err(Unreadable::damaged(format, error)),
        };
        let (format, frames) = match Signature::of(&bytes) {
            Signature::Jpeg => single(Format::Jpeg)?,
            Signature::Png => single(Format::Png)?,
            Signature::Tiff => (Format::Tiff, tiff::frames(Ends::whole(&bytes))?),
            _ => {
                return Err(Unreadable::Unsupported(
                    "a picture of an unknown kind".into(),
                ));
            }
        };
        if frames
            .iter()
            .any(|f| u64::from(f.width) * u64::from(f.height) > MAX_PIXELS)
        {
            return Err(Unreadable::PastLimit(Limit::Pixels));
        }
        Ok(Self {
            format,
            frames,
            bytes,
        })
    }

    pub fn frames(&self) -> usize {
        self.frames.len()
    }

    /// The first frame's shorter and longer side, in pixels.
    pub fn sides(&self) -> (u32, u32) {
        let sides = |f: &Frame| (f.width.min(f.height), f.width.max(f.height));
        self.frames.first().map_or((0, 0), sides)
    }

    /// `None` if the frame is damaged.
    pub fn decode(&self, frame: usize) -> Result<Option<Bitmap>, Unavailable> {
        match (self.frames.get(frame), self.format) {
            (None, _) => Ok(None),
            (Some(frame), Format::Tiff) => native::decode_tiff(&self.bytes, frame.index),
            (Some(_), _) => Ok(upright(&self.bytes).and_then(grey)),
        }
    }

    /// The frame in its colours, where the format is decoded with them, and on white paper.
    pub fn image(&self, frame: usize) -> Result<Option<DynamicImage>, Unavailable> {
        let image = (self.format != Format::Tiff && frame == 0)
            .then(|| upright(&self.bytes))
            .flatten();
        let Some(image) = image.filter(|image| image.color().has_color()) else {
            let grey = |b: Bitmap| GrayImage::from_raw(b.width as u32, b.height as u32, b.pixels);
            return Ok(self.decode(frame)?.and_then(grey).map(DynamicImage::from));
        };
        if !image.color().has_alpha() {
            return Ok(Some(image.into_rgb8().into()));
        }
        let mut image = image.into_rgba8();
        for Rgba([colours @ .., alpha]) in image.pixels_mut() {
            *colours = colours.map(|value| on_paper(value, *alpha));
        }
        Ok(Some(DynamicImage::from(image).into_rgb8().into()))
    }
}

fn decoder(bytes: &[u8]) -> ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    // The pixel limit and the reader's memory limit stand in for the library's lower ones.
    reader.no_limits();
    reader.into_decoder()
}

fn upright(bytes: &[u8]) -> Option<DynamicImage> {
    let mut decoder = decoder(bytes).ok()?;
    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder).ok()?;
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Some(image)
}

fn grey(image: DynamicImage) -> Option<Bitmap> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let wide_samples = image.color().bytes_per_pixel() > image.color().channel_count();
    let mut samples = image.into_bytes();
    if wide_samples {
        let high_byte = |&sample| (u16::from_ne_bytes(sample) >> 8) as u8;
        samples = samples.as_chunks().0.iter().map(high_byte).collect();
    }
    Bitmap::from_samples(width, height, samples)
}
