//! What waits for a clerk, and confirming many at once.

use std::collections::HashMap;

use axum::Form;
use axum::extract::Query;
use maud::{Markup, html};
use serde::Deserialize;

use super::List;
use crate::store::documents::Document;
use crate::store::{self, Db, DocumentId, decisions};
use crate::web::fields::{self, Fields};
use crate::web::frame::reply::Tone;
use crate::web::pages::rearrange;
use crate::web::ui::{self, documents, icons};
use crate::web::wording::Wording;
use crate::web::{Clerk, Error, Page, Result, See, Viewer, t};
use crate::workflow::view::{self, Portion};
use crate::workflow::{self, Confirmation, people};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    list: List,
    cursor: Option<i64>,
}

pub async fn show(
    Clerk(viewer): Clerk,
    Query(Asked { list, cursor }): Query<Asked>,
) -> Result<Page> {
    let (mut db, actor) = (viewer.db().await?, &viewer.actor);
    let wording = &Wording::of(&viewer, &mut db).await?;
    let Portion { items: rows, next } = view::portion(
        &mut db,
        actor,
        &list.filter(),
        (list.order(), cursor),
        ui::ROWS,
    )
    .await?;
    let mut tabs = Vec::new();
    for tab in List::ALL {
        tabs.push((
            tab,
            view::count(&mut db, actor, &tab.filter(), ui::MOST_COUNTED).await?,
        ));
    }
    let confidences = confidences(&mut db, &rows).await?;
    let ticked = ticked(&viewer, &mut db, list).await?;

    let (title, is_checkable) = (t!(viewer, "review"), list != List::Overdue);
    let is_routed = !matches!(list, List::Waiting | List::Unreadable);
    let href = |document: &Document| {
        if is_checkable {
            list.desk(document.id)
        } else {
            documents::path(document)
        }
    };
    let content = html! {
        (ui::heading(&title, &t!(viewer, format!("review-{}-lead", list.name())), html! {
            @if is_checkable && !rows.is_empty() {
                a.button.primary href=(ui::url("/review/next", [("list", list)])) data-key="Enter" {
                    (t!(viewer, "review-start")) kbd { "Enter" }
                }
            }
        }))
        @if is_checkable && tabs.iter().any(|&(tab, count)| tab == List::Overdue && count > 0) {
            p.banner.bad { (t!(viewer, "review-some-overdue")) " " a href=(List::Overdue.url()) { (t!(viewer, "review-see-overdue")) } }
        }
        nav.tabs {
            @for (tab, count) in tabs { (ui::tab(&tab.url(), &t!(viewer, format!("review-{}", tab.name())), count, tab == list)) }
        }
        @if rows.is_empty() {
            (ui::empty(icons::CHECK, &t!(viewer, "queue-empty"), &t!(viewer, format!("review-{}-empty", list.name()))))
        } @else {
            .card.flush { table.list {
                thead { tr {
                    @if is_checkable { th.tick { input type="checkbox" data-tick-all aria-label=(t!(viewer, "tick-all")); } }
                    th { (t!(viewer, "document")) }
                    th { (t!(viewer, if is_routed { "category" } else { "best-guess" })) }
                    @if is_routed { th { (t!(viewer, "assignee")) } th { (t!(viewer, "due")) } }
                    @else { th { (t!(viewer, "why-it-stopped")) } }
                } }
                tbody { @for document in &rows { tr {
                    @if is_checkable { td.tick { (fields::tick(document)) } }
                    td.title { (documents::title(wording, document, &href(document))) }
                    td.wide {
                        (wording.category_or_none(document.category.as_ref()))
                        @if let Some(&confidence) = confidences.get(&document.id).filter(|_| is_checkable) {
                            " " span.badge { (wording.percent(confidence.into())) }
                        }
                    }
                    @if is_routed {
                        td { (documents::assignee(wording, document)) }
                        td.nowrap { (documents::due(wording, document)) }
                    } @else {
                        td.wide.muted { @if let Some(reason) = &document.review_reason { (wording.reason(reason)) } }
                    }
                } } }
            } }
            @if is_checkable { (ticked) }
        }
        (ui::cursor_pager(&viewer, &list.url(), cursor, next))
    };
    Ok(Page::new(title, content))
}

/// Of the documents whose category is still the machine's best guess.
async fn confidences(db: &mut Db, rows: &[Document]) -> Result<HashMap<DocumentId, f32>> {
    let ids: Vec<_> = rows.iter().map(|document| document.id).collect();
    let decided: HashMap<_, _> = decisions::latest(db, &ids).await?.into_iter().collect();
    let confidence = |document: &Document| {
        let best = decided.get(&document.id)?.made.decision.guesses.first()?;
        (document.category.as_ref() == Some(&best.category))
            .then_some((document.id, best.confidence))
    };
    Ok(rows.iter().filter_map(confidence).collect())
}

/// What can be done with the ticked rows. It shows once there is one.
async fn ticked(viewer: &Viewer, db: &mut Db, list: List) -> Result<Markup> {
    let people = people::directory(db, &viewer.actor).await?;
    Ok(html! {
        form #ticked .card.row method="post" action=(list.url()) autocomplete="off" {
            b { (t!(viewer, "ticked")) " " output {} }
            select name="category" aria-label=(t!(viewer, "category")) {
                option value="" { (t!(viewer, "ticked-own-category")) }
                (ui::category_options(viewer, None))
            }
            select name="assignee" aria-label=(t!(viewer, "assignee")) {
                option value="" { (t!(viewer, "as-the-rule-says")) }
                (ui::people_options(viewer, &people, None))
            }
            button.primary { (ui::icon(icons::CHECK)) (t!(viewer, "confirm")) }
            (rearrange::join_button(viewer))
        }
    })
}

pub async fn confirm_ticked(
    Clerk(viewer): Clerk,
    Query(Asked { list, .. }): Query<Asked>,
    Form(fields): Form<Fields>,
) -> Result<See> {
    let documents = fields.documents()?;
    if documents.is_empty() {
        return Err(Error::Refused(t!(viewer, "ticked-none")));
    }
    let confirmation = Confirmation {
        category: fields.one("category")?,
        assignee: fields.one("assignee")?,
    };
    let mut db = viewer.begin().await?;
    let tally = workflow::confirm_all(
        &mut db,
        &viewer.rules(),
        &viewer.actor,
        &documents,
        &confirmation,
    )
    .await?;
    store::commit(db).await?;
    let (done, skipped) = (tally.done.len(), tally.skipped.len());
    let (tone, text) = match skipped {
        0 => (Tone::Good, t!(viewer, "confirmed-all", done = done)),
        _ => (
            Tone::Bad,
            t!(viewer, "confirmed-some", done = done, skipped = skipped),
        ),
    };
    Ok(See::other(list.url())
        .with(tone, text)
        .undoing(tally.done.first().copied()))
}
