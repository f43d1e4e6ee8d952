//! Remembers the documents that people sent another way than the machine would have, so that the
//! next one from the same template follows them. One example among thousands, against a strong
//! rule match, hardly moves a classifier.

use serde::{Deserialize, Serialize};

use super::ballot::Roster;
use crate::learn::Sketch;

/// How many corrections, and how many other examples, are remembered: the latest of each.
const REMEMBERED: usize = 10_000;
/// In a text with fewer word pairs, one word can make it another kind of document.
const LEAST_PAIRS: usize = 12;
/// From this resemblance a correction applies, if it stands out.
const RESEMBLES: f32 = 0.3;
/// From this resemblance it applies even though examples of the rival category are as close.
const SAME_TEMPLATE: f32 = 0.5;
/// How much closer one example must be than another to stand out.
const STANDS_OUT: f32 = 0.15;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Precedent {
    pub key: u64,
    pub class: u32,
    /// Whether the rules or the model, not having seen it, would have sent it elsewhere.
    pub is_correction: bool,
    pub sketch: Sketch,
}

/// Oldest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Precedents(Vec<Precedent>);

/// A correction that applies to a text.
#[derive(Debug, Clone, Copy)]
pub struct Correction {
    pub key: u64,
    /// The place of the category that the person chose.
    pub place: usize,
    pub resemblance: f32,
    /// Whether documents just as close were confirmed in another category.
    pub is_contested: bool,
}

impl Precedents {
    pub fn new(oldest_first: impl DoubleEndedIterator<Item = Precedent>) -> Self {
        let mut counts = [0; 2];
        let has_room = |precedent: &Precedent| {
            let count = &mut counts[usize::from(precedent.is_correction)];
            *count += 1;
            *count <= REMEMBERED
        };
        let mut kept: Vec<_> = oldest_first.rev().filter(has_room).collect();
        kept.reverse();
        Self(kept)
    }

    /// The correction, if any, that bears on a text which would otherwise go to `guess`.
    pub fn correction(
        &self,
        sketch: &Sketch,
        guess: Option<usize>,
        roster: &Roster<'_>,
    ) -> Option<Correction> {
        if sketch.size() < LEAST_PAIRS {
            return None;
        }
        let live = || {
            let aged = self.0.iter().enumerate();
            aged.filter_map(|(age, precedent)| {
                Some((
                    age,
                    precedent,
                    roster.place_of_class(precedent.class as usize)?,
                ))
            })
        };
        let corrections = live().filter(|(_, precedent, _)| precedent.is_correction);
        let close = corrections.map(|(age, precedent, place)| {
            (precedent.sketch.resemblance(sketch), age, precedent, place)
        });
        let close: Vec<_> = close.filter(|found| found.0 >= RESEMBLES).collect();
        let closest = close.iter().map(|found| found.0).reduce(f32::max)?;
        let &(resemblance, age, precedent, place) =
            close.iter().rfind(|found| found.0 > closest - STANDS_OUT)?;

        let mut is_contested = false;
        for (other_age, other, other_place) in
            live().filter(|&(_, _, other_place)| other_place != place)
        {
            let lead = resemblance - other.sketch.resemblance(sketch);
            if lead >= STANDS_OUT {
                continue;
            }
            // Of two people who disagree about one template, the later has the word.
            let is_overruled = other_age > age && Some(other_place) == guess;
            if is_overruled || lead <= -STANDS_OUT || resemblance < SAME_TEMPLATE {
                return None;
            }
            is_contested = true;
        }
        Some(Correction {
            key: precedent.key,
            place,
            resemblance,
            is_contested,
        })
    }
}
