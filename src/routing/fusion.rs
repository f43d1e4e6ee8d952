//! Joins the model's margins and the rules' scores into one ranking, and says how likely its
//! first place is to be right.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::ballot::Candidate;
use super::logit::{self, Choice, Prior};
use crate::learn::{Cancelled, Familiarity};

/// The terms of a category's chance, with the weight that each has before any example and how far
/// examples are expected to move it.
const TERM_PRIOR: Prior<TERMS> = [
    (5.0, 1.5),  // the model's margin
    (1.1, 0.4),  // the phrases' score
    (2.2, 0.3),  // the same, fading as the category gains examples
    (0.0, 0.3),  // the category's size, which a class-balanced model ignores
    (-2.0, 1.0), // an excluding phrase
    (0.3, 0.5),  // mentions of the category's id
    (0.5, 1.0),  // the same, fading
];
const TERMS: usize = 7;

/// Likewise for the cues to whether the first place is right.
const CUE_PRIOR: Prior<CUES> = [
    (0.8, 0.2),  // its log odds among the categories
    (0.0, 0.5),  // a constant
    (0.0, 0.6),  // its own margin
    (-1.0, 0.6), // the best margin of another category
    (-0.3, 0.3), // the best phrase score of another category
    (0.0, 0.6),  // the share of known words
    (0.0, 0.6),  // the share of known word pairs
    (0.0, 0.2),  // the text's length
];
const CUES: usize = 8;

/// The phrase score that counts as one unit.
const SCORE_UNIT: f32 = 20.0;
/// So few weights need no more examples than this.
const MOST_FITTED: usize = 5000;
/// The model has nothing to say of a text in which it knows a smaller share of the grams.
const KNOWN_GRAMS: f32 = 0.2;

/// What is known of one text.
pub struct Evidence {
    pub ballot: Vec<Candidate>,
    pub familiarity: Familiarity,
}

/// An example with the evidence that was given without it.
pub struct Trial {
    pub evidence: Evidence,
    /// Its category's place on the ballot.
    pub truth: usize,
    pub weight: f32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fusion {
    terms: [f32; TERMS],
    cues: [f32; CUES],
}

impl Default for Fusion {
    fn default() -> Self {
        Self {
            terms: TERM_PRIOR.map(|(mean, _)| mean),
            cues: CUE_PRIOR.map(|(mean, _)| mean),
        }
    }
}

impl Fusion {
    /// Fits to a spread of the `count` trials that `trial` gives.
    pub fn fit(
        count: usize,
        trial: impl Fn(usize) -> Trial,
        cancel: &AtomicBool,
    ) -> Result<Self, Cancelled> {
        // Where a category's only example is the one on trial, the model could not have named it.
        let is_fair = |trial: &Trial| trial.evidence.ballot[trial.truth].margin.is_some();
        let fitted = count.min(MOST_FITTED);
        let fair: Vec<_> = (0..fitted)
            .map(|turn| trial(turn * count / fitted))
            .filter(is_fair)
            .collect();
        let choice = |trial: &Trial| Choice {
            options: terms(&trial.evidence.ballot),
            chosen: trial.truth,
            weight: trial.weight,
        };
        let choices: Vec<_> = fair.iter().map(choice).collect();
        let mut fusion = Self {
            terms: logit::fit(&choices, &TERM_PRIOR, cancel)?,
            ..Self::default()
        };

        let right_or_wrong = |trial: &Trial| {
            let ranking = fusion.chances(&trial.evidence);
            let options = vec![[0.0; CUES], cues(&trial.evidence, &ranking)];
            Some(Choice {
                options,
                chosen: usize::from(ranking.first()?.0 == trial.truth),
                weight: trial.weight,
            })
        };
        let choices: Vec<_> = fair.iter().filter_map(right_or_wrong).collect();
        fusion.cues = logit::fit(&choices, &CUE_PRIOR, cancel)?;
        Ok(fusion)
    }

    /// The places of the categories that anything speaks for, likeliest first, with confidences.
    pub fn rank(&self, evidence: &Evidence) -> Vec<(usize, f32)> {
        let ranking = self.chances(evidence);
        let Some(&(_, first)) = ranking.first() else {
            return Vec::new();
        };
        let right_or_wrong = logit::chances(&self.cues, &[[0.0; CUES], cues(evidence, &ranking)]);
        let (wrong, right) = (right_or_wrong[0], right_or_wrong[1]);
        let share = |chance: f64| {
            if chance == first {
                right
            } else {
                right.min(chance * wrong / (1.0 - first).max(chance))
            }
        };
        ranking
            .into_iter()
            .map(|(place, chance)| (place, share(chance) as f32))
            .collect()
    }

    fn chances(&self, evidence: &Evidence) -> Vec<(usize, f64)> {
        let model_speaks = evidence.familiarity.grams >= KNOWN_GRAMS;
        let has_support = |candidate: &Candidate| {
            candidate.score > 0.0 || (model_speaks && candidate.margin.is_some())
        };
        let chances = logit::chances(&self.terms, &terms(&evidence.ballot))
            .into_iter()
            .enumerate();
        let mut ranking: Vec<_> = chances
            .filter(|&(place, _)| has_support(&evidence.ballot[place]))
            .collect();
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranking
    }
}

/// In the order of [`TERM_PRIOR`].
fn terms(ballot: &[Candidate]) -> Vec<[f32; TERMS]> {
    let margins = || ballot.iter().filter_map(|candidate| candidate.margin);
    let known = margins().count();
    // A category that the model does not know stands level with the usual one that it does.
    let usual = if known > 1 {
        margins().sum::<f32>() / known as f32
    } else {
        0.0
    };
    let terms = |candidate: &Candidate| {
        let mentions = if candidate.mentions > 0.0 {
            candidate.mentions.ln_1p()
        } else {
            0.0
        };
        let (phrases, examples) = (
            phrase_units(candidate.score),
            1.0 + candidate.examples as f32,
        );
        [
            candidate.margin.map_or(0.0, |margin| margin - usual),
            phrases,
            phrases / examples,
            examples.ln(),
            f32::from(candidate.is_excluded),
            mentions,
            mentions / examples.sqrt(),
        ]
    };
    ballot.iter().map(terms).collect()
}

fn phrase_units(score: f32) -> f32 {
    if score > 0.0 {
        (score / SCORE_UNIT).ln_1p()
    } else {
        0.0
    }
}

/// In the order of [`CUE_PRIOR`], each less its usual value.
fn cues(evidence: &Evidence, ranking: &[(usize, f64)]) -> [f32; CUES] {
    let Some(&(place, chance)) = ranking.first() else {
        return [0.0; CUES];
    };
    let rivals = || {
        evidence.ballot[..place]
            .iter()
            .chain(&evidence.ballot[place + 1..])
    };
    let rival_margin = rivals().filter_map(|rival| rival.margin).reduce(f32::max);
    let Familiarity {
        words,
        pairs,
        length,
        ..
    } = evidence.familiarity;
    [
        (chance / (1.0 - chance).max(1e-9)).ln() as f32,
        1.0,
        evidence.ballot[place].margin.unwrap_or(0.0),
        rival_margin.map_or(0.0, |margin| margin + 0.5),
        phrase_units(rivals().map(|rival| rival.score).fold(0.0, f32::max)),
        words - 0.8,
        pairs - 0.4,
        (length.max(1) as f32 / 50.0).ln(),
    ]
}
