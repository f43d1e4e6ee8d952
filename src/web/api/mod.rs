//! The same actions as the pages, as JSON under `/api/v1`.

mod actions;
mod body;
mod documents;
mod office;
mod people;

use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use axum::{Json, Router};
use bytes::Bytes;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;

use super::frame::error::Problem;
use super::{App, Part, Result};
use crate::store::{self, Transaction};

#[derive(OpenApi)]
#[openapi(
    info(title = "docroute", description = "Documents, queues and people. A token acts as the person who made it."),
    components(schemas(Problem)),
    security(("token" = [])),
)]
struct Description;

pub(super) fn part() -> Part {
    Part {
        api: documents::routes()
            .merge(actions::routes())
            .merge(people::routes())
            .merge(office::routes()),
        ..Part::default()
    }
}

/// The answer to a change, once it is durable.
async fn committed<T>(db: Transaction, answer: T) -> Result<Json<T>> {
    store::commit(db).await?;
    Ok(Json(answer))
}

/// The endpoints under their prefix, and the public route that describes them.
pub(super) fn mount(endpoints: OpenApiRouter<App>) -> (Router<App>, Router<App>) {
    let whole = OpenApiRouter::with_openapi(Description::openapi()).nest("/api/v1", endpoints);
    let (endpoints, mut description) = whole.split_for_parts();
    let scheme = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description
        .components
        .get_or_insert_default()
        .add_security_scheme("token", scheme);
    let problem = ResponseBuilder::new()
        .description("What went wrong")
        .content(
            "application/json",
            Content::new(Some(Ref::from_schema_name("Problem"))),
        )
        .build();
    for path in description.paths.paths.values_mut() {
        let operations = [
            &mut path.get,
            &mut path.post,
            &mut path.put,
            &mut path.patch,
            &mut path.delete,
        ];
        for operation in operations.into_iter().flatten() {
            operation
                .responses
                .responses
                .insert("default".to_owned(), problem.clone().into());
        }
    }
    let json = Bytes::from(
        description
            .to_json()
            .expect("the description is plain data"),
    );
    let describe = async move || ([(CONTENT_TYPE, "application/json")], json);
    (
        endpoints,
        Router::new().route("/api/v1/openapi.json", get(describe)),
    )
}
