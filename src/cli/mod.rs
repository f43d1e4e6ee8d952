//! The command line. Commands parse, call the layers below, and print.

mod arrivals;
mod backup;
mod classify;
mod confirm;
mod context;
mod delete;
mod discover;
mod doctor;
mod evaluate;
mod extract;
mod import;
mod init;
mod labelled;
mod list;
mod manual;
mod model;
mod output;
mod people;
mod retry;
mod rules;
mod run;
mod search;
mod show;
mod status;
mod train;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use context::Context;

/// Reads incoming documents and puts each in the responsible person's queue.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// The configuration file [default: ./docroute.toml, or else /etc/docroute/docroute.toml]
    #[arg(long, global = true, value_name = "FILE", env = "DOCROUTE_CONFIG")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a working set-up: configuration, starter rules and an inbox
    Init(init::Args),
    /// Run the daemon until Ctrl-C
    Run(run::Args),
    /// Report on queues, sources, rules and model
    Status(status::Args),
    /// List documents
    List(list::Args),
    /// Find documents by their words, register number or file name
    Search(search::Args),
    /// Show one document: its arrivals, why it went where it did, and its history
    Show(show::Args),
    /// Confirm or correct a routing; the model learns from it
    Confirm(confirm::Args),
    /// Mark a document as dealt with
    Done(confirm::DoneArgs),
    /// Read documents again
    Retry(retry::Args),
    /// Delete a document for good: its file, text and history
    Delete(delete::Args),
    /// List the register numbers of deleted documents
    Deletions(delete::ListArgs),
    /// List deliveries, duplicates and refusals included
    Arrivals(arrivals::Args),
    /// Add and list people
    #[command(subcommand)]
    People(people::Command),
    /// Check, try out, improve, import and restore the rules
    #[command(subcommand)]
    Rules(rules::Command),
    /// Group unlabelled documents by resemblance, and draft rules for the groups
    Discover(discover::Args),
    /// Print the text of files
    Extract(extract::Args),
    /// Print what would be decided for files, and why; stores nothing
    Classify(classify::Args),
    /// Learn from an archive with a folder per category; creates no tasks
    Import(import::Args),
    /// Retrain the model now
    Train(train::Args),
    /// List, inspect and roll back models
    #[command(subcommand)]
    Model(model::Command),
    /// Train and test offline
    Evaluate(evaluate::Args),
    /// Check that every original is whole and that nothing was lost
    Verify(verify::Args),
    /// Check the set-up, and give the remedy for each failure
    Doctor,
    /// Write everything that is stored to one file, while the daemon runs or not
    Backup(backup::Args),
    /// Bring a backup back into an empty installation
    Restore(backup::Args),
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages to a folder
    #[command(hide = true)]
    Manual { dir: PathBuf },
    /// The child process that reads files
    #[command(hide = true)]
    Reader,
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    match dispatch(cli.command, &Context::new(cli.config)) {
        Ok(code) => code,
        // Whoever read our output, such as `head`, has seen enough.
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("docroute: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(command: Command, context: &Context) -> anyhow::Result<ExitCode> {
    match command {
        Command::Reader => return Ok(crate::extract::serve_reader()),
        Command::Extract(args) => return extract::run(args, &context.config_or_default()?.reading),
        Command::Classify(args) => return classify::run(args, context),
        Command::Evaluate(args) => evaluate::run(args, context),
        Command::Doctor => doctor::run(context),
        Command::Backup(args) => context.with_installation(args, backup::backup),
        Command::Restore(args) => backup::restore(args, context),
        Command::Completions { shell } => manual::completions(shell),
        Command::Manual { dir } => manual::pages(&dir),
        Command::Init(args) => init::run(args),
        Command::Run(args) => run::run(args, context),
        Command::Status(args) => context.with_installation(args, status::run),
        Command::List(args) => context.with_installation(args, list::run),
        Command::Search(args) => context.with_installation(args, search::run),
        Command::Show(args) => context.with_installation(args, show::run),
        Command::Confirm(args) => context.with_installation(args, confirm::run),
        Command::Done(args) => context.with_installation(args, confirm::done),
        Command::Retry(args) => context.with_installation(args, retry::run),
        Command::Delete(args) => context.with_installation(args, delete::run),
        Command::Deletions(args) => context.with_installation(args, delete::list),
        Command::Arrivals(args) => context.with_installation(args, arrivals::run),
        Command::People(command) => context.with_installation(command, people::run),
        Command::Rules(command) => rules::run(command, context),
        Command::Discover(args) => discover::run(args, context),
        Command::Import(args) => context.with_installation(args, import::run),
        Command::Train(args) => context.with_installation(args, train::run),
        Command::Model(command) => context.with_installation(command, model::run),
        Command::Verify(args) => context.with_installation(args, verify::run),
    }?;
    Ok(ExitCode::SUCCESS)
}
