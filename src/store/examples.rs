//! What people taught: confirmed documents and imported archives. Nothing else is trained on.

use std::collections::HashMap;

use super::{Db, DocumentId, Result, Sha256};
use crate::routing::{DECIDING_CHARS, Example, FIRST_IMPORTED_KEY};
use crate::rules::CategoryId;

/// Of an archive file only the text is kept: more of it than is learned from today.
const IMPORTED_CHARS: i32 = 20_000;
/// Bounds what is joined for one example.
const EXAMPLE_PAGES: i32 = 30;

/// Makes the next training worth its while.
pub async fn note_change(db: &mut Db) -> Result<()> {
    sqlx::query!("UPDATE installation SET lessons = lessons + 1")
        .execute(db)
        .await?;
    Ok(())
}

pub async fn confirm(db: &mut Db, document: DocumentId, category: &CategoryId) -> Result<()> {
    let written = sqlx::query!(
        "INSERT INTO examples (document_id, category) VALUES ($1, $2)
         ON CONFLICT (document_id) DO UPDATE SET category = $2, confirmed_at = now() WHERE examples.category <> $2",
        document.0,
        category.as_str(),
    );
    if written.execute(&mut *db).await?.rows_affected() > 0 {
        note_change(db).await?;
    }
    Ok(())
}

pub async fn forget(db: &mut Db, document: DocumentId) -> Result<()> {
    let deleted = sqlx::query!("DELETE FROM examples WHERE document_id = $1", document.0);
    if deleted.execute(&mut *db).await?.rows_affected() > 0 {
        note_change(db).await?;
    }
    Ok(())
}

/// The category under which each archive file was imported.
pub async fn imported(db: &mut Db) -> Result<HashMap<Sha256, CategoryId>> {
    let rows = sqlx::query!(
        r#"SELECT sha256 AS "sha256!: Sha256", category AS "category: CategoryId" FROM examples
           WHERE sha256 IS NOT NULL"#
    );
    Ok(rows
        .fetch_all(db)
        .await?
        .into_iter()
        .map(|row| (row.sha256, row.category))
        .collect())
}

pub async fn import(db: &mut Db, sha256: Sha256, text: &str, category: &CategoryId) -> Result<()> {
    sqlx::query!(
        "INSERT INTO examples (sha256, text, category) VALUES ($1, left($2, $4), $3)
         ON CONFLICT (sha256) DO UPDATE SET category = $3, confirmed_at = now()",
        &sha256.0,
        text,
        category.as_str(),
        IMPORTED_CHARS,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// All examples that have text, oldest first.
pub async fn all(db: &mut Db) -> Result<Vec<Example>> {
    let rows = sqlx::query!(
        r#"SELECT coalesce(e.document_id, e.id + $3) AS "key!", e.category AS "category: CategoryId",
           coalesce(left(e.text, $1), (
               SELECT left(string_agg(left(text, $1), E'\n\n' ORDER BY number), $1) FROM pages
               WHERE document_id = e.document_id AND number <= $2 AND text <> ''
           ), '') AS "text!"
           FROM examples e ORDER BY e.confirmed_at, e.id"#,
        DECIDING_CHARS as i32,
        EXAMPLE_PAGES,
        FIRST_IMPORTED_KEY as i64,
    );
    let examples = rows.map(|row| Example {
        key: row.key as u64,
        category: row.category,
        text: row.text,
    });
    let mut examples = examples.fetch_all(db).await?;
    examples.retain(|example| !example.text.trim().is_empty());
    Ok(examples)
}

/// Whether the document or the archive file behind any of these keys has been deleted for good.
pub async fn any_deleted(db: &mut Db, keys: &[i64]) -> Result<bool> {
    let deleted = sqlx::query_scalar!(
        r#"SELECT EXISTS (
               SELECT FROM unnest($1::bigint[]) key
               WHERE NOT EXISTS (SELECT FROM documents WHERE id = key)
                   AND NOT EXISTS (SELECT FROM examples WHERE id = key - $2)
           ) AS "deleted!""#,
        keys,
        FIRST_IMPORTED_KEY as i64,
    );
    Ok(deleted.fetch_one(db).await?)
}

pub async fn count(db: &mut Db) -> Result<i64> {
    Ok(
        sqlx::query_scalar!(r#"SELECT count(*) AS "count!" FROM examples"#)
            .fetch_one(db)
            .await?,
    )
}
