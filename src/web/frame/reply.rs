//! What page handlers return. The frame completes both.

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Redirect, Response};
use maud::Markup;
use serde::{Deserialize, Serialize};

use crate::store::DocumentId;

/// The inside of a page. Its heading is the handler's to write.
#[derive(Clone)]
pub struct Page {
    pub(super) title: String,
    pub(super) content: Markup,
}

impl Page {
    pub fn new(title: impl Into<String>, content: Markup) -> Self {
        Self {
            title: title.into(),
            content,
        }
    }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        (
            [(CONTENT_TYPE, "text/html; charset=utf-8")],
            axum::Extension(self),
        )
            .into_response()
    }
}

/// A line on the next page that the session opens.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Notice {
    pub tone: Tone,
    pub text: String,
    pub undo: Option<DocumentId>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    Good,
    Bad,
}

/// The answer to a form: where to go next, and what to say there.
pub struct See {
    path: String,
    notice: Option<Notice>,
}

impl See {
    pub fn other(path: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            notice: None,
        }
    }

    pub fn saying(self, text: String) -> Self {
        self.with(Tone::Good, text)
    }

    pub fn with(self, tone: Tone, text: String) -> Self {
        let notice = Some(Notice {
            tone,
            text,
            undo: None,
        });
        Self { notice, ..self }
    }

    /// Adds a button to the notice that undoes the action on this document, and on all others that it touched.
    pub fn undoing(mut self, document: Option<DocumentId>) -> Self {
        if let Some(notice) = &mut self.notice {
            notice.undo = document;
        }
        self
    }
}

impl IntoResponse for See {
    fn into_response(self) -> Response {
        (self.notice.map(axum::Extension), Redirect::to(&self.path)).into_response()
    }
}
