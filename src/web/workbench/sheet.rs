//! The expert's spreadsheet: given out, and taken back after a look at what it changes.

use axum::Form;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use maud::{Markup, html};
use serde::Deserialize;

use super::{effects, faults, folder, in_force, saved, tabbed};
use crate::daemon::rules_folder::{self, Edit};
use crate::support::process::blocking;
use crate::web::files::Upload;
use crate::web::ui::{self, icons};
use crate::web::{Admin, Error, Page, Result, See, Viewer, t};
use crate::workbench::sheet::{self, Format};

pub async fn show(Admin(viewer): Admin) -> Page {
    forms(&viewer, html! {})
}

fn forms(viewer: &Viewer, outcome: Markup) -> Page {
    let content = html! {
        (outcome)
        .columns {
            form.card.stack method="post" action="/rules/sheet" enctype="multipart/form-data" {
                h2 { (t!(viewer, "workbench-import")) }
                p.muted { (t!(viewer, "workbench-import-hint")) }
                input type="file" name="file" required accept=".xlsx,.csv,.tsv,.txt" aria-label=(t!(viewer, "workbench-sheet"));
                label.ticked { input type="checkbox" name="prune"; (t!(viewer, "workbench-prune")) }
                .row { button #preview.primary { (t!(viewer, "workbench-preview")) } }
            }
            section.card.stack {
                h2 { (t!(viewer, "workbench-export")) }
                p.muted { (t!(viewer, "workbench-export-hint")) }
                .row { @for (format, label) in [("xlsx", "Excel"), ("csv", "CSV")] {
                    a.button href={ "/rules/export?format=" (format) } { (ui::icon(icons::DOWNLOAD)) (label) }
                } }
            }
        }
    };
    tabbed(viewer, "sheet", content)
}

pub async fn preview(Admin(viewer): Admin, upload: Upload) -> Result<(StatusCode, Page)> {
    let (bytes, fields) = upload.into_file();
    let (files, prune) = (
        folder(&viewer).await?,
        fields.one::<String>("prune")?.is_some(),
    );
    let (import, files) = blocking(move || (sheet::import(&bytes, &files, prune), files)).await;
    let import = match import {
        Ok(import) => import,
        Err(error) => {
            let outcome = html! { section.card.stack.tight role="alert" {
                h2 { (t!(viewer, "workbench-not-imported")) }
                (faults::of_sheet(&viewer, error))
            } };
            return Ok((StatusCode::UNPROCESSABLE_ENTITY, forms(&viewer, outcome)));
        }
    };
    let remarks = html! {
        @for name in &import.passed_over { p.banner.warn { (t!(viewer, "workbench-passed-over", name = name)) } }
        @if !import.new_files.is_empty() { p.banner { (t!(viewer, "workbench-new-files", files = import.new_files.join(", "))) } }
        @if import.unlisted > 0 { p.muted { (t!(viewer, "workbench-unlisted", count = import.unlisted)) } }
    };
    if import.changes.is_empty() {
        let outcome = html! { p.banner.good role="status" { (t!(viewer, "workbench-no-changes")) } (remarks) };
        return Ok((StatusCode::OK, forms(&viewer, outcome)));
    }
    let edits = serde_json::json!(Edit::all(&files, &import.files));
    let [added, changed, removed] = import.counts();
    let diffs = effects::diffs(&files, &import.files);
    let content = html! {
        form.card.stack.tight method="post" action="/rules/import" {
            input type="hidden" name="edits" value=(edits);
            .row.apart {
                h2 { (t!(viewer, "workbench-import-counts", added = added, changed = changed, removed = removed)) }
                .row {
                    a.button href="/rules/sheet" { (t!(viewer, "workbench-cancel")) }
                    button #save.primary { (t!(viewer, "workbench-save")) }
                }
            }
            (remarks)
        }
        .columns {
            section.card.stack.tight { h2 { (t!(viewer, "workbench-changes")) } (diffs) }
            section.card.stack.tight { h2 { (t!(viewer, "workbench-replay")) } (effects::replay(&viewer, import.files).await?) }
        }
    };
    Ok((StatusCode::OK, tabbed(&viewer, "sheet", content)))
}

#[derive(Deserialize)]
pub struct Previewed {
    /// As JSON.
    edits: String,
}

pub async fn apply(
    Admin(viewer): Admin,
    Form(Previewed { edits }): Form<Previewed>,
) -> Result<See> {
    let edits =
        serde_json::from_str(&edits).map_err(|error| Error::Malformed(error.to_string()))?;
    let outcome = rules_folder::save(&viewer.app.installation, edits, &viewer.person.login).await;
    saved(&viewer, "/rules", outcome)
}

#[derive(Deserialize)]
pub struct Wanted {
    format: Format,
}

pub async fn export(
    Admin(viewer): Admin,
    Query(Wanted { format }): Query<Wanted>,
) -> Result<impl IntoResponse> {
    let rules = in_force(&viewer).await?.rules;
    let bytes = blocking(move || sheet::export(&rules, format)).await;
    let (media_type, disposition) = match format {
        Format::Csv => (
            "text/csv; charset=utf-8",
            "attachment; filename=phrases.csv",
        ),
        Format::Xlsx => (
            "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            "attachment; filename=phrases.xlsx",
        ),
    };
    let headers = [
        (CONTENT_TYPE, media_type),
        (CONTENT_DISPOSITION, disposition),
    ];
    Ok((
        headers,
        bytes.map_err(|error| Error::Internal(error.to_string()))?,
    ))
}
