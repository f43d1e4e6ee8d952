//! Counts what a text holds, in several views. Training and deciding share this code.

use std::fmt;
use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::text::Words;

/// How many words make a document's head, where titles and senders stand.
const HEAD_WORDS: usize = 16;
/// How many words make its end, where signatures stand.
const TAIL_WORDS: usize = 5;
/// How many words are kept in order, for a learner that reads them so.
const ORDERED_WORDS: usize = 64;
/// The length of a gram. Adding those of 3 and 5 letters tripled the work and gained nothing.
const GRAM: usize = 4;
/// Longer runs of letters are encoded data, whose pieces would only fill the vocabulary.
const LONGEST_WORD: usize = 32;

/// One way of looking at a text. Each is normalised by itself, so that none drowns the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum View {
    Words,
    /// Runs of letters inside words, which survive inflection and OCR slips.
    Grams,
    Pairs,
    HeadWords,
    HeadGrams,
    /// How lines and the text start and end, which tells a form from a letter.
    Lines,
}

impl View {
    pub const ALL: [Self; 6] = [
        Self::Words,
        Self::Grams,
        Self::Pairs,
        Self::HeadWords,
        Self::HeadGrams,
        Self::Lines,
    ];
}

/// A feature's hash. Models store these, so the hash functions below are part of their format.
pub type Key = u32;

/// The features of one text: columns of a [`Vocabulary`] and how often each occurs, view by view.
#[derive(Debug, Default)]
pub struct Counts {
    pub columns: Vec<u32>,
    pub counts: Vec<u8>,
    ends: [u32; View::ALL.len()],
    /// For each view, how many features were dropped as too rare to keep, and the sum of their
    /// squared frequencies. They still count towards the text's length.
    pub dropped: [(u32, f32); View::ALL.len()],
    /// The columns of the first words, in order.
    pub opening: Vec<u32>,
}

impl Counts {
    /// Where `view` lies in `columns` and `counts`.
    pub fn range(&self, view: View) -> Range<usize> {
        let start = (view as usize)
            .checked_sub(1)
            .map_or(0, |before| self.ends[before]);
        start as usize..self.ends[view as usize] as usize
    }

    /// The same text in another numbering of the columns, without those that it lacks.
    pub fn renumbered(&self, new_column: impl Fn(u32) -> Option<u32>) -> Self {
        let mut kept = Self {
            dropped: self.dropped,
            opening: self
                .opening
                .iter()
                .filter_map(|&column| new_column(column))
                .collect(),
            ..Self::default()
        };
        kept.columns.reserve(self.columns.len());
        kept.counts.reserve(self.columns.len());
        for view in View::ALL {
            let range = self.range(view);
            for (&column, &count) in self.columns[range.clone()].iter().zip(&self.counts[range]) {
                if let Some(column) = new_column(column) {
                    kept.columns.push(column);
                    kept.counts.push(count);
                } else {
                    let (number, squares) = &mut kept.dropped[view as usize];
                    *number += 1;
                    *squares += super::weighting::frequency(count).powi(2);
                }
            }
            kept.ends[view as usize] = kept.columns.len() as u32;
        }
        kept
    }
}

/// Numbers features in the order in which they are first met.
#[derive(Default)]
pub struct Vocabulary {
    columns: Columns,
    /// Each distinct word is cut up once: this is where its columns lie in `word_columns`.
    words: HashMap<u64, Range<u32>>,
    /// For each word, its own column and then those of its grams.
    word_columns: Vec<u32>,
}

#[derive(Default)]
struct Columns {
    keys: Vec<Key>,
    by_key: HashMap<Key, u32>,
    /// How often each column has occurred in the view being counted.
    tally: Vec<u8>,
}

impl Columns {
    fn number(&mut self, view: View, hash: u64) -> u32 {
        let key = key(view, hash);
        *self.by_key.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.tally.push(0);
            self.keys.len() as u32 - 1
        })
    }

    /// Appends `view`, made of `occurrences`, to `counts`.
    fn count(&mut self, view: View, occurrences: &mut Vec<u32>, counts: &mut Counts) {
        // Whether a column is new cannot be predicted, so this moves the new ones up unbranched.
        let mut distinct = 0;
        for index in 0..occurrences.len() {
            let column = occurrences[index];
            let tally = &mut self.tally[column as usize];
            occurrences[distinct] = column;
            distinct += usize::from(*tally == 0);
            *tally = tally.saturating_add(1);
        }
        let distinct = &occurrences[..distinct];
        counts.columns.extend(distinct);
        let tallies = distinct
            .iter()
            .map(|&column| std::mem::take(&mut self.tally[column as usize]));
        counts.counts.extend(tallies);
        counts.ends[view as usize] = counts.columns.len() as u32;
        occurrences.clear();
    }
}

impl Vocabulary {
    /// The key of each column.
    pub fn keys(&self) -> &[Key] {
        &self.columns.keys
    }

    pub fn into_keys(self) -> Vec<Key> {
        self.columns.keys
    }

    pub fn count(&mut self, text: &str, words: &Words) -> Counts {
        let hashes: Vec<u64> = words.iter().map(|word| hash_word(word.folded)).collect();
        let mut counts = Counts::default();
        let (mut whole, mut grams) = (Vec::new(), Vec::new());
        for (view, gram_view, limit) in [
            (View::Words, View::Grams, usize::MAX),
            (View::HeadWords, View::HeadGrams, HEAD_WORDS),
        ] {
            for (word, &hash) in words.iter().zip(&hashes).take(limit) {
                let columns = self.cut_up(word.folded, hash, view, gram_view);
                whole.push(columns[0]);
                grams.extend(&columns[1..]);
            }
            if view == View::Words {
                counts.opening.extend(whole.iter().take(ORDERED_WORDS));
            }
            self.columns.count(view, &mut whole, &mut counts);
            self.columns.count(gram_view, &mut grams, &mut counts);
            if view == View::Words {
                whole.extend(pairs(&hashes).map(|pair| self.columns.number(View::Pairs, pair)));
                self.columns.count(View::Pairs, &mut whole, &mut counts);
            }
        }
        if !hashes.is_empty() {
            let tail = hashes.iter().rev().take(TAIL_WORDS).map(|hash| !hash);
            let layout = line_shapes(text)
                .chain(line_openings(words, &hashes))
                .chain(tail);
            whole.extend(layout.map(|hash| self.columns.number(View::Lines, hash)));
        }
        self.columns.count(View::Lines, &mut whole, &mut counts);
        counts
    }

    /// The columns that `word` fills wherever it stands: its own, and those of its grams.
    pub fn columns_of(&mut self, word: &str) -> &[u32] {
        self.cut_up(word, hash_word(word), View::Words, View::Grams)
    }

    fn cut_up(&mut self, word: &str, hash: u64, view: View, gram_view: View) -> &[u32] {
        let range = self.words.entry(hash ^ view as u64).or_insert_with(|| {
            let start = self.word_columns.len() as u32;
            self.word_columns.push(self.columns.number(view, hash));
            let mut padded = [b' '; LONGEST_WORD + 2];
            if word.len() <= LONGEST_WORD {
                padded[1..]
                    .iter_mut()
                    .zip(word.bytes())
                    .for_each(|(to, byte)| *to = level(byte));
                for &gram in padded[..word.len() + 2].array_windows::<GRAM>() {
                    self.word_columns.push(
                        self.columns
                            .number(gram_view, u32::from_be_bytes(gram).into()),
                    );
                }
            }
            start..self.word_columns.len() as u32
        });
        &self.word_columns[range.start as usize..range.end as usize]
    }
}

/// A feature that can be put into words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Term {
    word: String,
    place: Place,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Place {
    Anywhere,
    Head,
    LineStart,
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = &self.word;
        match self.place {
            Place::Anywhere => write!(f, "it has {word:?}"),
            Place::Head => write!(f, "its first {HEAD_WORDS} words have {word:?}"),
            Place::LineStart => write!(f, "a line starts with {word:?}"),
        }
    }
}

/// Adds the terms of a text that `terms` lacks, as the text spells them.
pub fn name_terms(text: &str, words: &Words, terms: &mut HashMap<Key, Term>) {
    let mut last_line = None;
    for (index, word) in words.iter().enumerate() {
        let starts_line = last_line.replace(word.line) != Some(word.line);
        let places = [
            (true, View::Words, Place::Anywhere),
            (index < HEAD_WORDS, View::HeadWords, Place::Head),
            (starts_line, View::Lines, Place::LineStart),
        ];
        for (_, view, place) in places.into_iter().filter(|place| place.0) {
            terms
                .entry(key(view, hash_word(word.folded)))
                .or_insert_with(|| {
                    let spelling = text[word.span.clone()].to_lowercase();
                    Term {
                        word: spelling.replace(|c: char| c.is_ascii_digit(), "0"),
                        place,
                    }
                });
        }
    }
}

fn key(view: View, hash: u64) -> Key {
    (mix(hash, view as u64) >> 32) as Key
}

/// Every digit counts as 0: that a number stands here says more than which.
fn level(byte: u8) -> u8 {
    if byte.is_ascii_digit() { b'0' } else { byte }
}

/// FNV-1a.
fn hash_bytes(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn hash_word(word: &str) -> u64 {
    hash_bytes(word.bytes().map(level))
}

pub fn hash_text(text: &str) -> u64 {
    hash_bytes(text.bytes())
}

/// Joins two hashes in order, and spreads them over all bits with SplitMix64's finaliser.
pub fn mix(first: u64, second: u64) -> u64 {
    let mut z = first
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .wrapping_add(second);
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// The hashes of neighbouring words, and of the first and last word with the text's edge.
pub fn pairs(words: &[u64]) -> impl Iterator<Item = u64> {
    let edges = words
        .first()
        .zip(words.last())
        .map(|(&first, &last)| [mix(0, first), mix(last, 0)]);
    words
        .windows(2)
        .map(|pair| mix(pair[0], pair[1]))
        .chain(edges.into_iter().flatten())
}

fn line_shapes(text: &str) -> impl Iterator<Item = u64> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let magnitude = u64::from(lines.clone().count().max(1).ilog2());
    lines
        .flat_map(|line| {
            [
                shape(1, line.chars().take(12)),
                shape(2, line.chars().rev().take(6)),
            ]
        })
        .chain([magnitude])
}

fn line_openings(words: &Words, hashes: &[u64]) -> impl Iterator<Item = u64> {
    let mut last_line = None;
    words.iter().zip(hashes).filter_map(move |(word, &hash)| {
        (last_line.replace(word.line) != Some(word.line)).then_some(hash)
    })
}

/// Hashes "Dear Mr. 12" as "Aa Aa. 0".
fn shape(seed: u64, characters: impl Iterator<Item = char>) -> u64 {
    let kinds = characters.filter_map(|c| match c {
        // Uzbek Latin writes these inside words, where Cyrillic has nothing.
        '\'' | '`' | 'ʻ' | 'ʼ' | '‘' | '’' => None,
        _ if c.is_uppercase() => Some('A'),
        _ if c.is_alphabetic() => Some('a'),
        _ if c.is_numeric() => Some('0'),
        _ => Some(c),
    });
    let mut last = None;
    kinds
        .filter(|&kind| last.replace(kind) != Some(kind))
        .fold(seed, |hash, kind| mix(hash, kind.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::words;

    fn keys(text: &str, view: View) -> Vec<(Key, u8)> {
        let mut vocabulary = Vocabulary::default();
        let counts = vocabulary.count(text, &words(text));
        let key = |at: usize| vocabulary.keys()[counts.columns[at] as usize];
        counts
            .range(view)
            .map(|at| (key(at), counts.counts[at]))
            .collect()
    }

    #[test]
    fn numbers_and_script_do_not_change_the_words() {
        for view in [
            View::Words,
            View::Grams,
            View::Pairs,
            View::HeadWords,
            View::HeadGrams,
        ] {
            assert_eq!(keys("Oʻquv rejasi 41", view), keys("Ўқув режаси 97", view));
        }
    }

    #[test]
    fn a_repeated_word_is_one_feature_with_a_count() {
        let counts: Vec<u8> = keys("order no order", View::Words)
            .iter()
            .map(|key| key.1)
            .collect();
        assert_eq!(counts, [2, 1]);
        assert_eq!(keys(&"order ".repeat(300), View::Words)[0].1, u8::MAX);
    }

    #[test]
    fn a_text_without_words_has_no_features() {
        assert!(
            View::ALL
                .iter()
                .all(|&view| keys(" \n--- \n", view).is_empty())
        );
    }
}
