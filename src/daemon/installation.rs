//! Opening the store that a configuration describes, private database and all.

use std::fs::DirBuilder;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nix::unistd::{Uid, User};

use crate::config::Config;
use crate::search::Search;
use crate::store::originals::Location;
use crate::store::{Originals, PostgresError, PrivatePostgres, Store, StoreError};
use crate::support::process::blocking;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot create {folder}: {cause}")]
    Folder {
        folder: PathBuf,
        cause: std::io::Error,
    },
    #[error(
        "{folder} belongs to {owner}, who could not use what root makes there; run `sudo -u {owner} docroute …`"
    )]
    NotOwner { folder: PathBuf, owner: String },
    #[error(transparent)]
    Postgres(#[from] PostgresError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

pub struct Installation {
    pub config: Config,
    pub store: Store,
    pub search: Search,
    postgres: Option<Arc<PrivatePostgres>>,
}

impl Installation {
    /// Whether opening it would find a database rather than make one.
    pub fn exists(config: &Config) -> bool {
        config.database.url.is_some() || PrivatePostgres::exists(&config.data_dir)
    }

    pub async fn open(config: Config) -> Result<Self, OpenError> {
        let installation = Self::open_as_it_is(config).await?;
        installation.store.prepare().await?;
        Ok(installation)
    }

    /// Without making or migrating the schema, which a restore does in its own way.
    pub async fn open_as_it_is(config: Config) -> Result<Self, OpenError> {
        refuse_root_in_anothers_folder(&config.data_dir)?;
        create_private_folder(&config.data_dir)?;
        let originals = config.originals();
        if let Location::Path(folder) = &originals {
            create_private_folder(folder)?;
        }
        let (database, postgres) = match &config.database.url {
            Some(url) => (url.0.clone(), None),
            None => {
                let data_dir = config.data_dir.clone();
                let postgres = blocking(move || PrivatePostgres::open(&data_dir)).await?;
                (postgres.connect_options(), Some(Arc::new(postgres)))
            }
        };
        let store = Store::new(database, Originals::open(&originals)?);
        Ok(Self {
            search: Search::new(store.clone(), config.synonyms_file.clone()),
            config,
            store,
            postgres,
        })
    }

    /// Starts the private database again if it died.
    pub async fn revive(&self) -> Result<(), PostgresError> {
        match self.postgres.clone() {
            Some(postgres) => blocking(move || postgres.revive()).await,
            None => Ok(()),
        }
    }
}

fn create_private_folder(folder: &Path) -> Result<(), OpenError> {
    let created = DirBuilder::new().recursive(true).mode(0o700).create(folder);
    created.map_err(|cause| OpenError::Folder {
        folder: folder.to_owned(),
        cause,
    })
}

fn refuse_root_in_anothers_folder(folder: &Path) -> Result<(), OpenError> {
    match folder.metadata().map(|folder| Uid::from_raw(folder.uid())) {
        Ok(uid) if Uid::effective().is_root() && !uid.is_root() => {
            let owner = User::from_uid(uid)
                .ok()
                .flatten()
                .map_or(format!("'#{uid}'"), |user| user.name);
            Err(OpenError::NotOwner {
                folder: folder.to_owned(),
                owner,
            })
        }
        _ => Ok(()),
    }
}
