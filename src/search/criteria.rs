//! What narrows a search besides its words.

use chrono::NaiveDate;

use super::{QueryError, Result};
use crate::rules::{CategoryId, GroupId, RuleSet};
use crate::store::listing::Filter;
use crate::store::{Db, State, people};
use crate::support::printable;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Criteria {
    pub category: Option<CategoryId>,
    pub group: Option<GroupId>,
    /// A login.
    pub assignee: Option<String>,
    pub state: Option<State>,
    pub source: Option<String>,
    /// The first and the last day of arrival.
    pub from: Option<NaiveDate>,
    pub until: Option<NaiveDate>,
}

impl Criteria {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) async fn filter(&self, db: &mut Db, rules: &RuleSet) -> Result<Filter> {
        let mut filter = Filter {
            categories: self.categories(rules)?,
            state: self.state,
            source: self.source.clone(),
            first_day: self.from,
            last_day: self.until,
            ..Filter::default()
        };
        if let Some(login) = &self.assignee {
            let person = people::named(db, std::slice::from_ref(login)).await?.pop();
            let person = person.ok_or_else(|| QueryError::NoPerson(printable(login)))?;
            filter.assignee = Some(person.id);
        }
        Ok(filter)
    }

    /// The ids, present and former, under which such documents are stored.
    fn categories(&self, rules: &RuleSet) -> Result<Vec<CategoryId>> {
        let wanted = self.category.as_ref().map(|id| present_id(rules, id));
        if wanted.is_none() && self.group.is_none() {
            return Ok(Vec::new());
        }
        let fitting = rules.categories().iter().filter(|category| {
            wanted.is_none_or(|id| *id == category.id)
                && (self.group.is_none() || self.group == category.group)
        });
        let ids = fitting.flat_map(|category| category.formerly.iter().chain([&category.id]));
        let ids: Vec<_> = ids.cloned().collect();
        match &self.group {
            _ if !ids.is_empty() => Ok(ids),
            Some(group) => Err(QueryError::NotInGroup(printable(group.as_str())).into()),
            // Documents outlive their category's rule file.
            None => Ok(wanted.into_iter().cloned().collect()),
        }
    }
}

/// What the category is called after any rename or merge.
pub fn present_id<'a>(rules: &'a RuleSet, id: &'a CategoryId) -> &'a CategoryId {
    rules.resolve(id).map_or(id, |category| &category.id)
}
