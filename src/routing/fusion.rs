//! Joins the model's margins and the rules' scores into one ranking, and says how likely its
//! first place is to be right.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::ballot::Candidate;
use super::logit::{self, Choice, Prior};
use crate::learn::{Cancelled, Familiarity};

const TERMS: usize = 5;
const CUES: usize = 6;
const P_MARGIN: f32 = 5.0;
const S_MARGIN: f32 = 1.5;
const P_RULE: f32 = 1.3;
const S_RULE: f32 = 0.4;
const P_YOUNG: f32 = 1.5;
const S_YOUNG: f32 = 0.3;
const S_SIZE: f32 = 0.3;
const S_CUE: f32 = 1.0;
const S_ODDS: f32 = 0.2;
const S_BIAS: f32 = 0.5;
/// The phrase score that counts as one unit.
const SCORE_UNIT: f32 = 20.0;
/// So few weights need no more examples than this.
const MOST_FITTED: usize = 5000;
const KNOWN_GRAMS: f32 = 0.2;

fn term_prior() -> Prior<TERMS> {
    [
        (P_MARGIN, S_MARGIN),
        (P_RULE, S_RULE),
        (P_YOUNG, S_YOUNG),
        (0.0, S_SIZE),
        (-2.0, 1.0),
    ]
}
fn cue_prior() -> Prior<CUES> {
    [
        (1.0, S_ODDS),
        (0.0, S_BIAS),
        (0.0, S_CUE),
        (0.0, S_CUE),
        (0.0, S_CUE),
        (0.0, S_CUE / 3.0),
    ]
}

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
            terms: term_prior().map(|(mean, _)| mean),
            cues: cue_prior().map(|(mean, _)| mean),
        }
    }
}

impl Fusion {
    pub fn fit(trials: &[Trial], cancel: &AtomicBool) -> Result<Self, Cancelled> {
        // Where a category's only example is the one on trial, the model could not have named it.
        let fair = trials
            .iter()
            .filter(|trial| trial.evidence.ballot[trial.truth].margin.is_some());
        let fair: Vec<_> = fair
            .step_by(trials.len().div_ceil(MOST_FITTED).max(1))
            .collect();
        let choice = |trial: &&Trial| Choice {
            options: terms(&trial.evidence.ballot),
            chosen: trial.truth,
            weight: trial.weight,
        };
        let choices: Vec<_> = fair.iter().map(choice).collect();
        let mut fusion = Self {
            terms: logit::fit(&choices, &term_prior(), cancel)?,
            ..Self::default()
        };

        let right_or_wrong = |trial: &&Trial| {
            let ranking = fusion.chances(&trial.evidence);
            let options = vec![[0.0; CUES], cues(&trial.evidence, &ranking)];
            Some(Choice {
                options,
                chosen: usize::from(ranking.first()?.0 == trial.truth),
                weight: trial.weight,
            })
        };
        let choices: Vec<_> = fair.iter().filter_map(right_or_wrong).collect();
        fusion.cues = logit::fit(&choices, &cue_prior(), cancel)?;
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

/// What each category's chance is made of.
fn terms(ballot: &[Candidate]) -> Vec<[f32; TERMS]> {
    let margins = || ballot.iter().filter_map(|candidate| candidate.margin);
    let usual = if margins().count() > 1 {
        margins().sum::<f32>() / margins().count() as f32
    } else {
        0.0
    };
    let terms = |candidate: &Candidate| {
        let phrases = if candidate.score > 0.0 {
            (candidate.score / SCORE_UNIT).ln_1p()
        } else {
            0.0
        };
        let examples = 1.0 + candidate.examples as f32;
        [
            candidate.margin.map_or(0.0, |margin| margin - usual),
            phrases,
            // The fewer examples the model has of a category, the more its phrases must count.
            phrases / examples,
            examples.ln(),
            f32::from(candidate.is_excluded),
        ]
    };
    ballot.iter().map(terms).collect()
}

/// What tells whether the first place is right. A softmax alone sees only that it beats the
/// others, which it may do in a text that resembles none of them.
fn cues(evidence: &Evidence, ranking: &[(usize, f64)]) -> [f32; CUES] {
    let Some(&(place, chance)) = ranking.first() else {
        return [0.0; CUES];
    };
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
        words - 0.8,
        pairs - 0.4,
        (length.max(1) as f32 / 50.0).ln(),
    ]
}
