//! Rule files on disk and in the binary.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::{Fault, RuleError, RuleErrors};

pub const MAX_FILE_BYTES: u64 = 1 << 20;
pub const MAX_FILES: usize = 10_000;

const STARTER: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/starter.rs"));

/// The contents of each rule file, by its path within the rules folder, with `/` between parts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RuleFiles(pub BTreeMap<String, String>);

impl RuleFiles {
    /// The set for a university department that ships with docroute.
    pub fn starter() -> Self {
        let files = STARTER.iter();
        Self(
            files
                .map(|&(path, contents)| (path.into(), contents.into()))
                .collect(),
        )
    }

    /// Reads every `.toml` file in and below `dir`, apart from what editors leave behind.
    pub fn read(dir: &Path) -> Result<Self, RuleErrors> {
        let refuse = |fault: Fault| RuleErrors(vec![fault.at(&dir.display().to_string(), None)]);
        if !fs::metadata(dir)
            .map_err(|e| refuse(unreadable(&e)))?
            .is_dir()
        {
            return Err(refuse(Fault::NotAFolder));
        }
        let shown = |path: &Path| match path.strip_prefix(dir) {
            Ok(inside) if path != dir => inside.display().to_string(),
            _ => path.display().to_string(),
        };
        let (mut files, mut errors) = (BTreeMap::new(), Vec::new());
        let walk = WalkDir::new(dir).follow_links(true).into_iter();
        for entry in walk.filter_entry(|e| e.depth() == 0 || !is_clutter(e.file_name())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => {
                    let name = shown(entry.path());
                    match read_rule_file(&entry, &name) {
                        Ok(contents) => files.extend(contents.map(|contents| (name, contents))),
                        Err(error) => errors.push(error),
                    }
                }
                Err(error) => {
                    let path = error.path().unwrap_or(dir);
                    // An editor's lock is often a link to nowhere, which fails before the filter.
                    if path == dir || !path.file_name().is_some_and(is_clutter) {
                        let looped = || Fault::Unreadable("it links to a folder above it".into());
                        let fault = error.io_error().map_or_else(looped, unreadable);
                        errors.push(fault.at(&shown(path), None));
                    }
                }
            }
            if files.len() > MAX_FILES {
                return Err(refuse(Fault::TooManyFiles));
            }
        }
        RuleErrors::check(errors)?;
        Ok(Self(files))
    }
}

/// None for a file that is no rule file, such as a README.
fn read_rule_file(entry: &DirEntry, name: &str) -> Result<Option<String>, RuleError> {
    let refuse = |fault: Fault| Err(fault.at(name, None));
    let lower = name.to_lowercase();
    if lower.ends_with(".toml.txt") {
        return refuse(Fault::SavedAsText);
    } else if !lower.ends_with(".toml") {
        return Ok(None);
    } else if !entry.file_type().is_file() {
        return refuse(Fault::NotAFile);
    }
    let mut bytes = Vec::new();
    File::open(entry.path())
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(&error).at(name, None))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return refuse(Fault::TooLarge);
    }
    String::from_utf8(bytes).map(Some).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        Fault::NotUtf8.at(name, valid.split(|&byte| byte == b'\n').count())
    })
}

/// Hidden files, editors' locks and backups, and the folders that file servers add.
fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with(['.', '~', '#', '@']) || name.ends_with('~') || name == "lost+found"
}

fn unreadable(error: &io::Error) -> Fault {
    Fault::Unreadable(error.to_string())
}
