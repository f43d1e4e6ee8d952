//! Finds the words of categories' own ids in a text. An archive's folder called `coffee` or
//! `civil-aviation` says more about its category than its first few examples do.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::CategoryId;
use crate::text::{Words, words};

/// Words that start with the same letters count as one, which allows for endings.
const OPENING: usize = 6;
/// Shorter words in an id of several are mostly conjunctions.
const SHORTEST: usize = 4;
/// A word counts in full until it is in this many times as many examples as its category has.
const SPECIFIC: f32 = 1.0;

/// The words of all classes' ids, in order of their openings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mentions(Vec<Name>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Name {
    opening: u64,
    class: usize,
    weight: f32,
}

/// How often a text has each word of a [`Mentions`], by its place there.
pub struct Found(Vec<(usize, f32)>);

impl Mentions {
    pub fn of(ids: &[&CategoryId]) -> Self {
        let mut openings = Vec::new();
        for (class, id) in ids.iter().enumerate() {
            let words = words(&id.as_str().replace(['-', '_'], ", "));
            let shortest = if words.len() == 1 {
                SHORTEST - 1
            } else {
                SHORTEST
            };
            let telling = words.iter().filter(|word| word.folded.len() >= shortest);
            openings.extend(telling.map(|word| (opening(word.folded), class)));
        }
        openings.sort_unstable();
        openings.dedup();
        Self(
            openings
                .into_iter()
                .map(|(opening, class)| Name {
                    opening,
                    class,
                    weight: 1.0,
                })
                .collect(),
        )
    }

    /// A word in several ids is shared among them.
    pub fn find(&self, words: &Words) -> Found {
        let mut found: BTreeMap<usize, f32> = BTreeMap::new();
        for word in words.iter() {
            let wanted = opening(word.folded);
            let from = self.0.partition_point(|name| name.opening < wanted);
            let holders = self.0[from..]
                .iter()
                .take_while(|name| name.opening == wanted)
                .count();
            for name in from..from + holders {
                *found.entry(name).or_default() += 1.0 / holders as f32;
            }
        }
        Found(found.into_iter().collect())
    }

    /// Lessens the words that are too common among the examples to belong to their category, which
    /// has `sizes[class]` of them: one called `letter` learns little from the word.
    pub fn discount<'a>(&mut self, examples: impl Iterator<Item = &'a Found>, sizes: &[u32]) {
        let mut holders = vec![1.0f32; self.0.len()];
        examples
            .flat_map(|found| &found.0)
            .for_each(|&(name, _)| holders[name] += 1.0);
        for (name, holders) in self.0.iter_mut().zip(holders) {
            name.weight = (SPECIFIC * (1 + sizes[name.class]) as f32 / holders).min(1.0);
        }
    }

    /// The classes that a text mentions, and how much.
    pub fn by_class(&self, found: &Found) -> Vec<(usize, f32)> {
        let mut sums: BTreeMap<usize, f32> = BTreeMap::new();
        for &(name, count) in &found.0 {
            let Name { class, weight, .. } = self.0[name];
            *sums.entry(class).or_default() += weight * count;
        }
        sums.into_iter().collect()
    }
}

fn opening(word: &str) -> u64 {
    let singular = word.strip_suffix('s').unwrap_or(word);
    singular
        .bytes()
        .take(OPENING)
        .fold(0, |packed, byte| packed << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mentions() -> Mentions {
        Mentions::of(
            &["buyruq", "fish-and-farms", "farm-loans"]
                .map(CategoryId::new)
                .each_ref(),
        )
    }

    #[test]
    fn ids_are_found_with_endings_and_in_either_script() {
        let found = mentions().find(&words("Буйруқлар and a farm loan"));
        assert_eq!(mentions().by_class(&found), [(0, 1.0), (1, 0.5), (2, 1.5)]);
    }

    #[test]
    fn a_word_that_all_categories_use_counts_for_little() {
        let mut mentions = mentions();
        let common = mentions.find(&words("buyruq"));
        mentions.discount(std::iter::repeat_n(&common, 99), &[4, 50, 45]);
        let found = mentions.by_class(&mentions.find(&words("buyruq, fish")));
        assert!(found[0].1 <= 0.1 && found[1] == (1, 1.0), "{found:?}");
    }
}
