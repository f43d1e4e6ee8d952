//! Counts for the dashboard.

use chrono::{DateTime, NaiveDate, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::listing::start_of;
use super::{Db, Result, RoutedBy, today};
use crate::rules::CategoryId;

/// Documents that are alike in all that the dashboard tells apart.
pub struct Volume {
    /// An index into the days asked for.
    pub day: i32,
    pub category: Option<CategoryId>,
    pub assignee: Option<String>,
    pub routed_by: Option<RoutedBy>,
    pub documents: i64,
}

/// The tasks received on these consecutive days, or later. Those in review count under no category.
pub async fn volumes(db: &mut Db, days: &[NaiveDate]) -> Result<Vec<Volume>> {
    let starts: Vec<_> = days.iter().copied().map(start_of).collect();
    let volumes = sqlx::query_as!(
        Volume,
        r#"SELECT day::integer - 1 AS "day!", category AS "category: CategoryId", login AS "assignee?",
                  routed_by AS "routed_by: RoutedBy", documents AS "documents!"
           FROM unnest($1::timestamptz[], ($1::timestamptz[])[2:]) WITH ORDINALITY days (begins, ends, day)
           CROSS JOIN LATERAL (
               SELECT CASE WHEN assignee_id IS NOT NULL THEN category END AS category, assignee_id, routed_by,
                      count(*) AS documents
               FROM documents WHERE received_at >= begins AND received_at < coalesce(ends, 'infinity') AND NOT set_aside
               GROUP BY 1, 2, 3
           ) alike
           LEFT JOIN people ON id = assignee_id"#,
        &starts,
    );
    Ok(volumes.fetch_all(db).await?)
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Load {
    pub login: String,
    pub open: i64,
    pub overdue: i64,
}

/// Of everybody who has open documents.
pub async fn loads(db: &mut Db) -> Result<Vec<Load>> {
    let loads = sqlx::query_as!(
        Load,
        r#"SELECT login, open AS "open!", overdue AS "overdue!" FROM people JOIN (
               SELECT assignee_id, count(*) AS open, count(*) FILTER (WHERE due_on < $1) AS overdue
               FROM documents WHERE state IN ('assigned', 'accepted') GROUP BY 1
           ) queues ON id = assignee_id ORDER BY login"#,
        today()
    );
    Ok(loads.fetch_all(db).await?)
}

/// When each source last delivered, as far as the newest arrivals tell.
pub async fn last_deliveries(db: &mut Db) -> Result<Vec<(String, DateTime<Utc>)>> {
    let rows = sqlx::query!(
        r#"SELECT source, max(arrived_at) AS "at!"
           FROM (SELECT source, arrived_at FROM arrivals ORDER BY id DESC LIMIT 5000) newest GROUP BY source"#
    );
    Ok(rows.map(|row| (row.source, row.at)).fetch_all(db).await?)
}
