//! What was measured for each of two kinds of document.
//!
//! Documents from a template that the examples hold many times are far easier than the rest.
//! Measured together, they would leave room under the target for the others' errors, and the
//! promise would break on the day that the mix changes.

use serde::{Deserialize, Serialize};

use super::threshold::Thresholds;
use crate::learn::{Familiarity, Opinion, Sketch};

/// The limits of strangeness start where this share of the sure examples is left outside,
const OUTSIDE: f32 = 0.01;
/// and lie further out by these factors, and by this much of a margin.
const WORDS_SLACK: f32 = 0.9;
const PAIRS_SLACK: f32 = 0.8;
const LENGTH_SLACK: f32 = 0.5;
const MARGIN_SLACK: f32 = 0.15;
/// With this many sure examples, a class has limits of its own.
const OWN_LIMITS: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Fresh,
    /// A near-copy of a template of the category that it is taken for.
    Templated,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Track {
    pub thresholds: Thresholds,
    pub strangeness: Strangeness,
}

/// The class of each template, and the sketch of its oldest example.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Templates(pub Vec<(usize, Sketch)>);

impl Templates {
    /// Whether a text is a near-copy of a template of one of the wanted classes.
    pub fn hold(&self, sketch: &Sketch, is_wanted: impl Fn(usize) -> bool) -> bool {
        let bar = sketch.near_copy_bar();
        self.0
            .iter()
            .any(|(class, template)| is_wanted(*class) && template.resemblance(sketch) >= bar)
    }
}

/// The limits under which a text is unlike the examples, so that nothing measured holds for it.
/// Confidence alone would miss that: a cake recipe may well look more like minutes than an order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Strangeness {
    overall: Option<Limits>,
    /// A large class is where strange text tends to land, and has examples enough for limits of
    /// its own.
    by_class: Vec<Option<Limits>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Limits {
    known_words: f32,
    known_pairs: f32,
    length: f32,
    margin: f32,
}

/// How a text looks to the classifier, as a member of one class.
#[derive(Debug, Clone, Copy)]
pub struct Signs {
    pub class: usize,
    pub margin: f32,
    pub familiarity: Familiarity,
}

impl Signs {
    pub fn of(opinion: &Opinion, class: usize) -> Option<Self> {
        Some(Self {
            class,
            margin: (*opinion.margins.get(class)?)?,
            familiarity: opinion.familiarity,
        })
    }
}

impl Strangeness {
    /// `sure` has the examples that were guessed surely and right.
    pub fn beyond(mut sure: Vec<Signs>, classes: usize) -> Self {
        sure.sort_by_key(|signs| signs.class);
        let mut by_class = vec![None; classes];
        for own in sure
            .chunk_by(|a, b| a.class == b.class)
            .filter(|own| own.len() >= OWN_LIMITS)
        {
            by_class[own[0].class] = Limits::beyond(own);
        }
        Self {
            overall: Limits::beyond(&sure),
            by_class,
        }
    }

    pub fn holds_for(
        &self,
        Signs {
            class,
            margin,
            familiarity,
        }: Signs,
    ) -> bool {
        self.by_class
            .get(class)
            .copied()
            .flatten()
            .or(self.overall)
            .is_some_and(|limits| {
                familiarity.words < limits.known_words
                    || familiarity.pairs < limits.known_pairs
                    || (familiarity.length as f32) < limits.length
                    || margin < limits.margin
            })
    }
}

impl Limits {
    fn beyond(sure: &[Signs]) -> Option<Self> {
        let low = |of: fn(&Signs) -> f32| {
            let mut values: Vec<f32> = sure.iter().map(of).collect();
            values.sort_by(f32::total_cmp);
            values
                .get((OUTSIDE * values.len() as f32) as usize)
                .copied()
        };
        Some(Self {
            known_words: WORDS_SLACK * low(|signs| signs.familiarity.words)?,
            known_pairs: PAIRS_SLACK * low(|signs| signs.familiarity.pairs)?,
            length: LENGTH_SLACK * low(|signs| signs.familiarity.length as f32)?,
            margin: low(|signs| signs.margin)? - MARGIN_SLACK,
        })
    }
}
