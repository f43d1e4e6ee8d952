//! RTF. A font names the code page of the bytes set in it, which is how Cyrillic is stored.

use encoding_rs::{Encoding, WINDOWS_1252};
use foldhash::HashMap;

use super::flowing::Flowing;
use crate::extract::{Format, Unreadable};

const MAX_DEPTH: usize = 1000;

#[derive(Clone, Copy, PartialEq, Default)]
enum Destination {
    #[default]
    Text,
    Fonts,
    Picture,
    /// Holds no text itself, but groups inside it may.
    Shape,
    Ignored,
}

#[derive(Clone, Copy, Default)]
struct Group {
    destination: Destination,
    font: i32,
    /// How many characters follow a `\u` for readers that do not know it.
    substitutes: usize,
    hidden: bool,
    deleted: bool,
}

#[derive(Default)]
struct Parser {
    group: Group,
    outer: Vec<Group>,
    default_font: i32,
    code_page: Option<&'static Encoding>,
    fonts: HashMap<i32, &'static Encoding>,
    /// The last word was `\*`: the group is to be skipped unless the next word is known.
    optional: bool,
    to_skip: usize,
    undecoded: Vec<u8>,
    text: Vec<u16>,
    pictures: Vec<Vec<u8>>,
    half_byte: Option<u8>,
}

pub fn read(bytes: &[u8]) -> Result<Flowing, Unreadable> {
    let mut parser = Parser::default();
    parser.group.substitutes = 1;
    let mut rest = &bytes[bytes.iter().position(|&byte| byte == b'{').unwrap_or(0)..];
    while let Some(&byte) = rest.split_off_first() {
        match byte {
            b'{' if parser.outer.len() >= MAX_DEPTH => {
                return Err(Unreadable::damaged(Format::Rtf, "its groups nest too deep"));
            }
            b'{' => parser.outer.push(parser.group),
            b'}' => {
                parser.flush();
                parser.to_skip = 0;
                parser.group = parser.outer.pop().unwrap_or(parser.group);
            }
            b'\\' => parser.escape(&mut rest),
            b'\r' | b'\n' | 0 => {}
            _ => parser.byte(byte),
        }
    }
    if !parser.outer.is_empty() {
        return Err(Unreadable::CutShort);
    }
    let text = String::from_utf16_lossy(&parser.text);
    Ok(Flowing::new(Format::Rtf, text, parser.pictures))
}

fn take_while<'a>(rest: &mut &'a [u8], wanted: impl Fn(&u8) -> bool) -> &'a str {
    let (taken, later) = rest.split_at(rest.iter().take_while(|byte| wanted(byte)).count());
    *rest = later;
    str::from_utf8(taken).unwrap_or_default()
}

fn hex(digit: u8) -> Option<u8> {
    char::from(digit).to_digit(16).map(|value| value as u8)
}

impl Parser {
    fn escape(&mut self, rest: &mut &[u8]) {
        let word = take_while(rest, u8::is_ascii_alphabetic);
        if word.is_empty() {
            match rest.split_off_first() {
                Some(b'\'') => {
                    let mut digit = || rest.split_off_first().copied().and_then(hex);
                    if let (Some(high), Some(low)) = (digit(), digit()) {
                        self.byte(high << 4 | low);
                    }
                }
                Some(b'*') => self.optional = true,
                Some(b'~') => self.byte(b' '),
                Some(b'_') => self.byte(b'-'),
                Some(b'\r' | b'\n') => self.byte(b'\n'),
                Some(&byte @ (b'\\' | b'{' | b'}')) => self.byte(byte),
                _ => {}
            }
            return;
        }
        let negative = matches!(rest, [b'-', b'0'..=b'9', ..]) && rest.split_off_first().is_some();
        let number = take_while(rest, u8::is_ascii_digit).parse::<i32>().ok();
        *rest = rest.strip_prefix(b" ").unwrap_or(rest);
        if word == "bin" {
            let data = rest.split_off(..(number.unwrap_or(0) as usize).min(rest.len()));
            if let (Destination::Picture, Some(picture)) =
                (self.group.destination, self.pictures.last_mut())
            {
                picture.extend(data.unwrap_or_default());
            }
        } else if self.group.destination != Destination::Ignored {
            self.flush();
            self.word(word, number.map(|n| if negative { -n } else { n }));
        }
        self.optional = false;
    }

    fn word(&mut self, word: &str, number: Option<i32>) {
        let value = number.unwrap_or(1);
        let group = &mut self.group;
        match word {
            "fonttbl" => group.destination = Destination::Fonts,
            "shpinst" | "shppict" | "do" => group.destination = Destination::Shape,
            "shptxt" | "dptxbxtext" | "footnote" => {
                group.destination = Destination::Text;
                self.unit('\n' as u16);
            }
            "pict" => {
                group.destination = Destination::Picture;
                self.pictures.push(Vec::new());
                self.half_byte = None;
            }
            "colortbl" | "stylesheet" | "info" | "fldinst" | "nonshppict" | "shprslt"
            | "nonesttables" | "xe" | "tc" => group.destination = Destination::Ignored,
            _ if self.optional => group.destination = Destination::Ignored,
            "ansicpg" => self.code_page = code_page(value),
            "fcharset" => self
                .fonts
                .extend(charset(value).map(|page| (group.font, page))),
            "deff" => (self.default_font, group.font) = (value, value),
            "f" => group.font = value,
            "plain" => {
                (group.font, group.hidden, group.deleted) = (self.default_font, false, false)
            }
            "v" => group.hidden = value != 0,
            "deleted" => group.deleted = value != 0,
            "uc" => group.substitutes = value.max(0) as usize,
            "u" => {
                self.to_skip = group.substitutes;
                self.unit(value as u16);
            }
            _ => symbol(word).into_iter().for_each(|c| self.unit(c as u16)),
        }
    }

    fn shows_text(&self) -> bool {
        self.group.destination == Destination::Text && !self.group.hidden && !self.group.deleted
    }

    fn unit(&mut self, unit: u16) {
        self.text.extend(self.shows_text().then_some(unit));
    }

    fn byte(&mut self, byte: u8) {
        if self.to_skip > 0 {
            self.to_skip -= 1;
        } else if self.shows_text() {
            self.undecoded.push(byte);
        } else if self.group.destination == Destination::Picture
            && let (Some(digit), Some(picture)) = (hex(byte), self.pictures.last_mut())
        {
            match self.half_byte.take() {
                Some(high) => picture.push(high << 4 | digit),
                None => self.half_byte = Some(digit),
            }
        }
    }

    fn flush(&mut self) {
        let encoding = self.fonts.get(&self.group.font).copied().or(self.code_page);
        let (text, _) = encoding
            .unwrap_or(WINDOWS_1252)
            .decode_without_bom_handling(&self.undecoded);
        self.text.extend(text.encode_utf16());
        self.undecoded.clear();
    }
}

fn symbol(word: &str) -> Option<char> {
    Some(match word {
        "par" | "line" | "row" | "nestrow" | "sect" | "page" => '\n',
        "tab" | "cell" | "nestcell" => '\t',
        "emspace" | "enspace" => ' ',
        "emdash" => '—',
        "endash" => '–',
        "lquote" => '‘',
        "rquote" => '’',
        "ldblquote" => '“',
        "rdblquote" => '”',
        "bullet" => '•',
        _ => return None,
    })
}

fn code_page(number: i32) -> Option<&'static Encoding> {
    match number {
        866 => Some(encoding_rs::IBM866),
        932 => Some(encoding_rs::SHIFT_JIS),
        936 => Some(encoding_rs::GBK),
        949 => Some(encoding_rs::EUC_KR),
        950 => Some(encoding_rs::BIG5),
        65001 => Some(encoding_rs::UTF_8),
        _ => Encoding::for_label(format!("windows-{number}").as_bytes()),
    }
}

/// `None` for the sets that mean the document's own code page.
fn charset(number: i32) -> Option<&'static Encoding> {
    code_page(match number {
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        238 => 1250,
        _ => return None,
    })
}
