//! Publishing edits of the rules folder to the database, from which every node takes its rules.
//!
//! A folder is published when it has changed since this installation last saw it, not whenever
//! it differs from the rules in force: a node with an old copy must not undo another's edit.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::{Installation, Node};
use crate::config::Config;
use crate::rules::{RuleErrors, RuleFiles, RuleSet};
use crate::store::{self, RulesVersion, Sha256, StoreError, Transaction, rule_sets};
use crate::support::process::{self, blocking};
use crate::workbench::edit::{self, Uneditable};
use crate::workbench::folder::{self, FolderError};

const POLL: Duration = Duration::from_millis(700);
/// An editor's save, or a copy of several files, is not atomic.
const SETTLE: Duration = Duration::from_millis(200);
const LAST_SEEN: &str = "rules.seen";

#[derive(Debug, thiserror::Error)]
pub enum RulesError {
    #[error(transparent)]
    Broken(#[from] RuleErrors),
    #[error("{0} holds no rule files; to stop using a category, mark it `retired = true`")]
    Emptied(PathBuf),
    #[error(
        "{0} differs from the rules in force, which were published from elsewhere; \
         bring those here with `docroute rules restore` before you edit, or put this folder in force with `docroute rules publish`"
    )]
    Stale(PathBuf),
    #[error("cannot write {file}: {cause}")]
    Note { file: PathBuf, cause: io::Error },
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(transparent)]
    Uneditable(#[from] Uneditable),
    #[error("there are no rules of version {0}; `docroute rules versions` lists them")]
    NoVersion(RulesVersion),
    #[error(transparent)]
    Store(#[from] StoreError),
}

pub struct InForce {
    pub version: RulesVersion,
    pub rules: RuleSet,
    /// Why these are not the folder's.
    pub problem: Option<RulesError>,
}

/// Publishes the folder's edits, if any, and returns the rules that are then in force.
/// A broken folder is an error only where there are no earlier rules to go on with.
pub async fn in_force(installation: &Installation) -> Result<InForce, RulesError> {
    let problem = match sync(installation, false).await {
        Err(RulesError::Store(error)) => return Err(error.into()),
        synced => synced.err(),
    };
    match rule_sets::newest(&mut *installation.store.connection().await?).await? {
        Some((version, files)) => Ok(InForce {
            version,
            rules: RuleSet::compile(&files)?,
            problem,
        }),
        None => {
            Err(problem
                .unwrap_or_else(|| RulesError::Emptied(installation.config.rules_dir.clone())))
        }
    }
}

/// With `force`, publishes the folder even if it has not been edited.
pub async fn sync(installation: &Installation, force: bool) -> Result<(), RulesError> {
    let view = View::locked(installation).await?;
    view.check_not_emptied(&view.files)?;
    if view.is_stale() && !force {
        view.note(&view.files)?;
        return Err(view.stale());
    } else if view.newest.as_ref() == Some(&view.files) {
        return view.note(&view.files);
    }
    let files = compiled(view.files.clone()).await?;
    let author = format!("the rules folder on {}", process::host());
    view.publish(&files, &author).await.map(drop)
}

/// A file's new text, from somebody who saw its old one.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Edit {
    pub path: String,
    /// The [`fingerprint`] that the file had.
    pub seen: String,
    pub contents: String,
}

impl Edit {
    /// The files that `after` adds or changes.
    pub fn all(before: &RuleFiles, after: &RuleFiles) -> Vec<Self> {
        let edits = folder::differences(before, after).filter_map(|path| {
            Some(Self {
                contents: after.0.get(path)?.clone(),
                seen: fingerprint(before, path),
                path: path.to_owned(),
            })
        });
        edits.collect()
    }
}

/// Empty for a file that does not exist.
pub fn fingerprint(files: &RuleFiles, path: &str) -> String {
    let contents = files.0.get(path);
    contents.map_or_else(String::new, |text| Sha256::of(text.as_bytes()).to_string())
}

/// Writes the files and publishes the folder, unless one of them has changed since it was seen.
///
/// Returns no version if the files were saved but others, which they leave alone, are broken.
pub async fn save(
    installation: &Installation,
    edits: Vec<Edit>,
    author: &str,
) -> Result<Option<RulesVersion>, RulesError> {
    change(installation, author, |files| {
        for Edit {
            path,
            seen,
            contents,
        } in edits
        {
            if seen != fingerprint(files, &path) {
                return Err(FolderError::ChangedMeanwhile(path).into());
            }
            edit::replace(files, &path, &contents);
        }
        Ok(())
    })
    .await
}

/// Like [`save`], for one phrase of a file as it now is, so that no other edit can be in its way.
pub async fn save_phrase(
    installation: &Installation,
    path: &str,
    phrase: edit::Change<'_>,
    author: &str,
) -> Result<Option<RulesVersion>, RulesError> {
    change(installation, author, |files| {
        let gone = || FolderError::ChangedMeanwhile(path.to_owned());
        let contents = files.0.get_mut(path).ok_or_else(gone)?;
        *contents = edit::apply(path, contents, &[phrase])?;
        Ok(())
    })
    .await
}

async fn change(
    installation: &Installation,
    author: &str,
    edit: impl FnOnce(&mut RuleFiles) -> Result<(), RulesError>,
) -> Result<Option<RulesVersion>, RulesError> {
    let view = View::locked(installation).await?;
    if view.is_stale() {
        return Err(view.stale());
    }
    let (before, mut after) = (view.files.clone(), view.files.clone());
    edit(&mut after)?;
    let dir = installation.config.rules_dir.clone();
    let saved = blocking(move || {
        let is_whole = folder::check_edit(&before, &after)?;
        folder::write(&dir, &before, &after)?;
        Ok::<_, RulesError>(is_whole.then_some(after))
    });
    match saved.await? {
        Some(files) => view.publish(&files, author).await.map(Some),
        None => Ok(None),
    }
}

/// Makes the folder what it was in `version`, and publishes that anew.
/// A file with edits that were never published is set aside, not lost.
pub async fn restore(
    installation: &Installation,
    version: RulesVersion,
    author: &str,
) -> Result<RulesVersion, RulesError> {
    let mut view = View::locked(installation).await?;
    let files = rule_sets::files(&mut view.db, version).await?;
    let files = compiled(files.ok_or(RulesError::NoVersion(version))?).await?;
    view.check_not_emptied(&files)?;
    let (dir, present) = (installation.config.rules_dir.clone(), view.files.clone());
    let published = view.newest.clone().unwrap_or_default();
    let files = blocking(move || {
        let unpublished = folder::differences(&present, &files)
            .filter(|&path| present.0.get(path) != published.0.get(path));
        for path in unpublished.filter(|&path| present.0.contains_key(path)) {
            folder::set_aside(&dir, path)?;
        }
        folder::write(&dir, &present, &files).map(|()| files)
    });
    let author = format!("{author}, restoring version {version}");
    view.publish(&files.await?, &author).await
}

/// The folder and the rules in force, at a moment when nobody else can publish. Without the lock,
/// the watcher could read the folder before a save and publish it after.
struct View<'a> {
    config: &'a Config,
    db: Transaction,
    files: RuleFiles,
    newest: Option<RuleFiles>,
    last_seen: Option<String>,
}

impl<'a> View<'a> {
    async fn locked(
        Installation { config, store, .. }: &'a Installation,
    ) -> Result<Self, RulesError> {
        let mut db = store.begin().await?;
        rule_sets::lock(&mut db).await?;
        Ok(Self {
            files: read(&config.rules_dir).await?,
            newest: rule_sets::newest(&mut db).await?.map(|(_, files)| files),
            last_seen: fs::read_to_string(config.data_dir.join(LAST_SEEN)).ok(),
            config,
            db,
        })
    }

    /// Whether other rules were published from elsewhere, and the folder has not been edited since.
    fn is_stale(&self) -> bool {
        self.newest
            .as_ref()
            .is_some_and(|newest| *newest != self.files)
            && (self.last_seen.as_ref()).is_none_or(|seen| *seen == digest(&self.files))
    }

    fn stale(&self) -> RulesError {
        RulesError::Stale(self.config.rules_dir.clone())
    }

    fn check_not_emptied(&self, files: &RuleFiles) -> Result<(), RulesError> {
        if files.0.is_empty() && self.newest.as_ref().is_some_and(|old| !old.0.is_empty()) {
            return Err(RulesError::Emptied(self.config.rules_dir.clone()));
        }
        Ok(())
    }

    fn note(&self, files: &RuleFiles) -> Result<(), RulesError> {
        match self.last_seen == Some(digest(files)) {
            true => Ok(()),
            false => note_as_seen(self.config, files),
        }
    }

    async fn publish(
        mut self,
        files: &RuleFiles,
        author: &str,
    ) -> Result<RulesVersion, RulesError> {
        let version = rule_sets::publish(&mut self.db, files, author).await?;
        store::commit(self.db).await?;
        note_as_seen(self.config, files)?;
        Ok(version)
    }
}

fn note_as_seen(config: &Config, files: &RuleFiles) -> Result<(), RulesError> {
    let file = config.data_dir.join(LAST_SEEN);
    fs::write(&file, digest(files)).map_err(|cause| RulesError::Note { file, cause })
}

async fn compiled(files: RuleFiles) -> Result<RuleFiles, RuleErrors> {
    blocking(move || RuleSet::compile(&files).map(|_| files)).await
}

pub(super) async fn watch(node: Arc<Node>) {
    let health = node.health.part("rules");
    let state = async || {
        (
            read(&node.config().rules_dir)
                .await
                .map_err(|errors| errors.to_string())
                .map(|files| files.0),
            node.pulse.borrow().rules,
        )
    };
    let mut synced = None;
    loop {
        let seen = Some(state().await);
        if seen != synced && node.pause(SETTLE).await && seen == Some(state().await) {
            match sync(&node.installation, false).await {
                // The heartbeat reports the outage.
                Err(RulesError::Store(_)) => {}
                Err(error @ RulesError::Note { .. }) => health.failing(error),
                Err(error) => {
                    health.failing(format!("{error}\nthe last good rules stay in force"));
                    synced = seen;
                }
                Ok(()) => {
                    health.well();
                    synced = seen;
                }
            }
        }
        if !node.pause(POLL).await {
            return;
        }
    }
}

pub async fn read(folder: &Path) -> Result<RuleFiles, RuleErrors> {
    let folder = folder.to_owned();
    blocking(move || RuleFiles::read(&folder)).await
}

fn digest(files: &RuleFiles) -> String {
    let joined: String = files
        .0
        .iter()
        .flat_map(|(path, text)| [path, "\0", text, "\0"])
        .collect();
    Sha256::of(joined.as_bytes()).to_string()
}
