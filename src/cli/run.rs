use std::io::{self, IsTerminal};

use anyhow::Result;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::context::{Context, block_on};
use crate::extract::ReaderPool;
use crate::support::memory;
use crate::{daemon, web};

#[derive(clap::Args)]
pub struct Args {
    /// Log each document as it passes
    #[arg(long, short)]
    verbose: bool,
    /// Log one JSON object a line
    #[arg(long)]
    log_json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    memory::keep_little_spare();
    let config = context.config()?;
    let readers = ReaderPool::new(&config.reading)?;
    readers.check_ocr()?;
    // Libraries stay silent: their messages may hold passwords or rows, and we report their errors ourselves.
    let ours = Targets::new().with_target(
        "docroute",
        if args.verbose {
            Level::DEBUG
        } else {
            Level::INFO
        },
    );
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        .log_internal_errors(false);
    let lines = if args.log_json {
        lines.json().flatten_event(true).with_ansi(false).boxed()
    } else {
        lines.boxed()
    };
    tracing_subscriber::registry().with(lines).with(ours).init();
    block_on(async |stop| Ok(daemon::run(config, readers, stop, web::serve).await?))
}
