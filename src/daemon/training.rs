//! Training on what people confirmed, and promoting the result unless it is worse.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use super::Node;
use super::heartbeat::PULSE;
use super::knowledge::Knowledge;
use crate::routing::{self, Example, TrainError};
use crate::store::models::{self, TrainingTurn};
use crate::store::{ModelVersion, Result, Store, examples, pulse};
use crate::support::Backoff;
use crate::support::process::blocking;

/// A burst is over when a pulse brings no new lesson. One that never ends is trained on anyway.
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// After a longer training than this, training rests as long, and so takes half the time at most.
const QUICK: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub enum Outcome {
    /// Another process has the turn.
    Busy,
    Unchanged,
    NoExamples,
    Cancelled,
    Trained {
        version: ModelVersion,
        examples: usize,
        promoted: bool,
        note: String,
    },
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Busy => write!(f, "a training is under way already"),
            Self::Unchanged => write!(f, "nothing has changed since the last training"),
            Self::NoExamples => write!(
                f,
                "there is nothing to learn from yet: confirm documents, or import an archive"
            ),
            Self::Cancelled => write!(f, "training was cancelled, and the live model stays"),
            Self::Trained {
                version,
                examples,
                promoted,
                note,
            } => {
                let fate = if *promoted {
                    "promoted"
                } else {
                    "not promoted"
                };
                write!(
                    f,
                    "model {version} was trained on {examples} examples and {fate}: {note}"
                )
            }
        }
    }
}

/// One training, if anything has changed or `force` is set. `known` spares loading the live model again.
pub async fn train(
    store: &Store,
    known: &Knowledge,
    force: bool,
    stop: &CancellationToken,
) -> Result<Outcome> {
    let Some(mut turn) = TrainingTurn::take(store).await? else {
        return Ok(Outcome::Busy);
    };
    // Read first: a lesson that comes later than this brings another training.
    let pulse = pulse::take(&mut turn.db).await?;
    let knowledge = Knowledge::load(store, known.policy.clone(), Some(known)).await?;
    if pulse.lessons == pulse.trained_lessons && !force && knowledge.model.alert.is_none() {
        turn.end(pulse.lessons).await?;
        return Ok(Outcome::Unchanged);
    }
    let examples = examples::all(&mut turn.db).await?;
    let count = examples.len();
    let outcome = match fit(&mut turn, examples, knowledge, stop).await? {
        Ok(Candidate { bytes, worse, note }) => {
            // On the turn's own connection: a trainer that lost the turn cannot store its model.
            let version = turn.keep(&bytes, count, &note, !worse).await?;
            models::prune(&mut turn.db).await?;
            Outcome::Trained {
                version,
                examples: count,
                promoted: !worse,
                note,
            }
        }
        Err(TrainError::NoExamples) => Outcome::NoExamples,
        Err(TrainError::Cancelled) => Outcome::Cancelled,
    };
    // A training that a shutdown cut short is due again at the next start.
    let interrupted = matches!(outcome, Outcome::Cancelled) && stop.is_cancelled();
    turn.end(if interrupted {
        pulse.trained_lessons
    } else {
        pulse.lessons
    })
    .await?;
    Ok(outcome)
}

struct Candidate {
    bytes: Vec<u8>,
    worse: bool,
    note: String,
}

async fn fit(
    turn: &mut TrainingTurn,
    examples: Vec<Example>,
    knowledge: Knowledge,
    stop: &CancellationToken,
) -> Result<std::result::Result<Candidate, TrainError>> {
    let cancel = CancelOnDrop(Arc::default());
    let flag = cancel.0.clone();
    let mut fitting = std::pin::pin!(blocking(move || {
        let model = routing::train(&examples, &knowledge.rules, &flag)?;
        let comparison = knowledge
            .model
            .get()
            .map(|live| routing::compare(&model, live, &knowledge.rules));
        Ok(Candidate {
            bytes: model.to_bytes(),
            worse: comparison
                .as_ref()
                .is_some_and(|comparison| comparison.is_worse()),
            note: comparison.map_or("there was no live model to compare with".to_owned(), |c| {
                c.to_string()
            }),
        })
    }));
    loop {
        let fitted = tokio::time::timeout(PULSE / 2, &mut fitting).await;
        if stop.is_cancelled() || turn.cancelled().await? {
            return Ok(Err(TrainError::Cancelled));
        }
        if let Ok(fitted) = fitted {
            return Ok(fitted);
        }
    }
}

/// However the wait for a training ends, its threads stop too.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub(super) async fn retrain(node: Arc<Node>) {
    let health = node.health.part("training");
    let mut backoff = Backoff::default();
    while node
        .stop
        .run_until_cancelled(burst_is_over(&node))
        .await
        .is_some()
    {
        let (started, trainer) = (Instant::now(), node.clone());
        // In a task of its own, so that a bug in training does not stop routing.
        let trained = tokio::spawn(async move {
            let known = trainer.knowledge.borrow().clone();
            train(trainer.store(), &known, false, &trainer.stop).await
        });
        match trained.await {
            Ok(Ok(outcome)) => {
                backoff.reset();
                match outcome {
                    Outcome::Trained {
                        promoted: false, ..
                    } => health.failing(outcome),
                    Outcome::Trained { .. } | Outcome::Cancelled => {
                        tracing::info!("{outcome}");
                        health.well();
                    }
                    Outcome::Busy | Outcome::Unchanged | Outcome::NoExamples => {}
                }
            }
            Ok(Err(error)) => {
                health.failing(error);
                backoff.wait(&node.stop).await;
            }
            Err(_) => {
                health.failing("training failed on a bug; the live model stays");
                node.pause(10 * LONGEST_WAIT).await;
            }
        }
        if started.elapsed() > QUICK {
            node.pause(started.elapsed()).await;
        }
    }
}

async fn burst_is_over(node: &Node) {
    let mut pulses = node.pulse.subscribe();
    let mut burst: Option<(Instant, i64)> = None;
    while pulses.changed().await.is_ok() {
        let pulse = pulses.borrow_and_update();
        match burst {
            _ if pulse.lessons == pulse.trained_lessons => burst = None,
            Some((began, lessons))
                if lessons == pulse.lessons || began.elapsed() > LONGEST_WAIT =>
            {
                return;
            }
            _ => {
                burst = Some((
                    burst.map_or_else(Instant::now, |(began, _)| began),
                    pulse.lessons,
                ))
            }
        }
    }
}
