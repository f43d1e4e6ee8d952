//! Which terms a text holds, whatever its script.
//!
//! [`words`] finds the words and folds each to one spelling. [`Stemmer`] then takes the endings
//! off a folded word.

mod endings;
mod fold;
mod function_words;
mod scan;
mod stem;
mod terms;

use std::ops::Range;

pub use function_words::is_function_word;
pub use scan::is_cyrillic;
pub use stem::Stemmer;
pub use terms::{TermId, Terms};

/// Stored with each model and index. Raise it whenever any text gives other words or stems.
pub const ANALYSER_VERSION: u32 = 1;

/// The alphabet that a word was written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Script {
    Latin,
    Cyrillic,
    /// A number, or a word of another alphabet.
    Other,
}

/// One word of a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word<'a> {
    /// In lower-case Uzbek Latin without apostrophes, never empty. Digits are kept.
    pub folded: &'a str,
    /// Its bytes in the source.
    pub span: Range<usize>,
    /// The line on which it starts, from 1.
    pub line: u32,
    pub script: Script,
}

/// The words of a text, in order.
#[derive(Debug, Clone, Default)]
pub struct Words {
    folded: String,
    entries: Vec<Entry>,
}

#[derive(Debug, Clone)]
struct Entry {
    folded: Range<usize>,
    span: Range<usize>,
    line: u32,
    script: Script,
}

impl Words {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn get(&self, index: usize) -> Option<Word<'_>> {
        self.entries.get(index).map(|entry| self.word(entry))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Word<'_>> + ExactSizeIterator + Clone {
        self.entries.iter().map(|entry| self.word(entry))
    }

    #[inline]
    fn word(&self, entry: &Entry) -> Word<'_> {
        Word {
            folded: &self.folded[entry.folded.clone()],
            span: entry.span.clone(),
            line: entry.line,
            script: entry.script,
        }
    }
}

/// Splits a text into words, rejoining those that are hyphenated or letter-spaced, and folds them.
pub fn words(text: &str) -> Words {
    let mut words = Words {
        folded: String::with_capacity(text.len()),
        entries: Vec::with_capacity(text.len() / 8),
    };
    for (run, line) in scan::Runs::new(text) {
        let start = words.folded.len();
        let script = fold::fold(&text[run.span.clone()], run.holds, &mut words.folded);
        if words.folded.len() > start {
            words.entries.push(Entry {
                folded: start..words.folded.len(),
                span: run.span,
                line,
                script,
            });
        }
    }
    words
}

#[cfg(test)]
mod tests;
