//! Where the workbench's commands get their rules and their confirmed documents.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::cli::context::Context;
use crate::cli::labelled::{self, Labels};
use crate::config::Config;
use crate::daemon::Installation;
use crate::daemon::rules_folder::{self, Edit};
use crate::routing::{Example, FIRST_IMPORTED_KEY};
use crate::rules::{RuleFiles, RuleSet};
use crate::store::examples;
use crate::support::{printable, process};
use crate::workbench::folder;

/// The folder that was named, or else the installation's.
pub fn rules_dir(named: Option<PathBuf>, context: &Context) -> Result<PathBuf> {
    named.map_or_else(|| Ok(context.config()?.rules_dir), Ok)
}

pub fn load(dir: &Path) -> Result<(RuleFiles, RuleSet)> {
    let files = RuleFiles::read(dir)?;
    ensure!(
        !files.0.is_empty(),
        "there are no rule files in {}",
        dir.display()
    );
    let rules = RuleSet::compile(&files)?;
    Ok((files, rules))
}

/// Turns the folder from `before` into `after`. The installation's own is published at once, so
/// that the version has its author.
pub fn save(dir: &Path, before: &RuleFiles, after: &RuleFiles, context: &Context) -> Result<()> {
    let is_in_use = |config: Config| {
        let real = dir.canonicalize().ok();
        real.is_some()
            && real == config.rules_dir.canonicalize().ok()
            && Installation::exists(&config)
    };
    if !context.config().is_ok_and(is_in_use) {
        return Ok(folder::write(dir, before, after)?);
    }
    context.with_installation(Edit::all(before, after), async |edits, installation| {
        // Edits that were made by hand before are a version of their own.
        rules_folder::in_force(installation).await?;
        rules_folder::save(installation, edits, &author()).await?;
        Ok(())
    })
}

pub fn author() -> String {
    let login = ["SUDO_USER", "USER"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok());
    let login = printable(login.as_deref().unwrap_or("somebody"));
    format!("{login} at the command line on {}", process::host())
}

#[derive(clap::Args)]
pub struct Source {
    /// Use these documents instead of the confirmed ones: JSON Lines (id, text, label; plain or
    /// gzipped), or a folder that holds a folder for each category
    #[arg(long, value_name = "PATH")]
    pub train: Option<PathBuf>,
}

pub struct Confirmed {
    pub examples: Vec<Example>,
    /// What the user calls each example. Null for a file of an imported archive.
    pub ids: Vec<Value>,
}

impl Source {
    /// Says on the way how many are of a category that `rules` lack.
    pub fn read(&self, rules: &RuleSet, context: &Context) -> Result<Confirmed> {
        let confirmed = match &self.train {
            Some(path) => labelled(path, rules, context)?,
            None => stored(context)?,
        };
        let all = confirmed.examples.iter();
        let unknown = all.filter(|e| !rules.is_empty() && rules.resolve(&e.category).is_none());
        if let Some(first) = unknown.clone().next() {
            let (count, label) = (unknown.count(), first.category.as_str());
            eprintln!("Documents of a category that these rules lack, such as {label:?}: {count}.");
        }
        Ok(confirmed)
    }
}

fn labelled(path: &Path, rules: &RuleSet, context: &Context) -> Result<Confirmed> {
    let reading = context.config_or_default()?.reading;
    let documents = labelled::read(path, &mut Labels::new(rules), &reading)?;
    let examples = documents
        .into_iter()
        .zip(1..)
        .filter_map(|(document, key)| {
            let (category, text) = (document.category?, document.text);
            (!text.trim().is_empty()).then_some((
                Example {
                    key,
                    category,
                    text,
                },
                document.id,
            ))
        });
    let (examples, ids): (Vec<_>, _) = examples.unzip();
    ensure!(
        !examples.is_empty(),
        "{}: no document has both text and a category; give each a \"label\", or put it in its \
         category's folder (`docroute discover` sorts unlabelled ones)",
        path.display()
    );
    Ok(Confirmed { examples, ids })
}

fn stored(context: &Context) -> Result<Confirmed> {
    let all = async |(), installation: &Installation| {
        Ok(examples::all(&mut *installation.store.connection().await?).await?)
    };
    let examples = match Installation::exists(&context.config()?) {
        true => context.with_installation((), all)?,
        false => Vec::new(),
    };
    ensure!(
        !examples.is_empty(),
        "no document is confirmed yet; confirm some, import an archive, or give --train"
    );
    let id = |example: &Example| {
        Some(example.key)
            .filter(|&key| key < FIRST_IMPORTED_KEY)
            .into()
    };
    let ids = examples.iter().map(id).collect();
    Ok(Confirmed { examples, ids })
}
