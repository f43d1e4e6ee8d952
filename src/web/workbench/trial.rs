//! What the rules in the editor would do with one sample document.

use std::ops::Range;
use std::sync::Arc;

use maud::{Markup, html};

use super::editor::Buffer;
use crate::extract::{Priority, ReadError};
use crate::routing::{self, DECIDING_CHARS, Verdict, deciding_part};
use crate::rules::{CategoryScore, RuleSet};
use crate::store::Reason;
use crate::support::process::blocking;
use crate::text::words;
use crate::web::files::{self, Upload};
use crate::web::wording::{Wording, unreadable};
use crate::web::{Admin, Error, Result, Viewer, t};

const CATEGORIES_SHOWN: usize = 4;

/// Answers with the file's text in an `output`, or with why there is none. Nothing is stored.
pub async fn read_sample(Admin(viewer): Admin, upload: Result<Upload>) -> Result<Markup> {
    let bytes = match upload {
        Err(Error::TooLarge) => return Ok(unread(&files::too_large(&viewer))),
        upload => upload?.into_file().0,
    };
    let app = viewer.app.clone();
    Ok(
        match blocking(move || {
            app.readers
                .read_opening(&bytes, DECIDING_CHARS, Priority::Routing)
        })
        .await
        {
            Ok(extraction) if extraction.text().trim().is_empty() => {
                unread(&t!(viewer, "reason-no-text"))
            }
            Ok(extraction) => html! { output { (deciding_part(&extraction.text()).trim()) } },
            Err(ReadError::Unreadable(fault)) => unread(&unreadable(viewer.language, &fault)),
            Err(error) => unread(&t!(viewer, "reason-failed", cause = error.to_string())),
        },
    )
}

fn unread(cause: &str) -> Markup {
    html! { #trial.stack.tight aria-live="polite" { p.banner.bad { (cause) } } }
}

/// The live model has its say, as it would on an arrival.
pub async fn outcome(viewer: &Viewer, rules: RuleSet, buffer: &Buffer) -> Result<Markup> {
    let mut wording = Wording::of(viewer, &mut *viewer.db().await?).await?;
    wording.rules = Arc::new(rules);
    let (rules, knowledge) = (&wording.rules, viewer.app.knowledge());
    let text = deciding_part(buffer.sample.trim());
    let decision = routing::decide(text, false, rules, knowledge.model.get(), &knowledge.policy);
    let scores = rules.score(text, &words(text)).categories;
    let is_edited = |scored: &CategoryScore| {
        rules
            .category(&scored.category)
            .is_some_and(|category| category.file == buffer.file)
    };
    let shown = scores
        .iter()
        .enumerate()
        .filter(|(rank, scored)| *rank < CATEGORIES_SHOWN || is_edited(scored));
    let guess = wording.category_or_none(decision.category());
    let own = scores.iter().find(|scored| is_edited(scored));
    Ok(html! {
        @if let Verdict::Review(reason) = decision.verdict {
            p.banner.warn {
                b { (t!(viewer, "workbench-would-wait")) } " " (wording.reason(&Reason::Decided(reason)))
                @if decision.category().is_some() { " " (t!(viewer, "workbench-best-guess", category = &guess)) }
            }
        } @else {
            p.banner.good { b { (t!(viewer, "workbench-would-go", category = &guess)) } }
        }
        @for (_, scored) in shown {
            .row.apart {
                b.muted[!is_edited(scored)] { (wording.category(&scored.category)) }
                span.badge { (t!(viewer, "workbench-score", score = scored.score.round())) }
            }
            ul.chips {
                @if let Some(phrase) = &scored.excluded_by { li.badge.bad { (t!(viewer, "workbench-excluded-by", phrase = phrase)) } }
                @for hit in &scored.hits { li { (hit.phrase) " " small { "+" (hit.points().round()) } } }
            }
        }
        @match own {
            Some(own) => (marked(text, own.hits.iter().map(|hit| hit.span.clone()).collect())),
            None => p.muted { (t!(viewer, "workbench-no-own-phrase")) },
        }
    })
}

fn marked(text: &str, mut spans: Vec<Range<usize>>) -> Markup {
    spans.sort_by_key(|span| span.start);
    let mut end = 0;
    let pieces: Vec<_> = (spans.iter())
        .map(|span| {
            let (from, start) = (end, span.start.max(end));
            end = span.end.max(start);
            (&text[from..start], &text[start..end])
        })
        .collect();
    html! { p.marked tabindex="0" {
        @for (plain, found) in pieces { (plain) @if !found.is_empty() { mark { (found) } } }
        (text[end..])
    } }
}
