//! What is kept: Postgres and the originals. All SQL is here.
//!
//! Queries are free functions that take a connection, so that callers choose the transaction.

pub mod absences;
pub mod arrivals;
pub mod assignments;
pub mod audit;
pub mod backlog;
pub mod backup;
pub mod credentials;
pub mod decisions;
pub mod deletions;
pub mod documents;
mod error;
pub mod events;
pub mod examples;
pub mod figures;
pub mod gauges;
pub mod jobs;
pub mod listing;
pub mod models;
pub mod nodes;
pub mod originals;
pub mod pages;
pub mod people;
mod private_postgres;
pub mod pulse;
mod reason;
pub mod replies;
pub mod rule_sets;
pub mod search;
mod types;
pub mod undo_points;
pub mod viewings;

use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgPool, Postgres};

pub use error::{Result, StoreError};
pub use originals::Originals;
pub use private_postgres::{PostgresError, PrivatePostgres};
pub use reason::Reason;
pub use types::*;

pub type Db = sqlx::PgConnection;
pub type Transaction = sqlx::Transaction<'static, Postgres>;

static MIGRATIONS: sqlx::migrate::Migrator = sqlx::migrate!();

const MAX_CONNECTIONS: u32 = 16;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// A connection that was busy a moment ago is not worth the round trip of a ping.
const PING_AFTER_IDLE: Duration = Duration::from_millis(200);

/// Advisory locks, one per duty that only one node may do at a time.
#[derive(Clone, Copy)]
enum Duty {
    Training = 0x646f_6301,
    Outbox,
    PublishingRules,
    Indexing,
    Merging,
    RemovingOriginals,
}

#[derive(Clone)]
pub struct Store {
    pool: PgPool,
    pub originals: Originals,
}

impl Store {
    /// Connects only when it is first used, which should be `prepare`.
    pub fn new(database: PgConnectOptions, originals: Originals) -> Self {
        let database = database
            .application_name("docroute")
            .disable_statement_logging();
        let pool = PgPoolOptions::new()
            .max_connections(MAX_CONNECTIONS)
            .acquire_timeout(CONNECT_TIMEOUT)
            .idle_timeout(Duration::from_secs(60))
            .test_before_acquire(false)
            .before_acquire(|db, state| {
                Box::pin(
                    async move { Ok(state.idle_for < PING_AFTER_IDLE || db.ping().await.is_ok()) },
                )
            })
            .after_connect(|db, _| {
                // A frozen node must not keep its row locks, or nobody could take over its work.
                let limit = sqlx::query!("SET idle_in_transaction_session_timeout = '25s'");
                Box::pin(async move { limit.execute(db).await.map(drop) })
            })
            .connect_lazy_with(database);
        Self { pool, originals }
    }

    /// Brings the schema up to date.
    pub async fn prepare(&self) -> Result<()> {
        let mut db = self.own_connection().await?;
        MIGRATIONS.run(&mut db).await?;
        let unused =
            sqlx::query_scalar!(r#"SELECT NOT originals_claimed AS "unused!" FROM installation"#);
        if unused.fetch_one(&mut db).await? {
            self.originals.claim().await?;
            sqlx::query!("UPDATE installation SET originals_claimed = true")
                .execute(&mut db)
                .await?;
        }
        Ok(db.close().await?)
    }

    /// Unlike the pool's, it fails at once and with the cause, and may idle in a transaction.
    async fn own_connection(&self) -> Result<Db> {
        let mut db = self.pool.connect_options().connect().await?;
        let encoding =
            sqlx::query_scalar!(r#"SELECT current_setting('server_encoding') AS "encoding!""#);
        match encoding.fetch_one(&mut db).await? {
            encoding if encoding == "UTF8" => Ok(db),
            encoding => Err(StoreError::Encoding(encoding)),
        }
    }

    pub async fn connection(&self) -> Result<PoolConnection<Postgres>> {
        Ok(self.pool.acquire().await?)
    }

    pub async fn begin(&self) -> Result<Transaction> {
        Ok(self.pool.begin().await?)
    }

    /// A transaction that sees one moment of the database throughout.
    pub async fn snapshot(&self) -> Result<Transaction> {
        Ok(self
            .pool
            .begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            .await?)
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

pub async fn commit(transaction: Transaction) -> Result<()> {
    Ok(transaction.commit().await?)
}
