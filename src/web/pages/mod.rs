//! The pages of clerks, assignees and admins.

mod account;
mod arrivals;
mod dashboard;
mod document;
mod people;
mod queue;
mod rearrange;
mod register;
mod review;
mod sheet;
mod sign_in;

use axum::Router;
use axum::routing::{get, post};

use super::frame::assets::asset;
use super::frame::language::translations;
use super::ui::icons;
use super::{Link, Part, See, Viewer, export};
use crate::store::listing::Filter;
use crate::store::{Role, State};

const LINKS: &[Link] = &[
    Link {
        counts: Some(|_| Filter::in_state(State::Review)),
        ..link(10, "/review", "review", icons::REVIEW, Role::Clerk)
    },
    Link {
        counts: Some(|viewer| Filter::queue_of(viewer.person.id)),
        ..link(20, "/queue", "queue", icons::INBOX, Role::Member)
    },
    link(40, "/arrivals", "arrivals", icons::UPLOAD, Role::Clerk),
    link(45, "/register", "register", icons::BOOK, Role::Member),
    link(50, "/dashboard", "dashboard", icons::CHART, Role::Clerk),
    link(60, "/people", "people", icons::PEOPLE, Role::Clerk),
];

const fn link(
    place: u8,
    path: &'static str,
    label: &'static str,
    icon: &'static str,
    role: Role,
) -> Link {
    Link {
        place,
        path,
        label,
        icon,
        role,
        counts: None,
    }
}

pub(super) fn part() -> Part {
    Part {
        public: sign_in::routes(),
        pages: Router::new()
            .route("/", get(home))
            .route("/logout", post(sign_in::sign_out))
            .route("/queue", get(queue::show))
            .route("/register", get(register::show))
            .route("/register.xlsx", get(export::export_register))
            .route("/dashboard", get(dashboard::show))
            .merge(review::routes())
            .merge(document::routes())
            .merge(rearrange::routes())
            .merge(arrivals::routes())
            .merge(people::routes())
            .merge(account::routes()),
        links: LINKS,
        assets: &[asset!("pages.css"), asset!("desk.js"), asset!("forms.js")],
        translations: translations!("pages"),
        ..Part::default()
    }
}

async fn home(viewer: Viewer) -> See {
    See::other(if viewer.is(Role::Clerk) {
        "/review"
    } else {
        "/queue"
    })
}
