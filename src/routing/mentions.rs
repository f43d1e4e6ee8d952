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

/// In order: the opening of each word of each class's id.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mentions(Vec<(u64, usize)>);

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
        Self(openings)
    }

    /// The classes that a text mentions, and how much. A word in several ids is shared among them.
    pub fn find(&self, words: &Words) -> Vec<(usize, f32)> {
        let mut found: BTreeMap<usize, f32> = BTreeMap::new();
        for word in words.iter() {
            let wanted = opening(word.folded);
            let from = &self.0[self.0.partition_point(|(other, _)| *other < wanted)..];
            let holders = from.iter().take_while(|(other, _)| *other == wanted);
            for &(_, class) in holders.clone() {
                *found.entry(class).or_default() += 1.0 / holders.clone().count() as f32;
            }
        }
        found.into_iter().collect()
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

    #[test]
    fn ids_are_found_with_endings_and_in_either_script() {
        let ids = ["buyruq", "fish-and-farms", "farm-loans"].map(CategoryId::new);
        let mentions = Mentions::of(&ids.each_ref());
        assert_eq!(
            mentions.find(&words("Буйруқлар and a farm loan")),
            [(0, 1.0), (1, 0.5), (2, 1.5)]
        );
    }
}
