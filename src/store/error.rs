use super::Sha256;

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database failed: {0}")]
    Database(sqlx::Error),
    #[error("the database's schema could not be brought up to date: {0}")]
    Migration(sqlx::migrate::MigrateError),
    #[error("the database was written by a later release of docroute; upgrade this one")]
    TooNew,
    #[error(
        "the database is encoded as {0}; create it with `createdb --encoding UTF8 --template template0`"
    )]
    Encoding(String),
    #[error("the store of originals failed: {0}")]
    Originals(object_store::Error),
    #[error(
        "the store of originals lacks its `docroute-originals` file; is it mounted, and is [originals] the same on every node?"
    )]
    OriginalsAbsent,
    #[error(
        "the original {0} is missing from the store; restore it from a backup, or drop the file again"
    )]
    OriginalMissing(Sha256),
    #[error(
        "the original {0} no longer matches its hash; restore it from a backup, or drop the file again"
    )]
    OriginalDamaged(Sha256),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error)
    }
}

impl From<sqlx::migrate::MigrateError> for StoreError {
    fn from(error: sqlx::migrate::MigrateError) -> Self {
        match error {
            sqlx::migrate::MigrateError::Execute(error) => Self::Database(error),
            sqlx::migrate::MigrateError::VersionMissing(_) => Self::TooNew,
            error => Self::Migration(error),
        }
    }
}

impl StoreError {
    /// Whether the same call may work later, so that no document is to blame.
    pub fn is_outage(&self) -> bool {
        match self {
            // SQLSTATE classes: connection, transaction state, deadlock, resources, shutdown, I/O.
            Self::Database(sqlx::Error::Database(error)) => error.code().is_some_and(|code| {
                ["08", "25", "40", "53", "57", "58"]
                    .iter()
                    .any(|class| code.starts_with(class))
            }),
            Self::Database(error) => matches!(
                error,
                sqlx::Error::Io(_)
                    | sqlx::Error::Tls(_)
                    | sqlx::Error::Protocol(_)
                    | sqlx::Error::PoolTimedOut
                    | sqlx::Error::PoolClosed
            ),
            Self::Originals(_) | Self::OriginalsAbsent => true,
            Self::Migration(_)
            | Self::TooNew
            | Self::Encoding(_)
            | Self::OriginalMissing(_)
            | Self::OriginalDamaged(_) => false,
        }
    }
}
