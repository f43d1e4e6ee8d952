//! How a model did on examples that it had not seen.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Policy;
use super::decision::Percent;
use super::model::Model;
use super::scorecard::Scorecard;
use super::track::Kind;
use crate::learn::LearnerKind;

/// Shares count near-copies once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub learner: LearnerKind,
    pub examples: usize,
    pub target_precision: f64,
    /// The examples that come from no template in frequent use.
    pub fresh: Option<Measure>,
    /// The examples from templates of which at least ten documents are confirmed.
    pub templated: Option<Measure>,
    pub scorecard: Scorecard,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub examples: usize,
    /// The share whose best guess was right.
    pub accuracy: f32,
    /// The confidence from which a document goes by itself; `None` if none meets the target.
    pub threshold: Option<f32>,
    /// The share that would have gone by itself.
    pub routed: f32,
    /// The share of those that were right.
    pub precision: Option<f32>,
}

impl Model {
    pub fn report(&self, policy: &Policy) -> Report {
        Report {
            learner: self.learner,
            examples: self.examples(),
            target_precision: policy.target_precision,
            fresh: self.measure(Kind::Fresh, policy),
            templated: self.measure(Kind::Templated, policy),
            scorecard: self.assess(policy).scorecard,
        }
    }

    fn measure(&self, kind: Kind, policy: &Policy) -> Option<Measure> {
        let answers = || self.answers.iter().filter(|answer| answer.kind == kind);
        let assessment = self.assess_some(answers(), policy);
        Some(Measure {
            examples: answers().count(),
            accuracy: assessment.accuracy?,
            threshold: self.threshold(kind, policy),
            routed: assessment.routed,
            precision: assessment.precision,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let target = Percent(self.target_precision as f32);
        writeln!(
            f,
            "Learner: {}. Examples: {}, each tested by a model that had not seen it. Target precision: {target}.",
            self.learner, self.examples
        )?;
        for (label, measure) in [
            ("Fresh documents", &self.fresh),
            ("From known templates", &self.templated),
        ] {
            if let Some(measure) = measure {
                writeln!(f, "{label}: {measure}")?;
            }
        }
        write!(f, "\n{}", self.scorecard)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, accuracy {}; ",
            self.examples,
            Percent(self.accuracy)
        )?;
        match self.threshold.zip(self.precision) {
            Some((threshold, precision)) => {
                let (routed, precision, threshold) =
                    (Percent(self.routed), Percent(precision), Percent(threshold));
                write!(
                    f,
                    "{routed} go automatically, at precision {precision}, from confidence {threshold}."
                )
            }
            None => f.write_str(
                "no confidence is shown to meet the target yet, so none go automatically.",
            ),
        }
    }
}
