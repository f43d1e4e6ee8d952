//! Filtered lists of documents. The filters are many and each wants its own index, so the query
//! is put together for each call.

use chrono::{Local, NaiveDate, NaiveTime, TimeZone, Utc};
use sqlx::{Postgres, QueryBuilder};

use super::documents::{self, Document};
use super::{Db, DocumentId, PersonId, Result, RoutedBy, Scope, State, today};
use crate::rules::CategoryId;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Filter {
    pub state: Option<State>,
    pub assignee: Option<PersonId>,
    pub copied_to: Option<PersonId>,
    /// Any of these; a category may have had several ids.
    pub categories: Vec<CategoryId>,
    pub source: Option<String>,
    pub first_day: Option<NaiveDate>,
    pub last_day: Option<NaiveDate>,
    /// Routed this way, and not yet vouched for by a person.
    pub unchecked: Option<RoutedBy>,
    /// In somebody's queue.
    pub open: bool,
    pub overdue: bool,
    pub unreadable: bool,
    /// Leaves out what a clerk has set aside.
    pub tasks_only: bool,
}

impl Filter {
    pub fn in_state(state: State) -> Self {
        Self {
            state: Some(state),
            ..Self::default()
        }
    }

    /// The person's open documents.
    pub fn queue_of(person: PersonId) -> Self {
        Self {
            assignee: Some(person),
            open: true,
            ..Self::default()
        }
    }
}

/// Which part of a list to fetch.
#[derive(Debug, Clone, Copy)]
pub enum Part {
    OldestAfter(Option<DocumentId>),
    NewestBefore(Option<DocumentId>),
    SoonestDue { skip: u32 },
}

pub async fn list(
    db: &mut Db,
    scope: Scope,
    filter: &Filter,
    part: Part,
    most: i64,
) -> Result<Vec<Document>> {
    let ids = ids(db, scope, filter, part, most).await?;
    documents::find_all(db, &ids).await
}

pub async fn ids(
    db: &mut Db,
    scope: Scope,
    filter: &Filter,
    part: Part,
    most: i64,
) -> Result<Vec<DocumentId>> {
    let mut query = matching("SELECT d.id", scope, filter);
    match part {
        Part::OldestAfter(id) => query
            .push(" AND d.id > ")
            .push_bind(id.map_or(0, |id| id.0))
            .push(" ORDER BY d.id"),
        Part::NewestBefore(id) => query
            .push(" AND d.id < ")
            .push_bind(id.map_or(i64::MAX, |id| id.0))
            .push(" ORDER BY d.id DESC"),
        Part::SoonestDue { skip } => query
            .push(" ORDER BY d.due_on, d.id OFFSET ")
            .push_bind(i64::from(skip)),
    };
    query.push(" LIMIT ").push_bind(most);
    // Not kept prepared: the best plan depends on the values.
    let ids = query.build_query_scalar().persistent(false);
    Ok(ids.fetch_all(db).await?)
}

/// Stops counting at `most`, so that a badge costs little however long its list.
pub async fn count(db: &mut Db, scope: Scope, filter: &Filter, most: i64) -> Result<i64> {
    let mut query = matching("SELECT count(*) FROM (SELECT", scope, filter);
    query.push(" LIMIT ").push_bind(most).push(") some_of_them");
    let count = query.build_query_scalar().persistent(false);
    Ok(count.fetch_one(db).await?)
}

pub(super) fn matching(
    select: &'static str,
    scope: Scope,
    filter: &Filter,
) -> QueryBuilder<Postgres> {
    let mut query = QueryBuilder::new(select);
    query.push(" FROM documents d WHERE true");
    macro_rules! narrow {
        ($value:expr, $before:literal $(, $after:literal)?) => {
            if let Some(value) = $value {
                query.push(concat!(" AND ", $before)).push_bind(value)$(.push($after))?;
            }
        };
    }
    narrow!(
        scope.person(),
        "d.id IN (SELECT document_id FROM visible_documents WHERE person_id = ",
        ")"
    );
    narrow!(
        filter.copied_to,
        "d.id IN (SELECT document_id FROM assignments WHERE is_copy AND ended_at IS NULL AND person_id = ",
        ")"
    );
    narrow!(filter.state.map(State::as_str), "d.state = ");
    narrow!(filter.assignee, "d.assignee_id = ");
    let storable = |text: &str| text.replace('\0', "");
    let categories = filter.categories.iter().map(|id| storable(id.as_str()));
    narrow!(
        Some(categories.collect::<Vec<_>>()).filter(|ids| !ids.is_empty()),
        "d.category = ANY(",
        ")"
    );
    narrow!(filter.source.as_deref().map(storable), "d.source = ");
    narrow!(filter.first_day.map(start_of), "d.received_at >= ");
    let day_after = filter.last_day.and_then(|day| day.succ_opt());
    narrow!(day_after.map(start_of), "d.received_at < ");
    narrow!(
        filter.unchecked.map(RoutedBy::as_str),
        "d.state = 'assigned' AND NOT EXISTS (SELECT FROM examples WHERE document_id = d.id) AND d.routed_by = "
    );
    narrow!(filter.overdue.then(today), "d.due_on < ");
    if filter.open || filter.overdue {
        query.push(" AND d.state IN ('assigned', 'accepted')");
    }
    if filter.unreadable {
        query.push(" AND d.failure IS NOT NULL");
    }
    if filter.tasks_only {
        query.push(" AND NOT d.set_aside");
    }
    query
}

/// When the office's day begins.
pub(super) fn start_of(day: NaiveDate) -> chrono::DateTime<Utc> {
    // Postgres holds fewer years than chrono, and no document is older than this.
    let midnight = day.max(NaiveDate::default()).and_time(NaiveTime::MIN);
    let local = Local.from_local_datetime(&midnight).earliest();
    local.map_or(midnight.and_utc(), |time| time.to_utc())
}
