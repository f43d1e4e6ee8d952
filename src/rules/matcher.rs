//! Finds any number of phrases in one pass over a text's words.
//!
//! Each word is stemmed and looked up once. A phrase is tried only where its rarest word stands,
//! or its second rarest if it allows an OCR slip, since one slip cannot spoil both.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::slip::{one_slip_apart, start_alike};
use crate::text::{self, Script, Stemmer, Words};

/// In a phrase with fewer letters, one changed letter too often makes another real phrase.
const MIN_LETTERS_FOR_SLIP: usize = 12;
/// Two shorter words written as one too often make a third: `in form`.
const MIN_JOINED_LETTERS: usize = 7;
/// A stem's first character is not a letter of the word.
const MIN_STEM_FOR_SLIP: usize = 1 + 5;

/// Finds phrases, each with a label `L` that says what it stands for.
#[derive(Debug, Clone)]
pub(super) struct Matcher<L> {
    terms: Vec<Term>,
    terms_by_stem: HashMap<Box<str>, Vec<TermId>>,
    patterns: Vec<Pattern<L>>,
}

type TermId = usize;

/// A word of one or more phrases.
#[derive(Debug, Clone)]
struct Term {
    folded: String,
    has_digit: bool,
    stems: Vec<Box<str>>,
    /// The patterns to try where it occurs, each with its place in them.
    anchors: Vec<(usize, usize)>,
}

/// One way to write a phrase.
#[derive(Debug, Clone)]
struct Pattern<L> {
    label: L,
    terms: Vec<TermId>,
    allows_slip: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Occurrence<L> {
    pub label: L,
    /// Indexes of the text's words.
    pub words: Range<usize>,
}

impl<L> Default for Matcher<L> {
    fn default() -> Self {
        Self {
            terms: Vec::new(),
            terms_by_stem: HashMap::default(),
            patterns: Vec::new(),
        }
    }
}

impl<L: Copy> Matcher<L> {
    pub fn new(phrases: Vec<(&str, L)>) -> Self {
        let mut matcher = Self::default();
        let mut ids = HashMap::default();
        for (phrase, label) in phrases {
            for (n, words) in spellings(phrase).into_iter().enumerate() {
                let letters: usize = words.iter().map(|word| word.0.len()).sum();
                let allows_slip = n == 0 && words.len() > 1 && letters >= MIN_LETTERS_FOR_SLIP;
                let terms = words.into_iter().map(|word| {
                    *ids.entry(word)
                        .or_insert_with_key(|(folded, script)| matcher.add_term(folded, *script))
                });
                let terms = terms.collect();
                matcher.patterns.push(Pattern {
                    label,
                    terms,
                    allows_slip,
                });
            }
        }
        matcher.choose_anchors();
        matcher
    }

    fn add_term(&mut self, folded: &str, script: Script) -> TermId {
        let id = self.terms.len();
        let mut stems: Vec<Box<str>> = Vec::new();
        Stemmer::default().stems(folded, script, |stem| stems.push(stem.into()));
        stems.sort();
        stems.dedup();
        for stem in &stems {
            self.terms_by_stem.entry(stem.clone()).or_default().push(id);
        }
        self.terms.push(Term {
            folded: folded.to_owned(),
            has_digit: folded.bytes().any(|byte| byte.is_ascii_digit()),
            stems,
            anchors: Vec::new(),
        });
        id
    }

    fn choose_anchors(&mut self) {
        let mut uses = vec![0_usize; self.terms.len()];
        for &term in self.patterns.iter().flat_map(|pattern| &pattern.terms) {
            uses[term] += 1;
        }
        // A term is as common as all the forms of its word together.
        let uses_by_stem: HashMap<&str, usize> = (self.terms_by_stem.iter())
            .map(|(stem, terms)| (&**stem, terms.iter().map(|&term| uses[term]).sum()))
            .collect();
        let ranks = self.terms.iter().map(|term| {
            let uses = term.stems.iter().map(|stem| uses_by_stem[&**stem]).max();
            // Short words are common in texts, however few phrases have them.
            (term.folded.len() < 4, uses, Reverse(term.folded.len()))
        });
        let ranks: Vec<_> = ranks.collect();
        for (index, pattern) in self.patterns.iter().enumerate() {
            let mut places: Vec<_> = (0..pattern.terms.len()).collect();
            places.sort_by_key(|&place| ranks[pattern.terms[place]]);
            for &place in places.iter().take(1 + usize::from(pattern.allows_slip)) {
                self.terms[pattern.terms[place]]
                    .anchors
                    .push((index, place));
            }
        }
    }

    /// Every occurrence of every phrase, some of them more than once.
    pub fn find(&self, words: &Words) -> Vec<Occurrence<L>> {
        let mut found = Vec::new();
        if self.patterns.is_empty() {
            return found;
        }
        let text = Text::new(self, words);
        for at in 0..words.len() {
            let anchors = text.terms_at(at).iter();
            for &(pattern, place) in anchors.flat_map(|&term| &self.terms[term].anchors) {
                let pattern = &self.patterns[pattern];
                if let Some(words) = text.grow(pattern, place, at) {
                    let label = pattern.label;
                    found.push(Occurrence { label, words });
                }
            }
        }
        found
    }
}

/// A phrase's words as written, then with neighbours run together, as a lost space, a compound
/// broken at its hyphen or evenly spaced letters leave them.
fn spellings(phrase: &str) -> Vec<Vec<(String, Script)>> {
    let words = text::words(phrase);
    let words: Vec<_> = words
        .iter()
        .map(|w| (w.folded.to_owned(), w.script))
        .collect();
    let pairs = (2..=words.len()).map(|end| end - 2..end);
    let whole = (words.len() > 2).then_some(0..words.len());
    let joined = pairs.chain(whole).filter_map(|range| {
        let parts = &words[range.clone()];
        let script = parts.iter().map(|w| w.1).find(|&s| s != Script::Other)?;
        let folded: String = parts.iter().map(|word| word.0.as_str()).collect();
        (folded.len() >= MIN_JOINED_LETTERS || phrase.contains('-')).then(|| {
            [
                &words[..range.start],
                &[(folded, script)],
                &words[range.end..],
            ]
            .concat()
        })
    });
    [words.clone()].into_iter().chain(joined).collect()
}

/// A text's words with the terms that each is a form of.
struct Text<'a, L> {
    matcher: &'a Matcher<L>,
    words: &'a Words,
    terms: Vec<TermId>,
    /// For each word, its part of `terms`, which is sorted.
    parts: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Direction {
    Back,
    Forth,
}

impl Direction {
    fn step(self, from: usize) -> Option<usize> {
        match self {
            Self::Back => from.checked_sub(1),
            Self::Forth => Some(from + 1),
        }
    }
}

impl<'a, L> Text<'a, L> {
    fn new(matcher: &'a Matcher<L>, words: &'a Words) -> Self {
        let mut stemmer = Stemmer::for_text(words);
        let (mut terms, mut own) = (Vec::new(), Vec::new());
        let mut look_up = |folded: &str, script: Script| {
            stemmer.stems(folded, script, |stem| {
                own.extend(matcher.terms_by_stem.get(stem).into_iter().flatten());
            });
            own.sort_unstable();
            own.dedup();
            let start = terms.len();
            terms.append(&mut own);
            start..terms.len()
        };
        let mut seen = HashMap::with_capacity(words.len().min(4096));
        let parts = words.iter().map(|word| {
            let part = seen.entry((word.folded, word.script));
            part.or_insert_with(|| look_up(word.folded, word.script))
                .clone()
        });
        let parts = parts.collect();
        Self {
            matcher,
            words,
            terms,
            parts,
        }
    }

    fn terms_at(&self, at: usize) -> &[TermId] {
        self.parts
            .get(at)
            .map_or(&[], |part| &self.terms[part.clone()])
    }

    /// The words that `pattern` covers, if it fits with its term number `place` on word `at`.
    fn grow(&self, pattern: &Pattern<L>, place: usize, at: usize) -> Option<Range<usize>> {
        let mut may_slip = pattern.allows_slip;
        // Next to just one other word, a short word with a changed letter is usually another word.
        let shortest_slipped = if pattern.terms.len() > 2 { 3 } else { 4 };
        let mut extend = |edge: usize, id: TermId, direction: Direction| {
            let next = direction.step(edge)?;
            let term = &self.matcher.terms[id];
            let can_slip = may_slip && term.folded.len() >= shortest_slipped && !term.has_digit;
            // A split is tried first, because its first half may pass for the whole word.
            let split = direction.step(next);
            let split = split.filter(|&far| can_slip && self.is_split(next.min(far), term));
            if split.is_none() && self.terms_at(next).binary_search(&id).is_ok() {
                return Some(next);
            }
            may_slip = false;
            split.or_else(|| (can_slip && self.is_misread(next, term)).then_some(next))
        };
        let last = pattern.terms[place + 1..]
            .iter()
            .try_fold(at, |edge, &term| extend(edge, term, Direction::Forth))?;
        let first = pattern.terms[..place]
            .iter()
            .try_rfold(at, |edge, &term| extend(edge, term, Direction::Back))?;
        Some(first..last + 1)
    }

    /// Whether word `at` and the next are `term` with a stray space in it.
    fn is_split(&self, at: usize, term: &Term) -> bool {
        let (Some(head), Some(tail)) = (self.words.get(at), self.words.get(at + 1)) else {
            return false;
        };
        term.folded.strip_prefix(head.folded).is_some_and(|rest| {
            let joined = [head.folded, tail.folded].concat();
            !rest.is_empty() && term.has_stem_like(&joined, head.script, |a, b| a == b)
        })
    }

    fn is_misread(&self, at: usize, term: &Term) -> bool {
        // A word that some phrase has is a real word, and so was read right.
        let unknown = self.words.get(at).filter(|_| self.terms_at(at).is_empty());
        unknown.is_some_and(|word| {
            let nearly = |a: &str, b: &str| {
                a.len().min(b.len()) >= MIN_STEM_FOR_SLIP
                    && a[..1] == b[..1]
                    && one_slip_apart(a, b)
            };
            one_slip_apart(word.folded, &term.folded)
                || (start_alike(word.folded, &term.folded)
                    && term.has_stem_like(word.folded, word.script, nearly))
        })
    }
}

impl Term {
    fn has_stem_like(&self, folded: &str, script: Script, like: fn(&str, &str) -> bool) -> bool {
        let mut found = false;
        Stemmer::default().stems(folded, script, |stem| {
            found = found || self.stems.iter().any(|own| like(own, stem));
        });
        found
    }
}
