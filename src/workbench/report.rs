//! How each phrase fares on the confirmed documents.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use serde::Serialize;

use crate::routing::{Example, deciding_part};
use crate::rules::{Category, CategoryId, Phrase, RuleSet, Weight};
use crate::text::words;

/// Fewer wrong hits may be chance.
const MIN_WRONG_HITS: usize = 3;

#[derive(Debug, Clone, PartialEq)]
pub struct CategoryReport {
    pub category: CategoryId,
    pub examples: usize,
    /// Those with most hits first.
    pub phrases: Vec<PhraseReport>,
}

impl CategoryReport {
    pub fn count(&self, standing: Standing) -> usize {
        self.phrases
            .iter()
            .filter(|phrase| phrase.standing == standing)
            .count()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PhraseReport {
    pub phrase: String,
    pub weight: Weight,
    /// The documents in which it scored.
    pub hits: usize,
    /// Those of them that are of its category.
    pub right: usize,
    pub precision: Option<f64>,
    /// The other category in whose documents it scores most often.
    pub confused_with: Option<CategoryId>,
    pub standing: Standing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Works,
    /// It is right less often than its weight claims.
    Misleads,
    NeverFires,
    /// It has no hits, but then its category has no examples.
    Untested,
}

/// For a phrase, the number of documents of each confirmed category in which it scored.
type Hits<'a> = BTreeMap<&'a CategoryId, usize>;

/// A report for each live category, in order of id.
pub fn report(examples: &[Example], rules: &RuleSet) -> Vec<CategoryReport> {
    let scored = examples.par_iter().filter_map(|example| {
        let (truth, text) = (
            &rules.resolve(&example.category)?.id,
            deciding_part(&example.text),
        );
        Some((truth, rules.score(text, &words(text)).categories))
    });
    let scored: Vec<_> = scored.collect();
    let mut sizes: HashMap<&CategoryId, usize> = HashMap::new();
    let mut hits: HashMap<(&CategoryId, &str), Hits<'_>> = HashMap::new();
    for (truth, categories) in &scored {
        *sizes.entry(truth).or_default() += 1;
        for found in categories
            .iter()
            .filter(|found| found.excluded_by.is_none())
        {
            for hit in &found.hits {
                let of_phrase = hits.entry((&found.category, &hit.phrase)).or_default();
                *of_phrase.entry(truth).or_default() += 1;
            }
        }
    }
    let none = Hits::new();
    let of_category = |Category { id, phrases, .. }: &Category| {
        let examples = sizes.get(id).copied().unwrap_or(0);
        let hits_of = |phrase: &Phrase| {
            hits.get(&(id, phrase.text.as_str()))
                .unwrap_or(&none)
                .clone()
        };
        let phrases = phrases.iter().map(|p| judge(p, id, examples, hits_of(p)));
        let mut phrases: Vec<_> = phrases.collect();
        phrases.sort_by_key(|phrase| Reverse(phrase.hits));
        CategoryReport {
            category: id.clone(),
            examples,
            phrases,
        }
    };
    let live = rules
        .categories()
        .iter()
        .filter(|category| !category.retired);
    live.map(of_category).collect()
}

fn judge(
    phrase: &Phrase,
    category: &CategoryId,
    examples: usize,
    mut found: Hits<'_>,
) -> PhraseReport {
    let right = found.remove(category).unwrap_or(0);
    let wrong: usize = found.values().sum();
    let hits = right + wrong;
    let precision = (hits > 0).then(|| right as f64 / hits as f64);
    // A hint of weight 10 may be wrong seven times in eight; a sure sign of 40 only half the time.
    let claimed = f64::from(phrase.weight.get()) / f64::from(2 * Weight::MAX.get());
    let standing = match precision {
        None if examples == 0 => Standing::Untested,
        None => Standing::NeverFires,
        Some(precision) if wrong >= MIN_WRONG_HITS && precision < claimed => Standing::Misleads,
        Some(_) => Standing::Works,
    };
    let rival = found.into_iter().min_by_key(|&(_, count)| Reverse(count));
    PhraseReport {
        phrase: phrase.text.clone(),
        weight: phrase.weight,
        hits,
        right,
        precision,
        confused_with: rival.map(|(id, _)| id.clone()),
        standing,
    }
}
