//! Remembers the documents that people sent another way than the machine would have, so that the
//! next one from the same template follows them. One example among thousands, against a strong
//! rule match, hardly moves a classifier.

use serde::{Deserialize, Serialize};

use super::ballot::Roster;
use crate::learn::Sketch;

/// How many corrections, and how many other examples, are remembered: the latest of each.
const REMEMBERED: usize = 10_000;
/// A text that the same rule misleads needs only this resemblance to take a correction's category
/// as its best guess, and this to be routed there. Any other must be a near-copy, and only takes
/// the guess: the model has learned from the correction too, and if it still doubts, so should we.
const RESEMBLES: f32 = 0.25;
const RESEMBLES_WELL: f32 = 0.35;
/// In a text with fewer word pairs, one word can make it another kind of document. With no rule
/// to vouch for the likeness, no correction applies.
const LEAST_PAIRS: usize = 30;
/// Resemblances that differ by less than this are as good as equal,
const ALIKE: f32 = 0.07;
/// and by this much one stands out.
const STANDS_OUT: f32 = 0.15;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Precedent {
    pub key: u64,
    pub class: usize,
    /// What would have sent it elsewhere, which makes it a correction.
    pub overruled: Option<Overruled>,
    pub sketch: Sketch,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Overruled {
    /// A strong match of this class's rules.
    Rule {
        class: usize,
    },
    Model,
}

/// Oldest first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Precedents(Vec<Precedent>);

/// A correction that applies to a text.
#[derive(Debug, Clone, Copy)]
pub struct Correction {
    pub key: u64,
    /// The place of the category that the person chose.
    pub place: usize,
    /// Whether it is close enough, and far enough ahead of all other categories, to route on.
    pub is_binding: bool,
}

impl Precedents {
    pub fn new(oldest_first: impl DoubleEndedIterator<Item = Precedent>) -> Self {
        let mut counts = [0; 2];
        let has_room = |precedent: &Precedent| {
            let count = &mut counts[usize::from(precedent.overruled.is_some())];
            *count += 1;
            *count <= REMEMBERED
        };
        let mut kept: Vec<_> = oldest_first.rev().filter(has_room).collect();
        kept.reverse();
        Self(kept)
    }

    /// The correction, if any, that bears on a text which would otherwise go to `guess`, and which
    /// the rules match strongly with `by_rule`.
    pub fn correction(
        &self,
        sketch: &Sketch,
        guess: Option<usize>,
        by_rule: Option<usize>,
        roster: &Roster<'_>,
    ) -> Option<Correction> {
        let live = || {
            let numbered = self.0.iter().enumerate();
            numbered.filter_map(|(turn, precedent)| {
                Some((turn, precedent, roster.place_of_class(precedent.class)?))
            })
        };
        let near_copy = sketch.near_copy_bar();
        let is_long = sketch.size() >= LEAST_PAIRS;
        if !is_long && by_rule.is_none() {
            return None;
        }
        let applies = |(turn, precedent, place): (usize, &Precedent, usize)| {
            let (bar, binding_bar) = match precedent.overruled? {
                Overruled::Rule { class }
                    if by_rule.is_some() && roster.place_of_class(class) == by_rule =>
                {
                    (RESEMBLES, RESEMBLES_WELL)
                }
                _ if is_long => (near_copy, f32::INFINITY),
                _ => return None,
            };
            let resemblance = precedent.sketch.resemblance(sketch);
            let correction = Correction {
                key: precedent.key,
                place,
                is_binding: resemblance >= binding_bar,
            };
            (resemblance >= bar).then_some((resemblance, turn, correction))
        };
        let close: Vec<_> = live().filter_map(applies).collect();
        let closest = close.iter().map(|found| found.0).reduce(f32::max)?;
        let (resemblance, turn, mut correction) = close
            .into_iter()
            .rfind(|found| found.0 > closest - STANDS_OUT)?;

        for (other_turn, other, place) in live().filter(|&(_, _, place)| place != correction.place)
        {
            let lead = resemblance - other.sketch.resemblance(sketch);
            // Where people disagree about one template, the last has the word. Where the text is
            // no near-copy, it only has wording that several categories share.
            let has_the_word = other_turn > turn && Some(place) == guess;
            if lead < ALIKE && (has_the_word || resemblance < near_copy || lead <= -STANDS_OUT) {
                return None;
            }
            correction.is_binding &= lead >= STANDS_OUT;
        }
        Some(correction)
    }
}
