//! The answers to a document's forms.

use axum::extract::Path;
use axum::{Extension, Form};
use serde::Deserialize;

use crate::store::documents::Document;
use crate::store::{self, DocumentId, Revision, Role};
use crate::web::files::Upload;
use crate::web::frame::reply::Tone;
use crate::web::frame::visitor::Visitor;
use crate::web::pages::review::List;
use crate::web::ui::documents;
use crate::web::wording::Wording;
use crate::web::{Admin, Clerk, Result, See, Viewer, t};
use crate::workflow::{self, Seen};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Typed {
    revision: Option<Revision>,
    note: Option<String>,
    to: String,
    list: Option<List>,
}

impl Typed {
    fn seen(&self, id: DocumentId) -> Seen {
        Seen {
            id,
            revision: self.revision,
        }
    }
}

/// Members go back to their queue, having no more to do here and perhaps no right to look.
fn leave(viewer: &Viewer, document: &Document, notice: String) -> See {
    let path = if viewer.is(Role::Clerk) {
        documents::path(document)
    } else {
        "/queue".to_owned()
    };
    See::other(path).saying(notice).undoing(Some(document.id))
}

pub async fn accept(
    viewer: Viewer,
    Path(id): Path<DocumentId>,
    Form(typed): Form<Typed>,
) -> Result<See> {
    let mut db = viewer.begin().await?;
    let document = workflow::accept(&mut db, &viewer.actor, typed.seen(id)).await?;
    store::commit(db).await?;
    Ok(See::other(documents::path(&document))
        .saying(t!(viewer, "accepted"))
        .undoing(Some(id)))
}

pub async fn finish(viewer: Viewer, Path(id): Path<DocumentId>, upload: Upload) -> Result<See> {
    let document = upload.finish(&viewer, id).await?;
    Ok(leave(
        &viewer,
        &document,
        t!(viewer, "finished", name = &document.file_name),
    ))
}

pub async fn forward(
    viewer: Viewer,
    Path(id): Path<DocumentId>,
    Form(typed): Form<Typed>,
) -> Result<See> {
    let mut db = viewer.begin().await?;
    let wording = Wording::of(&viewer, &mut db).await?;
    let document = workflow::forward(
        &mut db,
        &viewer.actor,
        typed.seen(id),
        &typed.to,
        typed.note.as_deref(),
    )
    .await?;
    store::commit(db).await?;
    let person = wording.person(document.assignee.as_deref().unwrap_or_default());
    Ok(leave(
        &viewer,
        &document,
        t!(
            viewer,
            "forwarded",
            name = &document.file_name,
            person = person
        ),
    ))
}

pub async fn send_back(
    viewer: Viewer,
    Path(id): Path<DocumentId>,
    Form(typed): Form<Typed>,
) -> Result<See> {
    let mut db = viewer.begin().await?;
    let document = workflow::send_back(
        &mut db,
        &viewer.actor,
        typed.seen(id),
        typed.note.as_deref(),
    )
    .await?;
    store::commit(db).await?;
    Ok(leave(
        &viewer,
        &document,
        t!(viewer, "returned", name = &document.file_name),
    ))
}

pub async fn set_aside(
    Clerk(viewer): Clerk,
    Path(id): Path<DocumentId>,
    Form(typed): Form<Typed>,
) -> Result<See> {
    let mut db = viewer.begin().await?;
    let document = workflow::set_aside(
        &mut db,
        &viewer.actor,
        typed.seen(id),
        typed.note.as_deref(),
    )
    .await?;
    store::commit(db).await?;
    let notice = t!(viewer, "was-set-aside", name = &document.file_name);
    Ok(match typed.list {
        Some(list) => list
            .onward(&viewer, Some(id))
            .await?
            .saying(notice)
            .undoing(Some(id)),
        None => leave(&viewer, &document, notice),
    })
}

pub async fn retry(Clerk(viewer): Clerk, Path(id): Path<DocumentId>) -> Result<See> {
    let mut db = viewer.begin().await?;
    workflow::retry(&mut db, &viewer.actor, id).await?;
    store::commit(db).await?;
    Ok(See::other(format!("/documents/{id}")).saying(t!(viewer, "will-be-read-again")))
}

pub async fn erase(Admin(viewer): Admin, Path(id): Path<DocumentId>) -> Result<See> {
    let erased = workflow::erase(viewer.app.store(), &viewer.actor, id).await?;
    let key = if erased.same_file.is_empty() {
        "erased"
    } else {
        "erased-but-shared"
    };
    Ok(
        See::other("/register").saying(t!(
            viewer,
            key,
            number = erased.document.number.to_string()
        )),
    )
}

pub async fn undo(
    viewer: Viewer,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<DocumentId>,
) -> Result<See> {
    let mut db = viewer.begin().await?;
    let tally = workflow::undo(&mut db, &viewer.actor, id).await?;
    store::commit(db).await?;
    let came_from = visitor.came_from.unwrap_or_default();
    let list = came_from.find('?').map_or("", |at| &came_from[at..]);
    let path = match tally.done[..] {
        // Back to the desk with that document, in the list that the clerk was working through.
        [only] if came_from.starts_with("/review") => format!("/review/{only}{list}"),
        _ if came_from.starts_with("/review") => format!("/review{list}"),
        _ => format!("/documents/{id}"),
    };
    Ok(match tally.skipped.len() {
        0 => See::other(path).saying(t!(viewer, "undone")),
        skipped => See::other(path).with(Tone::Bad, t!(viewer, "undone-some", skipped = skipped)),
    })
}
