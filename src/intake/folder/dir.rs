//! File operations that stay inside an inbox. Whoever can drop files can also plant symbolic
//! links, at any moment, so each step of a path is opened without following one.

use std::ffi::{OsStr, OsString};
use std::fs::{File, Metadata};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use nix::errno::Errno;
use nix::fcntl::{AtFlags, OFlag, openat, renameat};
use nix::sys::stat::{FileStat, Mode, SFlag, fstatat, mkdirat};
use nix::unistd::{UnlinkatFlags, unlinkat};

/// What changes when a file does. Times are in nanoseconds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stamp {
    pub inode: u64,
    pub size: u64,
    pub modified: i128,
    /// Unlike `modified`, no writer can set it; but renames and `chmod` move it too.
    pub touched: i128,
}

impl Stamp {
    pub fn same_content(&self, other: &Self) -> bool {
        (self.inode, self.size, self.modified) == (other.inode, other.size, other.modified)
    }
}

fn nanoseconds(seconds: i64, rest: i64) -> i128 {
    i128::from(seconds) * 1_000_000_000 + i128::from(rest)
}

impl From<&Metadata> for Stamp {
    fn from(file: &Metadata) -> Self {
        Self {
            inode: file.ino(),
            size: file.size(),
            modified: nanoseconds(file.mtime(), file.mtime_nsec()),
            touched: nanoseconds(file.ctime(), file.ctime_nsec()),
        }
    }
}

impl From<FileStat> for Stamp {
    fn from(file: FileStat) -> Self {
        Self {
            inode: file.st_ino,
            size: file.st_size as u64,
            modified: nanoseconds(file.st_mtime, file.st_mtime_nsec),
            touched: nanoseconds(file.st_ctime, file.st_ctime_nsec),
        }
    }
}

pub struct Dir(File);

const NO_LINKS: OFlag = OFlag::O_NOFOLLOW.union(OFlag::O_CLOEXEC);

impl Dir {
    /// The root is the admin's, and may be a link.
    pub fn open(root: &Path, folder: &Path) -> io::Result<Self> {
        folder
            .iter()
            .try_fold(Self(File::open(root)?), |dir, name| dir.child(name))
    }

    pub fn child(&self, name: impl AsRef<OsStr>) -> io::Result<Self> {
        Ok(Self(
            openat(
                &self.0,
                name.as_ref(),
                NO_LINKS | OFlag::O_DIRECTORY,
                Mode::empty(),
            )?
            .into(),
        ))
    }

    pub fn child_or_new(&self, name: &str, mode: u32) -> io::Result<Self> {
        self.child(name).or_else(
            |_| match mkdirat(&self.0, name, Mode::from_bits_truncate(mode)) {
                Ok(()) | Err(Errno::EEXIST) => self.child(name),
                Err(error) => Err(error.into()),
            },
        )
    }

    pub fn names(&self) -> io::Result<impl Iterator<Item = OsString> + use<>> {
        let entries = nix::dir::Dir::openat(&self.0, ".", NO_LINKS, Mode::empty())?.into_iter();
        let names = entries
            .map_while(Result::ok)
            .map(|entry| OsStr::from_bytes(entry.file_name().to_bytes()).to_owned());
        Ok(names.filter(|name| name != "." && name != ".."))
    }

    /// Fails for anything but a regular file.
    pub fn stamp(&self, name: &OsStr) -> io::Result<Stamp> {
        let file = fstatat(&self.0, name, AtFlags::AT_SYMLINK_NOFOLLOW)?;
        if SFlag::from_bits_truncate(file.st_mode) & SFlag::S_IFMT != SFlag::S_IFREG {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(file.into())
    }

    /// The file's bytes, or `None` if it is not as `expected` from before to after the reading.
    pub fn read(&self, name: &OsStr, expected: &Stamp) -> io::Result<Option<Vec<u8>>> {
        // A pipe swapped in since the scan must not block us.
        let file = File::from(openat(
            &self.0,
            name,
            NO_LINKS | OFlag::O_NONBLOCK,
            Mode::empty(),
        )?);
        let unchanged = || {
            file.metadata()
                .map(|now| now.is_file() && Stamp::from(&now) == *expected)
        };
        if !unchanged()? {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(expected.size as usize);
        io::Read::read_to_end(&mut io::Read::take(&file, expected.size), &mut bytes)?;
        Ok((unchanged()? && bytes.len() as u64 == expected.size).then_some(bytes))
    }

    pub fn create_new(&self, name: &str) -> io::Result<File> {
        let flags = NO_LINKS | OFlag::O_WRONLY | OFlag::O_CREAT | OFlag::O_EXCL;
        Ok(openat(&self.0, name, flags, Mode::from_bits_truncate(0o644))?.into())
    }

    pub fn rename(&self, name: &OsStr, to: &Self, new_name: &str) -> io::Result<()> {
        Ok(renameat(&self.0, name, &to.0, new_name)?)
    }

    pub fn remove_file(&self, name: &OsStr) -> io::Result<()> {
        Ok(unlinkat(&self.0, name, UnlinkatFlags::NoRemoveDir)?)
    }

    /// Does nothing to a folder that holds something.
    pub fn remove_if_empty(&self, name: &str) {
        let _ = unlinkat(&self.0, name, UnlinkatFlags::RemoveDir);
    }
}
