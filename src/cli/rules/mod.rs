//! `docroute rules`: the workbench's commands.

mod check;
mod inputs;
mod replay;
mod report;
mod sheet;
mod suggest;
mod versions;

use std::io::{self, Write};

use anyhow::Result;

use super::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find faults in the rule files, each with its line and remedy
    Check(check::Args),
    /// Say what edited rules would do to the confirmed documents
    Replay(replay::Args),
    /// Give each phrase's hits and precision on the confirmed documents
    Report(report::Args),
    /// Propose phrases from the confirmed documents
    Suggest(suggest::Args),
    /// Take phrases and weights from a spreadsheet (CSV or XLSX)
    Import(sheet::ImportArgs),
    /// Write all phrases and weights as a spreadsheet
    Export(sheet::ExportArgs),
    /// List the published versions, each with its author
    Versions(versions::ListArgs),
    /// Make the rules folder what it was in a published version
    Restore(versions::RestoreArgs),
    /// Put this machine's rules folder in force, over what other nodes published
    Publish,
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Check(args) => check::run(args, context),
        Command::Replay(args) => replay::run(args, context),
        Command::Report(args) => report::run(args, context),
        Command::Suggest(args) => suggest::run(args, context),
        Command::Import(args) => sheet::import(args, context),
        Command::Export(args) => sheet::export(args, context),
        Command::Versions(args) => context.with_installation(args, versions::list),
        Command::Restore(args) => context.with_installation(args, versions::restore),
        Command::Publish => context.with_installation((), versions::publish),
    }
}

/// The line that the user types in answer, or none at the end of input.
pub fn ask(question: &str) -> io::Result<Option<String>> {
    write!(io::stdout(), "{question} ")?;
    io::stdout().flush()?;
    let answer = io::stdin().lines().next().transpose()?;
    Ok(answer.map(|answer| answer.trim().to_owned()))
}
