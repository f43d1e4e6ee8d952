//! Choosing where to split a stack scan, and in which order to join pages.

use axum::extract::{Path, Query};
use axum::routing::get;
use axum::{Form, Router};
use maud::{Markup, html};

use super::sheet;
use crate::store::{DocumentId, pages};
use crate::web::fields::{self, Fields};
use crate::web::ui::{self, documents, icons};
use crate::web::{App, Clerk, Page, Result, See, Viewer, files, t};
use crate::workflow::{MAX_AT_ONCE, Seen, rearrange, view};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/documents/{id}/split", get(ask_split).post(split))
        .route("/join", get(ask_join).post(join))
}

/// For a form of ticked documents.
pub fn join_button(viewer: &Viewer) -> Markup {
    html! { button.join formaction="/join" formmethod="get" { (ui::icon(icons::JOIN)) (t!(viewer, "join")) } }
}

fn thumbnail(document: DocumentId, page: u32) -> Markup {
    html! { img src={ (sheet::picture_url(document, page)) "?width=400" } alt="" loading="lazy"; }
}

async fn ask_split(Clerk(viewer): Clerk, Path(id): Path<DocumentId>) -> Result<Page> {
    let mut db = viewer.db().await?;
    let document = view::document(&mut db, &viewer.actor, id).await?;
    let pages = pages::count(&mut db, id).await?;
    let title = t!(viewer, "split-title", name = &document.file_name);
    let content = html! {
        (ui::heading(&title, &t!(viewer, "split-lead"), html! {
            a.button href=(documents::path(&document)) { (t!(viewer, "cancel")) }
            button.primary form="split" { (ui::icon(icons::CUT)) (t!(viewer, "split")) }
        }))
        form #split .leaves method="post" {
            (fields::revision(&document))
            @for page in 1..=pages {
                label.card.leaf {
                    (thumbnail(id, page))
                    span.row {
                        input type="checkbox" name="start" value=(page) checked[page == 1] disabled[page == 1];
                        (t!(viewer, "split-starts-here", page = page))
                    }
                }
            }
        }
    };
    Ok(Page::new(title, content))
}

async fn split(
    Clerk(viewer): Clerk,
    Path(id): Path<DocumentId>,
    Form(fields): Form<Fields>,
) -> Result<See> {
    let (app, seen) = (
        &viewer.app,
        Seen {
            id,
            revision: fields.one("revision")?,
        },
    );
    let parts = rearrange::split(
        app.store(),
        &app.readers,
        &viewer.actor,
        seen,
        &fields.all("start")?,
    )
    .await?;
    Ok(See::other("/arrivals")
        .saying(t!(viewer, "was-split", count = parts.len()))
        .undoing(Some(id)))
}

async fn ask_join(Clerk(viewer): Clerk, Query(fields): Query<Fields>) -> Result<Page> {
    let (mut db, mut chosen) = (viewer.db().await?, Vec::new());
    for seen in fields.documents()?.into_iter().take(MAX_AT_ONCE) {
        chosen.push(view::document(&mut db, &viewer.actor, seen.id).await?);
    }
    chosen.sort_by_key(|document| document.id);
    let unfit = chosen.iter().find(|document| !files::has_sheets(document));
    let title = t!(viewer, "join-title");
    let shift = |way, icon, label: String| {
        html! {
            button.small type="button" data-shift=(way) title=(label) aria-label=(label) { (ui::icon(icon)) }
        }
    };
    let content = html! {
        (ui::heading(&title, &t!(viewer, "join-lead"), html! {
            a.button href="/arrivals" { (t!(viewer, "cancel")) }
            button.primary form="join" disabled[chosen.len() < 2 || unfit.is_some()] { (ui::icon(icons::JOIN)) (t!(viewer, "join")) }
        }))
        @if chosen.len() < 2 { p.banner.warn { (t!(viewer, "error-nothing-to-join")) } }
        @if let Some(unfit) = unfit { p.banner.warn { (t!(viewer, "join-unfit", name = &unfit.file_name)) } }
        form #join .leaves method="post" action="/join" {
            @for document in chosen.iter().filter(|document| files::has_sheets(document)) {
                .card.leaf {
                    (fields::carry(document))
                    (thumbnail(document.id, 1))
                    .row.apart {
                        (shift("earlier", icons::LEFT, t!(viewer, "join-earlier")))
                        small { (document.file_name) }
                        (shift("later", icons::RIGHT, t!(viewer, "join-later")))
                    }
                }
            }
        }
    };
    Ok(Page::new(title, content))
}

async fn join(Clerk(viewer): Clerk, Form(fields): Form<Fields>) -> Result<See> {
    let (app, originals) = (&viewer.app, fields.documents()?);
    let joined = rearrange::join(app.store(), &app.readers, &viewer.actor, &originals).await?;
    let notice = t!(viewer, "was-joined", number = joined.number.to_string());
    Ok(See::other("/arrivals")
        .saying(notice)
        .undoing(originals.first().map(|seen| seen.id)))
}
