//! The text that gets indexed, and what the index notes about each document.

use std::collections::HashMap;

use super::numbers;
use crate::extract::ReadMethod;
use crate::store::{Db, DocumentId, RegisterNumber, Result};

pub struct Source {
    pub id: DocumentId,
    pub number: RegisterNumber,
    /// The names under which it arrived.
    pub names: Vec<String>,
    pub pages: Vec<SourcePage>,
}

pub struct SourcePage {
    pub number: u32,
    pub text: String,
    pub scanned: bool,
    pub awaits_ocr: bool,
}

/// Those of the documents that exist, oldest first.
pub async fn sources(db: &mut Db, documents: &[DocumentId]) -> Result<Vec<Source>> {
    let documents = numbers(documents);
    let mut sources = sqlx::query!(
        r#"SELECT id, register_year, register_number,
                  file_name || ARRAY(SELECT DISTINCT file_name FROM arrivals
                                     WHERE document_id = d.id AND file_name <> d.file_name LIMIT 100) AS "names!"
           FROM documents d WHERE id = ANY($1) ORDER BY id"#,
        &documents
    )
    .map(|row| Source {
        id: DocumentId(row.id),
        number: RegisterNumber {
            year: row.register_year,
            number: row.register_number,
        },
        names: row.names,
        pages: Vec::new(),
    })
    .fetch_all(&mut *db)
    .await?;
    let pages = sqlx::query!(
        r#"SELECT document_id, number, text, method AS "method: ReadMethod" FROM pages
           WHERE document_id = ANY($1) ORDER BY document_id, number"#,
        &documents
    );
    for page in pages.fetch_all(db).await? {
        if let Ok(at) = sources.binary_search_by_key(&page.document_id, |source| source.id.0) {
            sources[at].pages.push(SourcePage {
                number: page.number as u32,
                text: page.text,
                scanned: matches!(page.method, ReadMethod::Ocr | ReadMethod::Both),
                awaits_ocr: page.method == ReadMethod::Pending,
            });
        }
    }
    Ok(sources)
}

pub struct Notes {
    pub document: DocumentId,
    pub passages: Vec<u8>,
    pub fingerprint: Option<Vec<u8>>,
    pub probes: Vec<i64>,
}

pub async fn notes(db: &mut Db, documents: &[DocumentId]) -> Result<HashMap<DocumentId, Notes>> {
    let notes = sqlx::query_as!(
        Notes,
        "SELECT document_id AS document, passages, fingerprint, probes FROM search_documents WHERE document_id = ANY($1)",
        &numbers(documents)
    );
    let notes = notes.fetch_all(db).await?.into_iter();
    Ok(notes.map(|notes| (notes.document, notes)).collect())
}

/// Of those that have one.
pub async fn fingerprints(
    db: &mut Db,
    documents: &[DocumentId],
) -> Result<Vec<(DocumentId, Vec<u8>)>> {
    let rows = sqlx::query!(
        r#"SELECT document_id, fingerprint AS "fingerprint!" FROM search_documents
           WHERE document_id = ANY($1) AND fingerprint IS NOT NULL"#,
        &numbers(documents)
    );
    let rows = rows.map(|row| (DocumentId(row.document_id), row.fingerprint));
    Ok(rows.fetch_all(db).await?)
}

pub async fn save_notes(db: &mut Db, notes: &[Notes]) -> Result<()> {
    fn column<'a, T>(notes: &'a [Notes], field: impl Fn(&'a Notes) -> T) -> Vec<T> {
        notes.iter().map(field).collect()
    }
    // An array of arrays must be square, so each document gets a slice of one flat array.
    let (mut probes, mut starts, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for notes in notes {
        starts.push(probes.len() as i32 + 1);
        probes.extend(&notes.probes);
        ends.push(probes.len() as i32);
    }
    sqlx::query!(
        "INSERT INTO search_documents
         SELECT id, passages, fingerprint, ($6::bigint[])[first:last]
         FROM unnest($1::bigint[], $2::bytea[], $3::bytea[], $4::integer[], $5::integer[]) n (id, passages, fingerprint, first, last)
         ON CONFLICT (document_id) DO UPDATE
         SET (passages, fingerprint, probes) = (excluded.passages, excluded.fingerprint, excluded.probes)",
        &column(notes, |notes| notes.document.0),
        column(notes, |notes| notes.passages.as_slice()) as _,
        column(notes, |notes| notes.fingerprint.as_deref()) as _,
        &starts,
        &ends,
        &probes,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn drop_notes(db: &mut Db, documents: &[DocumentId]) -> Result<()> {
    sqlx::query!(
        "DELETE FROM search_documents WHERE document_id = ANY($1)",
        &numbers(documents)
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The first characters of the first pages.
pub async fn opening(
    db: &mut Db,
    document: DocumentId,
    pages: i32,
    characters: i32,
) -> Result<String> {
    let text = sqlx::query_scalar!(
        r#"SELECT left(string_agg(left(text, $3), E'\n' ORDER BY number), $3) FROM pages
           WHERE document_id = $1 AND number <= $2"#,
        document.0,
        pages,
        characters,
    );
    Ok(text.fetch_one(db).await?.unwrap_or_default())
}

/// A part of a page, counted in characters.
pub struct Excerpt {
    pub document: DocumentId,
    pub page: u32,
    pub skip: u32,
    pub length: u32,
}

/// The text of each, in order; empty where the page is gone.
pub async fn excerpts(db: &mut Db, wanted: &[Excerpt]) -> Result<Vec<String>> {
    let column = |field: fn(&Excerpt) -> u32| -> Vec<i32> {
        wanted.iter().map(|part| field(part) as i32).collect()
    };
    let documents: Vec<_> = wanted.iter().map(|part| part.document.0).collect();
    let texts = sqlx::query_scalar!(
        r#"SELECT coalesce((SELECT substr(text, w.skip + 1, w.length) FROM pages WHERE document_id = w.id AND number = w.page), '') AS "text!"
           FROM unnest($1::bigint[], $2::integer[], $3::integer[], $4::integer[]) WITH ORDINALITY w (id, page, skip, length, place)
           ORDER BY place"#,
        &documents,
        &column(|part| part.page),
        &column(|part| part.skip),
        &column(|part| part.length),
    );
    Ok(texts.fetch_all(db).await?)
}
