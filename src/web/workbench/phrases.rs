//! Single phrases: how the present ones fare, which are missing, and changing one.

use axum::Form;
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use serde::Deserialize;

use super::{confirmed, editor, faults, in_force, saved, tabbed};
use crate::daemon::rules_folder;
use crate::rules::{Category, RuleSet, Weight};
use crate::support::process::blocking;
use crate::web::ui::{self, icons};
use crate::web::wording::category_name;
use crate::web::{Admin, Error, Page, Result, Viewer, t};
use crate::workbench::edit::Change;
use crate::workbench::report::{self, CategoryReport, PhraseReport, Standing};
use crate::workbench::suggest::{PHRASES_PER_CATEGORY, Suggestion, suggest};

pub async fn report(Admin(viewer): Admin) -> Result<Page> {
    let (rules, examples) = (in_force(&viewer).await?.rules, confirmed(&viewer).await?);
    let (mut reports, rules) = blocking(move || (report::report(&examples, &rules), rules)).await;
    reports.retain(|report| report.examples > 0 || report.count(Standing::Misleads) > 0);
    reports.sort_by_key(|report| std::cmp::Reverse(report.count(Standing::Misleads)));
    let content = html! {
        @if reports.is_empty() { (no_examples(&viewer)) }
        .stack.tight { @for (index, report) in reports.iter().enumerate() {
            @if let Some(category) = rules.category(&report.category) {
                (fold(&viewer, category, report.examples, index == 0, standings(&viewer, report), html! {
                    (headings(&viewer, "workbench-hits", "workbench-precision"))
                    tbody { @for phrase in &report.phrases { (judged(&viewer, &rules, category, phrase)) } }
                }))
            }
        } }
    };
    Ok(tabbed(&viewer, "report", content))
}

fn standings(viewer: &Viewer, report: &CategoryReport) -> Markup {
    let (misleading, silent) = (
        report.count(Standing::Misleads),
        report.count(Standing::NeverFires),
    );
    html! {
        @if misleading > 0 { span.badge.bad { (t!(viewer, "workbench-misleading-count", count = misleading)) } }
        @if silent > 0 { span.badge { (t!(viewer, "workbench-silent-count", count = silent)) } }
    }
}

fn judged(viewer: &Viewer, rules: &RuleSet, category: &Category, found: &PhraseReport) -> Markup {
    let rival = found
        .confused_with
        .as_ref()
        .map(|id| category_name(rules, viewer.language, id));
    html! { tr {
        td.title {
            span.name { (found.phrase) } " "
            @match found.standing {
                Standing::Misleads => span.badge.bad { (t!(viewer, "workbench-misleads")) },
                Standing::NeverFires => span.badge { (t!(viewer, "workbench-never-fires")) },
                Standing::Works | Standing::Untested => {},
            }
            @if let Some(rival) = rival { small { (t!(viewer, "workbench-also-in", category = rival)) } }
        }
        td data-label=(t!(viewer, "workbench-hits")) { (found.hits) }
        td.nowrap { @if let Some(share) = found.precision { meter value=(share) low="0.5" optimum="1" {} " " ((100.0 * share).round()) "%" } }
        td.end { (form(viewer, category, &found.phrase, found.weight, "report", html! {
            button.small { (t!(viewer, "save")) }
            button.small.danger name="remove" value="true" formnovalidate { (t!(viewer, "workbench-remove")) }
        })) }
    } }
}

pub async fn suggestions(Admin(viewer): Admin) -> Result<Page> {
    let (rules, examples) = (in_force(&viewer).await?.rules, confirmed(&viewer).await?);
    let (mut found, rules) =
        blocking(move || (suggest(&examples, &rules, PHRASES_PER_CATEGORY), rules)).await;
    let has_examples = !found.is_empty();
    found.retain(|found| !found.phrases.is_empty());
    let content = html! {
        @if !has_examples { (no_examples(&viewer)) }
        @else if found.is_empty() { (ui::empty(icons::CHECK, &t!(viewer, "workbench-no-suggestions"), &t!(viewer, "workbench-no-suggestions-hint"))) }
        .stack.tight { @for (index, found) in found.iter().enumerate() {
            @if let Some(category) = rules.category(&found.category) {
                (fold(&viewer, category, found.examples, index == 0, html! {
                    span.badge.info { (t!(viewer, "workbench-phrase-count", count = found.phrases.len())) }
                }, html! {
                    (headings(&viewer, "workbench-own", "workbench-others"))
                    tbody { @for phrase in &found.phrases { (suggested(&viewer, category, phrase)) } }
                }))
            }
        } }
    };
    Ok(tabbed(&viewer, "suggestions", content))
}

fn suggested(viewer: &Viewer, category: &Category, found: &Suggestion) -> Markup {
    html! { tr {
        td.title { span.name { (found.phrase) } }
        td data-label=(t!(viewer, "workbench-own")) { (found.own) }
        td data-label=(t!(viewer, "workbench-others")) { (found.others) }
        td.end { (form(viewer, category, &found.phrase, found.weight, "suggestions", html! {
            button.small { (t!(viewer, "workbench-accept")) }
        })) }
    } }
}

fn no_examples(viewer: &Viewer) -> Markup {
    ui::empty(
        icons::REVIEW,
        &t!(viewer, "workbench-no-examples"),
        &t!(viewer, "workbench-no-examples-hint"),
    )
}

/// A category's table of phrases, under a line that opens it.
fn fold(
    viewer: &Viewer,
    category: &Category,
    examples: usize,
    is_open: bool,
    badges: Markup,
    table: Markup,
) -> Markup {
    html! { details.card.flush.fold open[is_open] {
        summary {
            h2 { (category.name.get(viewer.language.as_str())) }
            small { (t!(viewer, "workbench-example-count", count = examples)) }
            span.row { (badges) }
        }
        table.list { (table) }
        p.foot { a href=(editor::path(&category.file)) { (category.file) } }
    } }
}

fn headings(viewer: &Viewer, second: &str, third: &str) -> Markup {
    html! { thead { tr {
        @for key in ["workbench-phrase", second, third] { th { (t!(viewer, key)) } }
        th.end { (t!(viewer, "workbench-weight")) }
    } } }
}

fn form(
    viewer: &Viewer,
    category: &Category,
    phrase: &str,
    weight: Weight,
    tab: &str,
    buttons: Markup,
) -> Markup {
    html! { form.row.phrase method="post" action="/rules/phrase" {
        input type="hidden" name="file" value=(category.file);
        input type="hidden" name="phrase" value=(phrase);
        input type="hidden" name="tab" value=(tab);
        input type="number" name="weight" value=(weight) min=(Weight::MIN) max=(Weight::MAX) required aria-label=(t!(viewer, "workbench-weight"));
        (buttons)
    } }
}

#[derive(Deserialize)]
pub struct Changed {
    file: String,
    phrase: String,
    weight: String,
    #[serde(default)]
    remove: bool,
    /// Where to return to. The script sends none, and puts the answer in the form's place.
    tab: Option<String>,
}

pub async fn change(Admin(viewer): Admin, Form(asked): Form<Changed>) -> Result<Response> {
    let weight = asked
        .weight
        .trim()
        .parse()
        .ok()
        .and_then(Weight::new)
        .filter(|_| !asked.remove);
    if weight.is_none() && !asked.remove {
        return Err(Error::Refused(t!(
            viewer,
            "workbench-fault-bad-weight",
            phrase = &asked.phrase
        )));
    }
    let (installation, change) = (
        &viewer.app.installation,
        Change {
            phrase: &asked.phrase,
            weight,
        },
    );
    let outcome =
        rules_folder::save_phrase(installation, &asked.file, change, &viewer.person.login).await;
    if let Some(tab) = asked.tab {
        let path = if tab == "report" {
            "/rules/report"
        } else {
            "/rules/suggestions"
        };
        return Ok(saved(&viewer, path, outcome)?.into_response());
    }
    let said = html! { @match (outcome, weight) {
        (Err(error), _) => p.banner.bad role="alert" { (faults::cause(&viewer, &error)) },
        (Ok(None), _) => p.banner.warn role="alert" { (t!(viewer, "workbench-saved-not-published")) },
        (Ok(_), Some(weight)) => span.badge.good role="status" { (t!(viewer, "workbench-weighs", weight = weight.get())) },
        (Ok(_), None) => span.badge role="status" { (t!(viewer, "workbench-removed")) },
    } };
    Ok(said.into_response())
}
