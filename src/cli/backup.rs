use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, ensure};
use tempfile::NamedTempFile;

use super::context::{Context, block_on};
use super::output::{progress_bar, say};
use crate::daemon::{Installation, rules_folder};
use crate::store::{audit, backup, rule_sets};

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
}

pub async fn backup(Args { file }: Args, installation: &Installation) -> Result<()> {
    ensure!(
        !file.exists(),
        "{} exists already, and was left as it is",
        file.display()
    );
    // Edits that no daemon has seen yet belong in the backup too.
    super::context::rules(installation).await?;
    installation.search.erase_deleted().await?;
    let bar = progress_bar(0);
    let write = async {
        // Readable by its owner alone, and under its name only once it is whole.
        let folder = std::path::absolute(&file)?
            .parent()
            .map(Path::to_owned)
            .unwrap_or_default();
        let draft = NamedTempFile::new_in(&folder)?;
        let progress = |done, all| {
            bar.set_length(all);
            bar.set_position(done);
        };
        let summary = backup::backup(
            &installation.store,
            BufWriter::new(draft.as_file()),
            progress,
        )
        .await?;
        draft.as_file().sync_all()?;
        draft.persist(&file)?;
        File::open(folder)?.sync_all()?;
        anyhow::Ok(summary)
    };
    let summary = write
        .await
        .with_context(|| format!("cannot back up to {}", file.display()))?;
    bar.finish_and_clear();
    say!(
        "Wrote the database and {} originals to {}.",
        summary.originals,
        file.display()
    );
    summary
        .left_out
        .iter()
        .for_each(|fault| eprintln!("Left out: {fault}"));
    ensure!(
        summary.left_out.is_empty(),
        "the backup lacks originals; `docroute verify` names their documents"
    );
    Ok(())
}

pub fn restore(Args { file }: Args, context: &Context) -> Result<()> {
    let config = context.config()?;
    let failed = || format!("cannot restore {}", file.display());
    let source = File::open(&file).with_context(failed)?;
    let bar = indicatif::ProgressBar::new(source.metadata()?.len());
    block_on(async |stop| {
        let installation = Installation::open_as_it_is(config).await?;
        let restoring = backup::restore(&installation.store, BufReader::new(bar.wrap_read(source)));
        let restored = stop
            .run_until_cancelled(restoring)
            .await
            .ok_or_else(|| anyhow!("interrupted"))?;
        let summary = restored.with_context(failed)?;
        bar.finish_and_clear();
        let newest = rule_sets::newest(&mut *installation.store.connection().await?).await?;
        if let Some((version, _)) = newest {
            rules_folder::restore(&installation, version, "a backup").await?;
        }
        let (totals, faults) = audit::check_rows(&installation.store).await?;
        say!("Restored {} originals and {totals}.", summary.originals);
        ensure!(
            faults.is_empty(),
            "the backup has faults; `docroute verify` names them"
        );
        Ok(())
    })
}
