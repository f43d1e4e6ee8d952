//! The office at a glance: what came in, where it went, who is behind, and what is out of order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use chrono::{DateTime, Days, NaiveDate, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Actor, Result};
use crate::rules::{CategoryId, RuleSet};
use crate::store::{Db, Role, RoutedBy, figures, nodes, today};

const DAYS: RangeInclusive<u16> = 1..=366;

#[derive(Serialize, ToSchema)]
pub struct Overview {
    /// The documents received in the period, apart from those set aside.
    pub total: Ways,
    pub days: Vec<Day>,
    /// Largest first.
    pub categories: Vec<CategoryVolume>,
    /// Busiest first.
    pub people: Vec<Workload>,
    pub sources: Vec<Source>,
    /// What is wrong with any other part of a daemon.
    pub alerts: Vec<String>,
}

/// Documents by how they came to their present queue.
#[derive(Clone, Copy, Default, Serialize, ToSchema)]
pub struct Ways {
    pub automatic: i64,
    pub provisional: i64,
    pub person: i64,
    /// In review, or still being read.
    pub waiting: i64,
}

impl Ways {
    pub fn sum(&self) -> i64 {
        self.automatic + self.provisional + self.person + self.waiting
    }

    fn of(&mut self, routed_by: Option<RoutedBy>) -> &mut i64 {
        match routed_by {
            Some(RoutedBy::Automatic) => &mut self.automatic,
            Some(RoutedBy::Provisional) => &mut self.provisional,
            Some(RoutedBy::Person) => &mut self.person,
            None => &mut self.waiting,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Day {
    pub day: NaiveDate,
    pub documents: Ways,
}

#[derive(Serialize, ToSchema)]
pub struct CategoryVolume {
    pub category: CategoryId,
    pub documents: i64,
}

#[derive(Default, Serialize, ToSchema)]
pub struct Workload {
    pub login: String,
    /// In the period. The other two are as of now.
    pub received: i64,
    pub open: i64,
    pub overdue: i64,
}

#[derive(Serialize, ToSchema)]
pub struct Source {
    pub name: String,
    pub last_delivery: Option<DateTime<Utc>>,
    /// Empty while all is well.
    pub problems: Vec<String>,
}

/// Of the last `days` days, today included.
pub async fn gather(db: &mut Db, rules: &RuleSet, actor: &Actor, days: u16) -> Result<Overview> {
    actor.require(Role::Clerk)?;
    let length = days.clamp(*DAYS.start(), *DAYS.end());
    let first = today() - Days::new(u64::from(length) - 1);
    let dates: Vec<_> = first.iter_days().take(length.into()).collect();

    let (mut total, mut by_day) = (Ways::default(), vec![Ways::default(); dates.len()]);
    let mut categories = BTreeMap::<CategoryId, i64>::new();
    let mut people = BTreeMap::<String, Workload>::new();
    for volume in figures::volumes(db, &dates).await? {
        *total.of(volume.routed_by) += volume.documents;
        *by_day[volume.day as usize].of(volume.routed_by) += volume.documents;
        if let Some(id) = volume.category {
            let id = rules.resolve(&id).map_or(id, |today| today.id.clone());
            *categories.entry(id).or_default() += volume.documents;
        }
        if let Some(login) = volume.assignee {
            people.entry(login).or_default().received += volume.documents;
        }
    }
    for load in figures::loads(db).await? {
        let workload = people.entry(load.login).or_default();
        (workload.open, workload.overdue) = (load.open, load.overdue);
    }

    let days = dates.into_iter().zip(by_day);
    let (sources, alerts) = health(db).await?;
    let mut overview = Overview {
        total,
        days: days
            .map(|(day, documents)| Day { day, documents })
            .collect(),
        categories: categories
            .into_iter()
            .map(|(category, documents)| CategoryVolume {
                category,
                documents,
            })
            .collect(),
        people: people
            .into_iter()
            .map(|(login, workload)| Workload { login, ..workload })
            .collect(),
        sources,
        alerts,
    };
    overview
        .categories
        .sort_by_key(|volume| Reverse(volume.documents));
    overview
        .people
        .sort_by_key(|workload| Reverse(workload.received));
    Ok(overview)
}

/// What all running nodes report, with sources apart from the rest.
async fn health(db: &mut Db) -> Result<(Vec<Source>, Vec<String>)> {
    let (mut sources, mut alerts) = (BTreeMap::<String, Vec<String>>::new(), Vec::new());
    for check in nodes::recent(db)
        .await?
        .into_iter()
        .flat_map(|node| node.health.0)
    {
        match check.part.split_once(' ') {
            Some(("inbox" | "amqp", name)) => {
                sources
                    .entry(name.to_owned())
                    .or_default()
                    .extend(check.problems);
            }
            _ => alerts.extend(
                check
                    .problems
                    .iter()
                    .map(|problem| format!("{}: {problem}", check.part)),
            ),
        }
    }
    let deliveries: BTreeMap<_, _> = figures::last_deliveries(db).await?.into_iter().collect();
    let source = |(name, problems)| Source {
        last_delivery: deliveries.get(&name).copied(),
        name,
        problems,
    };
    Ok((sources.into_iter().map(source).collect(), alerts))
}
