//! The filters that the register, its export and the API's list share.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::ui::blank_is_none;
use super::{Result, Viewer};
use crate::rules::CategoryId;
use crate::store::listing::Filter;
use crate::store::{Db, RoutedBy, State};
use crate::workflow::people;

#[derive(Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(default)]
pub struct Narrowing {
    /// Received on this day or later.
    #[serde(deserialize_with = "blank_is_none")]
    pub from: Option<NaiveDate>,
    /// Received on this day or earlier.
    #[serde(deserialize_with = "blank_is_none")]
    pub until: Option<NaiveDate>,
    #[serde(deserialize_with = "blank_is_none")]
    pub category: Option<String>,
    /// A login.
    #[serde(deserialize_with = "blank_is_none")]
    pub assignee: Option<String>,
    #[serde(deserialize_with = "blank_is_none")]
    #[param(inline)]
    pub state: Option<State>,
    #[serde(deserialize_with = "blank_is_none")]
    pub source: Option<String>,
    /// Routed this way, and not yet vouched for by a person.
    #[serde(deserialize_with = "blank_is_none")]
    #[param(inline)]
    pub unchecked: Option<RoutedBy>,
    /// Only those that are assigned or accepted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub open: bool,
    /// Only open ones that are past their due date.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub overdue: bool,
    /// Only those that could not be read.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unreadable: bool,
}

impl Narrowing {
    pub async fn filter(&self, viewer: &Viewer, db: &mut Db) -> Result<Filter> {
        let assignee = match &self.assignee {
            Some(login) => Some(people::find(db, login).await?.id),
            None => None,
        };
        let mut categories: Vec<_> = self.category.iter().map(CategoryId::new).collect();
        let rules = viewer.rules();
        if let Some(category) = categories.first().and_then(|id| rules.resolve(id)) {
            categories.push(category.id.clone());
            categories.extend(category.formerly.iter().cloned());
        }
        Ok(Filter {
            state: self.state,
            assignee,
            categories,
            source: self.source.clone(),
            first_day: self.from,
            last_day: self.until,
            unchecked: self.unchecked,
            open: self.open,
            overdue: self.overdue,
            unreadable: self.unreadable,
            ..Filter::default()
        })
    }
}
