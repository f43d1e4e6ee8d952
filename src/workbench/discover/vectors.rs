//! Texts as sparse vectors, and a search for the most alike.

use rayon::prelude::*;

use super::super::corpus::{Corpus, Kind, Token};

const MOST_FEATURES: usize = 300;
/// A feature leads to no more vectors than this, so that a search takes the same time in any pile.
const MOST_POSTINGS: usize = 500;
/// What the first word adds to its count. It has halved by this many words.
const OPENING_BONUS: f32 = 0.5;
const OPENING_WORDS: f32 = 30.0;
/// Common words keep some weight: they tell a letter from a form.
const LEAST_RARITY: f32 = 0.5;
/// A word that no other text has makes its text less like all others, though it may be a misreading.
const UNIQUE_SHARE: f32 = 0.5;

/// Features with their weights, heaviest first. Its length is at most 1.
#[derive(Debug, Clone, Default)]
pub struct Vector(pub Vec<(u32, f32)>);

impl Vector {
    /// The `most` heaviest features, divided by the `length` of all.
    pub fn new(mut features: Vec<(u32, f32)>, length: f32, most: usize) -> Self {
        features.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        features.truncate(most);
        features.shrink_to_fit();
        features.iter_mut().for_each(|(_, w)| *w /= length);
        Self(features)
    }
}

/// Of the length.
pub fn square(features: &[(u32, f32)]) -> f32 {
    features.iter().map(|(_, weight)| weight * weight).sum()
}

/// TF-IDF over terms. The opening words count for more, since they say what kind of paper it is.
pub fn of_texts(corpus: &Corpus<'_>) -> Vec<Vector> {
    let counted: Vec<_> = corpus.tokens.par_iter().map(|text| count(text)).collect();
    let mut holders = vec![0_u32; corpus.term_count()];
    for &(term, _) in counted.iter().flatten() {
        holders[term as usize] += 1;
    }
    let texts = counted.len() as f32;
    let rarity = |&holders: &u32| {
        let share = if holders == 1 { UNIQUE_SHARE } else { 1.0 };
        share * (((texts + 1.0) / holders as f32).ln() + LEAST_RARITY)
    };
    let rarities: Vec<f32> = holders.iter().map(rarity).collect();
    let weigh = |mut features: Vec<(u32, f32)>| {
        for (term, weight) in &mut features {
            *weight *= rarities[*term as usize];
        }
        let length = square(&features).sqrt();
        features.retain(|&(term, _)| holders[term as usize] > 1);
        Vector::new(features, length, MOST_FEATURES)
    };
    counted.into_par_iter().map(weigh).collect()
}

fn count(tokens: &[Token]) -> Vec<(u32, f32)> {
    let words = tokens
        .iter()
        .enumerate()
        .filter(|(_, t)| t.kind != Kind::Noise);
    let mut terms: Vec<(u32, usize)> = words.map(|(at, token)| (token.term.0, at)).collect();
    terms.sort_unstable();
    let counted = terms.chunk_by(|a, b| a.0 == b.0).map(|same| {
        let (term, first) = same[0];
        let early = OPENING_BONUS / (1.0 + first as f32 / OPENING_WORDS);
        (term, 1.0 + (same.len() as f32).ln() + early)
    });
    counted.collect()
}

/// For each feature, the vectors in which it weighs most.
pub struct Index {
    postings: Vec<Vec<(u32, f32)>>,
    vectors: usize,
}

impl Index {
    pub fn new(vectors: &[Vector], features: usize) -> Self {
        let mut postings = vec![Vec::new(); features];
        for (vector, id) in vectors.iter().zip(0..) {
            for &(feature, weight) in &vector.0 {
                postings[feature as usize].push((id, weight));
            }
        }
        for list in postings
            .iter_mut()
            .filter(|list| list.len() > MOST_POSTINGS)
        {
            list.sort_by(|a: &(u32, f32), b| b.1.total_cmp(&a.1));
            list.truncate(MOST_POSTINGS);
            list.sort_unstable_by_key(|&(id, _)| id);
        }
        let vectors = vectors.len();
        Self { postings, vectors }
    }

    /// For each query, the `most` vectors with the highest cosine, best first.
    pub fn nearest(&self, queries: &[Vector], most: usize) -> Vec<Vec<(u32, f32)>> {
        let search = |(sums, touched): &mut (Vec<f32>, Vec<u32>), query: &Vector| {
            let mut count = 0;
            for &(feature, weight) in &query.0 {
                for &(id, other) in &self.postings[feature as usize] {
                    let sum = &mut sums[id as usize];
                    // Written always and kept only if new, because a branch here is a coin toss.
                    touched[count] = id;
                    count += usize::from(*sum == 0.0);
                    *sum += weight * other;
                }
            }
            let mut best: Vec<(u32, f32)> = Vec::with_capacity(most + 1);
            for &id in &touched[..count] {
                let sum = std::mem::take(&mut sums[id as usize]);
                if best.len() < most || sum > best[most - 1].1 {
                    best.insert(best.partition_point(|&(_, other)| other >= sum), (id, sum));
                    best.truncate(most);
                }
            }
            best
        };
        let buffers = || (vec![0.0; self.vectors], vec![0; self.vectors + 1]);
        queries.par_iter().map_init(buffers, search).collect()
    }
}
