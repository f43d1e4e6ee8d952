//! Every published version of the rules, and going back to one.

use axum::extract::{Path, Query};
use maud::html;
use serde::{Deserialize, Serialize};

use super::{effects, in_force, saved, tabbed};
use crate::daemon::rules_folder;
use crate::store::{RulesVersion, rule_sets};
use crate::web::wording::Wording;
use crate::web::{Admin, Error, Page, Result, See, t, ui};

const FILES_NAMED: usize = 3;

#[derive(Serialize, Deserialize)]
pub struct Asked {
    last: Option<RulesVersion>,
}

pub async fn list(Admin(viewer): Admin, Query(Asked { last }): Query<Asked>) -> Result<Page> {
    let live = in_force(&viewer).await?.version;
    let mut db = viewer.db().await?;
    let wording = Wording::of(&viewer, &mut db).await?;
    let mut versions = rule_sets::history(&mut db, last, ui::ROWS as i64 + 1).await?;
    let next = versions.get(ui::ROWS).map(|next| Asked {
        last: Some(next.version),
    });
    versions.truncate(ui::ROWS);
    let content = html! {
        .card.flush { table.list {
            thead { tr { @for key in ["workbench-version-heading", "workbench-author", "workbench-changes"] { th { (t!(viewer, key)) } } } }
            tbody { @for published in &versions { tr {
                td.title {
                    a.name href={ "/rules/versions/" (published.version) } { (t!(viewer, "workbench-version", version = published.version.0)) }
                    @if published.version == live { " " span.badge.good { (t!(viewer, "workbench-in-force")) } }
                    small { (wording.time(published.published_at)) }
                }
                td { (wording.person(&published.author)) }
                td.wide { ul.chips {
                    @for file in published.changed.iter().take(FILES_NAMED) { li { (file) } }
                    @if published.changed.len() > FILES_NAMED { li { "+" (published.changed.len() - FILES_NAMED) } }
                } }
            } } }
        } }
        (ui::pager(&viewer, last.map(|_| "/rules/versions".to_owned()), next.map(|next| ui::url("/rules/versions", next))))
    };
    Ok(tabbed(&viewer, "versions", content))
}

pub async fn show(Admin(viewer): Admin, Path(version): Path<RulesVersion>) -> Result<Page> {
    let mut db = viewer.db().await?;
    let wording = Wording::of(&viewer, &mut db).await?;
    let files = rule_sets::files(&mut db, version)
        .await?
        .ok_or(Error::NotFound)?;
    let history = rule_sets::history(&mut db, Some(version), 2).await?;
    let published = history.first().ok_or(Error::NotFound)?;
    let earlier = match history.get(1) {
        Some(earlier) => rule_sets::files(&mut db, earlier.version).await?,
        None => None,
    };
    let (_, live) = rule_sets::newest(&mut db).await?.ok_or(Error::NotFound)?;
    drop(db);

    let content = html! {
        .row.apart {
            div {
                h2 { (t!(viewer, "workbench-version", version = version.0)) }
                p.muted { (wording.time(published.published_at)) " · " (wording.person(&published.author)) }
            }
            @if files == live { span.badge.good { (t!(viewer, "workbench-in-force")) } }
            @else { form method="post" { button #restore.primary { (t!(viewer, "workbench-restore")) } } }
        }
        .columns {
            section.card.stack.tight {
                h2 { (t!(viewer, "workbench-changed-then")) }
                (effects::diffs(&earlier.unwrap_or_default(), &files))
            }
            @if files != live {
                section.card.stack.tight {
                    h2 { (t!(viewer, "workbench-restoring-would")) }
                    (effects::replay(&viewer, files.clone()).await?)
                    (effects::diffs(&live, &files))
                }
            }
        }
    };
    Ok(tabbed(&viewer, "versions", content))
}

pub async fn restore(Admin(viewer): Admin, Path(version): Path<RulesVersion>) -> Result<See> {
    let restored =
        rules_folder::restore(&viewer.app.installation, version, &viewer.person.login).await;
    saved(&viewer, "/rules/versions", restored.map(Some))
}
