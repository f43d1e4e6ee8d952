//! The inverted index: segments, each a head and numbered blocks.

use std::ops::RangeInclusive;

use crate::store::{Db, Duty, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent)]
pub struct SegmentId(i64);

/// How an index or a segment is laid out, and which analyser found its words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub format: i32,
    pub analyser: i32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment {
    pub id: SegmentId,
    /// Segments of a higher rank hold later readings.
    pub rank: i64,
    pub version: Version,
    pub size: i64,
}

impl Segment {
    /// An empty one that ranks above all before it.
    pub async fn reserve(db: &mut Db, version: Version) -> Result<Self> {
        let id = sqlx::query_scalar!(r#"SELECT nextval('search_segment_ids') AS "id!""#);
        let id = id.fetch_one(db).await?;
        Ok(Self {
            id: SegmentId(id),
            rank: id,
            version,
            size: 0,
        })
    }
}

pub struct Block {
    pub number: i32,
    pub bytes: Vec<u8>,
}

/// Becomes the only merger until the transaction ends, unless there is one.
pub async fn try_lock(db: &mut Db) -> Result<bool> {
    let locked = sqlx::query_scalar!(
        r#"SELECT pg_try_advisory_xact_lock($1) AS "locked!""#,
        Duty::Merging as i64
    );
    Ok(locked.fetch_one(db).await?)
}

/// Waits to become the only merger.
pub async fn lock(db: &mut Db) -> Result<()> {
    sqlx::query!(
        "SELECT FROM pg_advisory_xact_lock($1)",
        Duty::Merging as i64
    )
    .execute(db)
    .await?;
    Ok(())
}

/// From the lowest rank up.
pub async fn list(db: &mut Db) -> Result<Vec<Segment>> {
    let rows =
        sqlx::query!("SELECT id, rank, format, analyser, size FROM search_segments ORDER BY rank");
    let segments = rows.map(|row| Segment {
        id: SegmentId(row.id),
        rank: row.rank,
        version: Version {
            format: row.format,
            analyser: row.analyser,
        },
        size: row.size,
    });
    Ok(segments.fetch_all(db).await?)
}

pub async fn head(db: &mut Db, segment: SegmentId) -> Result<Vec<u8>> {
    let head = sqlx::query_scalar!("SELECT head FROM search_segments WHERE id = $1", segment.0);
    Ok(head.fetch_one(db).await?)
}

/// The bytes of each of these blocks, in order.
pub async fn blocks(db: &mut Db, wanted: &[(SegmentId, i32)]) -> Result<Vec<Option<Vec<u8>>>> {
    let (segments, numbers): (Vec<_>, Vec<_>) = wanted.iter().map(|&(id, n)| (id.0, n)).unzip();
    let blocks = sqlx::query_scalar!(
        "SELECT (SELECT bytes FROM search_blocks WHERE segment = w.segment AND number = w.number)
         FROM unnest($1::bigint[], $2::integer[]) WITH ORDINALITY w (segment, number, place) ORDER BY place",
        &segments,
        &numbers,
    );
    Ok(blocks.fetch_all(db).await?)
}

pub async fn run_of_blocks(
    db: &mut Db,
    segment: SegmentId,
    numbers: RangeInclusive<i32>,
) -> Result<Vec<Block>> {
    let blocks = sqlx::query_as!(
        Block,
        "SELECT number, bytes FROM search_blocks WHERE segment = $1 AND number BETWEEN $2 AND $3 ORDER BY number",
        segment.0,
        numbers.start(),
        numbers.end(),
    );
    Ok(blocks.fetch_all(db).await?)
}

pub async fn add_blocks(db: &mut Db, segment: SegmentId, blocks: Vec<Block>) -> Result<()> {
    let blocks = blocks.into_iter().map(|block| (block.number, block.bytes));
    let (numbers, bytes): (Vec<_>, Vec<_>) = blocks.unzip();
    sqlx::query!(
        "INSERT INTO search_blocks SELECT $1, * FROM unnest($2::integer[], $3::bytea[])",
        segment.0,
        &numbers,
        &bytes,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn add(db: &mut Db, segment: &Segment, head: &[u8]) -> Result<()> {
    sqlx::query!(
        "INSERT INTO search_segments VALUES ($1, $2, $3, $4, $5, $6)",
        segment.id.0,
        segment.rank,
        segment.version.format,
        segment.version.analyser,
        segment.size,
        head,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn remove(db: &mut Db, segment: SegmentId) -> Result<()> {
    sqlx::query!(
        "WITH emptied AS (DELETE FROM search_blocks WHERE segment = $1) DELETE FROM search_segments WHERE id = $1",
        segment.0
    )
    .execute(db)
    .await?;
    Ok(())
}
