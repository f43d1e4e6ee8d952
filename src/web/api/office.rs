//! What holds for the whole office: its categories and its figures.

use axum::Json;
use axum::extract::Query;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::rules::{Category, CategoryId};
use crate::web::figures::{Figures, Period};
use crate::web::{App, Clerk, Result, Viewer};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_categories))
        .routes(routes!(get_dashboard))
}

#[derive(Serialize, ToSchema)]
struct LiveCategory {
    id: CategoryId,
    /// In your language.
    name: String,
    group: Option<String>,
    assignees: Vec<String>,
    due_days: Option<u16>,
}

/// List the categories in force
#[utoipa::path(get, path = "/categories", tag = "office",
    responses((status = 200, description = "By id", body = Vec<LiveCategory>)))]
async fn list_categories(viewer: Viewer) -> Json<Vec<LiveCategory>> {
    let describe = |category: &Category| LiveCategory {
        id: category.id.clone(),
        name: category.name.get(viewer.language.as_str()).to_owned(),
        group: category.group.as_ref().map(ToString::to_string),
        assignees: category.assignees.clone(),
        due_days: category.due_days,
    };
    let rules = viewer.rules();
    let live = rules
        .categories()
        .iter()
        .filter(|category| !category.retired);
    Json(live.map(describe).collect())
}

/// Get the dashboard's figures (clerks)
#[utoipa::path(get, path = "/dashboard", tag = "office", params(Period),
    responses((status = 200, description = "Volumes, precision, overdue work and health", body = Figures)))]
async fn get_dashboard(
    Clerk(viewer): Clerk,
    Query(period): Query<Period>,
) -> Result<Json<Figures>> {
    Ok(Json(
        Figures::of(&viewer, &mut *viewer.db().await?, &period).await?,
    ))
}
