//! A TIFF's chain of directories: how many pages, how large, and whether their data is all there.

use super::picture::Frame;
use crate::extract::completeness::Ends;
use crate::extract::{Format, Limit, MAX_PAGES, Unreadable};

const SUBFILE_TYPE: u64 = 254;
const WIDTH: u64 = 256;
const HEIGHT: u64 = 257;
const STRIP_OFFSETS: u64 = 273;
const STRIP_LENGTHS: u64 = 279;
const TILE_OFFSETS: u64 = 324;
const TILE_LENGTHS: u64 = 325;

#[derive(Debug, PartialEq)]
pub enum Fault {
    CutShort,
    /// The chain leads into the middle of a file of which only the ends are at hand.
    OutOfSight,
    Circular,
    TooManyPages,
}

impl From<Fault> for Unreadable {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::CutShort | Fault::OutOfSight => Self::CutShort,
            Fault::Circular => Self::damaged(Format::Tiff, "its pages form a loop"),
            Fault::TooManyPages => Self::PastLimit(Limit::Pages),
        }
    }
}

/// The pages, without thumbnails.
pub fn frames(file: Ends) -> Result<Vec<Frame>, Fault> {
    let tiff = Tiff {
        file,
        big_endian: file.get(0) == Some(*b"MM"),
    };
    let mut frames = Vec::new();
    let mut seen = foldhash::HashSet::default();
    let mut at = tiff.number::<4>(4)?;
    // A writer fills this in last.
    if at == 0 {
        return Err(Fault::CutShort);
    }
    while at != 0 {
        let index = seen.len() as u16;
        if !seen.insert(at) {
            return Err(Fault::Circular);
        }
        if seen.len() > 2 * MAX_PAGES {
            return Err(Fault::TooManyPages);
        }
        let entries = tiff.number::<2>(at)?;
        let (mut kind, mut width, mut height, mut offset, mut length) = (0, 0, 0, 0, 0);
        for entry in (0..entries).map(|entry| at + 2 + 12 * entry) {
            let field = match tiff.number::<2>(entry)? {
                SUBFILE_TYPE => &mut kind,
                WIDTH => &mut width,
                HEIGHT => &mut height,
                STRIP_OFFSETS | TILE_OFFSETS => &mut offset,
                STRIP_LENGTHS | TILE_LENGTHS => &mut length,
                _ => continue,
            };
            *field = tiff.last_value(entry)?;
        }
        if offset + length > file.len {
            return Err(Fault::CutShort);
        }
        let is_thumbnail = kind & 1 == 1;
        if !is_thumbnail {
            frames.push(Frame {
                index,
                width: width as u32,
                height: height as u32,
            });
        }
        at = tiff.number::<4>(at + 2 + 12 * entries)?;
    }
    Ok(frames)
}

struct Tiff<'a> {
    file: Ends<'a>,
    big_endian: bool,
}

impl Tiff<'_> {
    fn number<const BYTES: usize>(&self, at: u64) -> Result<u64, Fault> {
        if at + BYTES as u64 > self.file.len {
            return Err(Fault::CutShort);
        }
        let mut bytes = self.file.get::<BYTES>(at).ok_or(Fault::OutOfSight)?;
        if !self.big_endian {
            bytes.reverse();
        }
        Ok(bytes
            .iter()
            .fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
    }

    fn last_value(&self, entry: u64) -> Result<u64, Fault> {
        const SHORT: u64 = 3;
        let size = if self.number::<2>(entry + 2)? == SHORT {
            2
        } else {
            4
        };
        let bytes = size * self.number::<4>(entry + 4)?.max(1);
        let start = if bytes <= 4 {
            entry + 8
        } else {
            self.number::<4>(entry + 8)?
        };
        let last = start + bytes - size;
        if size == 2 {
            self.number::<2>(last)
        } else {
            self.number::<4>(last)
        }
    }
}
