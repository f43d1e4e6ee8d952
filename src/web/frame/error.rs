//! What went wrong, as a status, a stable code and a sentence in the viewer's language.

use std::sync::Arc;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use maud::html;
use serde::Serialize;
use utoipa::ToSchema;

use super::visitor::Visitor;
use crate::extract::ReadError;
use crate::store::{Language, StoreError};
use crate::web::{Page, t, ui, wording};
use crate::workflow::access::{MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS, THROTTLE_MINUTES};
use crate::workflow::{MAX_AT_ONCE, MAX_NOTE_CHARS, WorkflowError};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("not signed in")]
    SignedOut,
    #[error("the request came from another site")]
    ForeignOrigin,
    #[error("not found")]
    NotFound,
    /// The request cannot be carried out as it is, for a reason that is already in the viewer's language.
    #[error("{0}")]
    Refused(String),
    #[error("the upload is too large")]
    TooLarge,
    #[error("{0}")]
    Malformed(String),
    /// Our fault. The cause goes to the log and no further.
    #[error("{0}")]
    Internal(String),
    #[error(transparent)]
    Workflow(#[from] WorkflowError),
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Workflow(error.into())
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (
            StatusCode::INTERNAL_SERVER_ERROR,
            axum::Extension(Arc::new(self)),
        )
            .into_response()
    }
}

#[derive(Serialize, ToSchema)]
pub struct Problem {
    #[serde(skip)]
    pub status: StatusCode,
    /// For programs; it never changes.
    pub code: &'static str,
    /// For people, in their language.
    pub message: String,
}

impl Problem {
    /// From our errors, and from the bare ones with which axum refuses a request.
    pub(super) async fn take(response: &mut Response, visitor: &Visitor) -> Option<Self> {
        if let Some(error) = response.extensions_mut().remove::<Arc<Error>>() {
            return Some(Self::of(&error, visitor.language));
        }
        let (status, kind) = (
            response.status(),
            response.headers().get(header::CONTENT_TYPE),
        );
        if !status.is_client_error()
            || kind.is_some_and(|kind| !kind.as_bytes().starts_with(b"text/plain"))
        {
            return None;
        }
        let text = axum::body::to_bytes(std::mem::take(response.body_mut()), 2048).await;
        let cause = match text {
            Ok(text) if !text.is_empty() => String::from_utf8_lossy(&text).into_owned(),
            _ => status.to_string(),
        };
        Some(Self {
            status,
            ..Self::of(&Error::Malformed(cause), visitor.language)
        })
    }

    pub fn of(error: &Error, language: Language) -> Self {
        macro_rules! problem {
            ($status:ident, $code:literal $(, $name:ident = $value:expr)*) => {
                Self {
                    status: StatusCode::$status,
                    code: $code,
                    message: t!(language, concat!("error-", $code) $(, $name = $value)*),
                }
            };
        }
        use WorkflowError as W;
        let refusal = match error {
            Error::SignedOut => return problem!(UNAUTHORIZED, "signed-out"),
            Error::ForeignOrigin => return problem!(FORBIDDEN, "foreign-origin"),
            Error::NotFound => return problem!(NOT_FOUND, "not-found"),
            Error::Refused(why) => return problem!(UNPROCESSABLE_ENTITY, "refused", why = why),
            Error::TooLarge => {
                return problem!(
                    PAYLOAD_TOO_LARGE,
                    "too-large",
                    most = crate::extract::MAX_FILE_BYTES >> 20
                );
            }
            Error::Malformed(cause) => return problem!(BAD_REQUEST, "malformed", cause = cause),
            Error::Internal(cause) => {
                tracing::error!("a request failed: {cause}");
                return problem!(INTERNAL_SERVER_ERROR, "internal");
            }
            Error::Workflow(refusal) => refusal,
        };
        match refusal {
            W::NoDocument(_) => problem!(NOT_FOUND, "no-document"),
            W::NoSuchEntry => problem!(NOT_FOUND, "not-found"),
            W::NeedsRole(_) => problem!(FORBIDDEN, "needs-role"),
            W::NotYours(_) => problem!(FORBIDDEN, "not-yours"),
            W::ChangedMeanwhile { by, .. } => {
                problem!(
                    CONFLICT,
                    "changed-meanwhile",
                    by = by.as_deref().unwrap_or("docroute")
                )
            }
            W::StillBeingRead(_) => problem!(CONFLICT, "still-being-read"),
            W::NotInQueue { .. } => problem!(CONFLICT, "not-in-queue"),
            W::Closed(_) => problem!(CONFLICT, "closed"),
            W::NothingToUndo(_) => problem!(CONFLICT, "nothing-to-undo"),
            W::NotDuplicate(_) => problem!(CONFLICT, "not-duplicate"),
            W::LoginTaken(login) => problem!(CONFLICT, "login-taken", login = login),
            W::LastAdmin => problem!(CONFLICT, "last-admin"),
            W::OverlappingAbsence => problem!(CONFLICT, "overlapping-absence"),
            W::NothingToConfirm(_) => problem!(UNPROCESSABLE_ENTITY, "nothing-to-confirm"),
            W::NoCategory { name, .. } => {
                problem!(UNPROCESSABLE_ENTITY, "no-category", name = name)
            }
            W::NoPerson(login) => problem!(UNPROCESSABLE_ENTITY, "no-person", login = login),
            W::NoteTooLong => {
                problem!(UNPROCESSABLE_ENTITY, "note-too-long", most = MAX_NOTE_CHARS)
            }
            W::TooMany => problem!(UNPROCESSABLE_ENTITY, "too-many", most = MAX_AT_ONCE),
            W::BadLogin(_) => problem!(UNPROCESSABLE_ENTITY, "bad-login"),
            W::BadEmail(email) => problem!(UNPROCESSABLE_ENTITY, "bad-email", email = email),
            W::SamePerson(login) => problem!(UNPROCESSABLE_ENTITY, "same-person", login = login),
            W::BadDates => problem!(UNPROCESSABLE_ENTITY, "bad-dates"),
            W::BadPassword => {
                problem!(
                    UNPROCESSABLE_ENTITY,
                    "bad-password",
                    least = MIN_PASSWORD_CHARS,
                    most = MAX_PASSWORD_CHARS
                )
            }
            W::WrongPassword => problem!(UNPROCESSABLE_ENTITY, "wrong-password"),
            W::Throttled => problem!(TOO_MANY_REQUESTS, "throttled", minutes = THROTTLE_MINUTES),
            W::SpentLink => problem!(GONE, "spent-link"),
            W::BadSplit => problem!(UNPROCESSABLE_ENTITY, "bad-split"),
            W::NothingToJoin => problem!(UNPROCESSABLE_ENTITY, "nothing-to-join"),
            W::Read(ReadError::Unreadable(fault)) => {
                problem!(
                    UNPROCESSABLE_ENTITY,
                    "unreadable",
                    why = wording::unreadable(language, fault)
                )
            }
            W::Read(ReadError::ReaderFailed(failure)) => {
                let why = t!(language, "reason-failed", cause = failure.to_string());
                problem!(UNPROCESSABLE_ENTITY, "unreadable", why = why)
            }
            W::Read(ReadError::Unavailable(cause)) => {
                Self::of(&Error::Internal(cause.to_string()), language)
            }
            W::Store(error) if error.is_outage() => {
                tracing::warn!("a request failed: {error}");
                problem!(SERVICE_UNAVAILABLE, "unavailable")
            }
            W::Store(error @ (StoreError::OriginalMissing(_) | StoreError::OriginalDamaged(_))) => {
                tracing::error!("{error}");
                problem!(INTERNAL_SERVER_ERROR, "original-lost")
            }
            W::Store(error) => Self::of(&Error::Internal(error.to_string()), language),
        }
    }

    pub(super) fn into_json(self) -> Response {
        let challenge = (self.status == StatusCode::UNAUTHORIZED)
            .then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.status, challenge, Json(self)).into_response()
    }

    pub(super) fn page(&self, visitor: &Visitor) -> Page {
        let title = match self.status {
            StatusCode::NOT_FOUND => t!(visitor, "problem-not-found"),
            StatusCode::FORBIDDEN => t!(visitor, "problem-forbidden"),
            _ => t!(visitor, "problem-other"),
        };
        let content = html! {
            .card.empty {
                (ui::icon(ui::icons::ALERT))
                h1 { (title) }
                p { (self.message) }
                a.button href="/" { (t!(visitor, "problem-home")) }
            }
        };
        Page::new(title, content)
    }
}
