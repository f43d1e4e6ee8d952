//! One rule file as text, with its faults, a sample and the replay beside it.

use axum::Form;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use serde::Deserialize;

use super::{effects, faults, folder, in_force, logins, saved, trial};
use crate::daemon::rules_folder::{self, Edit, RulesError, fingerprint};
use crate::rules::{self, KEYS, RuleFiles, RuleSet};
use crate::support::process::blocking;
use crate::web::ui::{self, icons};
use crate::web::{Admin, Error, Page, Result, Viewer, t};
use crate::workbench::draft::{self, Ids};
use crate::workbench::edit;
use crate::workbench::folder::{FolderError, check_new_path};

/// What the editor holds.
#[derive(Clone, Default, Deserialize)]
pub struct Buffer {
    pub file: String,
    pub text: String,
    /// The fingerprint of the file that was opened. Empty for a new one.
    #[serde(default)]
    pub seen: String,
    /// That of a newer file, which the admin has been shown and agrees to replace.
    pub replace: Option<String>,
    #[serde(default)]
    pub sample: String,
}

impl Buffer {
    /// The folder as it would be after a save.
    async fn files(&self, viewer: &Viewer) -> Result<RuleFiles> {
        let mut files = folder(viewer).await?;
        edit::replace(&mut files, &self.file, &self.text);
        Ok(files)
    }
}

pub fn path(file: &str) -> String {
    ui::url("/rules/edit", [("file", file)])
}

#[derive(Deserialize)]
pub struct Opened {
    file: String,
}

pub async fn open(Admin(viewer): Admin, Query(Opened { file }): Query<Opened>) -> Result<Page> {
    let files = folder(&viewer).await?;
    let text = files.0.get(&file).ok_or(Error::NotFound)?;
    let buffer = Buffer {
        text: text.trim_start_matches('\u{feff}').to_owned(),
        seen: fingerprint(&files, &file),
        file,
        ..Buffer::default()
    };
    page(&viewer, &buffer, html! {}).await
}

#[derive(Deserialize)]
pub struct Named {
    name: String,
}

pub async fn new(Admin(viewer): Admin, Query(Named { name }): Query<Named>) -> Result<Page> {
    let id = Ids::beside(&in_force(&viewer).await?.rules).for_words(&name);
    let buffer = Buffer {
        file: format!("{id}.toml"),
        text: draft::blank(name.trim()),
        ..Buffer::default()
    };
    page(&viewer, &buffer, html! {}).await
}

/// A refusal shows the editor again, so that nothing which was typed is lost.
pub async fn save(Admin(viewer): Admin, Form(buffer): Form<Buffer>) -> Result<Response> {
    let edit = Edit {
        path: buffer.file.clone(),
        seen: buffer.replace.clone().unwrap_or(buffer.seen.clone()),
        contents: buffer.text.clone(),
    };
    let outcome =
        rules_folder::save(&viewer.app.installation, vec![edit], &viewer.person.login).await;
    let (status, notice) = match outcome {
        Ok(_) => return Ok(saved(&viewer, &path(&buffer.file), outcome)?.into_response()),
        Err(RulesError::Folder(FolderError::ChangedMeanwhile(_))) => {
            (StatusCode::CONFLICT, conflict(&viewer, &buffer).await?)
        }
        Err(error) => {
            let cause = faults::cause(&viewer, &error);
            let notice = html! { p.banner.bad role="alert" { b { (t!(viewer, "workbench-not-saved")) } " " (cause) } };
            (StatusCode::UNPROCESSABLE_ENTITY, notice)
        }
    };
    Ok((status, page(&viewer, &buffer, notice).await?).into_response())
}

async fn conflict(viewer: &Viewer, buffer: &Buffer) -> Result<Markup> {
    let files = folder(viewer).await?;
    let theirs = files.0.get(&buffer.file).map_or("", String::as_str);
    let key = if buffer.seen.is_empty() {
        "workbench-file-exists"
    } else {
        "workbench-changed-meanwhile"
    };
    Ok(html! {
        section.card.stack.tight {
            p.banner.bad role="alert" { (t!(viewer, key, file = &buffer.file)) }
            p.muted { (t!(viewer, "workbench-conflict-hint")) }
            (effects::diff(theirs, &buffer.text))
            label.ticked {
                input type="checkbox" name="replace" value=(fingerprint(&files, &buffer.file));
                (t!(viewer, "workbench-replace"))
            }
        }
    })
}

pub async fn check(Admin(viewer): Admin, Form(buffer): Form<Buffer>) -> Result<Markup> {
    let (faults, trial) = findings(&viewer, &buffer).await?;
    Ok(html! { (faults) (trial) })
}

pub async fn replay(Admin(viewer): Admin, Form(buffer): Form<Buffer>) -> Result<Markup> {
    let replay = effects::replay(&viewer, buffer.files(&viewer).await?).await?;
    Ok(html! { #replay aria-live="polite" { (replay) } })
}

/// The two parts of the page that follow the typing.
async fn findings(viewer: &Viewer, buffer: &Buffer) -> Result<(Markup, Markup)> {
    let (files, logins) = (buffer.files(viewer).await?, logins(viewer).await?);
    let has_sample = !buffer.sample.trim().is_empty();
    let (mut found, rules) = blocking(move || {
        let rules = has_sample.then(|| RuleSet::compile(&files));
        (rules::check(&files, Some(&logins)), rules)
    })
    .await;
    found.retain(|found| found.file == buffer.file || !faults::is_tolerated(&found.fault));
    let is_misnamed = buffer.seen.is_empty() && check_new_path(&buffer.file).is_err();
    let faults = html! { #faults.stack.tight aria-live="polite" {
        @if is_misnamed { p.banner.bad { (t!(viewer, "workbench-bad-path")) } }
        @if !found.is_empty() { (faults::list(viewer, &found, Some(&buffer.file))) }
        @else if !is_misnamed { p.banner.good { (t!(viewer, "workbench-no-faults")) } }
    } };
    let trial = match rules {
        Some(Ok(rules)) => trial::outcome(viewer, rules, buffer).await?,
        Some(Err(_)) => html! { p.muted { (t!(viewer, "workbench-mend-first")) } },
        None => html! {},
    };
    Ok((
        faults,
        html! { #trial.stack.tight aria-live="polite" { (trial) } },
    ))
}

pub async fn page(viewer: &Viewer, buffer: &Buffer, notice: Markup) -> Result<Page> {
    let (faults, trial) = findings(viewer, buffer).await?;
    let is_new = buffer.seen.is_empty();
    let title = if is_new {
        t!(viewer, "workbench-new")
    } else {
        buffer.file.clone()
    };
    let is_unsaved = is_new || !notice.0.is_empty();
    let content = html! {
        form #editor.stack method="post" action="/rules/edit" data-unsaved[is_unsaved] data-failed=(t!(viewer, "workbench-no-answer")) {
            (ui::heading(&title, &t!(viewer, "workbench-editor-lead"), html! {
                a.button href="/rules" { (ui::icon(icons::LEFT)) (t!(viewer, "workbench-categories")) }
                button #save.primary { (t!(viewer, "workbench-save")) }
            }))
            (notice)
            input type="hidden" name="seen" value=(buffer.seen);
            .columns {
                .stack.tight {
                    @if is_new { label { (t!(viewer, "workbench-file")) input name="file" value=(buffer.file) required spellcheck="false"; } }
                    @else { input type="hidden" name="file" value=(buffer.file); }
                    .source {
                        pre.gutter aria-hidden="true" {}
                        // A browser drops the first line feed of a text area.
                        textarea name="text" wrap="off" spellcheck="false" autocapitalize="off" aria-label=(buffer.file) { "\n" (buffer.text) }
                    }
                    (faults)
                }
                .stack {
                    section.card.stack.tight {
                        h2 { (t!(viewer, "workbench-sample")) }
                        textarea name="sample" rows="5" aria-label=(t!(viewer, "workbench-sample")) placeholder=(t!(viewer, "workbench-sample-hint")) { "\n" (buffer.sample) }
                        input #sample-file type="file" aria-label=(t!(viewer, "workbench-sample"));
                        (trial)
                    }
                    section.card.stack.tight {
                        .row.apart {
                            h2 { (t!(viewer, "workbench-replay")) }
                            button #run-replay type="button" { (t!(viewer, "workbench-run-replay")) }
                        }
                        #replay aria-live="polite" { p.muted { (t!(viewer, "workbench-replay-hint")) } }
                    }
                    (keys(viewer))
                }
            }
        }
    };
    Ok(Page::new(title, content))
}

fn keys(viewer: &Viewer) -> Markup {
    html! { details.card.fold {
        summary { h2 { (t!(viewer, "workbench-keys")) } }
        dl.keys { @for key in KEYS {
            dt { code { (example(key)) } }
            dd { (t!(viewer, format!("workbench-key-{}", key.replace('_', "-")))) }
        } }
    } }
}

/// A line with one of the `KEYS`, which reads the same in any language.
pub fn example(key: &str) -> String {
    let value = match key {
        "name" => r#"{ en = "Minutes", ru = "Протоколы" }"#,
        "assignee" => r#""karimova""#,
        "assignee_by_source" => r#"{ ministry = "petrov" }"#,
        "copy_to" => r#"["karimova", "petrov"]"#,
        "due_days" => "5",
        "always_review" | "retired" => "true",
        "formerly" => r#"["old-id"]"#,
        "exclude" => r#"["ilmiy kengash"]"#,
        _ => return "[phrases]\n\"kun tartibi\" = 20".to_owned(),
    };
    format!("{key} = {value}")
}
