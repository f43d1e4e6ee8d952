//! The formats that are read, and what a file's first bytes say that it is.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Pdf,
    Docx,
    Doc,
    Rtf,
    Odt,
    Xlsx,
    Pptx,
    Html,
    Text,
    Jpeg,
    Png,
    Tiff,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pdf => "PDF",
            Self::Docx => "DOCX",
            Self::Doc => "DOC",
            Self::Rtf => "RTF",
            Self::Odt => "ODT",
            Self::Xlsx => "XLSX",
            Self::Pptx => "PPTX",
            Self::Html => "HTML",
            Self::Text => "plain text",
            Self::Jpeg => "JPEG",
            Self::Png => "PNG",
            Self::Tiff => "TIFF",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Pdf => "application/pdf",
            Self::Docx => "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
            Self::Doc => "application/msword",
            Self::Rtf => "application/rtf",
            Self::Odt => "application/vnd.oasis.opendocument.text",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Self::Pptx => {
                "application/vnd.openxmlformats-officedocument.presentationml.presentation"
            }
            Self::Html => "text/html",
            Self::Text => "text/plain",
            Self::Jpeg => "image/jpeg",
            Self::Png => "image/png",
            Self::Tiff => "image/tiff",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What the first bytes show. Zip and OLE files must be opened to learn more.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Signature {
    Pdf,
    Zip,
    Ole,
    Rtf,
    Jpeg,
    Png,
    Tiff,
    /// Something that is not read, by its name for users.
    Foreign(&'static str),
    /// Text, HTML, or nothing known.
    None,
}

/// Gateways and signing tools put headers of their own before a PDF.
const PDF_SEARCH_BYTES: usize = 8192;

const SIGNATURES: [(&[u8], Signature); 7] = [
    (b"%PDF-", Signature::Pdf),
    (b"PK\x03\x04", Signature::Zip),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", Signature::Ole),
    (b"\xff\xd8\xff", Signature::Jpeg),
    (b"\x89PNG\r\n\x1a\n", Signature::Png),
    (b"II*\0", Signature::Tiff),
    (b"MM\0*", Signature::Tiff),
];

/// Offset, bytes, name.
const FOREIGN: [(usize, &[u8], &str); 22] = [
    (0, b"Rar!\x1a", "a RAR archive"),
    (0, b"7z\xbc\xaf", "a 7z archive"),
    (0, b"\x1f\x8b", "a gzip archive"),
    (0, b"\xfd7zXZ", "an xz archive"),
    (0, b"PK\x05\x06", "an empty zip archive"),
    (257, b"ustar", "a tar archive"),
    (0, b"GIF8", "a GIF picture"),
    (8, b"WEBPVP8", "a WebP picture"),
    (4, b"ftyphei", "a HEIC photo"),
    (4, b"ftypmif1", "a HEIC photo"),
    (4, b"ftypavif", "an AVIF picture"),
    (4, b"ftyp", "a video or sound recording"),
    (0, b"RIFF", "a video or sound recording"),
    (0, b"OggS", "a video or sound recording"),
    (0, b"ID3\x03", "a sound recording"),
    (0, b"ID3\x04", "a sound recording"),
    (0, b"II+\0", "a BigTIFF picture"),
    (0, b"AT&TFORM", "a DjVu document"),
    (0, b"%!PS", "a PostScript document"),
    (0, b"SQLite format", "an SQLite database"),
    (0, b"MZ\x90", "a Windows program"),
    (0, b"\x7fELF", "a Linux program"),
];

impl Signature {
    pub fn of(head: &[u8]) -> Self {
        let at = |offset, magic| head.get(offset..).is_some_and(|h| h.starts_with(magic));
        if let Some(&(_, signature)) = SIGNATURES.iter().find(|(magic, _)| at(0, magic)) {
            return signature;
        }
        if let Some(&(.., name)) = FOREIGN.iter().find(|(offset, magic, _)| at(*offset, magic)) {
            return Self::Foreign(name);
        }
        let start = &head[..head.len().min(PDF_SEARCH_BYTES)];
        let unmarked = start.strip_prefix(b"\xef\xbb\xbf").unwrap_or(start);
        if unmarked.trim_ascii_start().starts_with(b"{\\rtf") {
            Self::Rtf
        } else if at(0, b"BM") && at(6, b"\0\0\0\0") {
            Self::Foreign("a BMP picture")
        } else if find(start, b"%PDF-").is_some_and(|at| find(&head[at..], b" obj").is_some()) {
            Self::Pdf
        } else {
            Self::None
        }
    }
}

pub fn find(bytes: &[u8], needle: &[u8]) -> Option<usize> {
    bytes.windows(needle.len()).position(|w| w == needle)
}
