//! From answers known to be right or wrong to the confidence that keeps the promise.

use serde::{Deserialize, Serialize};

/// Errors seen among this many outcomes count as much as those that the confidences lead one to
/// expect. Among fewer, whether one or none turns up is mostly luck.
const TELLING: f64 = 100.0;
/// Where none is seen, more errors than this are unlikely, however modest the confidences are.
const HIDDEN: f64 = 3.0;
/// The margin for chance, in standard deviations of the number of errors. It is small because the
/// outcomes come from models that had a fifth fewer examples, and none related to the one tested.
const DEVIATIONS: f64 = 0.2;
/// A category with few examples and many rivals has confusions that no example shows yet. Each
/// outcome is charged this many errors, times the root of the categories, over the square of
/// its examples.
const UNMET: f64 = 0.6;
/// Sure documents leave room under the target, but never for a guess that is probably wrong.
const LEAST_CONFIDENCE: f32 = 0.5;
/// Checks show a slip once so many errors would come by chance less often than this.
const BY_CHANCE: f64 = 0.05;

#[derive(Debug, Clone, Copy)]
pub struct Outcome {
    pub confidence: f32,
    pub is_right: bool,
    /// Near-copies share the weight of one document.
    pub weight: f32,
    /// How many examples the guessed category has.
    pub examples: u32,
}

/// The error rate to expect at and above each confidence.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Thresholds {
    /// Confidences and error rates. As one rises, the other falls.
    steps: Vec<(f32, f64)>,
    /// How many documents' worth of outcomes it rests on.
    pub evidence: f32,
}

/// Sums over the outcomes from the surest down to some confidence.
#[derive(Default)]
struct Errors {
    routed: f64,
    seen: f64,
    expected: f64,
    unmet: f64,
}

impl Errors {
    fn add(&mut self, outcome: &Outcome, categories: usize) {
        let weight = f64::from(outcome.weight);
        self.routed += weight;
        self.seen += weight * f64::from(!outcome.is_right);
        self.expected += weight * f64::from(1.0 - outcome.confidence);
        self.unmet += weight * UNMET * (categories as f64).sqrt()
            / f64::from(outcome.examples.max(1)).powi(2);
    }

    fn rate(&self) -> f64 {
        let mut errors =
            self.seen + (self.expected - self.seen) / (1.0 + (self.routed / TELLING).powi(2));
        if self.seen == 0.0 {
            errors = errors.min(HIDDEN);
        }
        // Fewer than fifty outcomes cannot show one error in fifty.
        (errors + DEVIATIONS * errors.sqrt() + self.unmet).max(1.0) / self.routed
    }
}

impl Thresholds {
    pub fn measure(mut outcomes: Vec<Outcome>, categories: usize) -> Self {
        outcomes.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        let mut errors = Errors::default();
        let mut steps: Vec<(f32, f64)> = Vec::new();
        for tie in outcomes.chunk_by(|a, b| a.confidence == b.confidence) {
            tie.iter()
                .for_each(|outcome| errors.add(outcome, categories));
            if tie[0].confidence >= LEAST_CONFIDENCE {
                let rate = errors.rate();
                while steps.pop_if(|step| step.1 >= rate).is_some() {}
                steps.push((tie[0].confidence, rate));
            }
        }
        steps.reverse();
        Self {
            steps,
            evidence: errors.routed as f32,
        }
    }

    /// The lowest confidence from which precision meets `target`, if there is one.
    pub fn at(&self, target: f64) -> Option<f32> {
        let first = self.steps.partition_point(|&(_, rate)| rate > 1.0 - target);
        self.steps.get(first).map(|&(confidence, _)| confidence)
    }
}

/// A floor for [`Policy::min_confidence`](super::Policy), given automatic routings that a person
/// checked: each one's confidence, and whether it was right. `None` while the errors among them
/// could be chance. Otherwise it is the lowest floor above which the checks meet `target`, which
/// may be above every confidence.
pub fn precision_floor(checks: &[(f32, bool)], target: f64) -> Option<f32> {
    let mut errors = checks.iter().filter(|(_, is_right)| !is_right).count();
    // One error is what the promise allows for, however early it comes.
    if errors < 2 || chance_of_at_least(errors, checks.len(), 1.0 - target) >= BY_CHANCE {
        return None;
    }
    let mut checks = checks.to_vec();
    checks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = checks.len();
    checks.chunk_by(|a, b| a.0 == b.0).find_map(|tie| {
        left -= tie.len();
        errors -= tie.iter().filter(|(_, is_right)| !is_right).count();
        (errors as f64 <= (1.0 - target) * left as f64).then(|| tie[0].0.next_up())
    })
}

/// The chance that `tries` tries, each with this `chance`, give `hits` hits or more.
pub fn chance_of_at_least(hits: usize, tries: usize, chance: f64) -> f64 {
    // In logarithms, since the first terms underflow when there are thousands of tries.
    let mut term = tries as f64 * (-chance).ln_1p();
    let mut fewer = 0.0;
    for hit in 0..hits {
        fewer += term.exp();
        term += ((tries - hit) as f64 / (hit + 1) as f64 * chance / (1.0 - chance)).ln();
    }
    (1.0 - fewer).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `count` checks with confidences falling from 1 to 0.6, wrong where `is_wrong` says.
    fn checks(count: usize, is_wrong: impl Fn(usize) -> bool) -> Vec<(f32, bool)> {
        (0..count)
            .map(|rank| (1.0 - 0.4 * rank as f32 / count as f32, !is_wrong(rank)))
            .collect()
    }

    fn thresholds(checks: &[(f32, bool)], weight: f32) -> Thresholds {
        let outcome = |&(confidence, is_right)| Outcome {
            confidence,
            is_right,
            weight,
            examples: 500,
        };
        Thresholds::measure(checks.iter().map(outcome).collect(), 4)
    }

    #[test]
    fn a_short_run_without_errors_gives_no_threshold() {
        let sure = |count| vec![(0.999, true); count];
        assert_eq!(thresholds(&sure(40), 1.0).at(0.98), None);
        assert_eq!(thresholds(&sure(400), 0.1).at(0.98), None);
        assert!(thresholds(&sure(60), 1.0).at(0.98).is_some());
    }

    #[test]
    fn every_threshold_meets_its_target_and_a_higher_target_routes_less() {
        let checks = checks(2000, |rank| rank > 1000 && rank % 4 == 0);
        let mut last = 0.0;
        for target in [0.9, 0.95, 0.98, 0.99] {
            let threshold = thresholds(&checks, 1.0).at(target).unwrap();
            let routed: Vec<_> = checks.iter().filter(|check| check.0 >= threshold).collect();
            let precision =
                routed.iter().filter(|check| check.1).count() as f64 / routed.len() as f64;
            assert!(precision >= target && precision < target + 0.01 && threshold > last);
            last = threshold;
        }
    }

    #[test]
    fn errors_within_chance_raise_no_floor() {
        assert_eq!(precision_floor(&[], 0.98), None);
        assert_eq!(precision_floor(&[(0.9, false)], 0.98), None);
        assert_eq!(
            precision_floor(&checks(100, |rank| rank % 33 == 1), 0.98),
            None
        );
        assert_eq!(
            precision_floor(&checks(100_000, |rank| rank % 50 == 1), 0.98),
            None
        );
    }

    #[test]
    fn a_slip_raises_the_floor_to_where_the_target_holds() {
        let floor =
            precision_floor(&checks(200, |rank| rank >= 150 && rank % 2 == 0), 0.98).unwrap();
        assert!((0.68..0.70).contains(&floor), "{floor}");
        assert!(precision_floor(&[(1.0, false); 5], 0.98).unwrap() > 1.0);
    }
}
