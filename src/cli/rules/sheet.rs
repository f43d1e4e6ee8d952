use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context as _, Result, bail, ensure};

use super::inputs::{load, rules_dir, save};
use crate::cli::context::Context;
use crate::cli::output::{or_dash, say};
use crate::rules::RuleFiles;
use crate::workbench::sheet::{self, Format, PhraseChange};

#[derive(clap::Args)]
pub struct ImportArgs {
    /// CSV or XLSX, with the columns category, phrase and weight
    file: PathBuf,
    /// The folder to change or create [default: the installation's rules folder]
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    /// Also remove, from the categories in the file, the phrases that it lacks
    #[arg(long)]
    prune: bool,
    /// Only list the changes
    #[arg(long)]
    dry_run: bool,
}

pub fn import(args: ImportArgs, context: &Context) -> Result<()> {
    let dir = rules_dir(args.rules, context)?;
    let files = if dir.exists() {
        RuleFiles::read(&dir)?
    } else {
        RuleFiles::default()
    };
    let read = || {
        let mut bytes = Vec::new();
        File::open(&args.file)?
            .take(sheet::MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        anyhow::Ok(sheet::import(&bytes, &files, args.prune)?)
    };
    let import = read().with_context(|| args.file.display().to_string())?;
    if !args.dry_run {
        save(&dir, &files, &import.files, context)?;
    }
    for name in &import.passed_over {
        say!("Passed over the sheet {name:?}, which has no headings phrase and weight.");
    }
    for PhraseChange {
        category,
        phrase,
        before,
        after,
    } in &import.changes
    {
        say!(
            "{:>2} -> {:>2}  {category}: {phrase}",
            or_dash(*before),
            or_dash(*after)
        );
    }
    for path in &import.new_files {
        say!("New category, with no assignee yet: {path}");
    }
    let [added, changed, removed] = import.counts();
    say!("Phrases added: {added}, reweighted: {changed}, removed: {removed}.");
    if import.unlisted > 0 {
        say!(
            "Phrases that the file lacks and that stay, unless you give --prune: {}.",
            import.unlisted
        );
    }
    if args.dry_run {
        say!("This was a dry run: nothing was written.");
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A name that ends in .csv or .xlsx [default: CSV on standard output]
    file: Option<PathBuf>,
    /// [default: the installation's rules folder]
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn export(args: ExportArgs, context: &Context) -> Result<()> {
    let (_, rules) = load(&rules_dir(args.rules, context)?)?;
    let Some(file) = args.file else {
        let csv = String::from_utf8(sheet::export(&rules, Format::Csv)?)?;
        return Ok(io::stdout().write_all(csv.trim_start_matches('\u{feff}').as_bytes())?);
    };
    let (name, extension) = (file.display(), file.extension().unwrap_or_default());
    let format = match extension.to_ascii_lowercase().to_str() {
        Some("csv") => Format::Csv,
        Some("xlsx") => Format::Xlsx,
        _ => bail!("{name}: give a name that ends in .csv or .xlsx"),
    };
    ensure!(
        args.force || !file.exists(),
        "{name} exists, and may hold somebody's edits; give another name, or --force"
    );
    fs::write(&file, sheet::export(&rules, format)?).with_context(|| format!("cannot write {name}"))
}
