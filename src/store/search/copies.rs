//! Documents that are likely copies of one another, and the probes by which they are found.

use std::collections::HashMap;

use super::numbers;
use crate::store::{Db, DocumentId, Result};

/// The later document of two with the same text, and the earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub copy: DocumentId,
    pub original: DocumentId,
}

/// The pairs that any of these documents is part of.
pub async fn involving(db: &mut Db, documents: &[DocumentId]) -> Result<Vec<Pair>> {
    let pairs = sqlx::query_as!(
        Pair,
        "SELECT copy_id AS copy, original_id AS original FROM search_copies
         WHERE copy_id = ANY($1) OR original_id = ANY($1) ORDER BY original_id, copy_id",
        &numbers(documents)
    );
    Ok(pairs.fetch_all(db).await?)
}

/// Leaves out a pair of which one has been deleted meanwhile.
pub async fn add(db: &mut Db, pairs: &[Pair]) -> Result<()> {
    let pairs = pairs.iter().map(|pair| (pair.copy.0, pair.original.0));
    let (copies, originals): (Vec<_>, Vec<_>) = pairs.unzip();
    sqlx::query!(
        "INSERT INTO search_copies
         SELECT c.id, o.id FROM unnest($1::bigint[], $2::bigint[]) p (copy, original)
         JOIN documents c ON c.id = p.copy JOIN documents o ON o.id = p.original FOR KEY SHARE OF c, o
         ON CONFLICT DO NOTHING",
        &copies,
        &originals,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Drops the pairs and probes that came of these documents' earlier text.
pub async fn forget(db: &mut Db, documents: &[DocumentId]) -> Result<()> {
    sqlx::query!(
        "WITH unpaired AS (DELETE FROM search_copies WHERE copy_id = ANY($1) OR original_id = ANY($1))
         DELETE FROM search_probes WHERE (probe, document_id) IN
             (SELECT unnest(probes), document_id FROM search_documents WHERE document_id = ANY($1))",
        &numbers(documents)
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The latest `most` documents under each probe that has any, oldest first.
pub async fn holders(
    db: &mut Db,
    probes: &[i64],
    most: i64,
) -> Result<HashMap<i64, Vec<DocumentId>>> {
    let rows = sqlx::query!(
        r#"SELECT wanted AS "probe!", document_id FROM unnest($1::bigint[]) wanted,
           LATERAL (SELECT document_id FROM search_probes WHERE probe = wanted ORDER BY document_id DESC LIMIT $2) latest
           ORDER BY document_id"#,
        probes,
        most,
    );
    let mut holders = HashMap::<_, Vec<_>>::new();
    for row in rows.fetch_all(db).await? {
        let documents = holders.entry(row.probe).or_default();
        documents.push(DocumentId(row.document_id));
    }
    Ok(holders)
}

pub async fn add_probes(db: &mut Db, probes: &[(i64, DocumentId)]) -> Result<()> {
    let (probes, documents): (Vec<_>, Vec<_>) = probes.iter().map(|&(p, id)| (p, id.0)).unzip();
    sqlx::query!(
        "INSERT INTO search_probes SELECT * FROM unnest($1::bigint[], $2::bigint[])",
        &probes,
        &documents,
    )
    .execute(db)
    .await?;
    Ok(())
}
