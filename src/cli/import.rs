use std::path::{Path, PathBuf};

use anyhow::Result;

use super::labelled::{self, Filed, Labels};
use super::output::{progress_bar, say};
use super::{context, train};
use crate::daemon::Installation;
use crate::daemon::import::{self, Fate};
use crate::extract::ReaderPool;
use crate::support::printable;

#[derive(clap::Args)]
pub struct Args {
    /// A folder with one folder of files for each category
    dir: PathBuf,
}

pub async fn run(Args { dir }: Args, installation: &Installation) -> Result<()> {
    let readers = ReaderPool::new(&installation.config.reading)?;
    let rules = context::rules(installation).await?;
    let (mut files, mut skipped) = (Vec::new(), 0);
    for Filed { path, category } in labelled::list_folder(&dir, &mut Labels::new(&rules))? {
        match category {
            Some(category) => files.push((category, path)),
            None => {
                skipped += 1;
                complain(&path, "it lies in no category's folder");
            }
        }
    }
    for file in import::adopt_categories(installation, &files).await? {
        say!("New category: name its assignee in {}", file.display());
    }

    let bar = progress_bar(files.len() as u64);
    let (mut imported, mut known) = (0, 0);
    import::import(installation, readers, files, |path, fate| {
        match fate {
            Fate::Imported => imported += 1,
            Fate::Known => known += 1,
            Fate::Skipped(cause) => {
                skipped += 1;
                bar.suspend(|| complain(path, &cause));
            }
        }
        bar.inc(1);
    })
    .await?;
    bar.finish_and_clear();
    say!("{imported} imported, {known} known already, {skipped} skipped.");
    train::run(train::Args::default(), installation).await
}

fn complain(file: &Path, cause: &str) {
    eprintln!("{}: {cause}", printable(&file.to_string_lossy()));
}
