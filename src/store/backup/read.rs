use std::io::{self, Read};

use bytes::Bytes;
use flate2::read::GzDecoder;
use futures_util::future::try_join_all;
use sqlx::{AssertSqlSafe, Connection};

use super::{
    BackupError, END, FORMAT, MANIFEST, Manifest, ORIGINALS_AT_ONCE, Summary, our_objects,
    our_tables,
};
use crate::store::{Db, MIGRATIONS, Sha256, Store, StoreError, nodes};

/// Above the largest original and the largest row, which is a model.
const MAX_ENTRY_BYTES: u64 = 1 << 30;
const BATCH_BYTES: usize = 64 << 20;

/// Rebuilds the schema as the backup had it, loads it and migrates it, in one transaction: a
/// failure leaves the database as it was. It blocks on `file`.
pub async fn restore(store: &Store, file: impl Read) -> Result<Summary, BackupError> {
    let mut archive = tar::Archive::new(file);
    let mut entries = archive.entries().map_err(damaged)?.map(|entry| {
        let entry = entry.map_err(damaged)?;
        Ok::<_, BackupError>((
            String::from_utf8_lossy(&entry.path_bytes()).into_owned(),
            read_all(entry)?,
        ))
    });
    let manifest: Manifest = match entries.next() {
        Some(Ok((name, bytes))) if name == MANIFEST => {
            serde_json::from_slice(&bytes).map_err(damaged)?
        }
        _ => return Err(BackupError::Foreign),
    };
    if manifest.format > FORMAT || !MIGRATIONS.version_exists(manifest.schema) {
        return Err(BackupError::TooNew);
    }

    let mut connection = store.own_connection().await?;
    let mut db = connection.begin().await?;
    let (tables, afterwards) = make_room(&mut db, manifest.schema).await?;
    let (mut summary, mut batch, mut whole) =
        (Summary::default(), Vec::<(Sha256, Bytes)>::new(), false);
    for (before, entry) in (1usize..).zip(entries) {
        let (name, bytes) = entry?;
        match name.split_once('/') {
            Some(("tables", table)) if tables.iter().any(|known| known == table) => {
                let rows = read_all(GzDecoder::new(&bytes[..]))?;
                let mut copy = db.copy_in_raw(&format!("COPY {table} FROM STDIN")).await?;
                copy.send(rows).await?;
                copy.finish().await?;
            }
            Some(("originals", hash)) if hash.parse() == Ok(Sha256::of(&bytes)) => {
                batch.push((hash.parse().map_err(damaged)?, bytes.into()));
                summary.originals += 1;
            }
            None if name == END && bytes == before.to_string().as_bytes() => whole = true,
            _ => return Err(damaged(format!("at {}", crate::support::printable(&name)))),
        }
        let bytes: usize = batch.iter().map(|(_, bytes)| bytes.len()).sum();
        if whole || batch.len() >= ORIGINALS_AT_ONCE || bytes >= BATCH_BYTES {
            try_join_all(
                batch
                    .drain(..)
                    .map(|(sha256, bytes)| store.originals.put(sha256, bytes)),
            )
            .await?;
        }
    }
    if !whole {
        return Err(damaged("its end is missing"));
    }

    for (sequence, last) in &manifest.sequences {
        sqlx::query!("SELECT FROM setval($1::text::regclass, $2)", sequence, last)
            .execute(&mut *db)
            .await?;
    }
    execute(&mut db, afterwards).await?;
    MIGRATIONS.run(&mut *db).await.map_err(StoreError::from)?;
    // The daemons of the old installation hold nothing here.
    execute(
        &mut db,
        "DELETE FROM nodes; UPDATE jobs SET claim = NULL, node_id = NULL, available_at = now()",
    )
    .await?;
    store.originals.claim().await?;
    db.commit().await?;
    let tables = our_tables(&mut connection).await?.join(", ");
    execute(&mut connection, format!("ANALYZE {tables}")).await?;
    connection.close().await?;
    Ok(summary)
}

/// Leaves empty tables of that schema version, with no foreign keys or triggers to mind the order
/// of loading. Returns the tables, and the statements that put those back.
async fn make_room(db: &mut Db, schema: i64) -> Result<(Vec<String>, String), BackupError> {
    if !our_tables(db).await?.is_empty() {
        let used = sqlx::query_scalar!(
            r#"SELECT EXISTS (SELECT FROM arrivals UNION ALL SELECT FROM people UNION ALL SELECT FROM examples) AS "used!""#
        );
        if used.fetch_one(&mut *db).await? {
            return Err(BackupError::NotEmpty);
        }
        if nodes::recent(db)
            .await?
            .iter()
            .any(|node| !node.died_here())
        {
            return Err(BackupError::InUse);
        }
        let ours = our_objects().chain([("TABLE", "_sqlx_migrations")]);
        execute(
            db,
            ours.map(|(kind, name)| format!("DROP {kind} IF EXISTS {name} CASCADE;"))
                .collect::<String>(),
        )
        .await?;
    }
    MIGRATIONS
        .run_to(schema, &mut *db)
        .await
        .map_err(StoreError::from)?;

    let tables = our_tables(db).await?;
    let keys = sqlx::query!(
        r#"SELECT conrelid::regclass::text AS "table!", quote_ident(conname) AS "name!",
                  pg_get_constraintdef(oid) AS "definition!"
           FROM pg_constraint WHERE contype = 'f' AND conrelid::regclass::text = ANY($1)"#,
        &tables,
    );
    let (mut now, mut afterwards) = (String::new(), String::new());
    for key in keys.fetch_all(&mut *db).await? {
        now += &format!("ALTER TABLE {} DROP CONSTRAINT {};", key.table, key.name);
        afterwards += &format!(
            "ALTER TABLE {} ADD CONSTRAINT {} {};",
            key.table, key.name, key.definition
        );
    }
    for table in &tables {
        now += &format!("ALTER TABLE {table} DISABLE TRIGGER USER; TRUNCATE {table};");
        afterwards += &format!("ALTER TABLE {table} ENABLE TRIGGER USER;");
    }
    execute(db, now).await?;
    Ok((tables, afterwards))
}

/// For statements made of names from our migrations and from the catalogue, never from the file.
async fn execute(db: &mut Db, statements: impl Into<String>) -> sqlx::Result<()> {
    sqlx::raw_sql(AssertSqlSafe(statements.into()))
        .execute(db)
        .await
        .map(drop)
}

fn read_all(source: impl Read) -> Result<Vec<u8>, BackupError> {
    let mut bytes = Vec::new();
    match source
        .take(MAX_ENTRY_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(damaged)? as u64
    {
        0..=MAX_ENTRY_BYTES => Ok(bytes),
        _ => Err(damaged(io::Error::from(io::ErrorKind::FileTooLarge))),
    }
}

fn damaged(cause: impl ToString) -> BackupError {
    BackupError::Damaged(cause.to_string())
}
