//! Why a file was not read, sorted by who is to blame.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::Format;
use super::limits::{MAX_FILE_BYTES, MAX_PAGES, MAX_PIXELS, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES};

#[derive(Debug, Clone, PartialEq, Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReadError {
    /// The file's fault, and final.
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    /// Perhaps the file's fault: worth a few more attempts.
    #[error(transparent)]
    ReaderFailed(#[from] ReaderFailure),
    /// Not the file's fault: try again later, and count nothing against it.
    #[error(transparent)]
    Unavailable(#[from] Unavailable),
}

#[derive(Debug, Clone, PartialEq, Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unreadable {
    #[error("the file is empty; ask the sender for it again")]
    Empty,
    #[error("the file needs a password; ask the sender for a copy without one")]
    NeedsPassword,
    #[error("the file is cut short; ask the sender for it again")]
    CutShort,
    #[error("the {format} file is damaged ({cause}); ask the sender for it again")]
    Damaged { format: Format, cause: String },
    #[error("the file is {0}, which docroute does not read; send the document as PDF or DOCX")]
    Unsupported(String),
    #[error("a {0} file has no pages to show, split or join")]
    NoPages(Format),
    #[error("the file has no page {0}")]
    NoSuchPage(u32),
    #[error("the file {0}")]
    PastLimit(Limit),
}

impl Unreadable {
    pub(super) fn damaged(format: Format, cause: impl ToString) -> Self {
        let cause = cause.to_string();
        Self::Damaged { format, cause }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    #[error("is larger than the limit of {} MiB; send it in parts", MAX_FILE_BYTES >> 20)]
    Bytes,
    #[error("has more than the limit of {MAX_PAGES} pages; send it in parts")]
    Pages,
    #[error(
        "holds a picture past the limit of {} megapixels; scan it at a lower resolution",
        MAX_PIXELS / 1_000_000
    )]
    Pixels,
    #[error("unpacks to more than the limit of {} MiB; send it in parts", MAX_UNPACKED_BYTES >> 20)]
    Unpacked,
    #[error("holds more than the limit of {} MiB of text; send it in parts", MAX_TEXT_BYTES >> 20)]
    Text,
}

#[derive(Debug, Clone, PartialEq, Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReaderFailure {
    #[error(
        "the reader crashed on this file or ran out of memory ({0}); \
         save the file again, or raise `memory_limit_mb` under [reading]"
    )]
    Crashed(String),
    #[error(
        "reading took more than {0} s; \
         save the file again, or raise `time_limit_seconds` under [reading]"
    )]
    TimedOut(u64),
}

#[derive(Debug, Clone, PartialEq, Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unavailable {
    #[error("cannot start a reader process: {0}")]
    CannotStart(String),
    #[error("cannot load Tesseract ({0}); install the package tesseract-ocr")]
    NoTesseract(String),
    #[error("Tesseract cannot load the language pack `{0}`; install it again")]
    BadLanguagePack(String),
    #[error("reading was stopped")]
    ShuttingDown,
}
