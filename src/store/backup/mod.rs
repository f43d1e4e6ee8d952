//! A whole installation in one tar file:
//!
//! | Entry | Holds |
//! |---|---|
//! | `docroute.json` | The format's version, the schema's, and the sequences |
//! | `tables/NAME` | A gzipped piece of the table in `COPY` text; a table has as many as it needs |
//! | `originals/SHA256` | An original |
//! | `end` | The number of entries before it, which shows that the file is whole |
//!
//! It needs none of Postgres's programs, so it moves between servers and major versions.

mod read;
mod write;

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

pub use read::restore;
pub use write::backup;

use super::{MIGRATIONS, StoreError};

const FORMAT: u32 = 1;
const MANIFEST: &str = "docroute.json";
const END: &str = "end";
const ORIGINALS_AT_ONCE: usize = 16;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// The last migration that had been applied.
    schema: i64,
    sequences: BTreeMap<String, i64>,
}

#[derive(Debug, Default)]
pub struct Summary {
    pub originals: usize,
    /// Originals that were damaged in the store, and so are not in the backup.
    pub left_out: Vec<StoreError>,
}

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("it is not a docroute backup")]
    Foreign,
    #[error("it is cut short or damaged ({0}); use another backup")]
    Damaged(String),
    #[error("it was written by a later release of docroute; upgrade this one")]
    TooNew,
    #[error(
        "this installation already holds documents, people or examples; restore into a new one"
    )]
    NotEmpty,
    #[error("a daemon is using this installation; stop it first")]
    InUse,
    #[error(transparent)]
    Write(#[from] io::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<sqlx::Error> for BackupError {
    fn from(error: sqlx::Error) -> Self {
        Self::Store(error.into())
    }
}

/// The kind and name of all that the migrations create. The database may hold others' tables too.
fn our_objects() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = MIGRATIONS
        .iter()
        .flat_map(|migration| migration.sql.as_str().lines());
    lines.filter_map(|line| {
        let mut words = line
            .strip_prefix("CREATE ")?
            .trim_start_matches("UNLOGGED ")
            .split([' ', '(', ';']);
        let kind = words
            .next()
            .filter(|kind| ["TABLE", "VIEW", "SEQUENCE", "FUNCTION", "TYPE"].contains(kind))?;
        Some((kind, words.next()?))
    })
}

/// Those of our tables that exist at the database's version.
async fn our_tables(db: &mut super::Db) -> sqlx::Result<Vec<String>> {
    let names: Vec<_> = our_objects()
        .filter(|(kind, _)| *kind == "TABLE")
        .map(|(_, name)| name)
        .collect();
    let tables = sqlx::query_scalar!(
        r#"SELECT DISTINCT name AS "name!" FROM unnest($1::text[]) name WHERE to_regclass(name) IS NOT NULL"#,
        names as _,
    );
    tables.fetch_all(db).await
}
