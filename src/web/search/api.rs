use axum::Json;
use axum::extract::{Path, Query};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::asked::{Asked, HITS_A_PAGE};
use super::related;
use crate::search::{Related, Results};
use crate::store::DocumentId;
use crate::store::search::queries::{self, QueryReport};
use crate::web::{Admin, App, Result, Viewer};

const MOST_HITS: usize = 200;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(search))
        .routes(routes!(get_related))
        .routes(routes!(report_queries))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Limit {
    /// 20 unless given, and at most 200.
    limit: Option<usize>,
}

/// Search the documents that you may see
#[utoipa::path(get, path = "/search", tag = "search", params(Asked, Limit),
    responses((status = 200, description = "The best first", body = Results)))]
async fn search(
    viewer: Viewer,
    Query(asked): Query<Asked>,
    Query(Limit { limit }): Query<Limit>,
) -> Result<Json<Results>> {
    let limit = limit.map_or(HITS_A_PAGE, |limit| limit.min(MOST_HITS));
    Ok(Json(asked.answer(&viewer, limit).await?))
}

/// Get a document's key terms, likely copies and similar documents
#[utoipa::path(get, path = "/documents/{id}/related", tag = "search", params(("id" = i64, Path)),
    responses((status = 200, description = "Empty until it is read", body = Related)))]
async fn get_related(viewer: Viewer, Path(id): Path<DocumentId>) -> Result<Json<Related>> {
    Ok(Json(related::look_up(&viewer, id).await?.1))
}

/// List the commonest queries, and those that found nothing (admins)
#[utoipa::path(get, path = "/search/queries", tag = "search",
    responses((status = 200, description = "Of the last 90 days", body = QueryReport)))]
async fn report_queries(Admin(viewer): Admin) -> Result<Json<QueryReport>> {
    Ok(Json(queries::report(&mut *viewer.db().await?).await?))
}
