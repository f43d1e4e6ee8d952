//! What a name in an inbox says about its file.

use std::ffi::OsStr;

pub const SHELF: &str = ".docroute";
pub const RECEIPTS: &str = "docroute-receipts";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Ordinary,
    /// Its writer will rename it when it is whole.
    Unfinished,
    /// Made by an operating system or an editor, not by a person.
    Litter,
}

const LITTER: &[&str] = &[
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "icon\r",
    "@eadir",
    "#recycle",
    "#snapshot",
    "@recycle",
    "$recycle.bin",
    "system volume information",
    "lost+found",
    "__macosx",
];
const UNFINISHED_ENDINGS: &[&str] = &[
    "~",
    ".tmp",
    ".temp",
    ".part",
    ".partial",
    ".filepart",
    ".crdownload",
];

pub fn kind(name: &OsStr) -> Kind {
    let name = name.to_string_lossy().to_lowercase();
    if name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with(":zone.identifier")
        || LITTER.contains(&&*name)
    {
        Kind::Litter
    } else if UNFINISHED_ENDINGS
        .iter()
        .any(|ending| name.ends_with(ending))
    {
        Kind::Unfinished
    } else {
        Kind::Ordinary
    }
}
