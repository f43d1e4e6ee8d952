//! What requests to the API carry.

use axum::extract::{FromRequest, Request};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;

use crate::web::{App, Error};
use crate::workflow::MAX_AT_ONCE;

/// JSON, whatever type the request declares, so that a body is never ignored. None counts as `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = Response;

    async fn from_request(request: Request, app: &App) -> Result<Self, Response> {
        let bytes = Bytes::from_request(request, app).await;
        let bytes = bytes.map_err(IntoResponse::into_response)?;
        let parsed = serde_json::from_slice(if bytes.is_empty() { b"{}" } else { &bytes });
        let malformed =
            |error: serde_json::Error| Error::Malformed(error.to_string()).into_response();
        parsed.map(Self).map_err(malformed)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The `next` of the part before.
    pub cursor: Option<i64>,
    /// From 1 to 1000; 100 by default.
    limit: Option<usize>,
}

impl Paging {
    pub fn most(&self) -> usize {
        self.limit.unwrap_or(100).clamp(1, MAX_AT_ONCE)
    }
}
