//! The incoming register: every document under its number.

use axum::extract::Query;
use maud::{Markup, html};
use serde::Deserialize;

use crate::store::people::Person;
use crate::store::{Role, State};
use crate::web::narrowing::Narrowing;
use crate::web::ui::{self, documents, icons};
use crate::web::wording::{UPLOAD, Wording};
use crate::web::{Page, Result, Viewer, t};
use crate::workflow::people;
use crate::workflow::register::{self, Line};
use crate::workflow::view::{Order, Portion};

#[derive(Deserialize)]
pub struct Place {
    cursor: Option<i64>,
}

pub async fn show(
    viewer: Viewer,
    Query(narrowing): Query<Narrowing>,
    Query(Place { cursor }): Query<Place>,
) -> Result<Page> {
    let mut db = viewer.db().await?;
    let wording = &Wording::of(&viewer, &mut db).await?;
    let filter = narrowing.filter(&viewer, &mut db).await?;
    let Portion { items: rows, next } = register::portion(
        &mut db,
        &viewer.actor,
        &filter,
        (Order::Newest, cursor),
        ui::ROWS,
    )
    .await?;
    let people = people::directory(&mut db, &viewer.actor).await?;

    let (title, is_narrowed) = (t!(viewer, "register"), narrowing != Narrowing::default());
    let lead = t!(
        viewer,
        if viewer.is(Role::Clerk) {
            "register-lead"
        } else {
            "register-own-lead"
        }
    );
    let content = html! {
        (ui::heading(&title, &lead, html! {
            @if !rows.is_empty() {
                a.button href=(ui::url("/register.xlsx", &narrowing)) { (ui::icon(icons::DOWNLOAD)) (t!(viewer, "register-export")) }
            }
        }))
        @if is_narrowed || !rows.is_empty() { (filters(&viewer, wording, &narrowing, &people)) }
        @if rows.is_empty() {
            (ui::empty(icons::BOOK, &t!(viewer, "queue-empty"), &t!(viewer, if is_narrowed { "register-no-match" } else { "register-empty" })))
        } @else {
            .card.flush { table.list {
                thead { tr { @for key in ["document", "category", "assignee", "state", "due"] { th { (t!(viewer, key)) } } } }
                tbody { @for line in &rows { @match line {
                    Line::Deleted(deletion) => tr.muted { td.title { (deletion.number) } td colspan="4" { (wording.deletion(deletion)) } },
                    Line::Kept(document) => tr {
                        td.title { (documents::title(wording, document, &documents::path(document))) }
                        td.wide { (documents::category(wording, document)) }
                        td { (documents::assignee(wording, document)) }
                        td { (documents::state(wording, document)) }
                        td.nowrap { (documents::due(wording, document)) }
                    },
                } } }
            } }
        }
        (ui::cursor_pager(&viewer, &ui::url("/register", &narrowing), cursor, next))
    };
    Ok(Page::new(title, content))
}

fn filters(viewer: &Viewer, wording: &Wording, chosen: &Narrowing, people: &[Person]) -> Markup {
    let config = viewer.app.config();
    let inboxes = config.inboxes().iter().map(|inbox| inbox.name.as_str());
    let sources = inboxes
        .chain(config.amqp.iter().map(|queue| queue.name.as_str()))
        .chain([UPLOAD]);
    let choice = |name: &str, options: Markup| {
        html! {
            label { (t!(viewer, name)) select name=(name) { option value="" { (t!(viewer, "any")) } (options) } }
        }
    };
    html! {
        form.card.stack {
            .fields {
                label { (t!(viewer, "received-from")) input type="date" name="from" value=[chosen.from]; }
                label { (t!(viewer, "received-until")) input type="date" name="until" value=[chosen.until]; }
                (choice("category", ui::category_options(viewer, chosen.category.as_deref())))
                (choice("assignee", ui::people_options(viewer, people, chosen.assignee.as_deref())))
                (choice("state", html! {
                    @for &state in State::ALL { option value=(state) selected[chosen.state == Some(state)] { (t!(viewer, format!("state-{state}"))) } }
                }))
                (choice("source", html! {
                    @for source in sources { option value=(source) selected[chosen.source.as_deref() == Some(source)] { (wording.source(source)) } }
                }))
            }
            .row.apart {
                .row.flags {
                    @for (name, checked) in [("open", chosen.open), ("overdue", chosen.overdue), ("unreadable", chosen.unreadable)] {
                        label.row { input type="checkbox" name=(name) value="true" checked[checked]; (t!(viewer, format!("only-{name}"))) }
                    }
                }
                .row {
                    @if *chosen != Narrowing::default() { a.button href="/register" { (t!(viewer, "filter-clear")) } }
                    button.primary { (t!(viewer, "filter-apply")) }
                }
            }
        }
    }
}
