//! What is on record of a document: where it stands, why, and who did what.

use maud::{Markup, html};

use crate::routing::FIRST_IMPORTED_KEY;
use crate::store::documents::find_all;
use crate::store::events::Event;
use crate::store::{ArrivalOutcome, Db, DocumentId, Role};
use crate::web::pages::sheet;
use crate::web::ui::{charts, documents};
use crate::web::wording::Wording;
use crate::web::{Result, Viewer, t};
use crate::workflow::view::Dossier;

pub fn facts(
    wording: &Wording,
    Dossier {
        document, copies, ..
    }: &Dossier,
) -> Markup {
    let copies: Vec<_> = copies.iter().map(|login| wording.person(login)).collect();
    html! {
        dl.card.facts {
            dt { (t!(wording, "state")) } dd { (documents::state(wording, document)) }
            dt { (t!(wording, "category")) }
            dd {
                (documents::category(wording, document))
                @if document.confirmed { " " span.badge.good { (t!(wording, "confirmed")) } }
            }
            @if document.assignee.is_some() && !document.set_aside {
                dt { (t!(wording, "assignee")) }
                dd {
                    (documents::assignee(wording, document))
                    @if document.covering_for.is_some() { " " span.badge.quiet { (t!(wording, "as-deputy")) } }
                }
            }
            @if document.due_on.is_some() { dt { (t!(wording, "due")) } dd { (documents::due(wording, document)) } }
            @if !copies.is_empty() { dt { (t!(wording, "queue-copies")) } dd { (copies.join(", ")) } }
        }
    }
}

/// How it came to its queue, and what the machine made of it.
pub fn reasons(wording: &Wording, dossier: &Dossier) -> Markup {
    let placed = dossier.history.iter().rfind(|happening| {
        matches!(
            happening.event,
            Event::Routed { .. } | Event::Corrected { .. }
        )
    });
    let placed =
        placed.filter(|_| dossier.document.assignee.is_some() && !dossier.document.set_aside);
    let made = dossier.decision.as_ref().map(|stored| &stored.made);
    let made = made.filter(|made| !made.decision.guesses.is_empty());
    if placed.is_none() && made.is_none() {
        return Markup::default();
    }
    html! {
        section #reasons .card.stack {
            h2 { (t!(wording, "why-here")) }
            @if let Some(placed) = placed {
                div {
                    (wording.event(&placed.event))
                    @if let Some(login) = &placed.actor { " " small { "(" (wording.person(login)) ")" } }
                    @if let Event::Corrected { note: Some(note), .. } = &placed.event { blockquote { (note) } }
                }
            }
            @if let Some(made) = made {
                h3 { (t!(wording, "machine-guesses")) }
                @for guess in &made.decision.guesses {
                    .guess {
                        span { (wording.category(&guess.category)) }
                        span.sure { (wording.percent(guess.confidence.into())) (charts::bar(guess.confidence.into(), 1.0)) }
                        (sheet::phrases(&made.decision, &guess.category, 6))
                    }
                }
                @if !made.decision.words.is_empty() {
                    h3 { (t!(wording, "weighty-words")) }
                    ul.chips { @for weighty in &made.decision.words { li { (weighty.word) } } }
                }
                @if let Some(id) = made.decision.precedent.filter(|&key| key < FIRST_IMPORTED_KEY) {
                    a href={ "/documents/" (id) } { (t!(wording, "follows-correction")) }
                }
                small {
                    @if let Some(version) = made.rules_version { (t!(wording, "by-rules", version = version.0)) }
                    @if let Some(version) = made.model_version { " · " (t!(wording, "by-model", version = version.0)) }
                    @if let Some(threshold) = made.decision.threshold {
                        " · " (t!(wording, "by-threshold", confidence = wording.percent(threshold.into())))
                    }
                }
            }
        }
    }
}

/// Arrivals and events, oldest first.
pub async fn history(
    viewer: &Viewer,
    db: &mut Db,
    wording: &Wording,
    dossier: &Dossier,
) -> Result<Markup> {
    let mut lines = Vec::new();
    for happening in &dossier.history {
        let (note, others): (_, &[DocumentId]) = match &happening.event {
            Event::Corrected { note, .. } | Event::Done { note, .. } => (note.as_ref(), &[]),
            Event::SetAside { note, replaced_by } => (note.as_ref(), replaced_by),
            Event::MadeFrom { originals } => (None, originals),
            Event::Forced { duplicate_of } => (None, std::slice::from_ref(duplicate_of)),
            _ => (None, &[]),
        };
        let others = if others.is_empty() {
            Vec::new()
        } else {
            find_all(db, others).await?
        };
        let line = html! {
            (wording.event(&happening.event))
            @for (index, other) in others.iter().enumerate() {
                (if index == 0 { " " } else { ", " })
                @if viewer.is(Role::Clerk) { a href=(documents::path(other)) { (other.file_name) } } @else { (other.number) }
            }
            @if let Event::Done { reply: Some(reply), .. } = &happening.event {
                ". " (t!(viewer, "reply")) ": "
                a href={ "/documents/" (dossier.document.id) "/replies/" (reply.sha256) } { (reply.file_name) }
            }
            @if let Some(note) = note { blockquote { (note) } }
        };
        let who = happening
            .actor
            .as_deref()
            .map_or("docroute", |login| wording.person(login));
        lines.push((happening.at, who.to_owned(), line));
    }
    for arrival in dossier.arrivals.iter().rev() {
        let key = match arrival.outcome {
            ArrivalOutcome::Duplicate => "arrived-again",
            ArrivalOutcome::Continuation => "arrived-longer",
            _ => "arrived",
        };
        let line = html! { (t!(viewer, key, name = &arrival.file_name)) };
        // At the front, so that it stays before the events of the same moment.
        lines.insert(
            0,
            (arrival.arrived_at, wording.source(&arrival.source), line),
        );
    }
    lines.sort_by_key(|(at, ..)| *at);
    Ok(html! {
        section #history .card.stack {
            h2 { (t!(viewer, "history")) }
            ol.timeline { @for (at, who, line) in lines { li { div { (line) } small { (wording.time(at)) " · " (who) } } } }
        }
    })
}
