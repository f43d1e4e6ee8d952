//! Learning from an existing archive. Each file is committed by itself and known by its hash
//! afterwards, so an import that was stopped goes on where it was.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use futures_util::{StreamExt, stream};

use super::Installation;
use super::rules_folder::{self, RulesError};
use crate::extract::{MAX_FILE_BYTES, Priority, ReadError, ReaderPool, Unavailable};
use crate::routing::DECIDING_CHARS;
use crate::rules::CategoryId;
use crate::store::{Sha256, StoreError, examples};
use crate::support::process::blocking;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("cannot write {file}: {cause}")]
    RuleFile { file: PathBuf, cause: io::Error },
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Readers(#[from] Unavailable),
    #[error(transparent)]
    Store(#[from] StoreError),
}

pub enum Fate {
    Imported,
    /// Imported before, or a copy of a file that was.
    Known,
    Skipped(String),
}

/// Writes a rule file for each of the files' categories that has none, and returns those rule files.
pub async fn adopt_categories(
    installation: &Installation,
    files: &[(CategoryId, PathBuf)],
) -> Result<Vec<PathBuf>, ImportError> {
    let in_force = rules_folder::in_force(installation).await?;
    let is_new = |id: &&CategoryId| {
        in_force
            .rules
            .resolve(id)
            .or(in_force.rules.category(id))
            .is_none()
    };
    let new: BTreeSet<_> = files
        .iter()
        .map(|(category, _)| category)
        .filter(is_new)
        .collect();
    if let Some(problem) = in_force.problem.filter(|_| !new.is_empty()) {
        return Err(problem.into());
    }
    let mut written = Vec::new();
    for id in new {
        let file = installation.config.rules_dir.join(format!("{id}.toml"));
        let rule = format!(
            "name = {}\n# assignee = \"login\"\n",
            toml::Value::from(id.as_str())
        );
        fs::write(&file, rule).map_err(|cause| ImportError::RuleFile {
            file: file.clone(),
            cause,
        })?;
        written.push(file);
    }
    rules_folder::in_force(installation).await?;
    Ok(written)
}

pub async fn import(
    installation: &Installation,
    readers: ReaderPool,
    files: Vec<(CategoryId, PathBuf)>,
    mut report: impl FnMut(&Path, Fate),
) -> Result<(), ImportError> {
    let mut db = installation.store.connection().await?;
    let at_once = 2 * readers.ocr_readers();
    let archive = Arc::new(Archive {
        readers,
        before: examples::imported(&mut db).await?,
        seen: Mutex::default(),
    });
    let reads = files.into_iter().map(|(category, path)| {
        let archive = archive.clone();
        blocking(move || (archive.read(&category, &path), category, path))
    });
    let mut reads = stream::iter(reads).buffer_unordered(at_once);
    while let Some((read, category, path)) = reads.next().await {
        match read? {
            Ok((sha256, text)) => {
                examples::import(&mut db, sha256, &text, &category).await?;
                report(&path, Fate::Imported);
            }
            Err(fate) => report(&path, fate),
        }
    }
    // Only now, or a running daemon would train again and again on a part of the archive.
    Ok(examples::note_change(&mut db).await?)
}

struct Archive {
    readers: ReaderPool,
    before: HashMap<Sha256, CategoryId>,
    seen: Mutex<HashMap<Sha256, CategoryId>>,
}

impl Archive {
    /// The file's hash and text, or why there is nothing to store.
    fn read(
        &self,
        category: &CategoryId,
        path: &Path,
    ) -> Result<Result<(Sha256, String), Fate>, Unavailable> {
        let mut bytes = Vec::new();
        if let Err(error) =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        {
            return Ok(Err(Fate::Skipped(error.to_string())));
        }
        let sha256 = Sha256::of(&bytes);
        let twin = self
            .seen
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(sha256, category.clone());
        Ok(match twin {
            Some(other) if other != *category => Err(Fate::Skipped(format!(
                "the same file is filed under {other} too"
            ))),
            Some(_) => Err(Fate::Known),
            None if self.before.get(&sha256) == Some(category) => Err(Fate::Known),
            None => match self
                .readers
                .read_opening(&bytes, DECIDING_CHARS, Priority::Background)
                .map(|read| read.text())
            {
                Ok(text) if text.trim().is_empty() => {
                    Err(Fate::Skipped("it has no text".to_owned()))
                }
                Ok(text) => Ok((sha256, text)),
                Err(ReadError::Unavailable(cause)) => return Err(cause),
                Err(error) => Err(Fate::Skipped(error.to_string())),
            },
        })
    }
}
