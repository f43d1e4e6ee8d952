//! A document's likely copies, key terms and similar documents.

use axum::extract::Path;
use maud::{Markup, html};

use crate::search::Related;
use crate::store::documents::Document;
use crate::store::search::copies::{self, Copies};
use crate::store::{Db, DocumentId, State};
use crate::web::ui::{self, documents};
use crate::web::wording::Wording;
use crate::web::{Page, Result, Viewer, t};
use crate::workflow::view;

/// Cards for the document's page and the review desk. Copies are known at once. The rest takes a
/// search, for which the page should not wait, so `search.js` fetches it from `show`.
pub async fn panel(viewer: &Viewer, db: &mut Db, document: &Document) -> Result<Markup> {
    let likely = copies::of(db, document.id, viewer.actor.scope()).await?;
    Ok(html! {
        @if !likely.copy_of.is_empty() || !likely.copies.is_empty() {
            (copies_card(&Wording::of(viewer, db).await?, &likely))
        }
        @if document.state != State::Received && document.failure.is_none() {
            section.card data-related {
                a href={ (documents::path(document)) "/related" } { (t!(viewer, "search-related")) }
            }
        }
    })
}

pub(super) async fn look_up(viewer: &Viewer, id: DocumentId) -> Result<(Document, Related)> {
    let document = view::document(&mut *viewer.db().await?, &viewer.actor, id).await?;
    let search = &viewer.app.installation.search;
    let related = search.related(id, viewer.actor.scope()).await;
    Ok((document, related.map_err(|e| super::explain(viewer, e))?))
}

pub(super) async fn show(viewer: Viewer, Path(id): Path<DocumentId>) -> Result<Page> {
    let (document, related) = look_up(&viewer, id).await?;
    let wording = &Wording::of(&viewer, &mut *viewer.db().await?).await?;
    let title = t!(viewer, "search-related");
    let content = html! {
        (ui::heading(&title, &document.file_name, html! {
            a.button href=(documents::path(&document)) { (t!(viewer, "search-to-document")) }
        }))
        (copies_card(wording, &related.likely))
        section.card.stack.tight #related {
            @if !related.key_terms.is_empty() {
                h2 { (t!(viewer, "search-key-terms")) }
                .chips.search-terms { @for term in &related.key_terms {
                    a href=(ui::url("/search", [("q", term)])) { (term) }
                } }
            }
            h2 { (t!(viewer, "search-similar")) }
            @if related.similar.is_empty() { p.muted { (t!(viewer, "search-none-similar")) } }
            @else { (list(wording, &related.similar)) }
        }
    };
    Ok(Page::new(title, content))
}

fn copies_card(wording: &Wording, Copies { copy_of, copies }: &Copies) -> Markup {
    html! {
        @if !copy_of.is_empty() {
            section.card.stack.tight.search-copy {
                h2 { (t!(wording, "search-copy-of")) }
                (list(wording, copy_of))
                small { (t!(wording, "search-copy-hint")) }
            }
        }
        @if !copies.is_empty() {
            section.card.stack.tight { h2 { (t!(wording, "search-copies")) } (list(wording, copies)) }
        }
    }
}

fn list(wording: &Wording, all: &[Document]) -> Markup {
    html! {
        ul.search-others { @for document in all { li {
            .search-title { (documents::title(wording, document, &documents::path(document))) }
            (documents::state(wording, document))
        } } }
    }
}
