//! Routes for load balancers and monitoring.

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::frame::viewer::bearer;
use super::frame::visitor::header_text;
use super::{App, Error, Part, Viewer};
use crate::daemon::metrics;
use crate::store::{Role, Sha256};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) fn part() -> Part {
    Part {
        public: Router::new()
            .route("/ready", get(ready))
            .route("/metrics", get(figures)),
        ..Part::default()
    }
}

async fn ready(State(app): State<App>) -> (StatusCode, String) {
    match metrics::unready(&app).await {
        None => (StatusCode::OK, "ready\n".to_owned()),
        Some(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")),
    }
}

/// Its token is in the configuration, so that it opens nothing else and works with the database down.
async fn figures(State(app): State<App>, request: Request) -> Response {
    // Hashes are compared, so that the time taken says nothing of the token.
    let hash = |token: &str| Sha256::of(token.as_bytes());
    let given = header_text(request.headers(), "authorization").and_then(bearer);
    let wanted = app.config().metrics_token.as_deref();
    let admitted = match request.extensions().get::<Viewer>() {
        Some(viewer) => viewer.actor.require(Role::Admin),
        None if wanted.is_some() && given.map(hash) == wanted.map(hash) => Ok(()),
        None => {
            let headers = [
                (WWW_AUTHENTICATE, "Bearer"),
                (CONTENT_TYPE, "application/json"),
            ];
            let problem = r#"{"code":"signed-out","message":"Send the configuration's metrics_token as a bearer token."}"#;
            return (StatusCode::UNAUTHORIZED, headers, problem).into_response();
        }
    };
    match admitted {
        Ok(()) => (
            [(CONTENT_TYPE, OPEN_METRICS)],
            metrics::exposition(&app).await,
        )
            .into_response(),
        Err(error) => Error::from(error).into_response(),
    }
}
