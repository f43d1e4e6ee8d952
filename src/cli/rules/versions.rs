use anyhow::{Context, Result};

use super::inputs::author;
use crate::cli::output::{json_line, local_time, say};
use crate::daemon::{Installation, rules_folder};
use crate::store::{RulesVersion, rule_sets};

const FILES_NAMED: usize = 3;

#[derive(clap::Args)]
pub struct ListArgs {
    /// One JSON object a version: version, author, published_at, changed
    #[arg(long)]
    json: bool,
}

pub async fn list(args: ListArgs, installation: &Installation) -> Result<()> {
    crate::cli::context::rules(installation).await?;
    let mut db = installation.store.connection().await?;
    for published in rule_sets::history(&mut db, None, i64::MAX).await? {
        if args.json {
            json_line(&published)?;
            continue;
        }
        let changed = match published.changed.len() {
            0..=FILES_NAMED => published.changed.join(", "),
            many => format!("{many} files"),
        };
        let time = local_time(published.published_at);
        say!(
            "{:>4}  {time}  {}: {changed}",
            published.version,
            published.author
        );
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// [default: the version in force, which undoes a broken edit or updates a stale folder]
    version: Option<RulesVersion>,
}

pub async fn restore(args: RestoreArgs, installation: &Installation) -> Result<()> {
    let newest = rule_sets::newest(&mut *installation.store.connection().await?).await?;
    let version = args.version.or(newest.map(|(version, _)| version));
    let version = version.context("no rules have been published yet")?;
    let in_force = rules_folder::restore(installation, version, &author()).await?;
    say!("The folder holds the files of version {version}, and rules {in_force} are in force.");
    Ok(())
}

pub async fn publish((): (), installation: &Installation) -> Result<()> {
    rules_folder::sync(installation, true).await?;
    let version = rules_folder::in_force(installation).await?.version;
    say!("Rules {version} are in force.");
    Ok(())
}
