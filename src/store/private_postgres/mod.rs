//! The Postgres that docroute runs for itself when no database is configured.
//!
//! The daemon and any number of commands use it at once. Each holds a shared lock on the
//! cluster's folder; the first starts the server and the last stops it. The kernel drops the
//! locks of a killed process, so whoever comes next simply adopts the running server.

mod programs;
mod server;

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use sqlx::postgres::{PgConnectOptions, PgSslMode};

const USER: &str = "docroute";
const PORT: u16 = 5432;

#[derive(Debug, thiserror::Error)]
pub enum PostgresError {
    #[error(
        "PostgreSQL is not installed; install the `postgresql` package, or set `[database] url`"
    )]
    NotInstalled,
    #[error(
        "{folder} was made by PostgreSQL {version}, which is not installed, and no other major version can \
         open it. Install `postgresql-{version}` to go on as before. To move to a newer one after that: run \
         `docroute backup FILE`, stop docroute, move that folder away, and run `docroute restore FILE`"
    )]
    VersionMissing { folder: PathBuf, version: String },
    #[error(
        "PostgreSQL refuses to run as root, and there is no `docroute`, `postgres` or `nobody` account"
    )]
    NoAccount,
    #[error("the private database could not be created: {0}")]
    Create(String),
    #[error("the private database did not start: {0}")]
    Start(String),
    #[error("the private database in {folder} cannot be used: {cause}")]
    Io { folder: PathBuf, cause: io::Error },
}

pub struct PrivatePostgres {
    data_dir: PathBuf,
    /// The cluster's folder, locked for as long as this process uses the server.
    in_use: File,
}

impl PrivatePostgres {
    pub fn exists(data_dir: &Path) -> bool {
        cluster_in(data_dir).exists()
    }

    /// Creates the cluster and starts the server, as far as that is not done yet.
    pub fn open(data_dir: &Path) -> Result<Self, PostgresError> {
        let cluster = cluster_in(data_dir);
        let _turn = take_turn(data_dir)?;
        if !cluster.exists() {
            server::create(&cluster)?;
        }
        let in_use = File::open(&cluster).map_err(failed_in(&cluster))?;
        in_use.lock_shared().map_err(failed_in(&cluster))?;
        server::start(&cluster)?;
        Ok(Self {
            data_dir: data_dir.to_owned(),
            in_use,
        })
    }

    /// The major version of the cluster and a newer one that is installed, if there is one.
    pub fn upgrade_available(data_dir: &Path) -> Option<(u32, u32)> {
        programs::newer_than(&cluster_in(data_dir))
    }

    /// Starts the server again if it died.
    pub fn revive(&self) -> Result<(), PostgresError> {
        let _turn = take_turn(&self.data_dir)?;
        server::start(&cluster_in(&self.data_dir))
    }

    pub fn connect_options(&self) -> PgConnectOptions {
        PgConnectOptions::new_without_pgpass()
            .socket(short_path(&self.in_use))
            .port(PORT)
            .ssl_mode(PgSslMode::Disable)
            .username(USER)
            .database("postgres")
    }

    fn leave(&self) -> Result<(), PostgresError> {
        let cluster = cluster_in(&self.data_dir);
        let _turn = take_turn(&self.data_dir)?;
        let stopped = if self.in_use.try_lock().is_ok() {
            server::stop(&cluster)
        } else {
            Ok(())
        };
        self.in_use.unlock().map_err(failed_in(&cluster))?;
        stopped
    }
}

impl Drop for PrivatePostgres {
    fn drop(&mut self) {
        if let Err(error) = self.leave() {
            tracing::warn!("{error}");
        }
    }
}

fn cluster_in(data_dir: &Path) -> PathBuf {
    data_dir.join("postgres")
}

/// One process at a time starts or stops the server.
fn take_turn(data_dir: &Path) -> Result<File, PostgresError> {
    let folder = File::open(data_dir).map_err(failed_in(data_dir))?;
    folder.lock().map_err(failed_in(data_dir))?;
    Ok(folder)
}

/// A path to an open folder that fits the 107 bytes of a socket address, and that an
/// unprivileged server can follow even where the folder's parents are closed to it.
fn short_path(folder: &File) -> String {
    format!("/proc/self/fd/{}", folder.as_raw_fd())
}

fn failed_in<E: Into<io::Error>>(folder: &Path) -> impl Fn(E) -> PostgresError {
    move |cause| PostgresError::Io {
        folder: folder.to_owned(),
        cause: cause.into(),
    }
}
