//! What commands start from: the configuration, a runtime, and the open installation.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

use crate::config::{Config, ConfigError, FILE_NAME};
use crate::daemon::{Installation, rules_folder};
use crate::rules::RuleSet;

const PACKAGED_CONFIG: &str = "/etc/docroute/docroute.toml";

pub struct Context {
    config_file: Option<PathBuf>,
}

impl Context {
    pub fn new(config_file: Option<PathBuf>) -> Self {
        Self { config_file }
    }

    pub fn config_file(&self) -> &Path {
        let (here, packaged) = (Path::new(FILE_NAME), Path::new(PACKAGED_CONFIG));
        let default = if !here.exists() && packaged.exists() {
            packaged
        } else {
            here
        };
        self.config_file.as_deref().unwrap_or(default)
    }

    pub fn config(&self) -> Result<Config, ConfigError> {
        Config::load(self.config_file())
    }

    /// For commands that work outside an installation too.
    pub fn config_or_default(&self) -> Result<Config, ConfigError> {
        match self.config() {
            Err(ConfigError::Missing(_)) if self.config_file.is_none() => Ok(Config::default()),
            // Only the service's account may read the package's file.
            Err(ConfigError::Unreadable { file, .. })
                if self.config_file.is_none() && file == Path::new(PACKAGED_CONFIG) =>
            {
                Ok(Config::default())
            }
            config => config,
        }
    }

    pub fn with_installation<A, T>(
        &self,
        args: A,
        command: impl AsyncFnOnce(A, &Installation) -> Result<T>,
    ) -> Result<T> {
        let config = self.config()?;
        block_on(async |stop| {
            let installation = Installation::open(config).await?;
            // Returning, instead of dying of the signal, stops the private database too.
            let done = stop.run_until_cancelled(command(args, &installation)).await;
            let _ = tokio::time::timeout(Duration::from_secs(1), installation.store.close()).await;
            done.ok_or_else(|| anyhow!("interrupted"))?
        })
    }
}

/// Runs `work` with a token that Ctrl-C, SIGTERM or a closed terminal cancels.
pub fn block_on<T>(work: impl AsyncFnOnce(CancellationToken) -> Result<T>) -> Result<T> {
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(async {
        let stop = CancellationToken::new();
        for kind in [
            SignalKind::interrupt(),
            SignalKind::terminate(),
            SignalKind::hangup(),
        ] {
            let (mut signal, stop) = (signal(kind)?, stop.clone());
            tokio::spawn(async move {
                signal.recv().await;
                stop.cancel();
            });
        }
        work(stop).await
    });
    // A thread may hang on a share that is gone.
    runtime.shutdown_timeout(Duration::from_secs(2));
    result
}

/// The rules in force, with a warning if they are not the folder's.
pub async fn rules(installation: &Installation) -> Result<RuleSet> {
    let in_force = rules_folder::in_force(installation).await?;
    if let Some(problem) = in_force.problem {
        eprintln!(
            "{problem}\nUsing rules {}, which are in force.",
            in_force.version
        );
    }
    Ok(in_force.rules)
}
