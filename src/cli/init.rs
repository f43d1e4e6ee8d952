use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::output::say;
use crate::config::FILE_NAME;
use crate::rules::{RuleFiles, RuleSet};
use crate::workbench::folder;

#[derive(clap::Args)]
pub struct Args {
    dir: PathBuf,
}

pub fn run(Args { dir }: Args) -> Result<()> {
    let (config, rules, inbox) = (dir.join(FILE_NAME), dir.join("rules"), dir.join("inbox"));
    ensure!(
        !config.exists(),
        "{} exists already, and was left as it is",
        config.display()
    );
    let write = || {
        fs::create_dir_all(&inbox)?;
        // Rules that an admin has put there first are theirs.
        if !fs::read_dir(&rules).is_ok_and(|mut files| files.next().is_some()) {
            folder::write(&rules, &RuleFiles::default(), &RuleFiles::starter())?;
        }
        fs::write(&config, include_str!("../../config/docroute.toml"))?;
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write to {}", dir.display()))?;

    let compiled = RuleSet::compile(&RuleFiles::read(&rules)?)?;
    let logins: BTreeSet<_> = compiled
        .categories()
        .iter()
        .flat_map(|category| &category.assignees)
        .collect();
    say!(
        "Set up {} with {} categories. Next:\n",
        dir.display(),
        compiled.categories().len()
    );
    say!("  cd {}", dir.display());
    for login in logins {
        say!("  docroute people add {login}");
    }
    say!(
        "  docroute run\n\nThen drop files into {}. The rule files name those people; edit them to name yours.",
        inbox.display()
    );
    Ok(())
}
