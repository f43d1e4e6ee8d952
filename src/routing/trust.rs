//! How far each class's sure guesses can be trusted. One with a close neighbour errs where it
//! looks sure, and would otherwise raise the threshold for all.

use serde::{Deserialize, Serialize};

/// Only guesses surer than this count, since thresholds lie among them.
const SURE: f32 = 0.85;
/// A class's record counts half once this many errors were to be expected in it.
const TELLING: f32 = 5.0;

/// By class: the factor on the odds that a guess of it is right.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trust(Vec<f32>);

/// A guess for an example by a model that had not seen it.
pub struct Record {
    pub class: usize,
    pub confidence: f32,
    pub is_right: bool,
    pub weight: f32,
}

impl Trust {
    /// One step of Newton's method from even trust, for each class's log odds.
    pub fn measure(records: impl Iterator<Item = Record>, classes: usize) -> Self {
        let mut sums = vec![(0.0, TELLING); classes];
        for record in records.filter(|record| record.confidence > SURE) {
            let (surplus, variance) = &mut sums[record.class];
            *surplus += record.weight * (f32::from(record.is_right) - record.confidence);
            *variance += record.weight * record.confidence * (1.0 - record.confidence);
        }
        Self(
            sums.iter()
                .map(|(surplus, variance)| (surplus / variance).clamp(-5.0, 5.0).exp())
                .collect(),
        )
    }

    /// Corrects the confidences of a ranking whose first place stands for `class`.
    pub fn apply(&self, class: usize, ranking: &mut [(usize, f32)]) {
        let (Some(odds), [(_, first), others @ ..]) = (self.0.get(class), ranking) else {
            return;
        };
        let total = (1.0 - *first) + *first * odds;
        *first = *first * odds / total;
        others
            .iter_mut()
            .for_each(|(_, other)| *other = first.min(*other / total));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_that_errs_when_sure_loses_confidence_and_one_that_does_not_gains() {
        let records = (0..800).map(|n| Record {
            class: n % 2,
            confidence: 0.95,
            is_right: n % 20 != 1,
            weight: 1.0,
        });
        let trust = Trust::measure(records, 3);
        let [sound, shaky, unknown] = [0, 1, 2].map(|class| {
            let mut ranking = [(0, 0.95), (1, 0.05)];
            trust.apply(class, &mut ranking);
            assert!((ranking[0].1 + ranking[1].1 - 1.0).abs() < 1e-5);
            ranking[0].1
        });
        assert!(
            sound > 0.97 && shaky < 0.91 && (unknown - 0.95).abs() < 1e-5,
            "{sound} {shaky}"
        );
    }
}
