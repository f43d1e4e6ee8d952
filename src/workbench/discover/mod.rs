//! Groups unlabelled documents by resemblance.
//!
//! Each text is linked to the few that are most like it, and the groups are the communities of
//! that graph. Only those links are kept, so memory grows with the number of texts, not its square.

mod communities;
mod vectors;

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::candidates::{self, Candidate};
use super::corpus::Corpus;
use crate::routing::{self, Model, Policy};
use crate::rules::{CategoryId, RuleSet};
use communities::Graph;
use vectors::{Index, Vector, square};

const MOST_NEIGHBOURS: f32 = 60.0;
/// Texts with a smaller cosine share only everyday words.
const MIN_RESEMBLANCE: f32 = 0.05;
/// The cosine from which two groups' centres are one kind of document.
const TWIN_RESEMBLANCE: f32 = 0.8;
/// A text that is less like its group than this share of what the middling one is, is left out.
const LEAST_TYPICAL: f32 = 0.4;
const CENTRE_FEATURES: usize = 1000;
const REFINEMENTS: usize = 3;
const GUESSED: usize = 12;
const KEY_PHRASES: usize = 4;
const KEY_PHRASE_CANDIDATES: usize = 40;

/// Texts that resemble one another.
#[derive(Debug, Clone, PartialEq)]
pub struct Cluster {
    /// Places among the texts, the most typical first.
    pub members: Vec<usize>,
    /// The most telling first.
    pub key_phrases: Vec<String>,
}

impl Cluster {
    /// The category that is the best guess for most of its texts, going by an even sample.
    pub fn likeliest(
        &self,
        texts: &[&str],
        rules: &RuleSet,
        model: Option<&Model>,
    ) -> Option<CategoryId> {
        let sample = self
            .members
            .iter()
            .step_by(self.members.len().div_ceil(GUESSED).max(1));
        let decide =
            |&text: &usize| routing::decide(texts[text], false, rules, model, &Policy::default());
        let guesses: Vec<_> = sample
            .map(|text| decide(text).category().cloned())
            .collect();
        let prevails = |guess: &&Option<CategoryId>| {
            3 * guesses.iter().filter(|other| other == guess).count() >= 2 * guesses.len()
        };
        guesses.iter().find(prevails).cloned().flatten()
    }
}

/// Largest first. A text that resembles no other is in none.
pub fn discover<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Cluster> {
    let corpus = Corpus::new(texts);
    let vectors = vectors::of_texts(&corpus);
    let mut groups = communities(&vectors, corpus.term_count());
    for _ in 0..REFINEMENTS {
        groups = merge_twins(groups, &vectors, corpus.term_count());
        groups = regroup(&groups, &vectors, corpus.term_count());
    }
    groups.sort_by_key(|members| Reverse(members.len()));

    let mut in_order = groups.clone();
    in_order.iter_mut().for_each(|texts| texts.sort_unstable());
    let candidates = candidates::mine(&corpus, &in_order, KEY_PHRASE_CANDIDATES);
    let name = |(members, candidates): (Vec<usize>, Vec<Candidate>)| Cluster {
        key_phrases: key_phrases(&corpus, &members, candidates),
        members,
    };
    groups.into_par_iter().zip(candidates).map(name).collect()
}

fn communities(vectors: &[Vector], features: usize) -> Vec<Vec<usize>> {
    let neighbours = (1.5 * (vectors.len() as f32).sqrt()).min(MOST_NEIGHBOURS) as usize;
    let nearest = Index::new(vectors, features).nearest(vectors, neighbours + 1);
    // Above 1, a kind that makes up most of a small pile would fall apart into single texts.
    let resolution = (1.0 + vectors.len() as f64 / 200.0).min(2.0);
    let links = nearest.iter().enumerate().flat_map(|(from, nearest)| {
        let others = nearest
            .iter()
            .filter(move |&&(to, cosine)| to as usize != from && cosine >= MIN_RESEMBLANCE);
        others.map(move |&(to, cosine)| (from, to as usize, f64::from(cosine)))
    });
    let communities = Graph::new(vectors.len(), links).communities(resolution);
    let communities: Vec<_> = communities.into_iter().map(Some).collect();
    let mut groups = candidates::members(&communities, vectors.len());
    groups.retain(|members| members.len() > 1);
    groups
}

fn centres(groups: &[Vec<usize>], vectors: &[Vector]) -> Vec<Vector> {
    let centre = |members: &Vec<usize>| {
        let sum = sum(members, vectors);
        let length = square(&sum).sqrt();
        Vector::new(sum, length, CENTRE_FEATURES)
    };
    groups.par_iter().map(centre).collect()
}

fn sum(members: &[usize], vectors: &[Vector]) -> Vec<(u32, f32)> {
    let mut sums: HashMap<u32, f32> = HashMap::default();
    for &(feature, weight) in members.iter().flat_map(|&text| &vectors[text].0) {
        *sums.entry(feature).or_default() += weight;
    }
    let mut sums = Vec::from_iter(sums);
    // The order of a sum must not depend on the map's.
    sums.sort_unstable_by_key(|&(feature, _)| feature);
    sums
}

/// How much of a centre's length comes from what its texts share. The rest is each text's own
/// words, which would keep two small groups of one kind apart.
fn sharedness(members: &[usize], vectors: &[Vector]) -> f32 {
    let own: f32 = members.iter().map(|&text| square(&vectors[text].0)).sum();
    let count = members.len() as f32;
    ((1.0 - own / square(&sum(members, vectors))) * count / (count - 1.0)).sqrt()
}

/// Joins groups whose centres nearly coincide: modularity cuts up a large kind, however uniform.
fn merge_twins(
    mut groups: Vec<Vec<usize>>,
    vectors: &[Vector],
    features: usize,
) -> Vec<Vec<usize>> {
    groups.sort_by_key(|members| Reverse(members.len()));
    let centres = centres(&groups, vectors);
    let nearest = Index::new(&centres, features).nearest(&centres, 8);
    let shared: Vec<f32> = groups
        .par_iter()
        .map(|members| sharedness(members, vectors))
        .collect();
    // From the smallest up, so that what a group has taken in moves on with it.
    for (group, nearest) in nearest.iter().enumerate().rev() {
        let is_larger_twin = |&&(other, cosine): &&(u32, f32)| {
            (other as usize) < group
                && cosine >= TWIN_RESEMBLANCE * shared[group] * shared[other as usize]
        };
        if let Some(&(twin, _)) = nearest.iter().find(is_larger_twin) {
            let members = std::mem::take(&mut groups[group]);
            groups[twin as usize].extend(members);
        }
    }
    groups.retain(|members| !members.is_empty());
    groups
}

/// Gives each text to the group whose centre is nearest, the nearest texts first.
fn regroup(groups: &[Vec<usize>], vectors: &[Vector], features: usize) -> Vec<Vec<usize>> {
    let nearest = Index::new(&centres(groups, vectors), features).nearest(vectors, 1);
    let nearest = nearest.iter().enumerate();
    let mut placed: Vec<_> = nearest
        .filter_map(|(text, n)| Some((text, *n.first()?)))
        .collect();
    placed.sort_by(|(_, a), (_, b)| b.1.total_cmp(&a.1));
    let mut groups = vec![Vec::new(); groups.len()];
    for (text, (group, cosine)) in placed {
        groups[group as usize].push((text, cosine));
    }
    let typical = |members: Vec<(usize, f32)>| {
        let least = MIN_RESEMBLANCE.max(LEAST_TYPICAL * members.get(members.len() / 2)?.1);
        let kept = members.into_iter().filter(|&(_, cosine)| cosine >= least);
        Some(Vec::from_iter(kept.map(|(text, _)| text))).filter(|kept| kept.len() > 1)
    };
    groups.into_iter().filter_map(typical).collect()
}

/// Phrases that many of the group hold and few others, with no word said twice.
fn key_phrases(corpus: &Corpus<'_>, members: &[usize], mut found: Vec<Candidate>) -> Vec<String> {
    let fit = |candidate: &Candidate| {
        let harmonic = candidate.own as f32 / (candidate.hits.len() + members.len()) as f32;
        let emphasis: f32 = candidate.hits.iter().map(|hit| hit.emphasis).sum();
        // A title makes a better name than the text below it, and two words a better one than one.
        harmonic * emphasis / candidate.hits.len() as f32
            * if candidate.gram.terms().len() > 1 && !candidate.is_loose {
                1.3
            } else {
                1.0
            }
    };
    // A letterhead that all texts have names none of them.
    let share = members.len() as f32 / corpus.texts.len() as f32;
    found.retain(|candidate| candidate.precision() >= (1.5 * share).min((1.0 + share) / 2.0));
    found.sort_by_cached_key(|candidate| Reverse(fit(candidate).to_bits()));
    let mut chosen: Vec<Candidate> = Vec::new();
    for candidate in found {
        let repeats = |old: &Candidate| old.gram.shares_a_word_with(&candidate.gram);
        if chosen.len() < KEY_PHRASES && !chosen.iter().any(repeats) {
            chosen.push(candidate);
        }
    }
    let spell = |chosen: &Candidate| corpus.spell(chosen.gram, members.iter().copied());
    chosen.iter().map(spell).collect()
}
