//! Proposes phrases for each category from its confirmed documents.

mod select;
mod yake;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::HashSet;
use rayon::prelude::*;
use serde::Serialize;

use super::candidates::{self, Candidate};
use super::corpus::{Corpus, Gram, MAX_PHRASE_WORDS, phrases};
use crate::routing::Example;
use crate::rules::{CategoryId, RuleSet, Weight};
use crate::text::words;
use select::{Pick, Standings};

/// About what a person will read through, and enough to classify with.
pub const PHRASES_PER_CATEGORY: usize = 22;
/// With no more examples than this, what they share is chance, so each is read by itself.
const FEW_EXAMPLES: usize = 2;
/// How many of a category's phrases are weighed against each other.
const SHORTLIST: usize = 400;
/// A commoner phrase may help the sums, but nobody would see why it belongs to the category.
const MIN_PRECISION: f32 = 0.15;
const KEY_PHRASES_PER_TEXT: usize = 60;
/// Further down a single text's key phrases are just its words.
const MOST_KEY_PHRASES: usize = 10;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Suggestions {
    pub category: CategoryId,
    pub examples: usize,
    /// Heaviest first.
    pub phrases: Vec<Suggestion>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Suggestion {
    pub phrase: String,
    pub weight: Weight,
    /// How many of the category's examples hold it.
    pub own: usize,
    /// How many examples of other categories do.
    pub others: usize,
}

/// Up to `most` phrases for each category that has examples, to add to those of `rules`.
/// Without rules, the examples' labels are the categories.
pub fn suggest(examples: &[Example], rules: &RuleSet, most: usize) -> Vec<Suggestions> {
    let meanings = examples.iter().map(|example| match rules.is_empty() {
        true => Some(&example.category),
        false => rules.resolve(&example.category).map(|found| &found.id),
    });
    let ids = Vec::from_iter(meanings.clone().flatten().collect::<BTreeSet<_>>());
    let classes: Vec<_> = meanings.map(|id| ids.binary_search(&id?).ok()).collect();
    let mut corpus = Corpus::new(examples.iter().map(|example| example.text.as_str()));
    let members = candidates::members(&classes, ids.len());
    let written: Vec<Vec<Gram>> = (rules.categories().iter())
        .map(|category| {
            let texts = category.phrases.iter().map(|phrase| &phrase.text);
            let tokens = texts.chain(&category.exclude).map(|t| corpus.tokenise(t));
            let short = tokens.filter(|tokens| tokens.len() <= MAX_PHRASE_WORDS);
            short.map(|tokens| Gram::of(&tokens)).collect()
        })
        .collect();
    let names: Vec<_> = ids
        .iter()
        .map(|id| name_parts(id, rules, &mut corpus))
        .collect();
    let corpus = &corpus;

    let (mut candidates, mut keys) = (
        mine(corpus, &members, &names),
        key_phrases(corpus, &members),
    );
    for (category, written) in rules.categories().iter().zip(&written) {
        if let Ok(class) = ids.binary_search(&&category.id) {
            let is_new = |new: &Candidate| {
                let repeats = |old: &Gram| old.contains(&new.gram) || new.gram.contains(old);
                !written.iter().any(repeats)
            };
            candidates[class].retain(is_new);
            keys[class].retain(is_new);
        }
    }
    let taken: HashSet<Gram> = written.into_iter().flatten().collect();
    let mut standings = standings(corpus, &ids, &classes, rules);
    let mut picks = select::select(&candidates, &mut standings, taken.clone(), most);

    let picked = picks.iter().zip(&candidates);
    let picked = picked.flat_map(|(picks, own)| picks.iter().map(|p| own[p.candidate].gram));
    let mut taken: HashSet<Gram> = picked.chain(taken).collect();
    for (class, keys) in keys.into_iter().enumerate() {
        if members[class].len() <= FEW_EXAMPLES {
            picks[class] = pick_by_rank(&keys, &mut taken, most.min(MOST_KEY_PHRASES));
            candidates[class] = keys;
        }
    }

    let describe = |(class, picks): (usize, Vec<Pick>)| {
        let phrases = picks.into_iter().map(|Pick { candidate, weight }| {
            let candidate = &candidates[class][candidate];
            let own_texts = candidate.texts().filter(|&t| classes[t] == Some(class));
            Suggestion {
                phrase: corpus.spell(candidate.gram, own_texts),
                weight,
                own: candidate.own,
                others: candidate.hits.len() - candidate.own,
            }
        });
        let mut phrases: Vec<_> = phrases.collect();
        phrases.sort_by_key(|phrase| Reverse((phrase.weight, phrase.own)));
        Suggestions {
            category: ids[class].clone(),
            examples: members[class].len(),
            phrases,
        }
    };
    picks.into_par_iter().enumerate().map(describe).collect()
}

/// The phrases in a category's id and names.
fn name_parts(id: &CategoryId, rules: &RuleSet, corpus: &mut Corpus<'_>) -> Vec<Gram> {
    let names = rules
        .category(id)
        .into_iter()
        .flat_map(|category| category.name.all());
    let mut parts = BTreeSet::new();
    for name in names.chain([id.as_str()]) {
        let tokens = corpus.tokenise(name);
        parts.extend(phrases(&tokens).map(|place| Gram::of(&tokens[place])));
    }
    Vec::from_iter(parts)
}

fn mine(corpus: &Corpus<'_>, members: &[Vec<usize>], names: &[Vec<Gram>]) -> Vec<Vec<Candidate>> {
    let mut mined = candidates::mine(corpus, members, SHORTLIST);
    let named = candidates::locate(corpus, members, names);
    for ((found, named), texts) in mined.iter_mut().zip(named).zip(members) {
        found.retain(|one| !named.iter().any(|part| part.gram == one.gram));
        found.extend(named.into_iter().map(|part| Candidate {
            is_named: true,
            ..part
        }));
        found.retain(|one| texts.len() > FEW_EXAMPLES && one.precision() >= MIN_PRECISION);
        let is_best = |short: &Candidate| !found.iter().any(|long| outdoes(long, short));
        let mut verdicts = Vec::from_iter(found.iter().map(is_best)).into_iter();
        found.retain(|_| verdicts.next() == Some(true));
    }
    mined
}

/// Whether a longer wording finds nearly the same examples and fewer others, or is the whole of
/// which the shorter is a piece: `food security act` for `security act`.
fn outdoes(long: &Candidate, short: &Candidate) -> bool {
    let is_surer = 5 * long.own >= 4 * short.own && long.precision() >= short.precision() + 0.15;
    let completes = long.own == short.own && long.own >= 4 && !long.is_loose;
    (is_surer || completes) && long.gram != short.gram && long.gram.contains(&short.gram)
}

/// What the present rules score, so that suggestions make up for what those miss.
fn standings<'a>(
    corpus: &Corpus<'_>,
    ids: &[&CategoryId],
    classes: &'a [Option<usize>],
    rules: &RuleSet,
) -> Standings<'a> {
    let mut standings = Standings::new(classes, ids.len());
    if rules.is_empty() {
        return standings;
    }
    let scores = corpus.texts.par_iter().map(|text| {
        let scored = rules.score(text, &words(text)).categories.into_iter();
        let placed = scored.filter_map(|s| Some((ids.binary_search(&&s.category).ok()?, s.score)));
        placed.collect::<Vec<_>>()
    });
    for (text, scores) in scores.collect::<Vec<_>>().into_iter().enumerate() {
        for (class, score) in scores {
            standings.add(class, text, score);
        }
    }
    standings
}

/// For each class with few examples, their key phrases that few other texts hold, best first.
fn key_phrases(corpus: &Corpus<'_>, members: &[Vec<usize>]) -> Vec<Vec<Candidate>> {
    let of_class = |texts: &Vec<usize>| {
        let few = texts.iter().filter(|_| texts.len() <= FEW_EXAMPLES);
        let ranked = few.flat_map(|&text| {
            let keys = yake::key_phrases(corpus.texts[text], &corpus.tokens[text]);
            (0..KEY_PHRASES_PER_TEXT).zip(keys)
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, gram)| gram).collect()
    };
    let grams: Vec<Vec<Gram>> = members.iter().map(of_class).collect();
    let mut located = candidates::locate(corpus, members, &grams);
    for keys in &mut located {
        keys.retain(|key| key.precision() > 0.5);
        // What both examples hold goes first.
        keys.sort_by_key(|key| Reverse(key.own));
    }
    located
}

/// The first that do not overlap, with weights that fall evenly from the highest to the lowest.
fn pick_by_rank(ranked: &[Candidate], taken: &mut HashSet<Gram>, most: usize) -> Vec<Pick> {
    let mut chosen: Vec<usize> = Vec::new();
    for (at, key) in ranked.iter().enumerate() {
        let is_new = !chosen.iter().any(|&old| ranked[old].overlaps(key));
        if chosen.len() < most && is_new && taken.insert(key.gram) {
            chosen.push(at);
        }
    }
    // On so little evidence a single word is no sure sign.
    chosen.sort_by_key(|&at| ranked[at].gram.terms().len() == 1);
    let last = chosen.len().saturating_sub(1).max(1);
    let weights = (0..).map(|rank| Weight::nearest(1.0 - rank as f32 / last as f32));
    let picks = chosen.into_iter().zip(weights);
    picks
        .map(|(candidate, weight)| Pick { candidate, weight })
        .collect()
}
