//! Files on their way in and out, for pages and the API alike.

use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Path, Query, Request};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use serde::Deserialize;
use tokio::sync::Semaphore;
use utoipa::{IntoParams, ToSchema};

use super::fields::Fields;
use super::frame::visitor::header_text;
use super::wording::UPLOAD;
use super::{App, Error, Result, Viewer, t, ui};
use crate::extract::{Format, MAX_FILE_BYTES};
use crate::intake::{Content, Delivery};
use crate::store::arrivals::Arrival;
use crate::store::documents::Document;
use crate::store::{self, DocumentId, Role, Sha256, replies};
use crate::support::process::blocking;
use crate::workflow::{self, MAX_AT_ONCE, Seen, WorkflowError, view};

/// Of all the files of one upload.
pub const MOST_BYTES: u64 = MAX_FILE_BYTES;
/// With room for the form around them.
const MOST_BODY_BYTES: usize = MOST_BYTES as usize + (1 << 20);
/// Files that are stored side by side, sharing the waits for the disk.
const BATCH: usize = 64;

/// Each picture that is being drawn holds its whole file in memory.
static DRAWING: Semaphore = Semaphore::const_new(4);

/// Stands for a file's bytes in the API's description.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct Binary(#[expect(dead_code, reason = "only its schema is used")] Bytes);

/// A multipart form.
#[derive(Default)]
pub struct Upload {
    fields: Fields,
    files: Vec<(String, Bytes)>,
}

impl FromRequest<App> for Upload {
    type Rejection = Error;

    async fn from_request(mut request: Request, app: &App) -> Result<Self> {
        let length = header_text(request.headers(), CONTENT_LENGTH.as_str());
        if length.and_then(|length| length.parse().ok()) > Some(MOST_BODY_BYTES) {
            return Err(Error::TooLarge);
        }
        DefaultBodyLimit::max(MOST_BODY_BYTES).apply(&mut request);
        let form = Multipart::from_request(request, app).await;
        let mut form = form.map_err(|refusal| Error::Malformed(refusal.body_text()))?;
        let mut upload = Self::default();
        while let Some(field) = form.next_field().await? {
            if upload.files.len().max(upload.fields.0.len()) == MAX_AT_ONCE {
                return Err(WorkflowError::TooMany.into());
            }
            let name = field.name().unwrap_or_default().to_owned();
            // Some programs send the whole path.
            let file_name = field
                .file_name()
                .and_then(|path| path.rsplit(['/', '\\']).next());
            // A name that is missing or not UTF-8 must not cost the file.
            let unnamed = matches!(name.as_str(), "file" | "reply").then_some("");
            match file_name.or(unnamed).map(str::to_owned) {
                Some(file_name) => upload.files.push((file_name, field.bytes().await?)),
                None => upload.fields.0.push((name, field.text().await?)),
            }
        }
        // What a browser sends for a file field that was left empty.
        upload
            .files
            .retain(|(name, bytes)| !name.is_empty() || !bytes.is_empty());
        Ok(upload)
    }
}

impl From<MultipartError> for Error {
    fn from(error: MultipartError) -> Self {
        match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Self::TooLarge,
            _ => Self::Malformed(error.body_text()),
        }
    }
}

impl Upload {
    /// For a form whose one file is only looked at. A missing file counts as an empty one.
    pub fn into_file(mut self) -> (Bytes, Fields) {
        let file = self.files.pop().map(|(_, bytes)| bytes);
        (file.unwrap_or_default(), self.fields)
    }

    /// Hands its files to intake.
    pub async fn deliver(self, viewer: &Viewer) -> Result<Vec<Arrival>> {
        viewer.actor.require(Role::Clerk)?;
        if self.files.is_empty() {
            return Err(Error::Refused(t!(viewer, "upload-no-file")));
        }
        let delivery = |(file_name, bytes)| Delivery {
            file_name,
            content: Content::File(bytes),
            identity: None,
            continues: None,
        };
        let deliveries: Vec<_> = self.files.into_iter().map(delivery).collect();
        let (intake, mut arrivals) = (viewer.app.intake(), Vec::new());
        for batch in deliveries.chunks(BATCH) {
            arrivals.extend(intake.accept(UPLOAD, batch).await?);
        }
        Ok(arrivals)
    }

    /// Finishes a document with its `note`, and its file as the reply.
    pub async fn finish(self, viewer: &Viewer, id: DocumentId) -> Result<Document> {
        let (actor, revision) = (&viewer.actor, self.fields.one("revision")?);
        let (seen, note) = (Seen { id, revision }, self.fields.one::<String>("note")?);
        let (store, note) = (viewer.app.store(), note.as_deref());
        match &self.files[..] {
            [] => {
                let mut db = store.begin().await?;
                let document = workflow::finish(&mut db, actor, seen, note).await?;
                store::commit(db).await?;
                Ok(document)
            }
            [(name, bytes)] => {
                Ok(workflow::finish_with_reply(store, actor, seen, note, (name, bytes)).await?)
            }
            _ => Err(Error::Refused(t!(viewer, "upload-one-reply"))),
        }
    }
}

/// What a page says instead of sending too much.
pub fn too_large(viewer: &Viewer) -> String {
    t!(viewer, "error-too-large", most = MOST_BYTES >> 20)
}

/// Whether its pages can be shown as pictures, split and joined.
pub fn has_sheets(document: &Document) -> bool {
    use Format::{Jpeg, Pdf, Png, Tiff};
    matches!(document.format, Some(Pdf | Jpeg | Png | Tiff))
}

/// The format, if browsers show it by themselves and run nothing of it in our origin.
pub fn viewable(document: &Document) -> Option<Format> {
    let safe = |format: &Format| matches!(format, Format::Pdf | Format::Jpeg | Format::Png);
    document.format.filter(safe)
}

fn disposition(kind: &str, file_name: &str) -> String {
    format!("{kind}; filename*=UTF-8''{}", ui::escaped(file_name))
}

/// Whatever the bytes hold, a browser only saves them.
pub fn attachment(file_name: &str, bytes: Bytes) -> Response {
    let headers = [
        (CONTENT_TYPE, "application/octet-stream".to_owned()),
        (CONTENT_DISPOSITION, disposition("attachment", file_name)),
        (
            CONTENT_SECURITY_POLICY,
            "default-src 'none'; sandbox".to_owned(),
        ),
    ];
    (headers, bytes).into_response()
}

async fn visible(viewer: &Viewer, id: DocumentId) -> Result<Document> {
    Ok(view::document(&mut *viewer.db().await?, &viewer.actor, id).await?)
}

/// Download the original
#[utoipa::path(get, path = "/documents/{id}/file", tag = "documents", params(("id" = i64, Path)),
    responses((status = 200, description = "The bytes as they arrived", body = Binary, content_type = "application/octet-stream")))]
pub async fn download(viewer: Viewer, Path(id): Path<DocumentId>) -> Result<Response> {
    let document = visible(&viewer, id).await?;
    let bytes = viewer.app.store().originals.get(document.sha256).await?;
    Ok(attachment(&document.file_name, bytes))
}

/// The original in the browser's own viewer.
pub async fn open(viewer: Viewer, Path(id): Path<DocumentId>) -> Result<Response> {
    // What those viewers need, and no scripts.
    const POLICY: &str = "default-src 'none'; img-src 'self'; object-src 'self'; style-src 'unsafe-inline'; \
                          frame-ancestors 'none'";
    let document = visible(&viewer, id).await?;
    let bytes = viewer.app.store().originals.get(document.sha256).await?;
    let Some(format) = viewable(&document) else {
        return Ok(attachment(&document.file_name, bytes));
    };
    let headers = [
        (CONTENT_TYPE, format.media_type().to_owned()),
        (
            CONTENT_DISPOSITION,
            disposition("inline", &document.file_name),
        ),
        (CONTENT_SECURITY_POLICY, POLICY.to_owned()),
    ];
    Ok((headers, bytes).into_response())
}

/// Download a reply, by the hash that the history gives
#[utoipa::path(get, path = "/documents/{id}/replies/{sha256}", tag = "documents",
    params(("id" = i64, Path), ("sha256" = String, Path)),
    responses((status = 200, description = "The reply's bytes", body = Binary, content_type = "application/octet-stream")))]
pub async fn download_reply(
    viewer: Viewer,
    Path((id, sha256)): Path<(DocumentId, Sha256)>,
) -> Result<Response> {
    visible(&viewer, id).await?;
    let reply = replies::find(&mut *viewer.db().await?, id, sha256).await?;
    let reply = reply.ok_or(Error::NotFound)?;
    let bytes = viewer.app.store().originals.get(sha256).await?;
    Ok(attachment(&reply.file_name, bytes))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Size {
    /// At most this many pixels; 1100 by default.
    width: Option<u32>,
}

/// Get a page of a PDF or a picture as a JPEG
#[utoipa::path(get, path = "/documents/{id}/pages/{page}", tag = "documents",
    params(("id" = i64, Path), ("page" = u32, Path, description = "From 1"), Size),
    responses((status = 200, description = "The page", body = Binary, content_type = "image/jpeg")))]
pub async fn page_image(
    viewer: Viewer,
    Path((id, page)): Path<(DocumentId, u32)>,
    Query(Size { width }): Query<Size>,
    asked: HeaderMap,
) -> Result<Response> {
    let document = visible(&viewer, id).await?;
    // A browser may keep the picture, but must ask each time whether this person may still see it.
    let tag = format!("\"{}\"", document.sha256);
    let unchanged = header_text(&asked, "if-none-match") == Some(&tag);
    let headers = [(ETAG, tag), (CACHE_CONTROL, "private, no-cache".to_owned())];
    if unchanged {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    let turn = DRAWING.acquire().await;
    let bytes = viewer.app.store().originals.get(document.sha256).await?;
    let image = blocking(move || {
        let _turn = turn;
        viewer
            .app
            .readers
            .page_image(&bytes, page, width.unwrap_or(1100))
    });
    let image = image.await.map_err(WorkflowError::from)?;
    Ok((headers, [(CONTENT_TYPE, "image/jpeg")], image).into_response())
}
