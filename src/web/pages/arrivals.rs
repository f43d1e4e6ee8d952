//! Uploading, and what became of each delivery: duplicates and refusals too.

use std::collections::HashMap;

use axum::Router;
use axum::extract::{Path, Query};
use axum::routing::{get, post};
use maud::{Markup, html};
use serde::Deserialize;

use super::rearrange;
use crate::store::arrivals::Arrival;
use crate::store::documents::{Document, find_all};
use crate::store::{self, ArrivalId, ArrivalOutcome, State};
use crate::web::files::{self, Upload};
use crate::web::ui::{self, documents, icons};
use crate::web::wording::Wording;
use crate::web::{App, Clerk, Page, Result, See, Viewer, fields, t};
use crate::workflow;
use crate::workflow::view::{self, Portion};

const TABS: [Option<ArrivalOutcome>; 3] = [
    None,
    Some(ArrivalOutcome::Duplicate),
    Some(ArrivalOutcome::Refused),
];

pub fn routes() -> Router<App> {
    Router::new()
        .route("/arrivals", get(show).post(upload))
        .route("/arrivals/{id}/force", post(force))
}

#[derive(Deserialize)]
struct Asked {
    outcome: Option<ArrivalOutcome>,
    cursor: Option<i64>,
}

async fn show(
    Clerk(viewer): Clerk,
    Query(Asked { outcome, cursor }): Query<Asked>,
) -> Result<Page> {
    let mut db = viewer.db().await?;
    let wording = &Wording::of(&viewer, &mut db).await?;
    let outcome = outcome.filter(|_| TABS.contains(&outcome));
    let Portion { items: rows, next } =
        view::arrivals(&mut db, &viewer.actor, outcome, cursor, ui::ROWS).await?;
    let ids: Vec<_> = rows
        .iter()
        .filter_map(|arrival| Some(arrival.entry?.document))
        .collect();
    let found = find_all(&mut db, &ids).await?.into_iter();
    let found: HashMap<_, _> = found.map(|document| (document.id, document)).collect();
    let is_reading = found
        .values()
        .any(|document| document.state == State::Received);

    let name = |tab: Option<ArrivalOutcome>| {
        format!("arrivals-{}", tab.map_or("all", ArrivalOutcome::as_str))
    };
    let start = |tab| ui::url("/arrivals", [("outcome", tab)]);
    let title = t!(viewer, "arrivals");
    let content = html! {
        (ui::heading(&title, &t!(viewer, format!("{}-lead", name(outcome))), html! {}))
        (drop_zone(&viewer))
        nav.tabs {
            @for tab in TABS { (ui::tab(&start(tab), &t!(viewer, name(tab)), 0, tab == outcome)) }
            (ui::tab("/review?list=unreadable", &t!(viewer, "review-unreadable"), 0, false))
        }
        @if rows.is_empty() {
            (ui::empty(icons::INBOX, &t!(viewer, "queue-empty"), &t!(viewer, format!("{}-empty", name(outcome)))))
        } @else {
            #arrivals .card.flush data-live[is_reading] { table.list {
                thead { tr { th.tick {} th { (t!(viewer, "file")) } th { (t!(viewer, "state")) } th { (t!(viewer, "what-became")) } th {} } }
                tbody { @for arrival in &rows { (row(wording, arrival, arrival.entry.and_then(|entry| found.get(&entry.document)))) } }
            } }
            form #ticked .card.row { b { (t!(viewer, "ticked")) " " output {} } (rearrange::join_button(&viewer)) }
        }
        (ui::cursor_pager(&viewer, &start(outcome), cursor, next))
    };
    Ok(Page::new(title, content))
}

fn drop_zone(viewer: &Viewer) -> Markup {
    html! {
        form.drop method="post" action="/arrivals" enctype="multipart/form-data" {
            label {
                (ui::icon(icons::UPLOAD))
                span.idle { (t!(viewer, "upload-drop")) }
                span.busy { (t!(viewer, "upload-busy")) }
                small { (t!(viewer, "upload-hint", most = files::MOST_BYTES >> 20)) }
                input type="file" name="file" multiple data-most=(files::MOST_BYTES) data-too-large=(files::too_large(viewer));
            }
        }
    }
}

fn row(wording: &Wording, arrival: &Arrival, document: Option<&Document>) -> Markup {
    let is_duplicate = arrival.outcome == ArrivalOutcome::Duplicate;
    let can_join = |document: &&Document| {
        files::has_sheets(document)
            && !is_duplicate
            && !matches!(document.state, State::Received | State::Done)
    };
    html! {
        tr {
            td.tick { @if let Some(document) = document.filter(can_join) { (fields::tick(document)) } }
            td.title {
                @match document {
                    Some(document) => a.name href=(documents::path(document)) { (arrival.file_name) },
                    None => span.name { (arrival.file_name) },
                }
                small { (wording.source(&arrival.source)) " · " (wording.time(arrival.arrived_at)) " · " (wording.size(arrival.size)) }
            }
            @match document {
                Some(document) if is_duplicate => {
                    td { span.badge { (t!(wording, "duplicate")) } }
                    td.wide { (t!(wording, "same-as")) " " a href=(documents::path(document)) { (document.number) ", " (document.file_name) } }
                    td.end { form method="post" action={ "/arrivals/" (arrival.id) "/force" } { button.small { (t!(wording, "force")) } } }
                },
                Some(document) => {
                    td { (documents::state(wording, document)) }
                    td.wide {
                        @if let Some(reason) = &document.review_reason { span.muted { (wording.reason(reason)) } }
                        @else if document.assignee.is_some() && !document.set_aside {
                            (wording.place(document.category.as_ref(), document.assignee.as_ref()))
                        }
                    }
                    td.end { @if document.state == State::Review { a.button.small href={ "/review/" (document.id) } { (t!(wording, "decide")) } } }
                },
                None => {
                    td { span.badge.bad { (t!(wording, "refused")) } }
                    td.wide.muted colspan="2" { (arrival.refusal.as_deref().unwrap_or_default()) }
                },
            }
        }
    }
}

async fn upload(Clerk(viewer): Clerk, upload: Upload) -> Result<See> {
    let arrivals = upload.deliver(&viewer).await?;
    let known = arrivals
        .iter()
        .filter(|arrival| arrival.outcome == ArrivalOutcome::Duplicate)
        .count();
    Ok(See::other("/arrivals").saying(match known {
        0 => t!(viewer, "uploaded", count = arrivals.len()),
        _ => t!(
            viewer,
            "uploaded-with-duplicates",
            count = arrivals.len(),
            known = known
        ),
    }))
}

async fn force(Clerk(viewer): Clerk, Path(id): Path<ArrivalId>) -> Result<See> {
    let mut db = viewer.begin().await?;
    let entry = workflow::force_new_task(&mut db, &viewer.actor, id).await?;
    store::commit(db).await?;
    let notice = t!(viewer, "forced", number = entry.number.to_string());
    Ok(See::other(format!("/documents/{}", entry.document)).saying(notice))
}
