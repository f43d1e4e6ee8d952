//! Which words are forms of one another.
//!
//! Neither a word's language nor the start of its ending can be told from the word alone:
//! `majlisi` could be `majlis-i` or `majli-si`. A stemmer that commits to one guess splits the
//! forms of some words, so this one keeps every reading, and two words match if they share one.

use super::endings::{self, is_vowel};
use super::{Script, Words};

/// Shorter Uzbek stems are easily hit by chance: `kon` is not a loosely spelt `qon`, and the
/// English `warning` is not `war-ning`.
const MIN_DISTINCTIVE_STEM: usize = 5;

/// Finds the stems of words. It holds only buffers, so that no word costs an allocation.
#[derive(Debug, Default)]
pub struct Stemmer {
    spelling: String,
    stem: String,
    in_english: bool,
}

impl Stemmer {
    /// A stemmer for the words of one text. If that is plainly English, it offers no short Uzbek
    /// stems.
    pub fn for_text(words: &Words) -> Self {
        let (mut english, mut uzbek) = (0, 0);
        for word in words.iter() {
            match word.folded {
                "the" | "of" | "and" | "to" | "for" | "is" | "that" | "with" => english += 1,
                "va" | "bilan" | "uchun" | "boyicha" | "haqida" | "togrisida" => uzbek += 1,
                _ => {}
            }
        }
        Self {
            in_english: uzbek == 0 && english * 25 > words.len(),
            ..Self::default()
        }
    }

    /// Whether it takes its text for English, which changes the stems of some words.
    pub fn reads_english(&self) -> bool {
        self.in_english
    }

    /// Calls `found` with each stem of a folded word, perhaps with repeats.
    /// Two words are the same term if they have a stem in common.
    ///
    /// A stem's first character names the language and part of speech that it assumes, so that
    /// an English ending is never taken off a Russian word.
    pub fn stems(&mut self, folded: &str, script: Script, mut found: impl FnMut(&str)) {
        let skips_short_uzbek = self.in_english && script == Script::Latin;
        let word = without_yo(folded, &mut self.spelling);
        let stem = &mut self.stem;
        let mut offer = |reading: char, base: &str, added: &str| {
            let uzbek = matches!(reading, 'U' | 'V');
            let distinctive = base.len() + added.len() >= MIN_DISTINCTIVE_STEM;
            if uzbek && !distinctive && skips_short_uzbek {
                return;
            }
            stem.clear();
            stem.push(reading);
            for part in [base, added] {
                if uzbek && distinctive {
                    push_loosely(part, stem);
                } else {
                    stem.push_str(part);
                }
            }
            found(stem);
        };
        endings::uzbek_noun(word, &mut |base, added| offer('U', base, added));
        endings::uzbek_verb(word, &mut |base, added| offer('V', base, added));
        match script {
            Script::Latin => endings::english(folded, &mut |base, added| offer('E', base, added)),
            Script::Cyrillic => {
                endings::russian_noun(word, &mut |base, added| offer('N', base, added));
                endings::russian_adjective(word, &mut |base, added| offer('A', base, added));
                endings::russian_verb(word, &mut |base, added| offer('R', base, added));
            }
            Script::Other => {}
        }
    }
}

/// Evens out what Uzbek writers spell both ways: a Russian keyboard has к and х for қ and ҳ, and
/// бюджет and сентябрь are `budjet` and `sentabr` as often as `byudjet` and `sentyabr`.
fn push_loosely(letters: &str, stem: &mut String) {
    let bytes = letters.as_bytes();
    let mut copied = 0;
    for (at, letter) in bytes.iter().enumerate() {
        let softens = || {
            matches!(bytes[..at].last(), Some(b'b' | b'l' | b't'))
                && matches!(bytes.get(at + 1), Some(b'a' | b'u'))
        };
        let instead = match letter {
            b'q' => "k",
            b'x' => "h",
            b'y' if softens() => "",
            _ => continue,
        };
        stem.extend([&letters[copied..at], instead]);
        copied = at + 1;
    }
    stem.push_str(&letters[copied..]);
}

/// Spells `yo` as Cyrillic е folds in its place. Russian prints ё as е at will, while Uzbek ё is
/// `yo`, so all three have to meet.
fn without_yo<'a>(folded: &'a str, spelling: &'a mut String) -> &'a str {
    let is_pair = |pair: &[u8]| matches!(pair, b"yo" | b"ye");
    if !folded.as_bytes().windows(2).any(is_pair) {
        return folded;
    }
    spelling.clear();
    let mut chars = folded.chars().peekable();
    while let Some(c) = chars.next() {
        if c == 'y' && chars.next_if(|next| matches!(next, 'o' | 'e')).is_some() {
            let glides = spelling.bytes().last().is_none_or(is_vowel);
            spelling.push_str(if glides { "ye" } else { "e" });
        } else {
            spelling.push(c);
        }
    }
    spelling
}
