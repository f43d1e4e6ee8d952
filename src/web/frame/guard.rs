//! Keeping other sites from acting as the viewer, and files from running as pages.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, header};

use super::visitor::header_text;
use crate::web::{App, Error, Result};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// Refuses a change that a page of another origin asks for. Browsers say where a request comes
/// from in headers that no page can forge, so forms need no token.
pub fn check_origin(app: &App, request: &Request) -> Result<()> {
    let text = |name| header_text(request.headers(), name);
    let ours = match (text("sec-fetch-site"), text("origin")) {
        _ if request.method().is_safe() => true,
        (Some(site), _) => site == "same-origin",
        // Over plain HTTP, browsers send only this.
        (None, Some(origin)) => {
            let host = origin.split_once("://").map(|(_, host)| host);
            origin == app.config().web.url() || (host.is_some() && host == text("host"))
        }
        // No browser. With no cookie it has nobody's session to abuse.
        (None, None) => text("cookie").is_none() || text("authorization").is_some_and(is_bearer),
    };
    ours.then_some(()).ok_or(Error::ForeignOrigin)
}

fn is_bearer(authorization: &str) -> bool {
    super::viewer::bearer(authorization).is_some()
}

/// Adds each header that the handler has not set itself.
pub fn protect(headers: &mut HeaderMap) {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
        (
            header::HeaderName::from_static("cross-origin-resource-policy"),
            "same-origin",
        ),
    ] {
        headers
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
}
