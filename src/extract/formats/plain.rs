//! Files with no signature: plain text and HTML.

use encoding_rs::UTF_8;

use super::flowing::Flowing;
use super::html;
use crate::extract::{Format, Limit, MAX_TEXT_BYTES, Unreadable};

const HTML_MARKS: [&str; 9] = [
    "<!doctype html",
    "<html",
    "<body",
    "<div",
    "<table",
    "<p>",
    "<p ",
    "<h1",
    "<meta ",
];
pub const NOT_UTF_8: &str = "text that is not saved as UTF-8";

pub fn read(bytes: &[u8]) -> Result<Flowing, Unreadable> {
    if bytes.len() > 2 * MAX_TEXT_BYTES {
        return Err(Unreadable::PastLimit(Limit::Text));
    }
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let start = text.trim_start();
    let start = start[..start.floor_char_boundary(4096)].to_ascii_lowercase();
    let is_binary = |c: &char| c.is_control() && !c.is_whitespace();
    let foreign = |name: &str| Err(Unreadable::Unsupported(name.into()));
    if start.is_empty() {
        Err(Unreadable::Empty)
    } else if start.chars().filter(is_binary).count() > 2 + start.len() / 50 {
        foreign("of an unknown format")
    } else if is_mime(&start) {
        foreign("an e-mail message or a web archive")
    } else if start.starts_with('<') && HTML_MARKS.iter().any(|mark| start.contains(mark)) {
        html::read(bytes, html::declared_charset(&start))
    } else if start.starts_with("<?xml") || start.starts_with("<svg") {
        foreign("an XML document")
    } else if is_malformed {
        foreign(NOT_UTF_8)
    } else {
        Ok(Flowing::new(Format::Text, text.into_owned(), Vec::new()))
    }
}

/// Whether the text opens with a message's headers. One that quotes them is plain text.
fn is_mime(start: &str) -> bool {
    let is_header = |line: &&str| {
        line.starts_with([' ', '\t'])
            || line
                .split_once(':')
                .is_some_and(|(name, _)| !name.contains(' '))
    };
    let mut headers = start.lines().take_while(is_header);
    headers.any(|line| line.starts_with("mime-version:"))
}
