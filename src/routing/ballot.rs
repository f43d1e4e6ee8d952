//! The categories that a text may go to, with what the rules and the model say of each.

use crate::learn::Opinion;
use crate::rules::{CategoryId, RuleScores, RuleSet};

/// A strong match has distinct phrases whose weights add up to this,
const STRONG_WEIGHT: u32 = 40;
/// or reaches this score by their repetition or their place in the title.
const STRONG_SCORE: f32 = 60.0;
/// A clear match is a strong one that scores this many times the next category.
const CLEAR_LEAD: f32 = 2.0;

/// Today's categories, and which of a model's classes mean each of them.
pub struct Roster<'a> {
    /// In order of id.
    pub ids: Vec<&'a CategoryId>,
    /// For each class, its place in `ids`. A retired class has none.
    places: Vec<Option<usize>>,
}

impl<'a> Roster<'a> {
    /// Without rule files, the classes are the categories.
    pub fn new(rules: &'a RuleSet, classes: impl Iterator<Item = &'a CategoryId> + Clone) -> Self {
        let live = rules
            .categories()
            .iter()
            .filter(|category| !category.retired);
        let mut ids: Vec<_> = live.map(|category| &category.id).collect();
        if rules.is_empty() {
            ids.extend(classes.clone());
            ids.sort();
        }
        let places = classes
            .map(|id| ids.binary_search(&meaning(rules, id)?).ok())
            .collect();
        Self { ids, places }
    }

    pub fn place_of_class(&self, class: usize) -> Option<usize> {
        self.places.get(class).copied().flatten()
    }

    pub fn place_of(&self, id: &CategoryId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    /// The categories that scored, best first, in a form small enough to keep for every example.
    pub fn matches(&self, scores: &RuleScores) -> Vec<Match> {
        let placed = scores.categories.iter().filter_map(|scored| {
            let place = self.place_of(&scored.category)?;
            let weight: u32 = scored
                .hits
                .iter()
                .map(|hit| u32::from(hit.weight.get()))
                .sum();
            Some(Match {
                place,
                is_strong: scored.score >= STRONG_SCORE
                    || (scored.score > 0.0 && weight >= STRONG_WEIGHT),
                score: scored.score,
                is_excluded: scored.excluded_by.is_some(),
            })
        });
        placed.collect()
    }

    /// `mentions` and `examples` go by class, like the opinion's margins.
    pub fn ballot(
        &self,
        matches: &[Match],
        mentions: &[(usize, f32)],
        opinion: &Opinion,
        examples: &[u32],
    ) -> Vec<Candidate> {
        let mut ballot = vec![Candidate::default(); self.ids.len()];
        for (class, (&margin, &examples)) in opinion.margins.iter().zip(examples).enumerate() {
            if let Some(place) = self.place_of_class(class) {
                let candidate = &mut ballot[place];
                candidate.examples += examples;
                if margin > candidate.margin {
                    (candidate.margin, candidate.class) = (margin, Some(class));
                }
            }
        }
        for &(class, mentions) in mentions {
            if let Some(place) = self.place_of_class(class) {
                ballot[place].mentions = ballot[place].mentions.max(mentions);
            }
        }
        for found in matches {
            ballot[found.place].score = found.score;
            ballot[found.place].is_excluded = found.is_excluded;
        }
        ballot
    }
}

/// The live category that an id means today.
pub fn meaning<'a>(rules: &'a RuleSet, id: &'a CategoryId) -> Option<&'a CategoryId> {
    if rules.is_empty() {
        Some(id)
    } else {
        rules.resolve(id).map(|category| &category.id)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Match {
    pub place: usize,
    pub score: f32,
    pub is_strong: bool,
    pub is_excluded: bool,
}

/// The place of the best match, if it is strong. `matches` is best first.
pub fn strong_match(matches: &[Match]) -> Option<usize> {
    matches
        .first()
        .filter(|best| best.is_strong)
        .map(|best| best.place)
}

/// The place of the category that the rules clearly point to. `matches` is best first.
pub fn clear_match(matches: &[Match]) -> Option<usize> {
    let next = matches.get(1).map_or(0.0, |next| next.score);
    matches
        .first()
        .filter(|best| best.is_strong && best.score >= CLEAR_LEAD * next)
        .map(|best| best.place)
}

#[derive(Debug, Clone, Default)]
pub struct Candidate {
    /// The model's margin, if it knows the category.
    pub margin: Option<f32>,
    /// The class that gave the margin: after a merge there are several to choose from.
    pub class: Option<usize>,
    pub examples: u32,
    /// How often the text has the words of its id.
    pub mentions: f32,
    /// Its phrases' score.
    pub score: f32,
    pub is_excluded: bool,
}
