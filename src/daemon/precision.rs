//! Watching the promise in use: how often people found confident decisions right.

use serde::Serialize;

use crate::routing::precision_floor;
use crate::rules::{CategoryId, RuleSet};
use crate::store::decisions::{self, Answered};
use crate::store::{Db, DecisionOutcome, Result};

pub const DAYS: i32 = 30;
const SPOT_CHECKS: i64 = 500;
const ROUTINGS: i64 = 2000;

#[derive(Debug, Serialize)]
pub struct Measured {
    /// Answered spot checks. Being drawn at random, they estimate the true precision.
    pub spot_checks: Tally,
    /// Automatic routings, taking those that nobody corrected for right: an upper bound.
    pub automatic: Tally,
    /// The confidence below which nothing is routed automatically, while either has slipped.
    pub floor: Option<f32>,
}

#[derive(Debug, Serialize)]
pub struct Tally {
    pub documents: usize,
    pub corrected: usize,
    pub precision: Option<f64>,
}

pub async fn measure(db: &mut Db, rules: &RuleSet, target: f64) -> Result<Measured> {
    // A rename or a merge since the decision is no correction.
    let today = |id: &CategoryId| {
        rules
            .resolve(id)
            .map_or_else(|| id.clone(), |category| category.id.clone())
    };
    let check = |answer: &Answered| {
        (
            answer.confidence,
            answer
                .confirmed
                .as_ref()
                .is_none_or(|confirmed| today(confirmed) == today(&answer.decided)),
        )
    };
    let drawn = decisions::recent(db, DecisionOutcome::SpotCheck, DAYS, SPOT_CHECKS).await?;
    let spot_checks: Vec<_> = drawn
        .iter()
        .filter(|answer| answer.confirmed.is_some())
        .map(check)
        .collect();
    let routed = decisions::recent(db, DecisionOutcome::Automatic, DAYS, ROUTINGS).await?;
    let automatic: Vec<_> = routed.iter().map(check).collect();

    let floors = [&spot_checks, &automatic]
        .into_iter()
        .filter_map(|checks| precision_floor(checks, target));
    Ok(Measured {
        floor: floors.reduce(f32::max),
        spot_checks: tally(&spot_checks),
        automatic: tally(&automatic),
    })
}

fn tally(checks: &[(f32, bool)]) -> Tally {
    let (documents, corrected) = (
        checks.len(),
        checks.iter().filter(|(_, right)| !right).count(),
    );
    Tally {
        documents,
        corrected,
        precision: (documents > 0).then(|| 1.0 - corrected as f64 / documents as f64),
    }
}
