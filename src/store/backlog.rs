//! The text of the documents that wait in review with no confirmed category.

use super::{Db, DocumentId, Result};
use crate::routing::DECIDING_CHARS;

/// Bounds what is joined for one document.
const PAGES: i32 = 30;

pub struct Waiting {
    pub id: DocumentId,
    pub file_name: String,
    /// The part that decides. Empty if the file could not be read.
    pub text: String,
}

/// The oldest `most`, or all.
pub async fn oldest(db: &mut Db, most: Option<i64>) -> Result<Vec<Waiting>> {
    let waiting = sqlx::query_as!(
        Waiting,
        r#"SELECT id, file_name, coalesce((
               SELECT left(string_agg(left(text, $1), E'\n\n' ORDER BY number), $1) FROM pages
               WHERE document_id = d.id AND number <= $2 AND text <> ''
           ), '') AS "text!"
           FROM documents d
           WHERE state = 'review' AND NOT EXISTS (SELECT FROM examples WHERE document_id = d.id)
           ORDER BY id LIMIT $3"#,
        DECIDING_CHARS as i32,
        PAGES,
        most,
    );
    Ok(waiting.fetch_all(db).await?)
}
