//! One settled file's way out of the inbox: reading it, and letting go of it once it is durable.

use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bytes::Bytes;

use super::dir::{Dir, Stamp};
use super::names::SHELF;
use super::shelf::{self, Label};
use crate::extract::{Limit, MAX_FILE_BYTES, Unreadable, looks_complete};
use crate::intake::{Content, Delivery, Earlier, Intake};
use crate::store::arrivals::{self, Arrival};
use crate::store::{Sha256, StoreError};
use crate::support::printable;

const END_BYTES: usize = 64 << 10;

/// Where a file lies: in a folder of the inbox, or on that folder's shelf.
pub struct Place<'a> {
    pub folder: Dir,
    shelf: Option<Dir>,
    name: &'a OsStr,
}

impl<'a> Place<'a> {
    pub fn open(root: &Path, path: &'a Path) -> io::Result<Self> {
        let (parent, name) = path
            .parent()
            .zip(path.file_name())
            .ok_or(io::ErrorKind::InvalidInput)?;
        if is_shelved(path) {
            let folder = Dir::open(root, parent.parent().unwrap_or(parent))?;
            return Ok(Self {
                shelf: Some(folder.child(SHELF)?),
                folder,
                name,
            });
        }
        Ok(Self {
            folder: Dir::open(root, parent)?,
            shelf: None,
            name,
        })
    }

    fn dir(&self) -> &Dir {
        self.shelf.as_ref().unwrap_or(&self.folder)
    }

    /// Moves the file to the shelf, unless it has changed since it was read.
    pub fn shelve(&self, read_as: &Stamp, label: Label) -> io::Result<()> {
        if !self.dir().stamp(self.name)?.same_content(read_as) {
            return Ok(());
        }
        shelf::put(&self.folder, self.dir(), self.name, label)
    }
}

pub fn is_shelved(path: &Path) -> bool {
    path.parent().is_some_and(|parent| parent.ends_with(SHELF))
}

/// A file that was read, and is not yet stored.
pub struct Taking {
    pub path: PathBuf,
    pub stamp: Stamp,
    pub whole: bool,
    /// Set where the delivery holds more than this file, which is only its tail.
    tail_sha256: Option<Sha256>,
}

pub enum Failure {
    File(io::Error),
    Store(StoreError),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::File(error)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl Taking {
    /// `None` if the file is no longer as it was stamped.
    pub async fn read(
        intake: &Intake,
        root: &Path,
        path: &Path,
        stamp: Stamp,
    ) -> Result<Option<(Self, Delivery)>, Failure> {
        let place = Place::open(root, path)?;
        let mut taking = Self {
            path: path.to_owned(),
            stamp,
            whole: true,
            tail_sha256: None,
        };
        let mut file_name = printable(&place.name.to_string_lossy());
        let label = place.shelf.as_ref().and(Label::parse(place.name));
        if let Some(label) = label {
            let earlier =
                arrivals::find(&mut *intake.store.connection().await?, label.stored.arrival)
                    .await?;
            file_name = earlier.map_or(file_name, |earlier| earlier.file_name);
        }
        // No inode: two nodes may see different ones for a file on a share.
        let times = format!("\0{} {} {}", stamp.size, stamp.modified, stamp.touched);
        let identity = Some([path.as_os_str().as_bytes(), times.as_bytes()].concat());

        if stamp.size > MAX_FILE_BYTES {
            let reason = Unreadable::PastLimit(Limit::Bytes).to_string();
            let content = Content::Refused {
                size: stamp.size,
                reason,
            };
            return Ok(Some((
                taking,
                Delivery {
                    file_name,
                    content,
                    identity,
                    continues: None,
                },
            )));
        }
        let Some(mut bytes) = place.dir().read(place.name, &stamp)? else {
            return Ok(None);
        };
        let mut continues = label
            .filter(|label| label.is_start_of(&bytes))
            .map(|label| label.stored);
        if is_tail_of_pdf(&bytes)
            && let Some(label) = shelf::last_named(&place.folder, &file_name)
            && let Some(start) = stored_pdf(intake, label.stored).await?
        {
            // Its writer opened the name again to append, and so made a new file of the rest.
            taking.tail_sha256 = Some(Sha256::of(&bytes));
            bytes = [&start[..], &bytes].concat();
            continues = Some(label.stored);
        }
        let (head, tail) = ends(&bytes, END_BYTES);
        taking.whole = looks_complete(head, tail, bytes.len() as u64);
        Ok(Some((
            taking,
            Delivery {
                file_name,
                content: Content::File(bytes.into()),
                identity,
                continues,
            },
        )))
    }

    /// The label for the shelf; none for a refused file, which stays where it is.
    pub fn label(&self, arrival: &Arrival, now: SystemTime) -> Option<Label> {
        let stored = Earlier {
            arrival: arrival.id,
            sha256: arrival.sha256?,
        };
        let own_sha256 = self.tail_sha256.unwrap_or(stored.sha256);
        Some(Label::new(
            stored,
            own_sha256,
            &arrival.file_name,
            &self.stamp,
            self.whole,
            now,
        ))
    }
}

async fn stored_pdf(intake: &Intake, earlier: Earlier) -> Result<Option<Bytes>, StoreError> {
    match intake.store.originals.get(earlier.sha256).await {
        Ok(bytes) => Ok(starts_pdf(&bytes).then_some(bytes)),
        Err(error) if error.is_outage() => Err(error),
        Err(_) => Ok(None),
    }
}

fn ends(bytes: &[u8], length: usize) -> (&[u8], &[u8]) {
    (
        &bytes[..bytes.len().min(length)],
        &bytes[bytes.len().saturating_sub(length)..],
    )
}

fn contains(bytes: &[u8], mark: &[u8]) -> bool {
    bytes.windows(mark.len()).any(|window| window == mark)
}

fn starts_pdf(bytes: &[u8]) -> bool {
    contains(ends(bytes, END_BYTES).0, b"%PDF-")
}

fn is_tail_of_pdf(bytes: &[u8]) -> bool {
    contains(ends(bytes, 32).1, b"%%EOF") && !starts_pdf(bytes)
}
