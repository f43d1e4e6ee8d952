//! Texts as sequences of numbered terms, from which phrases are mined and resemblance is measured.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;

use crate::routing::deciding_part;
use crate::rules::is_in_title;
use crate::text::{self, Script, Stemmer, TermId, Terms, Word};

pub const MAX_PHRASE_WORDS: usize = 4;
/// Longer runs of letters are addresses, codes or lost spaces.
const MAX_WORD_BYTES: usize = 28;
/// A phrase is spelt as most of this many occurrences spell it.
const SPELLINGS_COMPARED: usize = 9;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Content,
    /// `with`, `для`, `uchun`, or any word of one or two letters, most of which are OCR's litter.
    Function,
    /// A number or a code.
    Noise,
}

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub term: TermId,
    pub kind: Kind,
    /// Whether only a space or a hyphen parts it from the word before.
    pub joins: bool,
    pub in_title: bool,
}

/// The terms of a phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gram([TermId; MAX_PHRASE_WORDS]);

impl Gram {
    const PADDING: TermId = TermId(u32::MAX);

    pub fn of(tokens: &[Token]) -> Self {
        Self(std::array::from_fn(|at| {
            tokens.get(at).map_or(Self::PADDING, |token| token.term)
        }))
    }

    pub fn terms(&self) -> &[TermId] {
        &self.0[..self.0.partition_point(|&term| term != Self::PADDING)]
    }

    pub fn contains(&self, other: &Self) -> bool {
        let part = other.terms();
        self.terms().windows(part.len()).any(|own| own == part)
    }

    pub fn shares_a_word_with(&self, other: &Self) -> bool {
        self.terms().iter().any(|term| other.terms().contains(term))
    }
}

pub struct Corpus<'a> {
    pub texts: Vec<&'a str>,
    /// For each text, a token for each of its words.
    pub tokens: Vec<Vec<Token>>,
    terms: Terms,
    /// By term, of its first form.
    kinds: Vec<Kind>,
    forms: [HashMap<Box<str>, (TermId, Kind)>; 3],
}

impl<'a> Corpus<'a> {
    pub fn new(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut corpus = Self {
            texts: Vec::new(),
            tokens: Vec::new(),
            terms: Terms::default(),
            kinds: Vec::new(),
            forms: Default::default(),
        };
        for text in texts.into_iter().map(deciding_part) {
            let tokens = corpus.tokenise(text);
            corpus.tokens.push(tokens);
            corpus.texts.push(text);
        }
        corpus
    }

    pub fn term_count(&self) -> usize {
        self.terms.count()
    }

    pub fn is_function(&self, term: TermId) -> bool {
        self.kinds[term.0 as usize] == Kind::Function
    }

    pub fn tokenise(&mut self, text: &str) -> Vec<Token> {
        let words = text::words(text);
        let mut stemmer = Stemmer::for_text(&words);
        let mut end = 0;
        let tokens = words.iter().enumerate().map(|(at, word)| {
            let forms = &mut self.forms[word.script as usize];
            let (term, kind) = forms.get(word.folded).copied().unwrap_or_else(|| {
                let term = self.terms.id(word.folded, word.script, &mut stemmer);
                let form = (term, kind_of(&word, text));
                forms.insert(word.folded.into(), form);
                self.kinds.resize(self.terms.count(), form.1);
                form
            });
            let gap = &text[std::mem::replace(&mut end, word.span.end)..word.span.start];
            Token {
                term,
                kind,
                joins: matches!(gap, " " | "  " | "\u{a0}" | "-"),
                in_title: is_in_title(&words, at),
            }
        });
        tokens.collect()
    }

    /// How these texts mostly write the phrase, in lower case.
    pub fn spell(&self, gram: Gram, texts: impl Iterator<Item = usize>) -> String {
        let spellings = texts.filter_map(|index| {
            let tokens = &self.tokens[index];
            let length = gram.terms().len();
            let start = tokens
                .windows(length)
                .position(|run| Gram::of(run) == gram)?;
            let words = text::words(self.texts[index]);
            let spelt = (start..start + length)
                .filter_map(|at| Some(&self.texts[index][words.get(at)?.span]));
            Some(spelt.map(tidy).collect::<Vec<_>>().join(" "))
        });
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for spelling in spellings.take(SPELLINGS_COMPARED) {
            *counts.entry(spelling).or_default() += 1;
        }
        let best = (counts.into_iter()).min_by_key(|(text, n)| (usize::MAX - n, text.len()));
        best.map(|(text, _)| text).unwrap_or_default()
    }
}

/// The stretches that read as a phrase: unbroken by punctuation or numbers, and with a word of
/// content at each end.
pub fn phrases(tokens: &[Token]) -> impl Iterator<Item = Range<usize>> + '_ {
    let starts = (0..tokens.len()).filter(|&start| tokens[start].kind == Kind::Content);
    starts.flat_map(move |start| {
        (start..tokens.len().min(start + MAX_PHRASE_WORDS))
            .take_while(move |&at| {
                at == start || tokens[at].joins && tokens[at].kind != Kind::Noise
            })
            .filter(|&last| tokens[last].kind == Kind::Content)
            .map(move |last| start..last + 1)
    })
}

fn kind_of(word: &Word<'_>, text: &str) -> Kind {
    let is_number = word.script == Script::Other && !word.folded.contains(char::is_alphabetic);
    if is_number || word.folded.len() > MAX_WORD_BYTES || word.folded.contains(char::is_numeric) {
        Kind::Noise
    } else if text[word.span.clone()].chars().nth(2).is_none()
        || text::is_function_word(word.folded, word.script)
    {
        Kind::Function
    } else {
        Kind::Content
    }
}

/// A word in lower case, without the spaces or the hyphen that layout put into it.
fn tidy(word: &str) -> String {
    let is_layout = |c: char| {
        c.is_whitespace()
            || matches!(
                c,
                '-' | '¬' | '\u{ad}' | '\u{200b}'..='\u{2011}' | '\u{2060}' | '\u{feff}'
            )
    };
    word.replace(is_layout, "").to_lowercase()
}
