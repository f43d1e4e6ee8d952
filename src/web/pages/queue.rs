//! A person's own documents.

use axum::extract::Query;
use maud::html;
use serde::{Deserialize, Serialize};

use crate::store::State;
use crate::store::listing::Filter;
use crate::web::ui::{self, documents, icons};
use crate::web::wording::Wording;
use crate::web::{Page, Result, Viewer, t};
use crate::workflow::view::{self, Order, Portion};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum List {
    #[default]
    Open,
    Copies,
    Done,
}

impl List {
    fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Copies => "copies",
            Self::Done => "done",
        }
    }

    fn filter(self, viewer: &Viewer) -> Filter {
        let me = viewer.person.id;
        match self {
            Self::Open => Filter::queue_of(me),
            Self::Copies => Filter {
                copied_to: Some(me),
                ..Filter::default()
            },
            Self::Done => Filter {
                assignee: Some(me),
                tasks_only: true,
                ..Filter::in_state(State::Done)
            },
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    list: List,
    cursor: Option<i64>,
}

pub async fn show(viewer: Viewer, Query(Asked { list, cursor }): Query<Asked>) -> Result<Page> {
    let mut db = viewer.db().await?;
    let wording = &Wording::of(&viewer, &mut db).await?;
    let order = if list == List::Open {
        Order::Due
    } else {
        Order::Newest
    };
    let Portion { items: rows, next } = view::portion(
        &mut db,
        &viewer.actor,
        &list.filter(&viewer),
        (order, cursor),
        ui::ROWS,
    )
    .await?;
    let open = view::count(
        &mut db,
        &viewer.actor,
        &List::Open.filter(&viewer),
        ui::MOST_COUNTED,
    )
    .await?;

    let start = |list| ui::url("/queue", [("list", list)]);
    let title = t!(viewer, "queue");
    let content = html! {
        (ui::heading(&title, &t!(viewer, format!("queue-{}-lead", list.name())), html! {
            a.button href="/account#absences" { (t!(viewer, "plan-absence")) }
        }))
        @if let Some(deputy) = &viewer.person.deputy {
            p.banner { (t!(viewer, "you-are-away", deputy = wording.person(deputy))) }
        }
        nav.tabs {
            @for (tab, count) in [(List::Open, open), (List::Copies, 0), (List::Done, 0)] {
                (ui::tab(&start(tab), &t!(viewer, format!("queue-{}", tab.name())), count, tab == list))
            }
        }
        @if rows.is_empty() {
            (ui::empty(icons::INBOX, &t!(viewer, "queue-empty"), &t!(viewer, format!("queue-{}-empty", list.name()))))
        } @else {
            .card.flush { table.list {
                thead { tr {
                    th { (t!(viewer, "document")) }
                    th { (t!(viewer, "category")) }
                    @if list == List::Copies { th { (t!(viewer, "assignee")) } }
                    th { (t!(viewer, "state")) }
                    th { (t!(viewer, "due")) }
                } }
                tbody { @for document in &rows { tr {
                    td.title { (documents::title(wording, document, &documents::path(document))) }
                    td.wide { (documents::category(wording, document)) }
                    @if list == List::Copies { td { (documents::assignee(wording, document)) } }
                    td {
                        (documents::state(wording, document))
                        @if document.covering_for.is_some() && list == List::Open { " " span.badge.quiet { (t!(viewer, "as-deputy")) } }
                    }
                    td.nowrap { (documents::due(wording, document)) }
                } } }
            } }
        }
        (ui::cursor_pager(&viewer, &start(list), cursor, next))
    };
    Ok(Page::new(title, content))
}
