//! A document's own page: what it is, why it went where it did, and what can be done with it.

mod actions;
pub mod panels;
mod record;

use axum::Router;
use axum::extract::{Path, Query};
use axum::routing::{get, post};
use maud::html;
use serde::Deserialize;

use super::sheet::Sheet;
use crate::store::{DocumentId, Role, State, undo_points};
use crate::web::ui::{self, documents, icons};
use crate::web::wording::Wording;
use crate::web::{App, Page, Result, Viewer, files, search, t};
use crate::workflow::{people, view};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/documents/{id}", get(show))
        .route("/documents/{id}/file", get(files::download))
        .route("/documents/{id}/view", get(files::open))
        .route("/documents/{id}/pages/{page}", get(files::page_image))
        .route(
            "/documents/{id}/replies/{sha256}",
            get(files::download_reply),
        )
        .route("/documents/{id}/accept", post(actions::accept))
        .route("/documents/{id}/finish", post(actions::finish))
        .route("/documents/{id}/forward", post(actions::forward))
        .route("/documents/{id}/return", post(actions::send_back))
        .route("/documents/{id}/set-aside", post(actions::set_aside))
        .route("/documents/{id}/retry", post(actions::retry))
        .route("/documents/{id}/erase", post(actions::erase))
        .route("/documents/{id}/undo", post(actions::undo))
}

#[derive(Deserialize)]
struct Asked {
    page: Option<u32>,
}

async fn show(
    viewer: Viewer,
    Path(id): Path<DocumentId>,
    Query(Asked { page }): Query<Asked>,
) -> Result<Page> {
    let mut db = viewer.db().await?;
    let dossier = view::dossier(&mut db, &viewer.actor, id).await?;
    let (document, wording) = (&dossier.document, &Wording::of(&viewer, &mut db).await?);
    let decision = dossier
        .decision
        .as_ref()
        .map(|stored| &stored.made.decision);
    let sheet = Sheet::load(&mut db, wording, document, decision, page).await?;
    let people = people::directory(&mut db, &viewer.actor).await?;
    let can_undo = undo_points::exists(&mut db, viewer.person.id, document).await?;
    let history = record::history(&viewer, &mut db, wording, &dossier).await?;
    let likes = search::panel(&viewer, &mut db, document).await?;

    let (is_clerk, is_read) = (viewer.is(Role::Clerk), document.state != State::Received);
    let content = html! {
        #document .stack data-live[!is_read] {
            (panels::heading(wording, document, html! {
                @if can_undo {
                    form method="post" action=(panels::action(document, "undo")) { button { (ui::icon(icons::BACK)) (t!(viewer, "undo-last")) } }
                }
                @if is_clerk && is_read {
                    a.button.primary[document.state == State::Review] href={ "/review/" (id) } {
                        (ui::icon(icons::REVIEW)) (t!(viewer, if document.state == State::Review { "decide" } else { "correct" }))
                    }
                }
            }))
            @if let Some(reason) = document.review_reason.as_ref().or(document.failure.as_ref()) { p.banner.warn { (wording.reason(reason)) } }
            .desk {
                (sheet.pane(|page| ui::url(&documents::path(document), [("page", page)])))
                .stack {
                    (record::facts(wording, &dossier))
                    @if document.is_open() && viewer.actor.may_work_on(document) { (panels::work(&viewer, document, &people)) }
                    @if is_clerk && is_read {
                        .row {
                            (panels::clerks_tools(&viewer, document, sheet.pages, None))
                            @if viewer.is(Role::Admin) { (panels::erase(&viewer, document)) }
                        }
                    }
                    (record::reasons(wording, &dossier))
                    (likes)
                    (history)
                }
            }
        }
    };
    Ok(Page::new(&document.file_name, content))
}
