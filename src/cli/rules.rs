use anyhow::Result;

use super::context::Context;
use super::output::say;
use crate::daemon::{Installation, rules_folder};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Put this machine's rules folder in force, over what other nodes published
    Publish,
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Publish => context.with_installation((), publish),
    }
}

async fn publish((): (), installation: &Installation) -> Result<()> {
    rules_folder::sync(installation, true).await?;
    say!(
        "Rules {} are in force.",
        rules_folder::in_force(installation).await?.version
    );
    Ok(())
}
