//! Which documents a search may and should return. This changes with every step of the workflow,
//! so it is read from the documents themselves, never from the index.

use super::numbers;
use crate::rules::CategoryId;
use crate::store::listing::{self, Filter};
use crate::store::{Db, DocumentId, Result, Scope};

/// `None` if that is all of them.
pub async fn visible(db: &mut Db, scope: Scope) -> Result<Option<Vec<DocumentId>>> {
    let Some(person) = scope.person() else {
        return Ok(None);
    };
    let visible = sqlx::query_scalar!(
        r#"SELECT ARRAY(SELECT document_id FROM visible_documents WHERE person_id = $1) AS "ids!: Vec<DocumentId>""#,
        person
    );
    Ok(Some(visible.fetch_one(db).await?))
}

#[derive(sqlx::FromRow)]
pub struct Shelf {
    pub category: Option<CategoryId>,
    pub documents: Vec<DocumentId>,
}

/// The documents that pass, by category. Needs a transaction.
pub async fn passing(
    db: &mut Db,
    filter: &Filter,
    among: Option<&[DocumentId]>,
) -> Result<Vec<Shelf>> {
    // Workers cost more to start, and to gather arrays from, than they save.
    sqlx::query!(
        "SELECT FROM set_config('max_parallel_workers_per_gather', '0', true) workers,
                     set_config('work_mem', '256MB', true) memory"
    )
    .execute(&mut *db)
    .await?;
    let select = "SELECT d.category, array_agg(d.id) AS documents";
    let mut query = listing::matching(select, Scope::ALL, filter);
    if let Some(among) = among {
        query
            .push(" AND d.id IN (SELECT unnest(")
            .push_bind(numbers(among))
            .push("))");
    }
    query.push(" GROUP BY d.category");
    let shelves = query.build_query_as().persistent(false);
    Ok(shelves.fetch_all(db).await?)
}
