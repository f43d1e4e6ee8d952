//! Key phrases of a single text, by YAKE (Campos and others, 2020), which needs no other texts.
//!
//! A word is the more important the earlier, the more often, the more widely and the more in
//! capitals it occurs, and the fewer different neighbours it has.

use foldhash::{HashMap, HashSet};

use super::super::corpus::{Gram, Kind, Token, phrases};
use crate::text::{self, TermId};

const MAX_WORDS: usize = 3;
/// Three words in a row are less likely than two to come again in another text.
const LONGEST_PENALTY: f32 = 5.0;

#[derive(Default)]
struct Usage {
    /// The sentence of each occurrence.
    sentences: Vec<usize>,
    capitalised: usize,
    left: Vec<TermId>,
    right: Vec<TermId>,
}

/// Best first. `tokens` are those of `text`.
pub fn key_phrases(text: &str, tokens: &[Token]) -> Vec<Gram> {
    let scores = word_scores(text, tokens);
    let mut found: HashMap<Gram, (f32, f32)> = HashMap::default();
    for place in phrases(tokens).filter(|place| place.len() <= MAX_WORDS) {
        let content = tokens[place.clone()]
            .iter()
            .filter(|t| t.kind == Kind::Content);
        let own = content.map(|token| scores[&token.term]);
        let penalty = if place.len() == MAX_WORDS {
            LONGEST_PENALTY
        } else {
            1.0
        };
        let score = penalty * own.clone().product::<f32>() / (1.0 + own.sum::<f32>());
        found
            .entry(Gram::of(&tokens[place]))
            .or_insert((score, 0.0))
            .1 += 1.0;
    }
    let ranked = found
        .into_iter()
        .map(|(gram, (score, n))| (score / n, gram));
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    ranked.into_iter().map(|(_, gram)| gram).collect()
}

/// Lower is more important.
fn word_scores(text: &str, tokens: &[Token]) -> HashMap<TermId, f32> {
    let mut usages: HashMap<TermId, Usage> = HashMap::default();
    let (mut sentence, mut end) = (0, 0);
    for (at, (word, token)) in text::words(text).iter().zip(tokens).enumerate() {
        let opens = at == 0 || text[end..word.span.start].contains(['.', '!', '?', '\n']);
        sentence += usize::from(opens && at > 0);
        end = word.span.end;
        if token.kind != Kind::Content {
            continue;
        }
        let usage = usages.entry(token.term).or_default();
        usage.sentences.push(sentence);
        // A sentence's first letter is a capital whatever the word.
        let telling = text[word.span].chars().nth(usize::from(opens));
        usage.capitalised += usize::from(telling.is_some_and(char::is_uppercase));
        if token.joins && at > 0 {
            usage.left.push(tokens[at - 1].term);
        }
        let next = tokens.get(at + 1).filter(|next| next.joins);
        usage.right.extend(next.map(|next| next.term));
    }

    let counts = || usages.values().map(|usage| usage.sentences.len());
    let words = usages.len() as f32;
    let mean = counts().sum::<usize>() as f32 / words;
    let mean_square = counts().map(|n| n * n).sum::<usize>() as f32 / words;
    let usual = mean + (mean_square - mean * mean).max(0.0).sqrt();
    let most = counts().max().unwrap_or(1) as f32;
    let variety = |neighbours: &[TermId]| {
        neighbours.iter().collect::<HashSet<_>>().len() as f32 / neighbours.len().max(1) as f32
    };
    let score = |usage: &Usage| {
        let count = usage.sentences.len() as f32;
        let casing = usage.capitalised as f32 / (1.0 + count.ln());
        let median = usage.sentences[usage.sentences.len() / 2];
        let position = (3.0 + median as f32).ln().ln();
        let relatedness = 1.0 + (variety(&usage.left) + variety(&usage.right)) * count / most;
        let spread = usage.sentences.chunk_by(|a, b| a == b).count() as f32 / (sentence + 1) as f32;
        relatedness * position / (casing + (count / usual + spread) / relatedness)
    };
    let scores = usages.iter().map(|(&term, usage)| (term, score(usage)));
    scores.collect()
}
