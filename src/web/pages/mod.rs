//! The pages of clerks, assignees and admins.

mod queue;
mod sign_in;

use axum::Router;
use axum::routing::{get, post};

use super::frame::language::translations;
use super::ui::icons;
use super::{Link, Part, See, Viewer};
use crate::store::Role;
use crate::store::listing::Filter;

const LINKS: &[Link] = &[Link {
    place: 20,
    path: "/queue",
    label: "queue",
    icon: icons::INBOX,
    role: Role::Member,
    counts: Some(|viewer| Filter::queue_of(viewer.person.id)),
}];

pub(super) fn part() -> Part {
    Part {
        public: sign_in::routes(),
        pages: Router::new()
            .route("/", get(home))
            .route("/logout", post(sign_in::sign_out))
            .route("/queue", get(queue::show)),
        links: LINKS,
        translations: translations!("pages"),
        ..Part::default()
    }
}

async fn home(_: Viewer) -> See {
    See::other("/queue")
}
