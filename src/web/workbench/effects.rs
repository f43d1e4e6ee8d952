//! What a change of the rules amounts to: in the files, and for the confirmed documents.

use std::sync::Arc;

use maud::{Markup, html};

use super::{confirmed, in_force};
use crate::routing::FIRST_IMPORTED_KEY;
use crate::rules::{CategoryId, RuleFiles, RuleSet};
use crate::support::process::blocking;
use crate::web::wording::category_name;
use crate::web::{Result, Viewer, t};
use crate::workbench::diff::Diff;
use crate::workbench::replay::{self, Effect};
use crate::workbench::{folder, opening};

const DOCUMENTS_LISTED: usize = 100;

pub fn diff(before: &str, after: &str) -> Markup {
    let Diff { removed, added } = Diff::new(before, after);
    html! { .diff tabindex="0" {
        @for line in removed { del { (line) } }
        @for line in added { ins { (line) } }
    } }
}

/// Of each file that differs.
pub fn diffs(before: &RuleFiles, after: &RuleFiles) -> Markup {
    fn text<'a>(files: &'a RuleFiles, path: &str) -> &'a str {
        files.0.get(path).map_or("", String::as_str)
    }
    html! { @for path in folder::differences(before, after) {
        h3 { (path) }
        (diff(text(before, path), text(after, path)))
    } }
}

/// Of `files` against the rules in force.
pub async fn replay(viewer: &Viewer, files: RuleFiles) -> Result<Markup> {
    let Ok(after) = blocking(move || RuleSet::compile(&files)).await else {
        return Ok(html! { p.muted { (t!(viewer, "workbench-mend-first")) } });
    };
    let inputs = Arc::new((
        confirmed(viewer).await?,
        in_force(viewer).await?.rules,
        after,
    ));
    let shared = inputs.clone();
    let found = blocking(move || replay::replay(&shared.0, &shared.1, &shared.2)).await;
    if found.documents == 0 {
        return Ok(html! { p.muted { (t!(viewer, "workbench-no-examples-hint")) } });
    }
    let (examples, before, after) = &*inputs;
    let name = |rules: &RuleSet, id: Option<&CategoryId>| {
        id.map_or_else(
            || t!(viewer, "no-category"),
            |id| category_name(rules, viewer.language, id),
        )
    };
    let (fixes, breaks) = (found.count(Effect::Fixes), found.count(Effect::Breaks));
    let tone = match found.changes.first().map(|worst| worst.effect) {
        None => "",
        Some(Effect::Fixes) => "good",
        Some(_) => "warn",
    };
    let tallies = [
        (
            "workbench-tally-right",
            found.before.right,
            found.after.right,
        ),
        (
            "workbench-tally-routed",
            found.before.routed,
            found.after.routed,
        ),
        (
            "workbench-tally-misrouted",
            found.before.misrouted,
            found.after.misrouted,
        ),
    ];
    Ok(html! { .stack.tight {
        p.banner.(tone) {
            b { (t!(viewer, "workbench-fixes-breaks", fixes = fixes, breaks = breaks)) }
            " " (t!(viewer, "workbench-replayed", count = found.documents))
        }
        dl.tallies { @for (label, before, after) in tallies {
            dt { (t!(viewer, label)) }
            dd { (before) @if after != before { " → " b { (after) } } }
        } }
        ul.changes {
            @for change in found.changes.iter().take(DOCUMENTS_LISTED) {
                @let example = &examples[change.example];
                li {
                    @match change.effect {
                        Effect::Breaks => span.badge.bad { (t!(viewer, "workbench-breaks")) },
                        Effect::Misroutes => span.badge.warn { (t!(viewer, "workbench-misroutes")) },
                        Effect::Fixes => span.badge.good { (t!(viewer, "workbench-fixes")) },
                    }
                    " "
                    // In a tab of its own, because the edit is not saved yet.
                    @if example.key < FIRST_IMPORTED_KEY { a href={ "/documents/" (example.key) } target="_blank" { (opening(&example.text)) } }
                    @else { (opening(&example.text)) }
                    small {
                        (name(before, change.before.as_ref())) " → " (name(after, change.after.as_ref()))
                        @if change.effect == Effect::Misroutes { " · " (t!(viewer, "workbench-confirmed-as", category = name(after, Some(&example.category)))) }
                    }
                }
            }
            @if found.changes.len() > DOCUMENTS_LISTED { li.muted { (t!(viewer, "workbench-more", count = found.changes.len() - DOCUMENTS_LISTED)) } }
        }
    } })
}
