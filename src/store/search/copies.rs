//! Documents that are likely copies of one another, and the probes by which they are found.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::numbers;
use crate::store::documents::{self, Document};
use crate::store::{Db, DocumentId, Result, Scope};

const MOST_LISTED: usize = 20;

/// The later document of two with the same text, and the earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub copy: DocumentId,
    pub original: DocumentId,
}

/// The pairs that any of these documents is part of, where both are in scope. The oldest first.
pub async fn involving(db: &mut Db, documents: &[DocumentId], scope: Scope) -> Result<Vec<Pair>> {
    let pairs = sqlx::query_as!(
        Pair,
        "SELECT copy_id AS copy, original_id AS original FROM search_copies
         WHERE (copy_id = ANY($1) OR original_id = ANY($1)) AND ($2::integer IS NULL OR 2 = (
             SELECT count(DISTINCT document_id) FROM visible_documents
             WHERE person_id = $2 AND document_id IN (copy_id, original_id)))
         ORDER BY original_id, copy_id",
        &numbers(documents),
        scope.person(),
    );
    Ok(pairs.fetch_all(db).await?)
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Copies {
    /// Earlier documents of which it is likely a copy.
    pub copy_of: Vec<Document>,
    /// Later documents that likely copy it.
    pub copies: Vec<Document>,
}

pub async fn of(db: &mut Db, id: DocumentId, scope: Scope) -> Result<Copies> {
    let pairs = involving(db, &[id], scope).await?;
    if pairs.is_empty() {
        return Ok(Copies::default());
    }
    let both = pairs.iter().flat_map(|pair| [pair.original, pair.copy]);
    let others: Vec<_> = both
        .filter(|&other| other != id)
        .take(MOST_LISTED)
        .collect();
    let others = documents::find_all(db, &others).await?.into_iter();
    let (copy_of, copies) = others.partition(|other| other.id < id);
    Ok(Copies { copy_of, copies })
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
