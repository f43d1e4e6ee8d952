use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::inputs::{Source, load, rules_dir, save};
use crate::cli::context::Context;
use crate::cli::output::{json_line, say};
use crate::support::printable;
use crate::workbench::suggest::{PHRASES_PER_CATEGORY, Suggestion, Suggestions, suggest};
use crate::workbench::{draft, folder};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The rules to add to [default: the installation's; with --train, none]
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    /// Write those rules with all the suggestions to this new folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Ask about each phrase, and add the accepted ones to the rule files
    #[arg(long, conflicts_with_all = ["out", "json"])]
    accept: bool,
    /// The most phrases for one category
    #[arg(long, value_name = "N", default_value_t = PHRASES_PER_CATEGORY as u8, value_parser = clap::value_parser!(u8).range(1..=100))]
    max: u8,
    /// One JSON object a phrase: category, phrase, weight, own, others
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let is_from_nothing = args.source.train.is_some() && args.rules.is_none() && !args.accept;
    let dir = (!is_from_nothing)
        .then(|| rules_dir(args.rules, context))
        .transpose()?;
    let (files, rules) = dir.as_deref().map(load).transpose()?.unwrap_or_default();
    args.out.as_deref().map(folder::check_unused).transpose()?;
    let examples = args.source.read(&rules, context)?.examples;
    let mut found = suggest(&examples, &rules, args.max.into());

    if args.accept {
        keep_accepted(&mut found)?;
    } else if args.json || args.out.is_none() {
        print(&found, args.json)?;
    }
    let edited = draft::with_suggestions(&files, &rules, &found)?;
    let phrases: usize = found.iter().map(|found| found.phrases.len()).sum();
    if let Some(out) = &args.out {
        folder::write(out, &Default::default(), &edited)?;
        eprintln!(
            "Wrote {} rule files with {phrases} new phrases to {}.",
            edited.0.len(),
            out.display()
        );
    } else if let Some(dir) = dir.filter(|_| args.accept) {
        save(&dir, &files, &edited, context)?;
        say!("\nPhrases added to {}: {phrases}.", dir.display());
    }
    Ok(())
}

fn heading(
    Suggestions {
        category, examples, ..
    }: &Suggestions,
) -> String {
    let category = printable(category.as_str());
    format!("{category} (confirmed documents: {examples})\n  weight    own  others  phrase")
}

fn line(
    Suggestion {
        phrase,
        weight,
        own,
        others,
    }: &Suggestion,
) -> String {
    format!("  {weight:>6} {own:>6} {others:>7}  {phrase}")
}

fn print(all: &[Suggestions], json: bool) -> Result<()> {
    for found in all {
        if json {
            for Suggestion {
                phrase,
                weight,
                own,
                others,
            } in &found.phrases
            {
                let category = &found.category;
                json_line(
                    &json!({"category": category, "phrase": phrase, "weight": weight, "own": own, "others": others}),
                )?;
            }
        } else if found.phrases.is_empty() {
            say!("{}: nothing to add\n", printable(found.category.as_str()));
        } else {
            let lines = found.phrases.iter().map(|phrase| line(phrase) + "\n");
            say!("{}\n{}", heading(found), String::from_iter(lines));
        }
    }
    Ok(())
}

/// Asks about each phrase. Enter declines it, and `q` or the end of input declines all the rest.
fn keep_accepted(all: &mut [Suggestions]) -> Result<()> {
    let mut has_quit = false;
    for found in all.iter_mut().filter(|found| !found.phrases.is_empty()) {
        if !has_quit {
            say!("{}", heading(found));
        }
        for suggestion in std::mem::take(&mut found.phrases) {
            if has_quit {
                break;
            }
            let answer = super::ask(&format!("{}  [y/N/q]", line(&suggestion)))?;
            match answer.map(|answer| answer.to_lowercase()).as_deref() {
                Some("y" | "yes") => found.phrases.push(suggestion),
                Some("q") | None => has_quit = true,
                Some(_) => {}
            }
        }
    }
    Ok(())
}
