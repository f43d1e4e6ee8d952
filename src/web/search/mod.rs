//! The search page, what a document's page says of its likes, and the admin's report of queries.

mod api;
mod asked;
mod form;
mod page;
mod related;
mod report;

use axum::Router;
use axum::routing::get;

pub(super) use related::panel;

use super::frame::assets::asset;
use super::frame::language::translations;
use super::{Error, Link, Part, Viewer, t};
use crate::search::{MOST_CHARACTERS, MOST_WORDS, QueryError, SearchError};
use crate::store::Role;

const LENS: &str = "M10.5 4a6.5 6.5 0 1 0 .01 0M15.3 15.3 20.5 20.5";

pub(super) fn part() -> Part {
    Part {
        pages: Router::new()
            .route("/search", get(page::show))
            .route("/search/queries", get(report::show))
            .route("/documents/{id}/related", get(related::show)),
        api: api::routes(),
        links: &[Link {
            place: 30,
            path: "/search",
            label: "search",
            icon: LENS,
            role: Role::Member,
            counts: None,
        }],
        assets: &[asset!("search.css"), asset!("search.js")],
        translations: translations!("search"),
        ..Part::default()
    }
}

fn explain(viewer: &Viewer, error: SearchError) -> Error {
    let mistake = match error {
        SearchError::Query(mistake) => mistake,
        SearchError::Store(error) => return error.into(),
        SearchError::Damaged | SearchError::NewerIndex => {
            return Error::Internal(error.to_string());
        }
    };
    Error::Refused(match mistake {
        QueryError::Empty => t!(viewer, "search-no-word"),
        QueryError::TooLong => t!(
            viewer,
            "search-too-long",
            words = MOST_WORDS,
            characters = MOST_CHARACTERS
        ),
        QueryError::ShortPrefix(prefix) => t!(viewer, "search-short-prefix", prefix = prefix),
        QueryError::TooBroad => t!(viewer, "search-too-broad"),
        QueryError::NoPerson(login) => t!(viewer, "error-no-person", login = login),
        QueryError::NotInGroup(group) => t!(viewer, "search-not-in-group", group = group),
    })
}
