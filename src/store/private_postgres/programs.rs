//! Finding the system's PostgreSQL programs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::{PostgresError, failed_in};

/// The folder of the newest installed version.
pub fn newest() -> Result<PathBuf, PostgresError> {
    installed().next().ok_or(PostgresError::NotInstalled)
}

/// The folder of the major version that made `cluster`: no other can open it.
pub fn for_cluster(cluster: &Path) -> Result<PathBuf, PostgresError> {
    let version = fs::read_to_string(cluster.join("PG_VERSION")).map_err(failed_in(cluster))?;
    let version = version.trim();
    installed()
        .find(|programs| major_version(programs).as_deref() == Some(version))
        .ok_or_else(|| PostgresError::VersionMissing {
            folder: cluster.to_owned(),
            version: version.to_owned(),
        })
}

pub fn newer_than(cluster: &Path) -> Option<(u32, u32)> {
    let version = |programs: PathBuf| major_version(&programs)?.parse().ok();
    let versions = (
        version(for_cluster(cluster).ok()?)?,
        version(newest().ok()?)?,
    );
    (versions.0 < versions.1).then_some(versions)
}

/// Debian's versioned folders, newest first, and then `PATH`.
fn installed() -> impl Iterator<Item = PathBuf> {
    let mut debian: Vec<_> = fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| {
            Some((
                entry.file_name().to_str()?.parse::<u32>().ok()?,
                entry.path().join("bin"),
            ))
        })
        .collect();
    debian.sort();
    let on_path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let folders = debian
        .into_iter()
        .rev()
        .map(|(_, folder)| folder)
        .chain(on_path);
    folders.filter(|folder| folder.join("initdb").exists() && folder.join("postgres").exists())
}

/// From `postgres (PostgreSQL) 15.4 (Debian …)`.
fn major_version(programs: &Path) -> Option<String> {
    let printed = Command::new(programs.join("postgres"))
        .arg("--version")
        .output()
        .ok()?
        .stdout;
    let version = std::str::from_utf8(&printed)
        .ok()?
        .split_whitespace()
        .nth(2)?;
    Some(version.chars().take_while(char::is_ascii_digit).collect())
}
