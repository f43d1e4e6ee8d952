//! Writes to a rules folder: only inside it, only whole files, and never over an unseen change.

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::rules::{MAX_FILE_BYTES, MAX_FILES, RuleErrors, RuleFiles, RuleSet};

const MAX_NAME_BYTES: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error(
        "{0:?} cannot be the name of a rule file; write it as minutes.toml or \
         department/minutes.toml, in letters, digits and hyphens"
    )]
    BadPath(String),
    #[error("{0} is a link that leads out of the rules folder; edit the file where it is")]
    LeadsOutside(String),
    #[error("{0} was changed on disk meanwhile, so nothing was saved; look at it, and try again")]
    ChangedMeanwhile(String),
    #[error("{0} would be larger than {size} MiB; keep only the phrases that matter", size = MAX_FILE_BYTES >> 20)]
    TooLarge(String),
    #[error("there would be more than {MAX_FILES} rule files; use fewer categories")]
    TooManyFiles,
    #[error("{} is not empty; name a new folder, so that nothing is overwritten", .0.display())]
    InUse(PathBuf),
    #[error("cannot write {}: {cause}", .path.display())]
    Write { path: PathBuf, cause: io::Error },
}

/// Whether a file or folder of this name would be read back, on a Windows share as well.
pub fn is_good_name(name: &str) -> bool {
    let is_odd = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c) || c == '\u{fffd}';
    (1..=MAX_NAME_BYTES).contains(&name.len())
        && !name.contains(is_odd)
        && !name.starts_with(['.', '~', '#', '@', ' '])
        && !name.ends_with(['.', '~', ' '])
        && name != "lost+found"
}

pub fn check_new_path(path: &str) -> Result<(), FolderError> {
    let is_good = path.split('/').all(is_good_name) && path.to_lowercase().ends_with(".toml");
    is_good
        .then_some(())
        .ok_or_else(|| FolderError::BadPath(path.to_owned()))
}

/// Fails unless `dir` is an empty folder, or nothing yet.
pub fn check_unused(dir: &Path) -> Result<(), FolderError> {
    match fs::read_dir(dir).map(|mut entries| entries.next()) {
        Ok(Some(_)) => Err(FolderError::InUse(dir.to_owned())),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failed(dir)(error)),
        _ => Ok(()),
    }
}

/// The paths that were added, changed or removed, in order.
pub fn differences<'a>(a: &'a RuleFiles, b: &'a RuleFiles) -> impl Iterator<Item = &'a str> {
    let paths: BTreeSet<&String> = a.0.keys().chain(b.0.keys()).collect();
    let differs = |path: &&String| a.0.get(*path) != b.0.get(*path);
    paths.into_iter().filter(differs).map(String::as_str)
}

/// Fails if an edit leaves a fault in a file that it touches, or brings one into another.
/// Otherwise says whether the set loads: two broken files have to be mended one at a time.
pub fn check_edit(before: &RuleFiles, after: &RuleFiles) -> Result<bool, RuleErrors> {
    let Err(RuleErrors(mut errors)) = RuleSet::compile(after) else {
        return Ok(true);
    };
    let old = RuleSet::compile(before)
        .err()
        .map_or(Vec::new(), |old| old.0);
    errors.retain(|e| before.0.get(&e.file) != after.0.get(&e.file) || !old.contains(e));
    errors.is_empty().then_some(false).ok_or(RuleErrors(errors))
}

/// Turns the folder from `before` into `after`. Nothing is replaced until all is ready.
pub fn write(dir: &Path, before: &RuleFiles, after: &RuleFiles) -> Result<(), FolderError> {
    if after.0.len() > MAX_FILES {
        return Err(FolderError::TooManyFiles);
    }
    fs::create_dir_all(dir).map_err(failed(dir))?;
    let mut steps = Vec::new();
    for path in differences(before, after) {
        if !before.0.contains_key(path) {
            check_new_path(path)?;
        }
        let target = inside(dir, path)?;
        let staged = match after.0.get(path) {
            Some(text) if text.len() as u64 > MAX_FILE_BYTES => {
                return Err(FolderError::TooLarge(path.to_owned()));
            }
            Some(text) => Some(stage(&target, text).map_err(failed(&target))?),
            None => None,
        };
        steps.push((path, target, staged.map(NamedTempFile::into_temp_path)));
    }
    for (path, target, _) in &steps {
        let present = match fs::read(target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            read => Some(read.map_err(failed(target))?),
        };
        if present.as_deref() != before.0.get(*path).map(String::as_bytes) {
            return Err(FolderError::ChangedMeanwhile((*path).to_owned()));
        }
    }
    for (path, target, staged) in steps {
        let done = match staged {
            Some(staged) => staged.persist(&target).map_err(|error| error.error),
            None => fs::remove_file(dir.join(path)),
        };
        done.map_err(failed(&target))?;
    }
    Ok(())
}

/// Keeps a copy as `NAME.toml.~1~`, or under the next free number. Loading passes over such names.
pub fn set_aside(dir: &Path, path: &str) -> Result<(), FolderError> {
    let source = inside(dir, path)?;
    let mut names = (1_u64..).map(|number| source.with_added_extension(format!("~{number}~")));
    let copy = names
        .find(|name| name.symlink_metadata().is_err())
        .unwrap_or_default();
    fs::copy(&source, &copy).map(drop).map_err(failed(&copy))
}

/// Where `path` really is, once links are followed, provided that this is within `dir`.
fn inside(dir: &Path, path: &str) -> Result<PathBuf, FolderError> {
    let root = dir.canonicalize().map_err(failed(dir))?;
    let mut place = root.clone();
    for part in path.split('/') {
        place.push(part);
        if part == ".." || place.is_symlink() {
            place = place.canonicalize().unwrap_or_default();
        }
        if !place.starts_with(&root) {
            return Err(FolderError::LeadsOutside(path.to_owned()));
        }
    }
    Ok(place)
}

/// A hidden file beside `target`, ready to take its place.
fn stage(target: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    let mut file = builder
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    if let Ok(old) = target.metadata() {
        file.as_file().set_permissions(old.permissions())?;
        // So that whoever edited it by hand still can. Only root may give a file away.
        let _ = fchown(file.as_file(), None, Some(old.gid()));
        let _ = fchown(file.as_file(), Some(old.uid()), None);
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> FolderError {
    let path = path.to_owned();
    |cause| FolderError::Write { path, cause }
}
