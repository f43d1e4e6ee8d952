//! A fitted learner with the features that it knows, ready for new texts.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::features::{Counts, Key, Vocabulary};
use super::learner::Fitted;
use super::matrix::{Entry, Input};
use super::weighting::{Familiarity, Weighting};
use crate::text::Words;

/// What a classifier makes of a text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Opinion {
    /// By class: about 1 for a clear member, -1 for a clear stranger. `None` for a class of which
    /// the classifier has had no example.
    pub margins: Vec<Option<f32>>,
    pub familiarity: Familiarity,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Classifier {
    pub(super) columns: Columns,
    pub(super) weighting: Weighting,
    pub(super) fitted: Fitted,
}

/// The column of each known feature. It is stored as the keys in the order of their columns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Key>", into = "Vec<Key>")]
pub(super) struct Columns(HashMap<Key, u32>);

impl From<Vec<Key>> for Columns {
    fn from(keys: Vec<Key>) -> Self {
        Self(keys.into_iter().zip(0..).collect())
    }
}

impl From<Columns> for Vec<Key> {
    fn from(columns: Columns) -> Self {
        let mut numbered: Vec<(Key, u32)> = columns.0.into_iter().collect();
        numbered.sort_unstable_by_key(|&(_, column)| column);
        numbered.into_iter().map(|(key, _)| key).collect()
    }
}

impl Classifier {
    pub fn read(&self, text: &str, words: &Words) -> Reading<'_> {
        let mut vocabulary = Vocabulary::default();
        let counts = vocabulary.count(text, words);
        let known: Vec<Option<u32>> = vocabulary
            .keys()
            .iter()
            .map(|key| self.columns.0.get(key).copied())
            .collect();
        let mut row = Vec::new();
        let counts = counts.renumbered(|column| known[column as usize]);
        let familiarity = self.weighting.weigh(&counts, &mut row);
        let margins = self.fitted.predictor().margins(Input {
            entries: &row,
            counts: &counts,
        });
        let margins = margins.into_iter().map(Some).collect();
        Reading {
            opinion: Opinion {
                margins,
                familiarity,
            },
            fitted: &self.fitted,
            vocabulary,
            known,
            counts,
            row,
        }
    }

    /// Whether its parts fit each other and this many classes. Stored bytes might claim anything.
    pub fn is_sound(&self, classes: usize) -> bool {
        let columns = self.weighting.columns();
        self.columns
            .0
            .values()
            .all(|&column| (column as usize) < columns)
            && self.fitted.predictor().has_shape(columns, classes)
    }

    /// What a decision tree learned, as rules. Other learners have none to show.
    pub fn rules(&self, class_names: &[&str]) -> Option<String> {
        match &self.fitted {
            Fitted::Tree(tree) => Some(tree.rules(class_names)),
            _ => None,
        }
    }
}

/// An opinion, with what is needed to explain it.
pub struct Reading<'a> {
    pub opinion: Opinion,
    fitted: &'a Fitted,
    vocabulary: Vocabulary,
    /// The classifier's column for each of `vocabulary`'s.
    known: Vec<Option<u32>>,
    counts: Counts,
    row: Vec<Entry>,
}

impl Reading<'_> {
    /// Where the words that speak for `class` first stand in the text, and what each adds to its
    /// margin: the weightiest first. A gram's part is shared among the words that hold it.
    pub fn words_for(mut self, class: usize, words: &Words) -> Vec<(Range<usize>, f32)> {
        let mut seen = HashSet::default();
        let distinct: Vec<_> = words
            .iter()
            .filter(|word| word.folded.chars().any(char::is_alphabetic) && seen.insert(word.folded))
            .collect();
        let mut holders = vec![0.0f32; self.known.len()];
        for word in &distinct {
            self.vocabulary
                .columns_of(word.folded)
                .iter()
                .for_each(|&column| holders[column as usize] += 1.0);
        }
        let input = Input {
            entries: &self.row,
            counts: &self.counts,
        };
        let mut parts: HashMap<u32, f32> = HashMap::default();
        for part in self.fitted.predictor().contributions(input, class) {
            *parts.entry(part.column).or_default() += part.value;
        }
        let part = |&column: &u32| {
            Some(parts.get(&self.known[column as usize]?)? / holders[column as usize])
        };
        let mut weighed: Vec<(Range<usize>, f32)> = distinct
            .into_iter()
            .map(|word| {
                (
                    word.span,
                    self.vocabulary
                        .columns_of(word.folded)
                        .iter()
                        .filter_map(part)
                        .sum(),
                )
            })
            .filter(|&(_, weight)| weight > 0.0)
            .collect();
        weighed.sort_by(|a, b| b.1.total_cmp(&a.1));
        weighed
    }
}
