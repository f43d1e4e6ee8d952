use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::classify::print_decision;
use super::output::{json_line, local_time, or_dash, say};
use crate::daemon::Installation;
use crate::store::events::{Cause, Event};
use crate::store::{DocumentId, pages};
use crate::support::printable;
use crate::workflow::Actor;
use crate::workflow::view::{self, Dossier};

#[derive(clap::Args)]
pub struct Args {
    id: DocumentId,
    /// One JSON object, with the text of each page
    #[arg(long)]
    json: bool,
    /// Write the original file to standard output instead
    #[arg(long, conflicts_with = "json")]
    original: bool,
}

pub async fn run(Args { id, json, original }: Args, installation: &Installation) -> Result<()> {
    let mut db = installation.store.snapshot().await?;
    let Dossier {
        document,
        copies,
        arrivals,
        decision,
        history,
    } = view::dossier(&mut db, &Actor::Operator, id).await?;
    let pages = pages::load(&mut db, id)
        .await?
        .map(|extraction| extraction.pages)
        .unwrap_or_default();
    drop(db);
    if original {
        return Ok(
            io::stdout().write_all(&installation.store.originals.get(document.sha256).await?)?
        );
    }
    if json {
        let all = json!({"document": document, "copies": copies, "arrivals": arrivals, "decision": decision, "history": history, "pages": pages});
        return Ok(json_line(&all)?);
    }

    say!(
        "Document {id}, number {}: {} ({} pages)",
        document.number,
        document.file_name,
        pages.len()
    );
    say!(
        "{}; category {}; assignee {}; due {}",
        document.state,
        or_dash(document.category),
        or_dash(document.assignee),
        or_dash(document.due_on)
    );
    if let Some(reason) = document.review_reason.or(document.failure) {
        say!("{reason}");
    }
    if let Some(decision) = &decision {
        say!();
        print_decision(&decision.made)?;
    }
    say!();
    for arrival in arrivals {
        let time = local_time(arrival.arrived_at);
        say!(
            "{time}  arrival {} from {} as {} ({})",
            arrival.id,
            arrival.source,
            arrival.file_name,
            arrival.outcome
        );
    }
    for happening in history {
        let actor = happening
            .actor
            .map(|actor| format!(", by {actor}"))
            .unwrap_or_default();
        say!(
            "{}  {}{actor}",
            local_time(happening.at),
            describe(happening.event)
        );
    }
    Ok(())
}

fn describe(event: Event) -> String {
    match event {
        Event::Routed {
            category,
            assignee,
            routed_by,
        } => format!(
            "routed to {assignee} as {} ({routed_by})",
            or_dash(category)
        ),
        Event::SentToReview { reason, .. } => format!("sent to review: {reason}"),
        Event::Confirmed { category } => format!("confirmed as {category}"),
        Event::Corrected {
            category,
            assignee,
            cause,
            note,
            ..
        } => {
            let what = match cause {
                Cause::Correction => "corrected",
                Cause::Forward => "forwarded",
                Cause::Return => "returned to the clerks",
                Cause::Absence => "handed to a deputy",
                Cause::AbsenceOver => "handed back after an absence",
                Cause::Removal => "handed over from a removed person",
                Cause::SetAside => "taken out of its queue",
                Cause::Undo => "undone",
            };
            format!(
                "{what}: now {}, for {}{}",
                or_dash(category),
                or_dash(assignee),
                quoted(note)
            )
        }
        Event::Accepted => "accepted".to_owned(),
        Event::Done { note, reply, .. } => {
            let reply = reply.map(|reply| format!(", answered with {}", reply.file_name));
            format!("done{}{}", reply.unwrap_or_default(), quoted(note))
        }
        Event::SetAside { note, replaced_by } if replaced_by.is_empty() => {
            format!("set aside{}", quoted(note))
        }
        Event::SetAside { replaced_by, .. } => format!("replaced by {}", listed(&replaced_by)),
        Event::MadeFrom { originals } => format!("made from {}", listed(&originals)),
        Event::ReadAgain => "sent to be read again".to_owned(),
        Event::Forced { duplicate_of } => {
            format!("made a task of its own, though it duplicates document {duplicate_of}")
        }
    }
}

fn quoted(note: Option<String>) -> String {
    note.map(|note| format!(" (\"{}\")", printable(&note.replace('\n', " "))))
        .unwrap_or_default()
}

fn listed(documents: &[DocumentId]) -> String {
    let named: Vec<_> = documents
        .iter()
        .map(|id| format!("document {id}"))
        .collect();
    named.join(", ")
}
