//! Training on what people confirmed, and promoting the result unless it is worse.

pub mod contest;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use super::heartbeat::PULSE;
use super::knowledge::Knowledge;
use super::{Installation, Node};
use crate::learn::Unfit;
use crate::routing::{self, Example, LearnerChoice, LearnerKind, TrainError};
use crate::store::models::{self, TrainingTurn};
use crate::store::{Db, ModelVersion, Result, examples, pulse};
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
    /// It learned from a document that was deleted meanwhile, so its model was dropped.
    Outdated,
    Unchanged,
    NoExamples,
    Cancelled,
    Refused(Unfit),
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
            Self::Outdated => write!(f, "a document was deleted during the training"),
            Self::Unchanged => write!(f, "nothing has changed since the last training"),
            Self::NoExamples => write!(
                f,
                "there is nothing to learn from yet: confirm documents, or import an archive"
            ),
            Self::Cancelled => write!(f, "training was cancelled, and the live model stays"),
            Self::Refused(unfit) => write!(f, "nothing was trained: {unfit}"),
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
    Installation { config, store, .. }: &Installation,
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
    let is_switch = is_switch(&mut turn.db, config.learner).await?;
    if pulse.lessons == pulse.trained_lessons
        && !force
        && !is_switch
        && knowledge.model.alert.is_none()
    {
        turn.end(pulse.lessons).await?;
        return Ok(Outcome::Unchanged);
    }
    let examples = examples::all(&mut turn.db).await?;
    let count = examples.len();
    let keys: Vec<i64> = examples.iter().map(|example| example.key as i64).collect();
    let learner = match config.learner {
        LearnerChoice::Named(learner) => learner,
        LearnerChoice::Auto => contest::holder(&mut turn.db, &examples, &knowledge).await?,
    };
    let fitted = fit(&mut turn, learner, examples, knowledge, stop).await?;
    if fitted.is_ok() && examples::any_deleted(&mut turn.db, &keys).await? {
        turn.end(pulse.trained_lessons).await?;
        return Ok(Outcome::Outdated);
    }
    let outcome = match fitted {
        Ok(Candidate {
            bytes,
            worse,
            mut note,
        }) => {
            let promoted = !worse || is_switch;
            if is_switch {
                note = format!("the configuration names {learner}; {note}");
            }
            // On the turn's own connection: a trainer that lost the turn cannot store its model.
            let version = turn.keep(&bytes, learner, count, &note, promoted).await?;
            models::prune(&mut turn.db).await?;
            Outcome::Trained {
                version,
                examples: count,
                promoted,
                note,
            }
        }
        Err(TrainError::NoExamples) => Outcome::NoExamples,
        Err(TrainError::Cancelled) => Outcome::Cancelled,
        Err(TrainError::Unfit(unfit)) => Outcome::Refused(unfit),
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

/// Whether the configuration names another learner than the last training used. An admin who asks
/// for one gets it, even if it is worse.
async fn is_switch(db: &mut Db, choice: LearnerChoice) -> Result<bool> {
    let last = models::last_learner(db).await?;
    Ok(matches!((choice, last), (LearnerChoice::Named(named), Some(last)) if named != last))
}

struct Candidate {
    bytes: Vec<u8>,
    worse: bool,
    note: String,
}

async fn fit(
    turn: &mut TrainingTurn,
    learner: LearnerKind,
    examples: Vec<Example>,
    knowledge: Knowledge,
    stop: &CancellationToken,
) -> Result<std::result::Result<Candidate, TrainError>> {
    let cancel = CancelOnDrop(Arc::default());
    let flag = cancel.0.clone();
    let mut fitting = std::pin::pin!(blocking(move || {
        let model = routing::train_with(learner, &examples, &knowledge.rules, &flag, &|| ())?;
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
    if node.config().learner == LearnerChoice::Auto {
        tokio::spawn(
            node.stop
                .clone()
                .run_until_cancelled_owned(contest::hold_when_due(node.clone())),
        );
    }
    let at_start = async {
        is_switch(
            &mut *node.store().connection().await?,
            node.config().learner,
        )
        .await
    };
    let mut is_due = matches!(
        node.stop.run_until_cancelled(at_start).await,
        Some(Ok(true))
    );
    while std::mem::take(&mut is_due)
        || node
            .stop
            .run_until_cancelled(burst_is_over(&node))
            .await
            .is_some()
    {
        let (started, trainer) = (Instant::now(), node.clone());
        // In a task of its own, so that a bug in training does not stop routing.
        let trained = tokio::spawn(async move {
            let known = trainer.knowledge.borrow().clone();
            train(&trainer.installation, &known, false, &trainer.stop).await
        });
        match trained.await {
            Ok(Ok(outcome)) => {
                backoff.reset();
                match outcome {
                    Outcome::Trained {
                        promoted: false, ..
                    }
                    | Outcome::Refused(_) => health.failing(outcome),
                    Outcome::Trained { .. } | Outcome::Cancelled => {
                        tracing::info!("{outcome}");
                        health.well();
                    }
                    Outcome::Busy
                    | Outcome::Outdated
                    | Outcome::Unchanged
                    | Outcome::NoExamples => {}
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
