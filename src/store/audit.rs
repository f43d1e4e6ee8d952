//! The checks that must hold if nothing was lost.

use std::fmt;

use futures_util::{StreamExt, stream};
use serde::Serialize;

use super::{Db, DocumentId, Result, Sha256, Store};

const PAGE: i64 = 1000;
const ORIGINALS_AT_ONCE: usize = 4;

#[derive(Debug, Serialize)]
pub struct Totals {
    pub arrivals: i64,
    pub documents: i64,
    pub duplicates: i64,
    pub continuations: i64,
    pub refusals: i64,
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            arrivals,
            documents,
            duplicates,
            continuations,
            refusals,
        } = self;
        write!(
            f,
            "{arrivals} arrivals: {documents} documents, {duplicates} duplicates, "
        )?;
        write!(f, "{continuations} continuations, {refusals} refusals")
    }
}

/// The totals, and the faults among the rows, as of one moment.
pub async fn check_rows(store: &Store) -> Result<(Totals, Vec<String>)> {
    let mut db = store.snapshot().await?;
    let (totals, mut faults) = (totals(&mut db).await?, Vec::new());
    if totals.arrivals
        != totals.documents + totals.duplicates + totals.continuations + totals.refusals
    {
        faults.push("the arrivals do not add up".to_owned());
    }
    faults.extend(
        years_with_gaps(&mut db)
            .await?
            .iter()
            .map(|year| format!("the register of {year} has a gap")),
    );
    faults.extend(
        stranded(&mut db)
            .await?
            .iter()
            .map(|row| format!("document {} {}", row.document, row.fault)),
    );
    Ok((totals, faults))
}

/// Reads every original, and names those that are missing or damaged.
pub async fn check_originals(store: &Store, checked_one: impl Fn()) -> Result<Vec<String>> {
    let (mut faults, mut after) = (Vec::new(), 0);
    loop {
        let page = originals(&mut *store.connection().await?, after, PAGE).await?;
        let Some(last) = page.last() else {
            return Ok(faults);
        };
        after = last.arrival;
        let reads = page
            .iter()
            .map(async |original| (original, store.originals.get(original.sha256).await.err()));
        let mut reads = stream::iter(reads).buffered(ORIGINALS_AT_ONCE);
        while let Some((original, error)) = reads.next().await {
            match error {
                Some(error) if error.is_outage() => return Err(error),
                Some(error) => faults.push(format!(
                    "document {} ({}): {error}",
                    original.document, original.file_name
                )),
                None => {}
            }
            checked_one();
        }
    }
}

pub async fn totals(db: &mut Db) -> Result<Totals> {
    let totals = sqlx::query_as!(
        Totals,
        r#"SELECT count(*) AS "arrivals!", (SELECT count(*) FROM documents) AS "documents!",
                  count(*) FILTER (WHERE outcome = 'duplicate') AS "duplicates!",
                  count(*) FILTER (WHERE outcome = 'continuation') AS "continuations!",
                  count(*) FILTER (WHERE outcome = 'refused') AS "refusals!"
           FROM arrivals"#
    );
    Ok(totals.fetch_one(db).await?)
}

struct Stranded {
    document: DocumentId,
    fault: String,
}

/// Documents that nobody would ever get to see, or whose rows contradict each other.
async fn stranded(db: &mut Db) -> Result<Vec<Stranded>> {
    let rows = sqlx::query_as!(
        Stranded,
        r#"SELECT id AS "document!", fault AS "fault!" FROM (
               SELECT id, 'waits to be read but has no job' AS fault FROM documents d
               WHERE state = 'received' AND NOT EXISTS (SELECT FROM jobs WHERE document_id = d.id)
               UNION ALL
               SELECT id, 'has no arrival' FROM documents d
               WHERE NOT EXISTS (SELECT FROM arrivals WHERE document_id = d.id AND sha256 = d.sha256)
               UNION ALL
               SELECT d.id, 'is not in the queue of its assignee' FROM documents d
               LEFT JOIN assignments a ON a.document_id = d.id AND a.ended_at IS NULL AND NOT a.is_copy
               WHERE d.assignee_id IS DISTINCT FROM a.person_id
               UNION ALL
               SELECT d.id, 'is in the queue of a removed person' FROM documents d
               JOIN people p ON p.id = d.assignee_id WHERE p.removed_at IS NOT NULL AND d.state <> 'done'
           ) faults ORDER BY id"#
    );
    Ok(rows.fetch_all(db).await?)
}

/// Years whose register counts more or fewer documents than there are or were.
async fn years_with_gaps(db: &mut Db) -> Result<Vec<i32>> {
    let years = sqlx::query_scalar!(
        "SELECT year FROM register WHERE last_number <> (SELECT count(*) FROM documents WHERE register_year = year)
                                                      + (SELECT count(*) FROM deletions WHERE register_year = year)"
    );
    Ok(years.fetch_all(db).await?)
}

struct Original {
    arrival: i64,
    document: DocumentId,
    file_name: String,
    sha256: Sha256,
}

/// The next originals that must exist, after those of arrival `after`.
async fn originals(db: &mut Db, after: i64, most: i64) -> Result<Vec<Original>> {
    let rows = sqlx::query_as!(
        Original,
        r#"SELECT id AS arrival, document_id AS "document!", file_name, sha256 AS "sha256!: Sha256" FROM arrivals
           WHERE id > $1 AND outcome IN ('document', 'continuation') ORDER BY id LIMIT $2"#,
        after,
        most,
    );
    Ok(rows.fetch_all(db).await?)
}
