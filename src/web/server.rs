//! Listening, as one of the daemon's loops.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use utoipa_axum::router::OpenApiRouter;

use super::{App, Error, api, frame, letter, parts};
use crate::daemon::digest;
use crate::support::Backoff;
use crate::workflow::{self, access};

/// How long requests under way may go on once the node stops.
const GRACE: Duration = Duration::from_secs(3);

/// Serves the app and sends the digests until the node stops.
pub async fn serve(app: App) {
    let digests = async {
        if let Some(settings) = &app.config().mail {
            digest::send_daily(&app, settings, |digest| letter::write(&app, digest)).await;
        }
    };
    tokio::join!(listen(&app), digests);
}

async fn listen(app: &App) {
    let Some(listener) = bind(app).await else {
        return;
    };
    tracing::info!("the web app is at {}", app.config().web.url());
    // Only now: while the port was another program's, the link would have led there.
    if let Err(error) = invite_first_admin(app).await {
        tracing::warn!(
            "no link for the first admin, because {error}; `docroute people link` makes one"
        );
    }
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let service = router(app).into_make_service_with_connect_info::<SocketAddr>();
    let serving =
        axum::serve(listener, service).with_graceful_shutdown(app.stop.clone().cancelled_owned());
    tokio::select! {
        _ = serving.into_future() => {}
        () = async { app.stop.cancelled().await; tokio::time::sleep(GRACE).await } => {}
    }
}

/// Routing does not need the port, so a taken one is a problem to report and wait out.
async fn bind(app: &App) -> Option<TcpListener> {
    let (address, health) = (app.config().web.listen, app.health.part("web"));
    let mut backoff = Backoff::default();
    loop {
        match TcpListener::bind(address).await {
            Ok(listener) => {
                health.well();
                return Some(listener);
            }
            Err(error) => health.failing(format!(
                "cannot listen on {address}: {error}; documents are still routed; free the port, or change `listen` under [web]"
            )),
        }
        if !backoff.wait(&app.stop).await {
            return None;
        }
    }
}

async fn invite_first_admin(app: &App) -> workflow::Result<()> {
    if let Some(secret) = access::first_admin_link(&mut *app.store().connection().await?).await? {
        let link = app.config().web.link(&secret);
        // Past the log, which may be shipped elsewhere.
        let _ = writeln!(
            io::stdout(),
            "\nNo admin has a password yet. This link signs the first admin in, once:\n  {link}\n"
        );
    }
    Ok(())
}

fn router(app: &App) -> Router {
    let (mut public, mut private, mut endpoints) =
        (Router::new(), Router::new(), OpenApiRouter::new());
    for part in parts() {
        public = public.merge(part.public);
        private = private.merge(part.pages);
        endpoints = endpoints.merge(part.api);
    }
    let (endpoints, description) = api::mount(endpoints);
    private
        .merge(endpoints)
        .route_layer(from_fn(frame::require_login))
        .merge(public)
        .merge(description)
        .fallback(async || Error::NotFound)
        .layer(from_fn_with_state(app.clone(), frame::surround))
        .with_state(app.clone())
}
