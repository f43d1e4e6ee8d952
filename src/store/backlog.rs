//! The documents that wait in review with no confirmed category, and their text.

use std::collections::HashMap;

use super::documents::{self, Document};
use super::{Db, DocumentId, Result, State};
use crate::routing::DECIDING_CHARS;

/// Bounds what is joined for one document.
const PAGES: i32 = 30;

pub struct Waiting {
    pub document: Document,
    /// The part that decides. Empty if the file could not be read.
    pub text: String,
}

/// The oldest `most`, or all.
pub async fn oldest(db: &mut Db, most: Option<i64>) -> Result<Vec<Waiting>> {
    let texts = sqlx::query!(
        r#"SELECT id, coalesce((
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
    let texts = texts
        .map(|row| (DocumentId(row.id), row.text))
        .fetch_all(&mut *db)
        .await?;
    let ids: Vec<_> = texts.iter().map(|&(id, _)| id).collect();
    let mut texts: HashMap<_, _> = texts.into_iter().collect();
    let waiting = documents::find_all(db, &ids)
        .await?
        .into_iter()
        .filter_map(|document| {
            // A clerk may have dealt with it between the two queries.
            let still_waits = document.state == State::Review && !document.confirmed;
            let text = texts.remove(&document.id).filter(|_| still_waits)?;
            Some(Waiting { document, text })
        });
    Ok(waiting.collect())
}
