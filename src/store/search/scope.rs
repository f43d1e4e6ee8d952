//! Which documents a search may and should return. This changes with every step of the workflow,
//! so it is read from the documents themselves, never from the index.

use chrono::{DateTime, Days, Local, NaiveDate, NaiveTime};

use super::numbers;
use crate::rules::{CategoryId, GroupId, RuleSet};
use crate::store::{Db, DocumentId, PersonId, Result, State};

/// Beyond this many, scanning all documents is quicker than looking each one up.
const MOST_LOOKUPS: usize = 5000;

/// Every document that a member may see.
pub async fn visible_to(db: &mut Db, member: PersonId) -> Result<Vec<DocumentId>> {
    let visible = sqlx::query_scalar!(
        r#"SELECT ARRAY(SELECT document_id FROM assignments WHERE person_id = $1 AND ended_at IS NULL)
               AS "ids!: Vec<DocumentId>""#,
        member.0
    );
    Ok(visible.fetch_one(db).await?)
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Filter {
    pub categories: Option<Vec<CategoryId>>,
    pub assignee: Option<PersonId>,
    pub state: Option<State>,
    pub source: Option<String>,
    /// The first and the last day of arrival, in local time.
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
}

/// The ids, present and former, under which documents of that category and group are stored.
pub fn categories(
    rules: &RuleSet,
    category: Option<&CategoryId>,
    group: Option<&GroupId>,
) -> Option<Vec<CategoryId>> {
    let wanted = match category.map(|id| (id, rules.resolve(id))) {
        None if group.is_none() => return None,
        None => None,
        Some((_, Some(known))) => Some(&known.id),
        // Documents outlive their category's rule file.
        Some((id, None)) if group.is_none() => return Some(vec![id.clone()]),
        Some((id, None)) => Some(id),
    };
    let fitting = rules.categories().iter().filter(|category| {
        wanted.is_none_or(|id| *id == category.id)
            && group.is_none_or(|group| category.group.as_ref() == Some(group))
    });
    let ids = fitting.flat_map(|category| category.formerly.iter().chain([&category.id]));
    Some(ids.cloned().collect())
}

pub struct Shelf {
    pub category: Option<CategoryId>,
    pub documents: Vec<DocumentId>,
}

/// The documents that pass, by category: all of `candidates` that do, and perhaps others.
pub async fn passing(
    db: &mut Db,
    filter: &Filter,
    candidates: &[DocumentId],
) -> Result<Vec<Shelf>> {
    let candidates = (candidates.len() <= MOST_LOOKUPS).then(|| numbers(candidates));
    let categories: Option<Vec<_>> = filter
        .categories
        .as_ref()
        .map(|ids| ids.iter().map(CategoryId::as_str).collect());
    let day_after = filter.to.and_then(|to| to.checked_add_days(Days::new(1)));
    // Only a plan made for these very values drops the unused conditions. Workers cost more to
    // start, and to gather arrays from, than they save.
    sqlx::query!(
        "SELECT FROM set_config('plan_cache_mode', 'force_custom_plan', true) planning,
                     set_config('max_parallel_workers_per_gather', '0', true) workers,
                     set_config('work_mem', '64MB', true) memory"
    )
    .execute(&mut *db)
    .await?;
    let shelves = sqlx::query_as!(
        Shelf,
        r#"SELECT category AS "category: CategoryId", array_agg(id) AS "documents!: Vec<DocumentId>" FROM documents
           WHERE ($1::bigint[] IS NULL OR id = ANY($1)) AND ($2::text[] IS NULL OR category = ANY($2))
             AND ($3::integer IS NULL OR assignee_id = $3) AND ($4::text IS NULL OR state = $4)
             AND ($5::text IS NULL OR source = $5)
             AND ($6::timestamptz IS NULL OR received_at >= $6) AND ($7::timestamptz IS NULL OR received_at < $7)
           GROUP BY category"#,
        candidates.as_deref(),
        categories as _,
        filter.assignee.map(|id| id.0),
        filter.state.map(State::as_str),
        filter.source,
        filter.from.and_then(start_of) as _,
        day_after.and_then(start_of) as _,
    );
    let shelves = shelves.fetch_all(&mut *db).await?;
    sqlx::query!("SET LOCAL plan_cache_mode TO DEFAULT")
        .execute(db)
        .await?;
    Ok(shelves)
}

/// Where clocks go forward at midnight, a day starts at one.
fn start_of(day: NaiveDate) -> Option<DateTime<Local>> {
    (0..=1).find_map(|hour| {
        let time = day.and_time(NaiveTime::from_hms_opt(hour, 0, 0)?);
        time.and_local_timezone(Local).earliest()
    })
}
