//! A search as the page and the API take it.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use crate::rules::{CategoryId, GroupId};
use crate::search::{Criteria, Request, Results};
use crate::store::State;
use crate::web::ui::{self, blank_is_none};
use crate::web::{Result, Viewer};

pub const HITS_A_PAGE: usize = 20;

#[derive(Clone, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(default)]
pub struct Asked {
    /// Words, "a phrase", prefix*, -unwanted, a register number or a file name.
    #[param(required = true)]
    pub q: String,
    #[serde(deserialize_with = "blank_is_none")]
    pub category: Option<String>,
    #[serde(deserialize_with = "blank_is_none")]
    pub group: Option<String>,
    /// A login.
    #[serde(deserialize_with = "blank_is_none")]
    pub assignee: Option<String>,
    #[serde(deserialize_with = "blank_is_none")]
    #[param(inline)]
    pub state: Option<State>,
    #[serde(deserialize_with = "blank_is_none")]
    pub source: Option<String>,
    /// Received on this day or later.
    #[serde(deserialize_with = "blank_is_none")]
    pub from: Option<NaiveDate>,
    /// Received on this day or earlier.
    #[serde(deserialize_with = "blank_is_none")]
    pub until: Option<NaiveDate>,
    /// The best three of each category. `skip` and `limit` then count categories.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub grouped: bool,
    /// How many of the best to pass over.
    pub skip: Option<usize>,
}

impl Asked {
    pub fn criteria(&self) -> Criteria {
        Criteria {
            category: self.category.as_ref().map(CategoryId::new),
            group: self.group.as_ref().map(GroupId::new),
            assignee: self.assignee.clone(),
            state: self.state,
            source: self.source.clone(),
            from: self.from,
            until: self.until,
        }
    }

    pub async fn answer(&self, viewer: &Viewer, limit: usize) -> Result<Results> {
        let request = Request {
            query: self.q.clone(),
            criteria: self.criteria(),
            rules: viewer.rules(),
            grouped: self.grouped,
            offset: self.skip.unwrap_or(0),
            limit,
        };
        let search = &viewer.app.installation.search;
        let results = search.find(request, viewer.actor.scope()).await;
        results.map_err(|error| super::explain(viewer, error))
    }

    /// The page that starts this search, with a change.
    pub fn url_with(&self, change: impl FnOnce(&mut Self)) -> String {
        let mut changed = Self {
            skip: None,
            ..self.clone()
        };
        change(&mut changed);
        ui::url("/search", changed)
    }
}
