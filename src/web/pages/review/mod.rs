//! The clerks' lists, and the desk at which they take one document after another.

mod desk;
mod lists;

use axum::Router;
use axum::routing::get;
use serde::{Deserialize, Serialize};

use crate::store::listing::Filter;
use crate::store::{DocumentId, RoutedBy, State};
use crate::web::{App, Result, See, Viewer, ui};
use crate::workflow::view::{self, Order};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/review", get(lists::show).post(lists::confirm_ticked))
        .route("/review/next", get(desk::next))
        .route("/review/{id}", get(desk::show).post(desk::confirm))
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum List {
    #[default]
    Waiting,
    Provisional,
    Automatic,
    Unreadable,
    Overdue,
}

impl List {
    const ALL: [Self; 5] = [
        Self::Waiting,
        Self::Provisional,
        Self::Automatic,
        Self::Unreadable,
        Self::Overdue,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Provisional => "provisional",
            Self::Automatic => "automatic",
            Self::Unreadable => "unreadable",
            Self::Overdue => "overdue",
        }
    }

    fn filter(self) -> Filter {
        Filter {
            state: matches!(self, Self::Waiting | Self::Unreadable).then_some(State::Review),
            unchecked: match self {
                Self::Provisional => Some(RoutedBy::Provisional),
                Self::Automatic => Some(RoutedBy::Automatic),
                _ => None,
            },
            unreadable: self == Self::Unreadable,
            overdue: self == Self::Overdue,
            ..Filter::default()
        }
    }

    fn order(self) -> Order {
        match self {
            // Nobody is meant to get to the end of these.
            Self::Automatic => Order::Newest,
            Self::Overdue => Order::Due,
            _ => Order::Oldest,
        }
    }

    fn url(self) -> String {
        ui::url("/review", [("list", self)])
    }

    fn desk(self, id: DocumentId) -> String {
        ui::url(&format!("/review/{id}"), [("list", self)])
    }

    /// To the desk with the next document, or back to the list after the last.
    pub async fn onward(self, viewer: &Viewer, after: Option<DocumentId>) -> Result<See> {
        let mut db = viewer.db().await?;
        let next =
            view::next_to_review(&mut db, &viewer.actor, &self.filter(), self.order(), after)
                .await?;
        Ok(See::other(
            next.map_or_else(|| self.url(), |id| self.desk(id)),
        ))
    }
}
