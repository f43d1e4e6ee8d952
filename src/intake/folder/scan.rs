//! Listing what is in an inbox now. Events only say when to look; this is the truth.

use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::dir::Stamp;
use super::names::{self, Kind, RECEIPTS, SHELF};
use crate::support::printable;

/// Bounds memory under any backlog. Further files are seen as these leave.
pub const MAX_FILES: usize = 50_000;
const MAX_DEPTH: usize = 32;
/// A temporary name that has not changed for this long will hardly be renamed any more.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// Paths are relative to the inbox.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<(PathBuf, Stamp)>,
    pub folders_with_shelf: Vec<PathBuf>,
    pub folders_with_receipts: Vec<PathBuf>,
    pub problems: Vec<String>,
}

pub fn scan(root: &Path, now: SystemTime) -> io::Result<Listing> {
    let mut listing = Listing::default();
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        let entries = match fs::read_dir(root.join(&folder)) {
            Ok(entries) => entries,
            Err(error) if folder.as_os_str().is_empty() => return Err(error),
            Err(error) => {
                listing.note_failure(&folder, &error);
                continue;
            }
        };
        for entry in entries {
            if let Err(error) =
                entry.and_then(|entry| listing.add(&folder, &entry, &mut folders, now))
            {
                listing.note_failure(&folder, &error);
            }
        }
    }
    Ok(listing)
}

pub fn problem(path: &Path, what: impl std::fmt::Display) -> String {
    format!("{}: {what}", printable(&path.to_string_lossy()))
}

impl Listing {
    fn add(
        &mut self,
        folder: &Path,
        entry: &DirEntry,
        folders: &mut Vec<PathBuf>,
        now: SystemTime,
    ) -> io::Result<()> {
        let (name, file_type) = (entry.file_name(), entry.file_type()?);
        let (path, kind) = (folder.join(&name), names::kind(&name));
        if file_type.is_dir() && name == SHELF {
            self.folders_with_shelf.push(folder.to_owned());
        } else if file_type.is_dir() && name == RECEIPTS {
            self.folders_with_receipts.push(folder.to_owned());
        } else if kind == Kind::Litter {
        } else if !file_type.is_dir() && !file_type.is_file() {
            self.problems.push(problem(
                &path,
                "is a link, pipe or device, and is not opened; drop the file itself",
            ));
        } else if kind == Kind::Unfinished {
            if now
                .duration_since(entry.metadata()?.modified()?)
                .is_ok_and(|age| age > ABANDONED_AFTER)
            {
                self.problems.push(problem(
                    &path,
                    "still has a temporary name; rename it if it is a document",
                ));
            }
        } else if file_type.is_file() {
            if self.files.len() < MAX_FILES {
                self.files.push((path, Stamp::from(&entry.metadata()?)));
            }
        } else if path.iter().count() > MAX_DEPTH {
            self.problems.push(problem(
                &path,
                format!("is more than {MAX_DEPTH} folders deep; move its files up"),
            ));
        } else {
            folders.push(path);
        }
        Ok(())
    }

    fn note_failure(&mut self, folder: &Path, error: &io::Error) {
        if error.kind() != ErrorKind::NotFound {
            self.problems.push(problem(
                &Path::new(".").join(folder),
                format!("cannot be listed: {error}"),
            ));
        }
    }
}
