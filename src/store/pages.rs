//! The text of documents, page by page, with how each page was read.

use super::types::text_of;
use super::{Db, DocumentId, Result};
use crate::extract::{Extraction, Format, Page, ReadMethod};

/// Replaces all that an earlier reading left.
pub async fn start_over(db: &mut Db, document: DocumentId, format: Format) -> Result<()> {
    sqlx::query!(
        "WITH cleared AS (DELETE FROM pages WHERE document_id = $1)
         UPDATE documents SET format = $2, failure = NULL WHERE id = $1",
        document.0,
        text_of(format),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Also queues the document for the search index.
pub async fn save(db: &mut Db, document: DocumentId, pages: &[Page]) -> Result<()> {
    fn column<'a, T>(pages: &'a [Page], field: impl Fn(&'a Page) -> T) -> Vec<T> {
        pages.iter().map(field).collect()
    }
    sqlx::query!(
        "WITH queued AS (INSERT INTO search_queue (document_id) VALUES ($1))
         INSERT INTO pages (document_id, number, text, method, language, confidence)
         SELECT $1, * FROM unnest($2::integer[], $3::text[], $4::text[], $5::text[], $6::real[])
         ON CONFLICT (document_id, number) DO UPDATE
         SET (text, method, language, confidence) = (excluded.text, excluded.method, excluded.language, excluded.confidence)",
        document.0,
        &column(pages, |page| page.number as i32),
        column(pages, |page| page.text.as_str()) as _,
        column(pages, |page| text_of(page.method)) as _,
        column(pages, |page| page.language.as_deref()) as _,
        column(pages, |page| page.confidence) as _,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// `None` if the document has not been read.
pub async fn load(db: &mut Db, document: DocumentId) -> Result<Option<Extraction>> {
    let format = sqlx::query_scalar!(
        r#"SELECT format AS "format: Format" FROM documents WHERE id = $1"#,
        document.0
    );
    let Some(format) = format.fetch_optional(&mut *db).await?.flatten() else {
        return Ok(None);
    };
    let pages = sqlx::query!(
        r#"SELECT number, text, method AS "method: ReadMethod", language, confidence FROM pages
           WHERE document_id = $1 ORDER BY number"#,
        document.0,
    )
    .map(|row| Page {
        number: row.number as u32,
        text: row.text,
        method: row.method,
        language: row.language,
        confidence: row.confidence,
    });
    Ok(Some(Extraction {
        format,
        pages: pages.fetch_all(db).await?,
    }))
}

/// The start of one page's text, and how many pages the document has.
pub async fn excerpt(
    db: &mut Db,
    document: DocumentId,
    number: u32,
    chars: i32,
) -> Result<(Option<Page>, u32)> {
    let page = sqlx::query!(
        r#"SELECT left(text, $3) AS "text!", method AS "method: ReadMethod", language, confidence FROM pages
           WHERE document_id = $1 AND number = $2"#,
        document.0,
        number as i32,
        chars,
    )
    .map(|row| Page {
        number,
        text: row.text,
        method: row.method,
        language: row.language,
        confidence: row.confidence,
    });
    Ok((
        page.fetch_optional(&mut *db).await?,
        count(db, document).await?,
    ))
}

pub async fn count(db: &mut Db, document: DocumentId) -> Result<u32> {
    let last = sqlx::query_scalar!(
        "SELECT max(number) FROM pages WHERE document_id = $1",
        document.0
    );
    Ok(last.fetch_one(db).await?.unwrap_or(0) as u32)
}
