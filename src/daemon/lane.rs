//! One stage's workers: claiming jobs, running several at once, and answering for their failures.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use super::Node;
use super::reading::{self, Failure};
use crate::store::jobs::{self, Blame, Claim};
use crate::store::{Reason, Result, Stage};
use crate::support::Backoff;
use crate::support::health::Part;

/// Enough to keep the readers busy while other documents wait for their commits.
const TEXT_JOBS: usize = 12;
/// The originals that one stage holds in memory together. A larger one goes alone.
const MEMORY_MIB: u32 = 256;
/// How often a reader may crash or hang on a file.
const MAX_FAILURES: i32 = 3;
/// How often a file may be in hand when a whole node dies. That is seldom the file's fault.
const MAX_ATTEMPTS: i32 = 10;
const AFTER_FAILURE: Duration = Duration::from_secs(1);
const AFTER_OUTAGE: Duration = Duration::from_secs(2);

pub async fn work(node: Arc<Node>, stage: Stage) {
    let width = match stage {
        Stage::Text => TEXT_JOBS,
        Stage::Ocr => node.readers.ocr_readers(),
        // One document at a time, with its pages spread over the readers.
        Stage::Finish => 1,
    };
    let health = node.health.part(format!("{stage} reading"));
    let memory = Arc::new(Semaphore::new(MEMORY_MIB as usize));
    let (mut running, mut may_be_work) = (JoinSet::new(), true);
    while !node.stop.is_cancelled() {
        let free = width - running.len();
        // Claiming several at once shares the cost of the claim.
        if may_be_work && free > width / 3 {
            // On an outage, which the heartbeat reports, the next pulse wakes us.
            let claims = claim(&node, stage, free).await.unwrap_or_default();
            may_be_work = claims.len() == free;
            for claim in claims {
                running.spawn(run(node.clone(), claim, memory.clone(), health.clone()));
            }
        }
        tokio::select! {
            () = node.stop.cancelled() => {}
            Some(_) = running.join_next() => while running.try_join_next().is_some() {},
            () = node.work(stage).notified() => may_be_work = true,
        }
    }
    while running.join_next().await.is_some() {}
}

async fn claim(node: &Node, stage: Stage, most: usize) -> Result<Vec<Claim>> {
    let claims = jobs::claim(&mut *node.store().connection().await?, node.id, stage, most).await?;
    node.claims()
        .extend(claims.iter().map(|claim| (claim.token, claim.clone())));
    Ok(claims)
}

async fn run(node: Arc<Node>, claim: Claim, memory: Arc<Semaphore>, health: Part) {
    let claimed_at = Instant::now();
    let share = memory
        .acquire_many((claim.size >> 20).min(MEMORY_MIB.into()) as u32)
        .await;
    let last_try = claim.failures + 1 >= MAX_FAILURES;
    let result = if claim.attempts > MAX_ATTEMPTS {
        Err(Failure::Final(Reason::Failed(format!(
            "docroute was interrupted each of the {MAX_ATTEMPTS} times that it read this file"
        ))))
    } else {
        // In a task of its own, so that a panic costs one attempt at one file.
        let reading = tokio::spawn(reading::advance(node.clone(), claim.clone(), last_try));
        reading.await.unwrap_or_else(|_| {
            Err(Failure::Attempt(
                "docroute met a bug while reading it".to_owned(),
            ))
        })
    };
    drop(share);
    match result {
        Ok(()) => {
            node.stage_times.observe(claim.stage, claimed_at.elapsed());
            health.well();
        }
        Err(failure) => {
            if let Failure::Outage(cause) = &failure
                && !node.stop.is_cancelled()
            {
                health.failing(format!("documents wait because {cause}"));
            }
            // If this never gets through, the lease runs out and has the same effect.
            let mut backoff = Backoff::default();
            while answer_for(&node, &claim, &failure, last_try)
                .await
                .is_err_and(|error| error.is_outage())
                && backoff.wait(&node.stop).await
            {}
        }
    }
    node.claims().remove(&claim.token);
}

async fn answer_for(node: &Node, claim: &Claim, failure: &Failure, last_try: bool) -> Result<()> {
    let (blame, pause) = match failure {
        Failure::Final(reason) => return reading::give_up(node, claim, reason).await,
        Failure::Attempt(cause) if last_try => {
            return reading::give_up(
                node,
                claim,
                &Reason::Failed(format!("{cause} (tried {MAX_FAILURES} times)")),
            )
            .await;
        }
        Failure::Attempt(cause) => {
            tracing::warn!(
                "document {}: {cause}; it will be tried again",
                claim.document
            );
            (Blame::Document, AFTER_FAILURE)
        }
        Failure::Outage(_) if node.stop.is_cancelled() => (Blame::Circumstances, Duration::ZERO),
        Failure::Outage(_) => {
            // Keeping the slot meanwhile stops the lane from churning through the whole backlog.
            node.pause(AFTER_OUTAGE).await;
            (Blame::Circumstances, Duration::ZERO)
        }
    };
    jobs::release(&mut *node.store().connection().await?, claim, blame, pause).await
}
