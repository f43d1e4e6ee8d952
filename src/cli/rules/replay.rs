use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::inputs::{Confirmed, Source, load};
use crate::cli::context::Context;
use crate::cli::output::{json_line, or_dash, say};
use crate::daemon::Installation;
use crate::rules::RuleSet;
use crate::store::rule_sets;
use crate::support::printable;
use crate::workbench::opening;
use crate::workbench::replay::{Effect, Replay, replay};

#[derive(clap::Args)]
pub struct Args {
    /// The edited rules: a copy of the rules folder
    dir: PathBuf,
    /// Compare with this folder [default: the rules in force]
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// One JSON object for each document that fares differently: id, effect, category, before, after
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (_, after) = load(&args.dir)?;
    let before = match &args.against {
        Some(dir) => load(dir)?.1,
        None => in_force(context)?,
    };
    let Confirmed { examples, ids } = args.source.read(&after, context)?;
    let replay = replay(&examples, &before, &after);
    for change in &replay.changes {
        let (example, id) = (&examples[change.example], &ids[change.example]);
        let (effect, category) = (change.effect, &example.category);
        let (before, after) = (change.before.as_ref(), change.after.as_ref());
        if args.json {
            json_line(
                &json!({"id": id, "effect": effect, "category": category, "before": before, "after": after}),
            )?;
            continue;
        }
        let effect = match effect {
            Effect::Breaks => "breaks",
            Effect::Misroutes => "misroutes",
            Effect::Fixes => "fixes",
        };
        let name = match id {
            Value::Null => "an imported file".to_owned(),
            Value::String(name) => printable(name),
            number => format!("document {number}"),
        };
        say!(
            "{effect:9}  {name} ({}): {} -> {}",
            printable(category.as_str()),
            or_dash(before),
            or_dash(after)
        );
        say!("           {}", opening(&example.text));
    }
    if args.json {
        Ok(())
    } else {
        summarise(&replay)
    }
}

/// As last published. The folder is not synced first, since it may hold the very edit on trial.
fn in_force(context: &Context) -> Result<RuleSet> {
    let newest = async |(), installation: &Installation| {
        Ok(rule_sets::newest(&mut *installation.store.connection().await?).await?)
    };
    let config = context.config()?;
    if Installation::exists(&config)
        && let Some((_, files)) = context.with_installation((), newest)?
    {
        return Ok(RuleSet::compile(&files)?);
    }
    Ok(load(&config.rules_dir)?.1)
}

fn summarise(replay: &Replay) -> Result<()> {
    let Replay {
        documents,
        before,
        after,
        ..
    } = replay;
    if !replay.changes.is_empty() {
        say!("");
    }
    say!("By the rules alone          before   after");
    for (name, before, after) in [
        ("best guess right", before.right, after.right),
        ("routed on a clear match", before.routed, after.routed),
        ("  of those, wrongly", before.misrouted, after.misrouted),
    ] {
        say!("{name:26}{before:>8}{after:>8}");
    }
    let (fixes, breaks) = (replay.count(Effect::Fixes), replay.count(Effect::Breaks));
    say!("\nOf {documents} confirmed documents, this fixes {fixes}, breaks {breaks}.");
    Ok(())
}
