//! HTML: the text that a browser would show, with its title.

use encoding_rs::{Encoding, UTF_8};
use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::flowing::Flowing;
use super::plain::NOT_UTF_8;
use crate::extract::{Format, Unreadable};

const UNSEEN: [&str; 5] = ["script", "style", "template", "xml", "svg"];
const BLOCKS: [&str; 27] = [
    "address",
    "article",
    "blockquote",
    "br",
    "caption",
    "center",
    "dd",
    "div",
    "dt",
    "figcaption",
    "footer",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "li",
    "option",
    "p",
    "pre",
    "section",
    "table",
    "title",
    "tr",
];

/// What the `charset` of a `<meta>` tag says. Word states a Windows code page there.
pub fn declared_charset(head: &str) -> &'static Encoding {
    let declared = || {
        let value = head
            .split_once("charset=")?
            .1
            .trim_start_matches(['"', '\'']);
        let label = value.split(['"', '\'', ' ', ';', '/', '>']).next()?;
        Encoding::for_label(label.as_bytes())
    };
    declared().map_or(UTF_8, Encoding::output_encoding)
}

pub fn read(bytes: &[u8], charset: &'static Encoding) -> Result<Flowing, Unreadable> {
    let (source, _, is_malformed) = charset.decode(bytes);
    if is_malformed {
        return Err(Unreadable::Unsupported(NOT_UTF_8.into()));
    }
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut text = String::new();
    let (mut unseen, mut preformatted, mut open) = (0_u32, false, false);
    for Ok(token) in Tokenizer::new_with_emitter(&*source, emitter) {
        let (name, starts) = match token {
            Token::StartTag(tag) => (tag.name, !tag.self_closing),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(words) if unseen == 0 => {
                for c in String::from_utf8_lossy(&words).chars() {
                    if preformatted || !c.is_whitespace() {
                        text.push(c);
                    } else {
                        separate(&mut text, ' ');
                    }
                }
                continue;
            }
            _ => continue,
        };
        let name = &*String::from_utf8_lossy(&name);
        match name {
            "html" | "body" => open = starts,
            "pre" => preformatted = starts,
            "td" | "th" => separate(&mut text, '\t'),
            _ if UNSEEN.contains(&name) => {
                unseen = if starts {
                    unseen + 1
                } else {
                    unseen.saturating_sub(1)
                }
            }
            _ => {}
        }
        if BLOCKS.contains(&name) && !text.ends_with('\n') {
            text.push('\n');
        }
    }
    let mut flowing = Flowing::new(Format::Html, text, Vec::new());
    // End tags are optional, so their absence is only a sign of a cut.
    flowing.partial = open;
    Ok(flowing)
}

fn separate(text: &mut String, separator: char) {
    if !text.ends_with(char::is_whitespace) {
        text.push(separator);
    }
}
