//! Publishing edits of the rules folder to the database, from which every node takes its rules.
//!
//! A folder is published when it has changed since this installation last saw it, not whenever
//! it differs from the rules in force: a node with an old copy must not undo another's edit.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use super::{Installation, Node};
use crate::rules::{RuleErrors, RuleFiles, RuleSet};
use crate::store::{self, RulesVersion, Sha256, StoreError, rule_sets};
use crate::support::process::{self, blocking};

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
         copy those here before you edit, or put this folder in force with `docroute rules publish`"
    )]
    Stale(PathBuf),
    #[error("cannot write {file}: {cause}")]
    Note { file: PathBuf, cause: io::Error },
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
    let Installation { config, store, .. } = installation;
    let files = read(&config.rules_dir).await?;
    let newest = rule_sets::newest(&mut *store.connection().await?)
        .await?
        .map(|(_, newest)| newest);
    let (note, digest) = (config.data_dir.join(LAST_SEEN), digest(&files));
    let last_seen = fs::read_to_string(&note).ok();
    let differs = newest.as_ref().is_none_or(|newest| newest.0 != files.0);
    let publish = differs
        && (force || newest.is_none() || last_seen.as_ref().is_some_and(|seen| *seen != digest));

    if files.0.is_empty() && newest.is_some_and(|newest| !newest.0.is_empty()) {
        return Err(RulesError::Emptied(config.rules_dir.clone()));
    }
    if publish {
        let files = blocking(move || RuleSet::compile(&files).map(|_| files)).await?;
        let mut db = store.begin().await?;
        rule_sets::publish(
            &mut db,
            &files,
            &format!("the rules folder on {}", process::host()),
        )
        .await?;
        store::commit(db).await?;
    }
    if last_seen.as_ref() != Some(&digest) {
        fs::write(&note, &digest).map_err(|cause| RulesError::Note { file: note, cause })?;
    }
    if differs && !publish {
        Err(RulesError::Stale(config.rules_dir.clone()))
    } else {
        Ok(())
    }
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

async fn read(folder: &Path) -> Result<RuleFiles, RuleErrors> {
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
