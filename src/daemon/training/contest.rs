//! `learner = "auto"`: a contest now and then, on one node. It only names a winner, so ordinary
//! training goes on meanwhile.

use std::sync::Arc;
use std::time::Duration;

use chrono::{TimeDelta, Utc};

use super::CancelOnDrop;
use crate::daemon::knowledge::Knowledge;
use crate::daemon::{Installation, Node};
use crate::routing::{self, Contest, LearnerKind, TrainError};
use crate::store::models::{self, LastContest};
use crate::store::{Db, Result, examples};
use crate::support::process::blocking;

/// Among fewer examples no win is clear.
const LEAST_EXAMPLES: i64 = 200;
/// The next contest is due when the examples have doubled, or after this long if they have changed
/// by a tenth.
const REST: TimeDelta = TimeDelta::days(7);
/// A contest with no result this long after its time ran out has died with its node.
const ABANDONED: TimeDelta = TimeDelta::hours(1);

/// The last contest's winner, while it can still handle so many examples.
pub(super) async fn holder(
    db: &mut Db,
    examples: &[routing::Example],
    knowledge: &Knowledge,
) -> Result<LearnerKind> {
    let winner = models::last_result(db).await?.map(|contest| contest.winner);
    let is_able = |learner: &LearnerKind| {
        learner
            .check(examples.len(), knowledge.rules.categories().len())
            .is_ok()
    };
    Ok(winner.filter(is_able).unwrap_or_default())
}

/// Holds a contest if one is due or `force` is set, and if no other node has just begun it.
pub async fn hold(
    Installation { config, store, .. }: &Installation,
    knowledge: Arc<Knowledge>,
    force: bool,
) -> Result<Option<std::result::Result<Contest, TrainError>>> {
    let mut db = store.connection().await?;
    let (last, count) = (
        models::last_contest(&mut db).await?,
        examples::count(&mut db).await?,
    );
    let budget = TimeDelta::minutes(config.contest_minutes.into());
    let number = last.as_ref().map_or(1, |last| last.number + 1);
    if !((force || is_due(last.as_ref(), count, budget))
        && models::begin_contest(&mut db, number, count).await?)
    {
        return Ok(None);
    }
    let examples = examples::all(&mut db).await?;
    let holder = holder(&mut db, &examples, &knowledge).await?;
    drop(db);

    let cancel = CancelOnDrop(Arc::default());
    let (flag, policy) = (cancel.0.clone(), config.policy());
    let budget = budget.to_std().unwrap_or(Duration::ZERO);
    let contest = blocking(move || {
        routing::contest(holder, &examples, &knowledge.rules, &policy, budget, &flag)
    })
    .await;
    if let Ok(contest) = &contest {
        let mut db = store.connection().await?;
        models::end_contest(&mut db, number, contest).await?;
        if contest.winner != holder {
            examples::note_change(&mut db).await?;
        }
    }
    Ok(Some(contest))
}

fn is_due(last: Option<&LastContest>, examples: i64, budget: TimeDelta) -> bool {
    let is_over = |last: &LastContest| {
        let age = Utc::now() - last.started_at;
        if last.has_ended {
            examples >= 2 * last.examples
                || (age > REST && 10 * (examples - last.examples).abs() >= last.examples)
        } else {
            age > budget + ABANDONED
        }
    };
    examples >= LEAST_EXAMPLES && last.is_none_or(is_over)
}

pub(super) async fn hold_when_due(node: Arc<Node>) {
    let mut renewals = node.knowledge.subscribe();
    // Knowledge is renewed after each lesson, and every few minutes without one.
    while renewals.changed().await.is_ok() {
        match hold(&node.installation, node.knowledge(), false).await {
            Ok(Some(Ok(contest))) => {
                tracing::info!("after a contest of learners, {}", contest.note)
            }
            Ok(Some(Err(error))) => tracing::warn!("no contest of learners was held: {error}"),
            // The heartbeat reports an outage.
            Ok(None) | Err(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contest_is_due_when_there_is_something_new_to_judge_by() {
        let due = |hours, has_ended, examples| {
            let started_at = Utc::now() - TimeDelta::hours(hours);
            is_due(
                Some(&LastContest {
                    number: 1,
                    started_at,
                    examples: 1000,
                    has_ended,
                }),
                examples,
                TimeDelta::minutes(10),
            )
        };
        assert!(!is_due(None, 199, TimeDelta::zero()) && is_due(None, 200, TimeDelta::zero()));
        assert!(!due(24, true, 1900) && due(24, true, 2000));
        assert!(!due(200, true, 1050) && due(200, true, 1100));
        assert!(!due(1, false, 5000) && due(2, false, 1000));
    }
}
