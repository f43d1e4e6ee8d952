use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::classify::print_decision;
use super::output::{json_line, local_time, or_dash, say};
use crate::daemon::Installation;
use crate::store::events::{self, Event};
use crate::store::{DocumentId, arrivals, decisions, documents, pages};
use crate::workflow::WorkflowError;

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
    let document = documents::find(&mut db, id)
        .await?
        .ok_or(WorkflowError::NoDocument(id))?;
    let arrivals = arrivals::of_document(&mut db, id).await?;
    let decision = decisions::latest(&mut db, &[id])
        .await?
        .pop()
        .map(|(_, decision)| decision);
    let history = events::history(&mut db, id).await?;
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
        let all = json!({"document": document, "arrivals": arrivals, "decision": decision, "history": history, "pages": pages});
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
            category, assignee, ..
        } => format!(
            "corrected to {}, for {}",
            or_dash(category),
            or_dash(assignee)
        ),
        Event::Done { .. } => "done".to_owned(),
        Event::ReadAgain => "sent to be read again".to_owned(),
        Event::Forced { duplicate_of } => {
            format!("made a task of its own, though it duplicates document {duplicate_of}")
        }
    }
}
