//! The examples, counted and ready to learn from.

use foldhash::HashMap;

use super::features::{Counts, Key, Term, Vocabulary, hash_text, name_terms};
use super::learner::LearnerKind;
use super::sketch::Sketch;
use crate::text::Words;

/// Labelled texts, oldest first. It keeps their features, not the texts.
pub struct Corpus {
    pub(super) learner: LearnerKind,
    /// Filled only for the learner that prints them.
    pub(super) terms: HashMap<Key, Term>,
    pub(super) vocabulary: Vocabulary,
    pub(super) documents: Vec<Document>,
}

pub(super) struct Document {
    pub class: usize,
    pub counts: Counts,
    pub sketch: Sketch,
    /// Equal for equal texts.
    pub digest: u64,
}

impl Corpus {
    pub fn new(learner: LearnerKind) -> Self {
        Self {
            learner,
            terms: HashMap::default(),
            vocabulary: Vocabulary::default(),
            documents: Vec::new(),
        }
    }

    /// Adds an example. Classes are numbered from 0.
    pub fn push(&mut self, text: &str, words: &Words, class: usize) {
        if self.learner == LearnerKind::Tree {
            name_terms(text, words, &mut self.terms);
        }
        let mut counts = self.vocabulary.count(text, words);
        counts.columns.shrink_to_fit();
        counts.counts.shrink_to_fit();
        self.documents.push(Document {
            class,
            counts,
            sketch: Sketch::of(words),
            digest: hash_text(text),
        });
    }
}

/// A model's size is bounded by its number of features, and by that times its classes.
const MOST_FEATURES: usize = 300_000;
const MOST_WEIGHTS: usize = 16_000_000;

/// The features that are common enough to learn from.
pub(super) struct Selection {
    pub keys: Vec<Key>,
    /// What a document of each class adds to a feature's support. Small classes count for more,
    /// or the only example of a new category would lose all the words that set it apart.
    pub votes: Vec<f32>,
    /// The support that a feature must exceed.
    pub cut: f32,
}

/// Drops the rarest features if there are too many, and numbers the rest with the commonest
/// first, so that the weights in most use share the cache.
pub(super) fn select(keys: &[Key], documents: &mut [Document], class_sizes: &[usize]) -> Selection {
    let mean = documents.len() as f32 / class_sizes.len() as f32;
    let vote = |&size: &usize| (mean / size.max(1) as f32).sqrt().floor().max(1.0);
    let votes: Vec<f32> = class_sizes.iter().map(vote).collect();
    let mut support = vec![0.0f32; keys.len()];
    for document in documents.iter() {
        for &column in &document.counts.columns {
            support[column as usize] += votes[document.class];
        }
    }
    let mut ranked: Vec<u32> = (0..keys.len() as u32).collect();
    ranked.sort_by_key(|&column| std::cmp::Reverse(support[column as usize] as u32));
    let room = MOST_FEATURES.min(MOST_WEIGHTS / class_sizes.len());
    let cut = ranked
        .get(room)
        .map_or(0.0, |&column| support[column as usize]);
    ranked.retain(|&column| support[column as usize] > cut);

    let mut renumbering = vec![u32::MAX; keys.len()];
    for (new, &old) in ranked.iter().enumerate() {
        renumbering[old as usize] = new as u32;
    }
    for document in documents {
        let new_column = |old: u32| Some(renumbering[old as usize]).filter(|&new| new != u32::MAX);
        document.counts = document.counts.renumbered(new_column);
    }
    Selection {
        keys: ranked.iter().map(|&column| keys[column as usize]).collect(),
        votes,
        cut,
    }
}
