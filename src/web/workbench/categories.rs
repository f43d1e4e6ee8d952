//! The categories in force, and what is wrong with their files.

use maud::{Markup, html};

use super::{SLIDERS, editor, faults, folder, in_force, logins, tabbed};
use crate::daemon::rules_folder::{InForce, RulesError};
use crate::rules::{self, Category, RuleError};
use crate::support::process::blocking;
use crate::web::wording::Wording;
use crate::web::{Admin, Page, Result, Viewer, t, ui};

pub async fn show(Admin(viewer): Admin) -> Result<Page> {
    let InForce {
        version,
        rules,
        problem,
    } = in_force(&viewer).await?;
    let found = match &problem {
        Some(RulesError::Broken(errors)) => errors.0.clone(),
        Some(_) => Vec::new(),
        None => {
            let (files, logins) = (folder(&viewer).await?, logins(&viewer).await?);
            blocking(move || rules::check(&files, Some(&logins))).await
        }
    };
    let wording = Wording::of(&viewer, &mut *viewer.db().await?).await?;
    let mut categories: Vec<_> = rules.categories().iter().collect();
    categories.sort_by_key(|category| (category.retired, &category.file));
    let content = html! {
        @if let Some(problem) = &problem {
            section.card.stack {
                h2 { (t!(viewer, "workbench-not-in-force", version = version.0)) }
                @if found.is_empty() { p.banner.bad { (faults::cause(&viewer, problem)) } }
                @else { (faults::list(&viewer, &found, None)) }
                form method="post" action={ "/rules/versions/" (version) } {
                    button { (t!(viewer, "workbench-reset-folder", version = version.0)) }
                }
            }
        }
        form.row.new-category action="/rules/new" {
            input name="name" required maxlength="200" placeholder=(t!(viewer, "workbench-new-name")) aria-label=(t!(viewer, "workbench-new-name"));
            button { (t!(viewer, "workbench-new")) }
        }
        @if categories.is_empty() {
            (ui::empty(SLIDERS, &t!(viewer, "workbench-no-categories"), &t!(viewer, "workbench-no-categories-hint")))
        } @else {
            .card.flush { table.list {
                thead { tr {
                    th { (t!(viewer, "category")) }
                    th { (t!(viewer, "assignee")) }
                    th { (t!(viewer, "workbench-phrases")) }
                    th {}
                } }
                tbody { @for category in categories { (row(&viewer, &wording, category, &found)) } }
            } }
        }
    };
    Ok(tabbed(&viewer, "categories", content))
}

fn row(viewer: &Viewer, wording: &Wording, category: &Category, found: &[RuleError]) -> Markup {
    let own = found.iter().filter(|found| found.file == category.file);
    let tone = if own.clone().all(|found| faults::is_tolerated(&found.fault)) {
        "warn"
    } else {
        "bad"
    };
    let (faults, assignees) = (
        own.count(),
        category.assignees.iter().map(|login| wording.person(login)),
    );
    html! { tr {
        td.title {
            a.name href=(editor::path(&category.file)) { (category.name.get(viewer.language.as_str())) }
            small { (category.file) }
        }
        td {
            @if category.assignees.is_empty() { span.muted { (t!(viewer, "workbench-clerk-picks")) } }
            (Vec::from_iter(assignees).join(", "))
        }
        td.nowrap.muted { (t!(viewer, "workbench-phrase-count", count = category.phrases.len())) }
        td.end {
            @if category.retired { span.badge { (t!(viewer, "workbench-retired")) } }
            @if faults > 0 { span.badge.(tone) { (t!(viewer, "workbench-fault-count", count = faults)) } }
        }
    } }
}
