use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tokio_util::sync::CancellationToken;

use super::context;
use super::output::say;
use crate::daemon::Installation;
use crate::daemon::knowledge::Knowledge;
use crate::daemon::training::{self, Outcome, contest};
use crate::routing::LearnerChoice;
use crate::store::models;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Train even if nothing has changed
    #[arg(long)]
    force: bool,
    /// Stop the training that is under way, on whichever node
    #[arg(long, conflicts_with = "force")]
    cancel: bool,
    /// With learner = "auto": hold a contest of the learners first
    #[arg(long, conflicts_with = "cancel")]
    contest: bool,
}

pub async fn run(args: Args, installation: &Installation) -> Result<()> {
    let store = &installation.store;
    if args.cancel {
        let mut db = store.connection().await?;
        let training = models::is_training(&mut db).await?;
        models::cancel_training(&mut db).await?;
        say!(
            "{}",
            if training {
                "The training is being cancelled."
            } else {
                "No training is under way."
            }
        );
        return Ok(());
    }
    context::rules(installation).await?;
    let known = Arc::new(Knowledge::load(store, installation.config.policy(), None).await?);
    if args.contest {
        ensure!(
            installation.config.learner == LearnerChoice::Auto,
            "a contest needs learner = \"auto\" in the configuration; to only look, run `docroute evaluate --compare`"
        );
        eprintln!(
            "The contest may take {} minutes.",
            installation.config.contest_minutes
        );
        let contest = contest::hold(installation, known.clone(), true).await?;
        say!(
            "{}",
            contest
                .context("another node has just begun a contest")??
                .note
        );
    }
    loop {
        // Ctrl-C drops this future, which stops the training.
        match training::train(installation, &known, args.force, &CancellationToken::new()).await? {
            Outcome::Busy | Outcome::Outdated => {
                tokio::time::sleep(Duration::from_millis(200)).await
            }
            outcome @ Outcome::Refused(_) => bail!("{outcome}"),
            outcome => {
                say!("{outcome}");
                return Ok(());
            }
        }
    }
}
