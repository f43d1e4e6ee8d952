//! What a person typed, as the things to look for.

mod relatives;
mod stop_words;
mod synonyms;

use std::ops::Range;

pub use relatives::with_relatives;
use stop_words::is_stop_word;
pub use synonyms::{SynonymError, SynonymFile, Synonyms};

use super::index::label_key;
use crate::text::{Script, Stemmer, words};

pub const MOST_CHARACTERS: usize = 600;
pub const MOST_WORDS: usize = 64;
const SHORTEST_PREFIX: usize = 2;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum QueryError {
    #[error("the query has no word to look for; type one that the document holds")]
    Empty,
    #[error(
        "the query is too long; use at most {MOST_WORDS} words and {MOST_CHARACTERS} characters"
    )]
    TooLong,
    #[error("too many words start with `{0}`; type more letters before the *")]
    ShortPrefix(String),
    #[error("the query has too many common words or short prefixes; use fewer, or longer ones")]
    TooBroad,
    #[error("there is no person `{0}`; `docroute people list` shows the logins")]
    NoPerson(String),
    #[error("the group `{0}` has no such category; a group is a folder in the rules folder")]
    NotInGroup(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    pub folded: String,
    pub script: Script,
    pub is_prefix: bool,
    /// Its bytes in the query.
    pub span: Range<usize>,
}

impl Token {
    /// The words of `text`, which starts `offset` bytes into the query.
    fn all_in(text: &str, offset: usize) -> Vec<Self> {
        let words = words(text);
        let tokens = words.iter().map(|word| Self {
            folded: word.folded.to_owned(),
            script: word.script,
            is_prefix: text[word.span.end..].starts_with('*'),
            span: offset + word.span.start..offset + word.span.end,
        });
        tokens.collect()
    }
}

pub fn stems(folded: &str, script: Script) -> Vec<String> {
    let mut stems = Vec::new();
    Stemmer::default().stems(folded, script, |stem| stems.push(stem.to_owned()));
    stems
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// A plain word. It is given up only if no document has them all.
    Wanted,
    /// A stop word among other words. It can only help a document that they find.
    Optional,
    Quoted,
    Excluded,
}

impl Demand {
    pub fn is_required(self) -> bool {
        matches!(self, Self::Wanted | Self::Quoted)
    }
}

/// One word, or several that must follow one another.
#[derive(Debug, Clone, PartialEq)]
pub struct Clause {
    pub demand: Demand,
    pub tokens: Vec<Token>,
    /// Words and phrases that will do instead.
    pub synonyms: Vec<Vec<Token>>,
    /// How many words of the query come before it.
    pub place: u32,
}

#[derive(Debug, PartialEq)]
pub struct Query {
    pub clauses: Vec<Clause>,
    /// The whole query as a file name or register number.
    pub label: String,
}

impl Query {
    pub fn parse(text: &str, synonyms: &Synonyms) -> Result<Self, QueryError> {
        if text.chars().count() > MOST_CHARACTERS {
            return Err(QueryError::TooLong);
        }
        let (mut clauses, mut place) = (Vec::new(), 0);
        for (demand, span) in pieces(text) {
            let tokens = Token::all_in(&text[span.clone()], span.start);
            let together = if demand == Demand::Wanted {
                1
            } else {
                tokens.len().max(1)
            };
            for tokens in tokens.chunks(together) {
                clauses.push(Clause {
                    demand,
                    tokens: tokens.to_vec(),
                    synonyms: Vec::new(),
                    place,
                });
                place += tokens.len() as u32;
            }
        }
        if place as usize > MOST_WORDS {
            return Err(QueryError::TooLong);
        }
        let mut tokens = clauses.iter().flat_map(|clause| &clause.tokens);
        if let Some(short) = tokens.find(|t| t.is_prefix && t.folded.len() < SHORTEST_PREFIX) {
            return Err(QueryError::ShortPrefix(text[short.span.clone()].to_owned()));
        }
        synonyms.expand(&mut clauses);

        let is_sought = |clause: &Clause| clause.demand != Demand::Excluded;
        if clauses
            .iter()
            .any(|clause| is_sought(clause) && !clause.is_stop_word(text))
        {
            for clause in clauses.iter_mut().filter(|c| c.is_stop_word(text)) {
                clause.demand = Demand::Optional;
            }
        }
        if !clauses.iter().any(is_sought) {
            return Err(QueryError::Empty);
        }
        Ok(Self {
            clauses,
            label: label_key(&words(text)),
        })
    }
}

impl Clause {
    /// What was typed, then its synonyms.
    pub fn wordings(&self) -> impl Iterator<Item = &Vec<Token>> {
        [&self.tokens].into_iter().chain(&self.synonyms)
    }

    fn is_stop_word(&self, query: &str) -> bool {
        let token = &self.tokens[0];
        // As in `IT department`.
        let is_acronym = token.folded.len() > 1
            && !query[token.span.clone()].contains(char::is_lowercase)
            && query.contains(char::is_lowercase);
        self.demand == Demand::Wanted
            && !token.is_prefix
            && !is_acronym
            && is_stop_word(&token.folded, token.script)
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '«' | '»')
}

/// Cuts the query into quotations, exclusions, and the plain text between them.
fn pieces(text: &str) -> Vec<(Demand, Range<usize>)> {
    // Between letters, as in `o"quv`, a quotation mark stands for an apostrophe.
    let quotes = |at: usize, c: char| {
        let inside_word = text[..at].ends_with(['o', 'O', 'g', 'G'])
            && text[at + c.len_utf8()..].starts_with(|c: char| c.is_ascii_alphabetic());
        is_quote(c) && (!inside_word || matches!(c, '«' | '»'))
    };
    let end_from = |from: usize, ends: &dyn Fn(usize, char) -> bool| {
        let mut rest = text[from..].char_indices().map(|(at, c)| (from + at, c));
        let end = rest.find(|&(at, c)| ends(at, c));
        end.map_or((text.len(), text.len()), |(at, c)| (at, at + c.len_utf8()))
    };
    let excludes = |at: usize, c: char| {
        matches!(c, '-' | '−')
            && text[..at]
                .chars()
                .next_back()
                .is_none_or(char::is_whitespace)
            && text[at + c.len_utf8()..].starts_with(|c: char| c.is_alphanumeric() || is_quote(c))
    };
    let (mut pieces, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let (end, mut start) = end_from(at, &|at, c| quotes(at, c) || excludes(at, c));
        pieces.push((Demand::Wanted, at..end));
        let excluded = !text[end..].starts_with(is_quote);
        let opening = text[start..]
            .chars()
            .next()
            .filter(|&c| excluded && is_quote(c));
        start += opening.map_or(0, char::len_utf8);
        let (end, next) = match excluded && opening.is_none() {
            true => end_from(start, &|_, c| c.is_whitespace()),
            false => end_from(start, &quotes),
        };
        let demand = if excluded {
            Demand::Excluded
        } else {
            Demand::Quoted
        };
        pieces.push((demand, start..end));
        at = next;
    }
    pieces
}

#[cfg(test)]
mod tests;
