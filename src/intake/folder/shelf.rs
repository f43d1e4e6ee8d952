//! The hidden folder in which taken files rest until it is certain that nobody writes to them.
//!
//! All that is known of a resting file is in its name, so any node can look after any shelf,
//! after any crash. A file is deleted only when its hash shows that it is what was stored.

use std::ffi::{OsStr, OsString};
use std::io;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::dir::{Dir, Stamp};
use super::names::SHELF;
use crate::intake::Earlier;
use crate::store::Sha256;

const REST: Duration = Duration::from_secs(15 * 60);
/// The writer of an empty or cut-short file is the likeliest to come back.
const REST_IF_UNFINISHED: Duration = Duration::from_secs(24 * 3600);
/// Keeps one pass short, so that new files do not wait behind it.
const DELETIONS_A_PASS: usize = 500;

#[derive(Clone, Copy)]
pub struct Label {
    pub stored: Earlier,
    /// The hash of the file itself, which differs from the original's where it is only the tail of that.
    own_sha256: Sha256,
    size: u64,
    modified: i128,
    /// A hash of the name that the file had.
    name_key: u64,
    rests_until: u64,
}

fn unix_seconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs()
}

fn name_key(name: &str) -> u64 {
    Sha256::of(name.as_bytes()).key()
}

impl Label {
    pub fn new(
        stored: Earlier,
        own_sha256: Sha256,
        file_name: &str,
        stamp: &Stamp,
        whole: bool,
        now: SystemTime,
    ) -> Self {
        let rests_until = unix_seconds(now + if whole { REST } else { REST_IF_UNFINISHED });
        Self {
            stored,
            own_sha256,
            size: stamp.size,
            modified: stamp.modified,
            name_key: name_key(file_name),
            rests_until,
        }
    }

    pub fn parse(name: &OsStr) -> Option<Self> {
        let mut fields = name.to_str()?.split('_');
        let mut field = || fields.next().unwrap_or_default();
        Some(Self {
            stored: Earlier {
                arrival: field().parse().ok()?,
                sha256: field().parse().ok()?,
            },
            own_sha256: field().parse().ok()?,
            size: field().parse().ok()?,
            modified: field().parse().ok()?,
            name_key: field().parse().ok()?,
            rests_until: field().parse().ok()?,
        })
    }

    /// With a random end, so that two nodes never rename one file over another.
    fn to_name(self) -> String {
        let Self {
            stored: Earlier { arrival, sha256 },
            own_sha256,
            size,
            modified,
            name_key,
            rests_until,
        } = self;
        format!(
            "{arrival}_{sha256}_{own_sha256}_{size}_{modified}_{name_key}_{rests_until}_{:x}",
            fastrand::u32(..)
        )
    }

    /// Whether `bytes` are the file as it was taken, with or without more after it.
    pub fn is_start_of(&self, bytes: &[u8]) -> bool {
        bytes
            .get(..self.size as usize)
            .is_some_and(|start| Sha256::of(start) == self.own_sha256)
    }
}

/// Moves `name` from `from`, which is `folder` or its shelf, to the shelf.
pub fn put(folder: &Dir, from: &Dir, name: &OsStr, label: Label) -> io::Result<()> {
    // Closed to others: the senders of one share need not read each other's papers.
    from.rename(name, &folder.child_or_new(SHELF, 0o700)?, &label.to_name())
}

/// Deletes the files that have rested long enough, and returns those that changed.
pub fn tend(folder: &Dir, now: SystemTime) -> io::Result<Vec<(OsString, Stamp)>> {
    let shelf = folder.child(SHELF)?;
    let (mut changed, mut deleted) = (Vec::new(), 0);
    for name in shelf.names()? {
        let (Some(label), Ok(stamp)) = (Label::parse(&name), shelf.stamp(&name)) else {
            continue;
        };
        if (stamp.size, stamp.modified) != (label.size, label.modified) {
            changed.push((name, stamp));
        } else if label.rests_until <= unix_seconds(now) && deleted < DELETIONS_A_PASS {
            match shelf.read(&name, &stamp) {
                Ok(Some(bytes)) if label.is_start_of(&bytes) => {
                    deleted += usize::from(shelf.remove_file(&name).is_ok())
                }
                Ok(Some(_)) => changed.push((name, stamp)),
                // It is changing, or another node has deleted it.
                Ok(None) | Err(_) => {}
            }
        }
    }
    if deleted > 0 {
        folder.remove_if_empty(SHELF);
    }
    Ok(changed)
}

/// The file that was last taken under this name, if it is still resting.
pub fn last_named(folder: &Dir, file_name: &str) -> Option<Label> {
    let key = name_key(file_name);
    let labels = folder
        .child(SHELF)
        .ok()?
        .names()
        .ok()?
        .filter_map(|name| Label::parse(&name));
    labels
        .filter(|label| label.name_key == key)
        .max_by_key(|label| label.stored.arrival)
}
