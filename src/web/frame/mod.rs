//! What surrounds every request: who asks, in which language, whether they may, and the page around the answer.

pub mod assets;
pub mod error;
mod guard;
pub mod language;
pub mod layout;
pub mod reply;
pub mod viewer;
pub mod visitor;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::{App, Error, Page, Part, See, Viewer, ui};
use crate::store::credentials;
use assets::asset;
use error::Problem;
use reply::{Notice, Tone};
use visitor::Visitor;

pub(super) fn part() -> Part {
    Part {
        public: Router::new()
            .route("/assets/{name}", get(assets::serve))
            .route("/health", get(async || "ok\n")),
        assets: &[
            asset!("base.css"),
            asset!("layout.css"),
            asset!("app.js"),
            asset!("logo.svg"),
        ],
        translations: language::translations!("frame"),
        ..Part::default()
    }
}

/// Every route but the public ones lies behind this, so that none can forget it.
pub async fn require_login(request: Request, next: Next) -> Response {
    if request.extensions().get::<Viewer>().is_some() {
        next.run(request).await
    } else {
        Error::SignedOut.into_response()
    }
}

pub async fn surround(State(app): State<App>, mut request: Request, next: Next) -> Response {
    let mut visitor = Visitor::of(&app, &request);
    let mut viewer = None;
    let admitted = match guard::check_origin(&app, &request) {
        Ok(()) => Viewer::identify(&app, &visitor, request.headers()).await,
        Err(error) => Err(error),
    };
    let response = match admitted {
        Ok(identified) => {
            viewer = identified;
            if let Some(viewer) = &viewer {
                visitor.language = viewer.language;
                request.extensions_mut().insert(viewer.clone());
            }
            request.extensions_mut().insert(visitor.clone());
            next.run(request).await
        }
        Err(error) => error.into_response(),
    };
    // Only now, when the handler has given its connection back, does the frame take one.
    let mut response = finish(&visitor, viewer.as_ref(), response).await;
    guard::protect(response.headers_mut());
    response
}

async fn finish(visitor: &Visitor, viewer: Option<&Viewer>, mut response: Response) -> Response {
    if let Some(problem) = Problem::take(&mut response, visitor).await {
        let allowed = response.headers_mut().remove(header::ALLOW);
        response = explain(problem, visitor, viewer.is_some());
        response
            .headers_mut()
            .extend(allowed.map(|methods| (header::ALLOW, methods)));
    }
    if let (Some(notice), Some(viewer)) = (response.extensions_mut().remove::<Notice>(), viewer)
        && let Err(error) = leave_notice(viewer, &notice).await
    {
        tracing::warn!("a notice was not shown, because {error}");
    }
    match response.extensions_mut().remove::<Page>() {
        Some(page) => (
            response.into_parts().0,
            layout::render(visitor, viewer, page).await,
        )
            .into_response(),
        None => response,
    }
}

fn explain(problem: Problem, visitor: &Visitor, signed_in: bool) -> Response {
    if visitor.is_program {
        return problem.into_json();
    }
    let is_mistake = matches!(
        problem.status,
        StatusCode::CONFLICT | StatusCode::UNPROCESSABLE_ENTITY
    );
    match &visitor.came_from {
        _ if problem.status == StatusCode::UNAUTHORIZED => {
            let next = Some(&visitor.path).filter(|_| visitor.method == Method::GET);
            let next = next
                .or(visitor.came_from.as_ref())
                .filter(|path| *path != "/");
            See::other(ui::url("/login", [("next", next)])).into_response()
        }
        // Back to the form, which shows the document as it now is.
        Some(form) if is_mistake && signed_in && visitor.method == Method::POST => See::other(form)
            .with(Tone::Bad, problem.message)
            .into_response(),
        _ => (problem.status, problem.page(visitor)).into_response(),
    }
}

async fn leave_notice(viewer: &Viewer, notice: &Notice) -> super::Result<()> {
    let notice = serde_json::to_value(notice).ok();
    let mut db = viewer.db().await?;
    Ok(credentials::set_notice(&mut db, viewer.credential.id, notice).await?)
}
