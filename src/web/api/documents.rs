//! Sending documents in, and looking at them.

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::body::Paging;
use crate::extract::Page;
use crate::store::arrivals::{Arrival, Entry};
use crate::store::deletions::{self, Deletion};
use crate::store::documents::Document;
use crate::store::{self, ArrivalId, ArrivalOutcome, DocumentId, pages};
use crate::web::files::{self, Binary, Upload};
use crate::web::narrowing::Narrowing;
use crate::web::{Admin, App, Clerk, Result, Viewer, export};
use crate::workflow;
use crate::workflow::view::{self, Dossier, Order, Portion};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_documents, upload))
        .routes(routes!(get_document, erase_document))
        .routes(routes!(get_text))
        .routes(routes!(files::download))
        .routes(routes!(files::page_image))
        .routes(routes!(files::download_reply))
        .routes(routes!(export::export_register))
        .routes(routes!(list_deletions))
        .routes(routes!(list_arrivals))
        .routes(routes!(force_new_task))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Ordering {
    #[param(inline)]
    order: Option<Order>,
}

/// List the documents that you may see
#[utoipa::path(get, path = "/documents", tag = "documents", params(Narrowing, Ordering, Paging),
    responses((status = 200, description = "Newest first, unless `order` says otherwise", body = Portion<Document>)))]
async fn list_documents(
    viewer: Viewer,
    Query(narrowing): Query<Narrowing>,
    Query(Ordering { order }): Query<Ordering>,
    Query(paging): Query<Paging>,
) -> Result<Json<Portion<Document>>> {
    let mut db = viewer.db().await?;
    let filter = narrowing.filter(&viewer, &mut db).await?;
    let place = (order.unwrap_or_default(), paging.cursor);
    Ok(Json(
        view::portion(&mut db, &viewer.actor, &filter, place, paging.most()).await?,
    ))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Files {
    file: Vec<Binary>,
}

/// Upload files (clerks)
///
/// The answer comes once they are stored for good. They are read and routed afterwards.
#[utoipa::path(post, path = "/documents", tag = "documents",
    request_body(content = Files, content_type = "multipart/form-data"),
    responses((status = 201, description = "An arrival for each file, in order", body = Vec<Arrival>)))]
async fn upload(Clerk(viewer): Clerk, upload: Upload) -> Result<(StatusCode, Json<Vec<Arrival>>)> {
    Ok((StatusCode::CREATED, Json(upload.deliver(&viewer).await?)))
}

/// Get a document with its decision, arrivals and history
#[utoipa::path(get, path = "/documents/{id}", tag = "documents", params(("id" = i64, Path)),
    responses((status = 200, description = "All but its text", body = Dossier)))]
async fn get_document(viewer: Viewer, Path(id): Path<DocumentId>) -> Result<Json<Dossier>> {
    Ok(Json(
        view::dossier(&mut *viewer.db().await?, &viewer.actor, id).await?,
    ))
}

#[derive(Serialize, ToSchema)]
struct Erasure {
    /// Other documents with the same file, which therefore stays.
    same_file: Vec<DocumentId>,
}

/// Delete a document for good; only its number stays (admins)
#[utoipa::path(delete, path = "/documents/{id}", tag = "documents", params(("id" = i64, Path)),
    responses((status = 200, description = "It is gone", body = Erasure)))]
async fn erase_document(Admin(viewer): Admin, Path(id): Path<DocumentId>) -> Result<Json<Erasure>> {
    let same_file = workflow::erase(viewer.app.store(), &viewer.actor, id)
        .await?
        .same_file;
    Ok(Json(Erasure { same_file }))
}

/// List the register's numbers whose documents were deleted (clerks)
#[utoipa::path(get, path = "/deletions", tag = "documents",
    responses((status = 200, description = "In the register's order", body = Vec<Deletion>)))]
async fn list_deletions(Clerk(viewer): Clerk) -> Result<Json<Vec<Deletion>>> {
    Ok(Json(deletions::all(&mut *viewer.db().await?).await?))
}

#[derive(Serialize, ToSchema)]
struct Text {
    /// Each with `number`, `text`, `method`, `language` and `confidence`. Empty until it is read.
    #[schema(value_type = Vec<Object>)]
    pages: Vec<Page>,
}

/// Get a document's text
#[utoipa::path(get, path = "/documents/{id}/text", tag = "documents", params(("id" = i64, Path)),
    responses((status = 200, description = "Page by page", body = Text)))]
async fn get_text(viewer: Viewer, Path(id): Path<DocumentId>) -> Result<Json<Text>> {
    let mut db = viewer.db().await?;
    view::document(&mut db, &viewer.actor, id).await?;
    let read = pages::load(&mut db, id).await?;
    let pages = read.map(|read| read.pages).unwrap_or_default();
    Ok(Json(Text { pages }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Outcome {
    #[param(inline)]
    outcome: Option<ArrivalOutcome>,
}

/// List deliveries, duplicates and refusals included (clerks)
#[utoipa::path(get, path = "/arrivals", tag = "documents", params(Outcome, Paging),
    responses((status = 200, description = "Newest first", body = Portion<Arrival>)))]
async fn list_arrivals(
    Clerk(viewer): Clerk,
    Query(Outcome { outcome }): Query<Outcome>,
    Query(paging): Query<Paging>,
) -> Result<Json<Portion<Arrival>>> {
    let mut db = viewer.db().await?;
    Ok(Json(
        view::arrivals(
            &mut db,
            &viewer.actor,
            outcome,
            paging.cursor,
            paging.most(),
        )
        .await?,
    ))
}

/// Make a task of its own out of a duplicate (clerks)
#[utoipa::path(post, path = "/arrivals/{id}/force", tag = "documents", params(("id" = i64, Path)),
    responses((status = 200, description = "The new document", body = Entry)))]
async fn force_new_task(Clerk(viewer): Clerk, Path(id): Path<ArrivalId>) -> Result<Json<Entry>> {
    let mut db = viewer.begin().await?;
    let entry = workflow::force_new_task(&mut db, &viewer.actor, id).await?;
    store::commit(db).await?;
    Ok(Json(entry))
}
