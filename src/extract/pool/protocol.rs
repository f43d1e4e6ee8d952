//! What the pool and a reader say to each other over their socket: frames, each with its length.

use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::extract::MAX_FILE_BYTES;

/// The pool's first message. The reader answers `Ok(())` once it can work.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setup {
    pub role: Role,
    pub tessdata: PathBuf,
    pub languages: Vec<String>,
    pub memory_limit_mb: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// Is sent a file, and answers with an `Extraction`.
    Text,
    /// Is sent an [`OcrRequest`], and answers with a `Page`.
    Ocr,
    /// The same at the lowest priority, which a process cannot raise again.
    BackgroundOcr,
    /// Is sent a [`PaperRequest`], and answers with files.
    Paper,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct OcrRequest {
    pub page: u32,
    /// If not, the page is of the file that the reader was last sent.
    pub file_follows: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum PaperRequest {
    Image {
        page: u32,
        width: u32,
        file_follows: bool,
    },
    /// The file follows.
    Split(Vec<RangeInclusive<u32>>),
    /// So many files follow.
    Join(usize),
}

pub fn send_bytes(to: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    to.write_all(&(bytes.len() as u64).to_le_bytes())?;
    to.write_all(bytes)
}

pub fn receive_bytes(from: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    from.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    if length > MAX_FILE_BYTES {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut bytes = vec![0; length as usize];
    from.read_exact(&mut bytes)?;
    Ok(bytes)
}

pub fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    send_bytes(to, &postcard::to_stdvec(message).map_err(io::Error::other)?)
}

pub fn receive<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<T> {
    postcard::from_bytes(&receive_bytes(from)?).map_err(io::Error::other)
}
