use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::inputs::{Source, load, rules_dir};
use crate::cli::context::Context;
use crate::cli::output::{json_line, or_dash, say};
use crate::rules::CategoryId;
use crate::workbench::report::{CategoryReport, PhraseReport, Standing, report};

#[derive(clap::Args)]
pub struct Args {
    /// [default: the installation's rules folder]
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// One JSON object a phrase: category, phrase, weight, hits, right, precision, confused_with, standing
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    category: &'a CategoryId,
    #[serde(flatten)]
    phrase: &'a PhraseReport,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (_, rules) = load(&rules_dir(args.rules, context)?)?;
    let reports = report(&args.source.read(&rules, context)?.examples, &rules);
    for CategoryReport {
        category,
        examples,
        phrases,
    } in &reports
    {
        if args.json {
            phrases
                .iter()
                .try_for_each(|phrase| json_line(&Line { category, phrase }))?;
            continue;
        }
        say!("{category} (confirmed documents: {examples})");
        let tested = phrases
            .iter()
            .filter(|phrase| phrase.standing != Standing::Untested);
        if tested.clone().next().is_some() {
            say!("  weight   hits  precision  phrase");
        }
        for found in tested {
            let PhraseReport {
                phrase,
                weight,
                hits,
                ..
            } = found;
            let precision = or_dash(
                found
                    .precision
                    .map(|share| format!("{:.0}%", 100.0 * share)),
            );
            let note = match found.standing {
                Standing::Misleads => format!(
                    "  <- misleads, mostly in {}",
                    or_dash(found.confused_with.as_ref())
                ),
                Standing::NeverFires => "  <- never fires".to_owned(),
                Standing::Works | Standing::Untested => String::new(),
            };
            say!("  {weight:>6} {hits:>6}  {precision:>9}  {phrase}{note}");
        }
        say!("");
    }
    if !args.json {
        let count = |standing| -> usize { reports.iter().map(|one| one.count(standing)).sum() };
        say!(
            "Phrases that work: {}, mislead: {}, never fire: {}, have no documents to be tried on: {}.",
            count(Standing::Works),
            count(Standing::Misleads),
            count(Standing::NeverFires),
            count(Standing::Untested)
        );
    }
    Ok(())
}
