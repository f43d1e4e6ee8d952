use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::inputs::rules_dir;
use crate::cli::context::Context;
use crate::cli::output::{json_line, say};
use crate::daemon::Installation;
use crate::rules::{self, RuleErrors, RuleFiles};
use crate::store::people;

#[derive(clap::Args)]
pub struct Args {
    /// [default: the installation's rules folder]
    dir: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// One JSON object a fault: file, line, level, message
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let dir = rules_dir(args.dir, context)?;
    let (files, faults) = match RuleFiles::read(&dir) {
        Ok(files) => {
            ensure!(
                !files.0.is_empty(),
                "there are no rule files in {}",
                dir.display()
            );
            (
                files.0.len(),
                rules::check(&files, logins(context).as_deref()),
            )
        }
        Err(RuleErrors(unreadable)) => (0, unreadable),
    };
    for found in &faults {
        if args.json {
            let level = if found.fault.is_warning() {
                "warning"
            } else {
                "error"
            };
            let message = found.fault.to_string();
            json_line(
                &json!({"file": found.file, "line": found.line, "level": level, "message": message}),
            )?;
        } else {
            say!("{found}");
        }
    }
    let warnings = faults
        .iter()
        .filter(|found| found.fault.is_warning())
        .count();
    let errors = faults.len() - warnings;
    ensure!(
        errors == 0 && !(args.strict && warnings > 0),
        "errors: {errors}, warnings: {warnings}"
    );
    if !args.json {
        say!("Rule files: {files}, errors: 0, warnings: {warnings}.");
    }
    Ok(())
}

/// The people who exist, if there is a database to ask. Everything else is checked without one.
fn logins(context: &Context) -> Option<Vec<String>> {
    let all = async |(), installation: &Installation| {
        let people = people::all(&mut *installation.store.connection().await?).await?;
        Ok(people.into_iter().map(|person| person.login).collect())
    };
    let ask = || {
        ensure!(
            Installation::exists(&context.config()?),
            "there is no database yet"
        );
        context.with_installation((), all)
    };
    ask()
        .inspect_err(|cause| eprintln!("Assignees are not checked: {cause:#}"))
        .ok()
}
