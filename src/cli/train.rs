use std::time::Duration;

use anyhow::Result;
use tokio_util::sync::CancellationToken;

use super::context;
use super::output::say;
use crate::daemon::Installation;
use crate::daemon::knowledge::Knowledge;
use crate::daemon::training::{self, Outcome};
use crate::store::models;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Train even if nothing has changed
    #[arg(long)]
    force: bool,
    /// Stop the training that is under way, on whichever node
    #[arg(long, conflicts_with = "force")]
    cancel: bool,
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
    let known = Knowledge::load(store, installation.config.policy(), None).await?;
    loop {
        // Ctrl-C drops this future, which stops the training.
        match training::train(store, &known, args.force, &CancellationToken::new()).await? {
            Outcome::Busy => tokio::time::sleep(Duration::from_millis(200)).await,
            outcome => {
                say!("{outcome}");
                return Ok(());
            }
        }
    }
}
