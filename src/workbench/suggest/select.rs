//! Picks each category's phrases for what they add to those that it has.
//!
//! A category's odds in a text grow with its score there. The categories take turns, and each adds
//! the phrase that most raises the likelihood of the confirmed answers. So a phrase wins by finding
//! texts that the others miss, and an ambiguous word loses to a longer phrase that is not.

use foldhash::{HashMap, HashSet};

use super::super::candidates::Candidate;
use super::super::corpus::Gram;
use crate::rules::Weight;

/// Chosen on hold-outs of training files, as the other numbers here are.
const SCORE_UNIT: f32 = 40.0;
const STEEPNESS: i32 = 4;
/// What each further word, up to three, adds to a phrase's claim: it is easier to judge.
const WORD_BONUS: f32 = 0.1;

/// The chance that a confirmed answer is one that no phrase could foresee. Without it, phrases
/// would be spent on a few odd texts.
const ODD_TEXTS: f32 = 0.05;
/// What a word of the category's name is worth at the highest weight, before any text holds it.
const NAME_GAIN: f32 = 3.0;
/// How many texts of its category, of two, such a word is credited with.
const NAME_HITS: f32 = 1.6;

/// Below this a phrase is a name that a few texts, which are found anyway, happen to share.
const LEAST_GAIN: f32 = 0.003;
/// What a step up in weight must gain, so that phrases which add little weigh little.
const LEAST_STEP_GAIN: f32 = 0.01;
/// Among many fewer texts than this, even an everyday word may seem to belong to one class.
const FEW_TEXTS: usize = 100;

pub struct Pick {
    /// Its place among the class's candidates.
    pub candidate: usize,
    pub weight: Weight,
}

/// Each text's scores so far.
pub struct Standings<'a> {
    classes: &'a [Option<usize>],
    /// By class, then by text. Most are 0.
    scores: Vec<HashMap<usize, f32>>,
    /// For each text, the sum of all classes' odds, and of the odds that it is of none.
    totals: Vec<f32>,
}

fn odds(score: f32) -> f32 {
    (1.0 + score / SCORE_UNIT).powi(STEEPNESS)
}

impl<'a> Standings<'a> {
    pub fn new(classes: &'a [Option<usize>], count: usize) -> Self {
        Self {
            classes,
            scores: vec![HashMap::default(); count],
            totals: vec![count as f32 + 1.0; classes.len()],
        }
    }

    pub fn add(&mut self, class: usize, text: usize, points: f32) {
        let score = self.scores[class].entry(text).or_default();
        self.totals[text] += odds(*score + points) - odds(*score);
        *score += points;
    }

    fn score(&self, class: usize, text: usize) -> f32 {
        self.scores[class].get(&text).copied().unwrap_or(0.0)
    }

    /// The rise in log-likelihood, without the text that gains most: any phrase can fit one text.
    fn gain(&self, class: usize, candidate: &Candidate, weight: f32) -> f32 {
        let (mut sum, mut most) = (0.0, 0.0_f32);
        for hit in &candidate.hits {
            let score = self.score(class, hit.text);
            let rise = odds(score + weight * hit.emphasis) - odds(score);
            let (total, truth) = (
                self.totals[hit.text].max(odds(score)),
                self.classes[hit.text],
            );
            let right = truth.map_or(1.0, |truth| odds(self.score(truth, hit.text)));
            let after = (right + if truth == Some(class) { rise } else { 0.0 }) / (total + rise);
            let gain = ((after + ODD_TEXTS) / (right / total + ODD_TEXTS)).ln();
            sum += gain;
            most = most.max(gain);
        }
        match candidate.is_named {
            true => sum + NAME_GAIN * weight / f32::from(Weight::MAX.get()),
            false => sum - most,
        }
    }

    fn best_weight(&self, class: usize, candidate: &Candidate) -> (f32, Weight) {
        // A phrase that was seen twice is no sure sign, however well it would fit.
        let credit = if candidate.is_named { NAME_HITS } else { 0.0 };
        let is_word = candidate.gram.terms().len() == 1 && !candidate.is_named;
        let doubt = 2 + if is_word {
            FEW_TEXTS / self.classes.len()
        } else {
            0
        };
        let sureness = (candidate.own as f32 + credit) / (candidate.hits.len() + doubt) as f32;
        let cap = 10 + (36.0 * sureness) as u8;
        let mut best = (f32::MIN, Weight::MIN);
        for weight in (Weight::MIN.get()..=cap).step_by(5).filter_map(Weight::new) {
            let gain = self.gain(class, candidate, weight.get().into());
            if gain <= best.0 + LEAST_STEP_GAIN {
                break;
            }
            best = (gain, weight);
        }
        let further = if candidate.is_loose {
            0
        } else {
            candidate.gram.terms().len().min(3) - 1
        };
        let longer = 1.0 + WORD_BONUS * further as f32;
        (best.0 * longer, best.1)
    }
}

/// Up to `most` picks for each class. No phrase goes to two classes, nor is any of `taken` picked.
pub fn select(
    candidates: &[Vec<Candidate>],
    standings: &mut Standings<'_>,
    mut taken: HashSet<Gram>,
    most: usize,
) -> Vec<Vec<Pick>> {
    let mut picks: Vec<Vec<Pick>> = candidates.iter().map(|_| Vec::new()).collect();
    // A gain mostly shrinks as phrases are added, so an old one says which are worth a new look.
    let mut hopes: Vec<Vec<f32>> = (candidates.iter().enumerate())
        .map(|(class, own)| {
            own.iter()
                .map(|c| standings.best_weight(class, c).0)
                .collect()
        })
        .collect();
    for _ in 0..most {
        let mut order: Vec<usize> = (0..candidates.len()).collect();
        let top = |class: &usize| hopes[*class].iter().copied().fold(0.0, f32::max);
        order.sort_by_cached_key(|class| std::cmp::Reverse(top(class).to_bits()));
        for class in order {
            let (own, picks, hopes) = (&candidates[class], &mut picks[class], &mut hopes[class]);
            let mut queue: Vec<usize> = (0..own.len()).collect();
            queue.sort_by(|&a, &b| hopes[b].total_cmp(&hopes[a]));
            let (mut best, mut best_gain) = (None, LEAST_GAIN);
            for at in queue {
                if hopes[at] <= best_gain {
                    break;
                }
                let candidate = &own[at];
                if taken.contains(&candidate.gram)
                    || picks.iter().any(|p| own[p.candidate].overlaps(candidate))
                {
                    continue;
                }
                let (gain, weight) = standings.best_weight(class, candidate);
                hopes[at] = gain;
                if gain > best_gain {
                    (best, best_gain) = (
                        Some(Pick {
                            candidate: at,
                            weight,
                        }),
                        gain,
                    );
                }
            }
            if let Some(pick) = best {
                for hit in &own[pick.candidate].hits {
                    standings.add(class, hit.text, f32::from(pick.weight.get()) * hit.emphasis);
                }
                taken.insert(own[pick.candidate].gram);
                picks.push(pick);
            }
        }
    }
    picks
}
