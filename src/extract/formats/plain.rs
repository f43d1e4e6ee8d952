//! Files with no signature: plain text and HTML.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::flowing::Flowing;
use super::html;
use crate::extract::{Format, Limit, MAX_TEXT_BYTES, Unreadable};

pub fn read(bytes: &[u8]) -> Result<Flowing, Unreadable> {
    if bytes.len() > 2 * MAX_TEXT_BYTES {
        return Err(Unreadable::PastLimit(Limit::Text));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(1 << 20)], false);
    let (text, ..) = detector
        .guess(Some(b"uz"), Utf8Detection::Allow)
        .decode(bytes);

    let start = text.trim_start();
    let start = start[..start.floor_char_boundary(4096)].to_ascii_lowercase();
    let strange = |c: &char| c.is_control() && !c.is_whitespace() || *c == '\u{fffd}';
    let has = |marks: &[&str]| marks.iter().any(|mark| start.contains(mark));
    let foreign = |name: &str| Err(Unreadable::Unsupported(name.into()));
    if start.is_empty() {
        Err(Unreadable::Empty)
    } else if start.chars().filter(strange).count() > 2 + start.len() / 50 {
        foreign("of an unknown format")
    } else if start.lines().any(|line| line.starts_with("mime-version:")) {
        foreign("an e-mail message or a web archive")
    } else if start.starts_with('<')
        && has(&[
            "<!doctype html",
            "<html",
            "<body",
            "<div",
            "<table",
            "<p>",
            "<p ",
            "<h1",
            "<meta ",
        ])
    {
        Ok(html::read(&text))
    } else if start.starts_with("<?xml") || start.starts_with("<svg") {
        foreign("an XML document")
    } else {
        Ok(Flowing::new(Format::Text, text.into_owned(), Vec::new()))
    }
}
