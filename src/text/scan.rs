//! Where words start and end.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

/// Fewer single letters in a row are more likely short words than one spaced-out word.
const MIN_SPACED_LETTERS: usize = 3;

/// The kinds of character in a run, which let most words take a short way through folding.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Holds {
    pub latin: bool,
    pub cyrillic: bool,
    pub digit: bool,
    /// Letters beyond ASCII and Cyrillic, or combining marks.
    pub other: bool,
    /// Apostrophes, hyphens or spaces, which folding drops.
    pub filler: bool,
}

/// The source of one word.
pub(super) struct Run {
    pub span: Range<usize>,
    pub holds: Holds,
}

/// The runs of a text, each with the line on which it starts.
pub(super) struct Runs<'a> {
    text: &'a str,
    position: usize,
    line: u32,
}

impl Iterator for Runs<'_> {
    type Item = (Run, u32);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let c = self.char_at(self.position)?;
            if is_word_char(c) {
                break;
            }
            self.position += c.len_utf8();
            let before_feed = c == '\r' && self.char_at(self.position) == Some('\n');
            if is_line_break(c) && !before_feed {
                self.line = self.line.saturating_add(1);
            }
        }
        let line = self.line;
        let mut holds = Holds::default();
        let start = self.position;
        let mut end = self.unbroken_end(start, &mut holds);
        if let Some(spaced) = self.spaced_end(start..end, &mut holds) {
            end = spaced;
        } else {
            while let Some(rest) = self.after_hyphenation(end) {
                holds.filler = true;
                self.line = self.line.saturating_add(1);
                end = self.unbroken_end(rest, &mut holds);
            }
        }
        self.position = end;
        let span = start..end;
        Some((Run { span, holds }, line))
    }
}

impl<'a> Runs<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            position: 0,
            line: 1,
        }
    }

    #[inline]
    fn char_at(&self, position: usize) -> Option<char> {
        match *self.text.as_bytes().get(position)? {
            byte if byte.is_ascii() => Some(char::from(byte)),
            _ => self.text[position..].chars().next(),
        }
    }

    /// The end of the letters and digits that start at `start`, with the apostrophes among them.
    #[inline]
    fn unbroken_end(&self, start: usize, holds: &mut Holds) -> usize {
        let mut end = start;
        while let Some(c) = self.char_at(end) {
            match c {
                'a'..='z' | 'A'..='Z' => holds.latin = true,
                ' ' => break,
                '0'..='9' => holds.digit = true,
                _ if is_cyrillic(c) => holds.cyrillic = true,
                _ if self.is_inside_word(end, c) => holds.filler = true,
                _ if is_word_char(c) || (!c.is_ascii() && is_combining_mark(c)) => {
                    holds.other = true;
                }
                _ => break,
            }
            end += c.len_utf8();
        }
        end
    }

    /// Whether `c`, though no letter, belongs to the word before it.
    fn is_inside_word(&self, position: usize, c: char) -> bool {
        let next = || self.char_at(position + c.len_utf8());
        let ends_o_or_g = || self.text[..position].ends_with(['o', 'O', 'g', 'G']);
        match c {
            // The letters oʻ and gʻ can end a word, or stand alone in a spaced-out one.
            _ if is_apostrophe(c) => ends_o_or_g() || next().is_some_and(char::is_alphabetic),
            // What OCR often makes of the sign in oʻ and gʻ.
            '"' | '“' | '”' => ends_o_or_g() && next().is_some_and(|c| c.is_ascii_alphabetic()),
            '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => {
                next().is_some_and(is_word_char)
            }
            _ => false,
        }
    }

    /// Where the word goes on, if a hyphen and a line break cut it at `end`.
    #[inline]
    fn after_hyphenation(&self, end: usize) -> Option<usize> {
        let hyphen = self.char_at(end)?;
        if !matches!(hyphen, '-' | '\u{ad}' | '\u{2010}' | '\u{2011}' | '¬') {
            return None;
        }
        let rest = self.text[end + hyphen.len_utf8()..].trim_start_matches(is_space);
        let rest = rest
            .strip_prefix("\r\n")
            .or_else(|| rest.strip_prefix(is_line_break))?
            .trim_start_matches(is_space);
        let last = self.text[..end].chars().rfind(|&c| is_word_char(c))?;
        let next = rest.chars().next()?;
        let goes_on = next.is_lowercase() || (next.is_uppercase() && last.is_uppercase());
        (last.is_alphabetic() && goes_on).then_some(self.text.len() - rest.len())
    }

    /// The end of a word such as `B U Y R U Q`, if `first` is its first letter. A gap clearly
    /// wider than the first one, or a change of case, ends it.
    #[inline]
    fn spaced_end(&self, first: Range<usize>, holds: &mut Holds) -> Option<usize> {
        if !is_one_letter(&self.text[first.clone()]) {
            return None;
        }
        let (mut end, mut letters, mut all) = (first.end, 1, *holds);
        let mut style = None;
        loop {
            let rest = self.text[end..].trim_start_matches(is_space);
            let start = self.text.len() - rest.len();
            let gap = self.text[end..start].chars().count();
            let upper = rest.starts_with(char::is_uppercase);
            let (first_gap, first_upper) = *style.get_or_insert((gap, upper));
            if gap == 0 || gap > first_gap + first_gap / 2 || upper != first_upper {
                break;
            }
            let mut with_next = all;
            let next_end = self.unbroken_end(start, &mut with_next);
            if !is_one_letter(&self.text[start..next_end]) {
                break;
            }
            (end, letters, all) = (next_end, letters + 1, with_next);
        }
        (letters >= MIN_SPACED_LETTERS).then(|| {
            *holds = all;
            holds.filler = true;
            end
        })
    }
}

/// Uzbek Latin counts `sh`, `ch`, `oʻ` and `gʻ` as single letters.
#[inline]
fn is_one_letter(run: &str) -> bool {
    if run.len() > 4 {
        return false;
    }
    let mut chars = run.chars();
    match (chars.next(), chars.next(), chars.next()) {
        (Some(c), None, _) => c.is_alphabetic(),
        (Some('s' | 'S' | 'c' | 'C'), Some('h' | 'H'), None) => true,
        (Some(_), Some(c), None) => is_apostrophe(c),
        _ => false,
    }
}

#[inline]
pub(super) fn is_word_char(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric();
    }
    is_cyrillic(c) || (!is_apostrophe(c) && c.is_alphanumeric())
}

#[inline]
pub fn is_cyrillic(c: char) -> bool {
    matches!(c, '\u{400}'..='\u{481}' | '\u{48a}'..='\u{4ff}')
}

fn is_apostrophe(c: char) -> bool {
    matches!(
        c,
        '\'' | '`' | '´' | '‘' | '’' | '‛' | '′' | '\u{2b9}' | '\u{2bb}'..='\u{2bf}' | '\u{2c8}'
    )
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_space(c: char) -> bool {
    c.is_whitespace() && !is_line_break(c)
}
