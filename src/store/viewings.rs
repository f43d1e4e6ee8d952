//! Which document each clerk has open. It is a courtesy: revisions are what prevents overwriting.

use super::{Db, DocumentId, PersonId, Result};

/// After this a page is taken to be left open and forgotten.
const FRESH_SECONDS: f64 = 120.0;

pub async fn note(db: &mut Db, person: PersonId, document: DocumentId) -> Result<()> {
    sqlx::query!(
        "INSERT INTO viewings VALUES ($1, $2, now())
         ON CONFLICT (person_id) DO UPDATE SET document_id = $2, opened_at = now()",
        person.0,
        document.0
    )
    .execute(db)
    .await?;
    Ok(())
}

pub struct Viewing {
    pub document: DocumentId,
    pub name: String,
}

pub async fn of_others(db: &mut Db, person: PersonId) -> Result<Vec<Viewing>> {
    let viewings = sqlx::query_as!(
        Viewing,
        "SELECT document_id AS document, name FROM viewings JOIN people ON id = person_id
         WHERE person_id <> $1 AND opened_at > now() - make_interval(secs => $2)",
        person.0,
        FRESH_SECONDS
    );
    Ok(viewings.fetch_all(db).await?)
}
