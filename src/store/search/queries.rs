//! What people look for.

use serde::Serialize;
use utoipa::ToSchema;

use crate::store::{Db, Result};

pub const DAYS_KEPT: i32 = 90;
const MOST_LISTED: i64 = 30;

pub async fn record(db: &mut Db, query: &str, in_vain: bool) -> Result<()> {
    // A search should not wait for the disk on account of a statistic.
    sqlx::query!(
        "WITH expired AS (DELETE FROM search_queries WHERE day < current_date - $3::integer)
         INSERT INTO search_queries SELECT current_date, $1, 1, $2 FROM set_config('synchronous_commit', 'off', true)
         ON CONFLICT (day, query) DO UPDATE
         SET times = search_queries.times + 1, in_vain = search_queries.in_vain + excluded.in_vain",
        query,
        i32::from(in_vain),
        DAYS_KEPT,
    )
    .execute(db)
    .await?;
    Ok(())
}

#[derive(Debug, Serialize, ToSchema)]
pub struct AskedQuery {
    pub query: String,
    pub times: i64,
    /// How often no document had all its words.
    pub in_vain: i64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct QueryReport {
    pub commonest: Vec<AskedQuery>,
    pub found_nothing: Vec<AskedQuery>,
}

pub async fn report(db: &mut Db) -> Result<QueryReport> {
    let top = |only_in_vain: bool| {
        sqlx::query_as!(
            AskedQuery,
            r#"SELECT query, sum(times) AS "times!", sum(in_vain) AS "in_vain!" FROM search_queries
               WHERE day >= current_date - $3::integer GROUP BY query HAVING NOT $1 OR sum(in_vain) > 0
               ORDER BY CASE WHEN $1 THEN sum(in_vain) ELSE sum(times) END DESC, query LIMIT $2"#,
            only_in_vain,
            MOST_LISTED,
            DAYS_KEPT,
        )
    };
    Ok(QueryReport {
        commonest: top(false).fetch_all(&mut *db).await?,
        found_nothing: top(true).fetch_all(db).await?,
    })
}
