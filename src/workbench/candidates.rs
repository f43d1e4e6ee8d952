//! The phrases that are typical of each class of texts, with every text that holds them.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::corpus::{Corpus, Gram, MAX_PHRASE_WORDS, Token, phrases};
use crate::rules::emphasis;

/// A phrase worth having shows in a sample of this many texts of its class.
const MOST_MINED: usize = 1500;
/// Nor is it rarer in its class than one text in this many.
const RAREST: usize = 50;

pub struct Candidate {
    pub gram: Gram,
    /// In order of text.
    pub hits: Vec<Hit>,
    /// How many of the hits are in its own class.
    pub own: usize,
    /// Whether it is a part of its class's name, which speaks for it however few texts hold it.
    pub is_named: bool,
    /// Whether it has a function word, as a chance piece of a sentence mostly does.
    pub is_loose: bool,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub text: usize,
    /// What the rules would multiply the phrase's weight by.
    pub emphasis: f32,
}

impl Candidate {
    pub fn precision(&self) -> f32 {
        self.own as f32 / self.hits.len().max(1) as f32
    }

    pub fn texts(&self) -> impl Iterator<Item = usize> {
        self.hits.iter().map(|hit| hit.text)
    }

    /// Whether one lies inside the other, or both are pieces of one longer wording.
    pub fn overlaps(&self, other: &Self) -> bool {
        let mostly_together = || {
            let holds = |text: &usize| other.hits.binary_search_by_key(text, |h| h.text).is_ok();
            let both = self.texts().filter(holds).count();
            4 * both >= 3 * self.hits.len().min(other.hits.len())
        };
        self.gram.contains(&other.gram)
            || other.gram.contains(&self.gram)
            || self.gram.shares_a_word_with(&other.gram) && mostly_together()
    }
}

/// The texts of each class.
pub fn members(classes: &[Option<usize>], count: usize) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); count];
    for (text, class) in classes.iter().enumerate() {
        if let Some(class) = class {
            members[*class].push(text);
        }
    }
    members
}

/// For each class, up to `most` phrases that two or more of its texts hold, most telling first.
pub fn mine(corpus: &Corpus<'_>, members: &[Vec<usize>], most: usize) -> Vec<Vec<Candidate>> {
    let repeated: Vec<_> = (members.par_iter())
        .map(|texts| repeated_phrases(corpus, texts))
        .collect();
    let wanted = Wanted::new(corpus, repeated.iter().flatten().map(|&(gram, _)| gram));
    let mut totals = vec![0_u32; wanted.places.len()];
    wanted.each_hit(corpus, |place, _| totals[place] += 1);

    let shortlist = |(mut repeated, texts): (Vec<(Gram, f32)>, &Vec<usize>)| {
        let (inside, outside) = (
            texts.len() as f32,
            (corpus.texts.len() - texts.len()) as f32,
        );
        for (gram, score) in &mut repeated {
            let own = *score;
            let others = (totals[wanted.places[gram]] as f32 - own).max(0.0);
            // With one class there is nothing to tell it from, and frequency alone counts.
            let lift = (own / inside) / ((others + 1.0) / (outside + inside));
            *score = own * lift.ln();
        }
        repeated.retain(|&(_, score)| score > 0.0);
        // Of two wordings that the same texts hold, the longer is less likely to mean two things.
        let length = |gram: &Gram| gram.terms().len();
        repeated.sort_unstable_by(|(a, a_score), (b, b_score)| {
            (b_score.total_cmp(a_score)).then_with(|| (length(b), a).cmp(&(length(a), b)))
        });
        let grams = repeated.into_iter().take(most);
        grams.map(|(gram, _)| gram).collect()
    };
    let grams: Vec<Vec<Gram>> = repeated.into_iter().zip(members).map(shortlist).collect();
    locate(corpus, members, &grams)
}

/// Finds each class's phrases in all texts.
pub fn locate(
    corpus: &Corpus<'_>,
    members: &[Vec<usize>],
    grams: &[Vec<Gram>],
) -> Vec<Vec<Candidate>> {
    let wanted = Wanted::new(corpus, grams.iter().flatten().copied());
    let mut hits = vec![Vec::new(); wanted.places.len()];
    wanted.each_hit(corpus, |place, hit| hits[place].push(hit));
    let of_class = |(grams, texts): (&Vec<Gram>, &Vec<usize>)| {
        let candidates = grams.iter().map(|&gram| {
            let hits: Vec<Hit> = hits[wanted.places[&gram]].clone();
            let is_own = |hit: &&Hit| texts.binary_search(&hit.text).is_ok();
            let own = hits.iter().filter(is_own).count();
            Candidate {
                gram,
                hits,
                own,
                is_named: false,
                is_loose: gram.terms().iter().any(|&term| corpus.is_function(term)),
            }
        });
        candidates.collect()
    };
    grams.iter().zip(members).map(of_class).collect()
}

/// Each with about how many of the texts hold it.
fn repeated_phrases(corpus: &Corpus<'_>, texts: &[usize]) -> Vec<(Gram, f32)> {
    let step = texts.len().div_ceil(MOST_MINED).max(1);
    let mut counts: HashMap<Gram, (u32, usize)> = HashMap::default();
    for &text in texts.iter().step_by(step) {
        let tokens = &corpus.tokens[text];
        for place in phrases(tokens) {
            let (count, last) = counts.entry(Gram::of(&tokens[place])).or_insert((1, text));
            *count += u32::from(std::mem::replace(last, text) != text);
        }
    }
    let least = 2.max(texts.len() / step / RAREST) as u32;
    let repeated = counts.into_iter().filter(|(_, (count, _))| *count >= least);
    repeated
        .map(|(gram, (count, _))| (gram, (count as usize * step) as f32))
        .collect()
}

/// Phrases to look for. As in the rules, punctuation does not stop a match.
struct Wanted {
    places: HashMap<Gram, usize>,
    /// By first term, a bit for each length of phrase that starts with it.
    lengths: Vec<u8>,
}

impl Wanted {
    fn new(corpus: &Corpus<'_>, grams: impl Iterator<Item = Gram>) -> Self {
        let grams: HashSet<Gram> = grams.collect();
        let mut lengths = vec![0; corpus.term_count()];
        for gram in &grams {
            lengths[gram.terms()[0].0 as usize] |= 1 << gram.terms().len();
        }
        let places = grams.into_iter().zip(0..).collect();
        Self { places, lengths }
    }

    fn each_hit(&self, corpus: &Corpus<'_>, mut found: impl FnMut(usize, Hit)) {
        // In batches, so that the hits of all texts are never held at once.
        const BATCH: usize = 1024;
        for (batch, texts) in corpus.tokens.chunks(BATCH).enumerate() {
            let hits: Vec<_> = texts.par_iter().map(|text| self.find(text)).collect();
            for (text, hits) in (batch * BATCH..).zip(hits) {
                for (place, emphasis) in hits {
                    found(place, Hit { text, emphasis });
                }
            }
        }
    }

    fn find(&self, tokens: &[Token]) -> Vec<(usize, f32)> {
        let mut found = Vec::new();
        for (start, first) in tokens.iter().enumerate() {
            let lengths = self.lengths[first.term.0 as usize];
            for length in (1..=MAX_PHRASE_WORDS).filter(|length| lengths & (1 << length) != 0) {
                let gram = tokens.get(start..start + length).map(Gram::of);
                let place = gram.and_then(|gram| self.places.get(&gram));
                found.extend(place.map(|&place| (place, first.in_title)));
            }
        }
        found.sort_unstable();
        let hits = found.chunk_by(|a, b| a.0 == b.0).map(|same| {
            let (place, in_title) = same[same.len() - 1];
            (place, emphasis(same.len() as u32, in_title))
        });
        hits.collect()
    }
}
