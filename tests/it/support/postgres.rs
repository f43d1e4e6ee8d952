use std::path::{Path, PathBuf};
use std::process::Command;

use docroute::store::PrivatePostgres;
use nix::sys::signal::Signal;
use tempfile::TempDir;

use super::{signal, wait_until};

/// A server that daemons know only by its URL, so that none of them can start it again.
pub struct Postgres {
    server: Option<PrivatePostgres>,
    folder: TempDir,
}

impl Postgres {
    pub fn new() -> Self {
        let mut postgres = Self {
            server: None,
            folder: tempfile::tempdir().unwrap(),
        };
        postgres.start();
        postgres
    }

    fn cluster(&self) -> PathBuf {
        self.folder.path().join("postgres")
    }

    /// The settings of a node that uses this server, and the originals beside it.
    pub fn settings(&self) -> String {
        format!(
            "{}[originals]\npath = {:?}\n",
            self.database_settings(),
            self.folder.path().join("originals")
        )
    }

    pub fn database_settings(&self) -> String {
        format!(
            "[database]\nurl = \"postgres://docroute@localhost/postgres?host={}\"\n",
            self.cluster().display()
        )
    }

    pub fn start(&mut self) {
        match &self.server {
            Some(server) => server.revive().unwrap(),
            None => self.server = Some(PrivatePostgres::open(self.folder.path()).unwrap()),
        }
    }

    pub fn stop(&mut self) {
        self.server = None;
    }

    /// Stops it with no checkpoint, so that the next start has to recover.
    pub fn crash(&self) {
        signal(Self::pid(&self.cluster()).unwrap(), Signal::SIGQUIT);
        wait_until("Postgres to die", || Self::pid(&self.cluster()).is_none());
    }

    pub fn sql(&self, query: &str) -> String {
        Self::sql_in(&self.cluster(), query)
    }

    /// The pid of the server that runs in `cluster`, if one does.
    pub fn pid(cluster: &Path) -> Option<u32> {
        std::fs::read_to_string(cluster.join("postmaster.pid"))
            .ok()?
            .lines()
            .next()?
            .parse()
            .ok()
    }

    pub fn sql_in(cluster: &Path, query: &str) -> String {
        let mut psql = Command::new("psql");
        let output = psql
            .args([
                "-XAtq",
                "-Udocroute",
                "-p5432",
                "-dpostgres",
                "-c",
                query,
                "-h",
            ])
            .arg(cluster);
        let output = output.output().unwrap();
        assert!(
            output.status.success(),
            "{query}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}
