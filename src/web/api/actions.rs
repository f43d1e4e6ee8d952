//! What clerks and assignees do with documents.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::body::Body;
use super::committed;
use crate::store::arrivals::Entry;
use crate::store::documents::Document;
use crate::store::{self, DocumentId, Revision};
use crate::web::files::{Binary, Upload};
use crate::web::{App, Clerk, Result, Viewer};
use crate::workflow::{self, Confirmation, Seen, Tally, rearrange};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(confirm))
        .routes(routes!(confirm_all))
        .routes(routes!(accept))
        .routes(routes!(finish))
        .routes(routes!(finish_with_reply))
        .routes(routes!(forward))
        .routes(routes!(send_back))
        .routes(routes!(set_aside))
        .routes(routes!(undo))
        .routes(routes!(retry))
        .routes(routes!(split))
        .routes(routes!(join))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Confirming {
    revision: Option<Revision>,
    /// By default the present one, or the best guess.
    category: Option<String>,
    /// By default the category's assignee.
    assignee: Option<String>,
}

/// Confirm or correct a routing (clerks)
#[utoipa::path(post, path = "/documents/{id}/confirm", tag = "actions", params(("id" = i64, Path)),
    request_body = Confirming, responses((status = 200, description = "As it now stands", body = Document)))]
async fn confirm(
    Clerk(viewer): Clerk,
    Path(id): Path<DocumentId>,
    Body(Confirming {
        revision,
        category,
        assignee,
    }): Body<Confirming>,
) -> Result<Json<Document>> {
    let (seen, confirmation) = (Seen { id, revision }, Confirmation { category, assignee });
    let mut db = viewer.begin().await?;
    let document =
        workflow::confirm(&mut db, &viewer.rules(), &viewer.actor, seen, &confirmation).await?;
    committed(db, document).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ConfirmingAll {
    documents: Vec<Seen>,
    category: Option<String>,
    assignee: Option<String>,
}

/// Confirm several documents at once (clerks)
#[utoipa::path(post, path = "/confirm", tag = "actions", request_body = ConfirmingAll,
    responses((status = 200, description = "Which were confirmed", body = Tally)))]
async fn confirm_all(
    Clerk(viewer): Clerk,
    Body(ConfirmingAll {
        documents,
        category,
        assignee,
    }): Body<ConfirmingAll>,
) -> Result<Json<Tally>> {
    let (mut db, confirmation) = (viewer.begin().await?, Confirmation { category, assignee });
    let tally = workflow::confirm_all(
        &mut db,
        &viewer.rules(),
        &viewer.actor,
        &documents,
        &confirmation,
    )
    .await?;
    committed(db, tally).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Accepting {
    revision: Option<Revision>,
}

/// Take the work on, which confirms the category
#[utoipa::path(post, path = "/documents/{id}/accept", tag = "actions", params(("id" = i64, Path)),
    request_body = Accepting, responses((status = 200, description = "As it now stands", body = Document)))]
async fn accept(
    viewer: Viewer,
    Path(id): Path<DocumentId>,
    Body(Accepting { revision }): Body<Accepting>,
) -> Result<Json<Document>> {
    let mut db = viewer.begin().await?;
    let document = workflow::accept(&mut db, &viewer.actor, Seen { id, revision }).await?;
    committed(db, document).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Noted {
    revision: Option<Revision>,
    note: Option<String>,
}

/// Mark the work as done, which confirms the category
#[utoipa::path(post, path = "/documents/{id}/finish", tag = "actions", params(("id" = i64, Path)),
    request_body = Noted, responses((status = 200, description = "As it now stands", body = Document)))]
async fn finish(
    viewer: Viewer,
    Path(id): Path<DocumentId>,
    Body(Noted { revision, note }): Body<Noted>,
) -> Result<Json<Document>> {
    let (mut db, seen) = (viewer.begin().await?, Seen { id, revision });
    let document = workflow::finish(&mut db, &viewer.actor, seen, note.as_deref()).await?;
    committed(db, document).await
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Replying {
    revision: Option<Revision>,
    note: Option<String>,
    reply: Binary,
}

/// Mark the work as done, and attach a file
#[utoipa::path(post, path = "/documents/{id}/finish-with-reply", tag = "actions", params(("id" = i64, Path)),
    request_body(content = Replying, content_type = "multipart/form-data"),
    responses((status = 200, description = "As it now stands", body = Document)))]
async fn finish_with_reply(
    viewer: Viewer,
    Path(id): Path<DocumentId>,
    upload: Upload,
) -> Result<Json<Document>> {
    Ok(Json(upload.finish(&viewer, id).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Forwarding {
    revision: Option<Revision>,
    /// A login.
    to: String,
    note: Option<String>,
}

/// Pass a document to a colleague
#[utoipa::path(post, path = "/documents/{id}/forward", tag = "actions", params(("id" = i64, Path)),
    request_body = Forwarding, responses((status = 200, description = "As it now stands", body = Document)))]
async fn forward(
    viewer: Viewer,
    Path(id): Path<DocumentId>,
    Body(Forwarding { revision, to, note }): Body<Forwarding>,
) -> Result<Json<Document>> {
    let (mut db, seen) = (viewer.begin().await?, Seen { id, revision });
    let document = workflow::forward(&mut db, &viewer.actor, seen, &to, note.as_deref()).await?;
    committed(db, document).await
}

/// Return a document to the clerks; a clerk can reopen a closed one this way
#[utoipa::path(post, path = "/documents/{id}/return", tag = "actions", params(("id" = i64, Path)),
    request_body = Noted, responses((status = 200, description = "As it now stands", body = Document)))]
async fn send_back(
    viewer: Viewer,
    Path(id): Path<DocumentId>,
    Body(Noted { revision, note }): Body<Noted>,
) -> Result<Json<Document>> {
    let (mut db, seen) = (viewer.begin().await?, Seen { id, revision });
    let document = workflow::send_back(&mut db, &viewer.actor, seen, note.as_deref()).await?;
    committed(db, document).await
}

/// Close a document that is no task (clerks)
#[utoipa::path(post, path = "/documents/{id}/set-aside", tag = "actions", params(("id" = i64, Path)),
    request_body = Noted, responses((status = 200, description = "As it now stands", body = Document)))]
async fn set_aside(
    Clerk(viewer): Clerk,
    Path(id): Path<DocumentId>,
    Body(Noted { revision, note }): Body<Noted>,
) -> Result<Json<Document>> {
    let (mut db, seen) = (viewer.begin().await?, Seen { id, revision });
    let document = workflow::set_aside(&mut db, &viewer.actor, seen, note.as_deref()).await?;
    committed(db, document).await
}

/// Undo your last action on a document, and on all others that it touched
#[utoipa::path(post, path = "/documents/{id}/undo", tag = "actions", params(("id" = i64, Path)),
    responses((status = 200, description = "Which were put back", body = Tally)))]
async fn undo(viewer: Viewer, Path(id): Path<DocumentId>) -> Result<Json<Tally>> {
    let mut db = viewer.begin().await?;
    let tally = workflow::undo(&mut db, &viewer.actor, id).await?;
    committed(db, tally).await
}

/// Have a document read again (clerks)
#[utoipa::path(post, path = "/documents/{id}/retry", tag = "actions", params(("id" = i64, Path)),
    responses((status = 202, description = "It waits to be read")))]
async fn retry(Clerk(viewer): Clerk, Path(id): Path<DocumentId>) -> Result<StatusCode> {
    let mut db = viewer.begin().await?;
    workflow::retry(&mut db, &viewer.actor, id).await?;
    store::commit(db).await?;
    Ok(StatusCode::ACCEPTED)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Splitting {
    revision: Option<Revision>,
    /// The pages, from 1, at which a new document starts.
    starts: Vec<u32>,
}

/// Split a stack scan; the original is set aside (clerks)
#[utoipa::path(post, path = "/documents/{id}/split", tag = "actions", params(("id" = i64, Path)),
    request_body = Splitting, responses((status = 200, description = "The new documents", body = Vec<Entry>)))]
async fn split(
    Clerk(Viewer { app, actor, .. }): Clerk,
    Path(id): Path<DocumentId>,
    Body(Splitting { revision, starts }): Body<Splitting>,
) -> Result<Json<Vec<Entry>>> {
    let seen = Seen { id, revision };
    Ok(Json(
        rearrange::split(app.store(), &app.readers, &actor, seen, &starts).await?,
    ))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Joining {
    /// In the order of their pages.
    documents: Vec<Seen>,
}

/// Join PDFs and pictures into one document; the originals are set aside (clerks)
#[utoipa::path(post, path = "/join", tag = "actions", request_body = Joining,
    responses((status = 200, description = "The new document", body = Entry)))]
async fn join(
    Clerk(Viewer { app, actor, .. }): Clerk,
    Body(Joining { documents }): Body<Joining>,
) -> Result<Json<Entry>> {
    Ok(Json(
        rearrange::join(app.store(), &app.readers, &actor, &documents).await?,
    ))
}
