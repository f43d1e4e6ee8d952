use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::{StreamExt, TryStreamExt, stream};
use sqlx::Connection;

use super::{
    BackupError, END, FORMAT, MANIFEST, Manifest, ORIGINALS_AT_ONCE, Summary, our_objects,
    our_tables,
};
use crate::store::{Db, MIGRATIONS, Store, StoreError, deletions};

/// A tar entry states its size first, so a table is written in pieces that fit in memory.
const PIECE_BYTES: usize = 8 << 20;

/// Writes the installation as of one moment. It blocks on `out`.
pub async fn backup(
    store: &Store,
    out: impl Write,
    progress: impl Fn(u64, u64),
) -> Result<Summary, BackupError> {
    let mut archive = Archive {
        tar: tar::Builder::new(out),
        entries: 0,
    };
    let mut db = store.own_connection().await?;
    deletions::hold_off(&mut db).await?;
    let mut snapshot = db
        .begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        .await?;
    let tables = our_tables(&mut snapshot).await?;
    archive.add(
        MANIFEST,
        &serde_json::to_vec(&manifest(&mut snapshot, &tables).await?).map_err(io::Error::from)?,
    )?;
    for table in &tables {
        write_table(&mut snapshot, table, &mut archive).await?;
    }
    snapshot.commit().await?;

    // Bytes are stored before their rows, so a later listing holds all that the snapshot names.
    let (all, mut summary) = (store.originals.all().await?, Summary::default());
    let reads = all
        .iter()
        .map(async |&sha256| (sha256, store.originals.get(sha256).await));
    let mut reads = stream::iter(reads).buffered(ORIGINALS_AT_ONCE / 4);
    while let Some((sha256, read)) = reads.next().await {
        match read {
            Ok(bytes) => {
                archive.add(&format!("originals/{sha256}"), &bytes)?;
                summary.originals += 1;
            }
            Err(error @ (StoreError::OriginalDamaged(_) | StoreError::OriginalMissing(_))) => {
                summary.left_out.push(error)
            }
            Err(error) => return Err(error.into()),
        }
        progress(summary.originals as u64, all.len() as u64);
    }
    db.close().await?;
    archive.add(END, archive.entries.to_string().as_bytes())?;
    archive.tar.into_inner()?.flush()?;
    Ok(summary)
}

async fn manifest(db: &mut Db, tables: &[String]) -> sqlx::Result<Manifest> {
    let free: Vec<_> = our_objects()
        .filter(|(kind, _)| *kind == "SEQUENCE")
        .map(|(_, name)| name)
        .collect();
    let sequences = sqlx::query!(
        r#"SELECT sequencename::text AS "name!", last_value AS "last!" FROM pg_sequences
           WHERE schemaname = current_schema() AND last_value IS NOT NULL AND (
               sequencename = ANY($1::text[]) OR sequencename::text IN (
                   SELECT objid::regclass::text FROM pg_depend WHERE refobjid::regclass::text = ANY($2)))"#,
        free as _,
        tables,
    );
    Ok(Manifest {
        format: FORMAT,
        schema: MIGRATIONS
            .iter()
            .map(|migration| migration.version)
            .max()
            .unwrap_or_default(),
        sequences: sequences
            .fetch_all(db)
            .await?
            .into_iter()
            .map(|row| (row.name, row.last))
            .collect(),
    })
}

async fn write_table(
    db: &mut Db,
    table: &str,
    archive: &mut Archive<impl Write>,
) -> Result<(), BackupError> {
    let mut flush = |piece: &mut Vec<u8>| {
        let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(piece)?;
        piece.clear();
        archive.add(&format!("tables/{table}"), &packed.finish()?)
    };
    // Postgres sends one row a message, so every piece holds whole rows.
    let (mut rows, mut piece) = (
        db.copy_out_raw(&format!("COPY {table} TO STDOUT")).await?,
        Vec::new(),
    );
    while let Some(row) = rows.try_next().await? {
        piece.extend_from_slice(&row);
        if piece.len() >= PIECE_BYTES {
            flush(&mut piece)?;
        }
    }
    Ok(flush(&mut piece)?)
}

struct Archive<W: Write> {
    tar: tar::Builder<W>,
    entries: usize,
}

impl<W: Write> Archive<W> {
    fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o600);
        self.entries += 1;
        self.tar.append_data(&mut header, name, bytes)
    }
}
