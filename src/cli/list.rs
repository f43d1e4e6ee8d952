use std::collections::HashMap;

use anyhow::Result;
use serde::Serialize;

use super::output::{json_line, or_dash, say};
use crate::daemon::Installation;
use crate::routing::{Decision, Guess};
use crate::rules::GroupId;
use crate::store::documents::Document;
use crate::store::listing::{Filter, Part};
use crate::store::{RoutedBy, State, decisions};
use crate::workflow::{Actor, people, view};

const PAGE: i64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "LOGIN")]
    assignee: Option<String>,
    /// received, review, assigned, accepted or done
    #[arg(long)]
    state: Option<State>,
    /// Only those routed on a rule match alone, which nobody has checked yet
    #[arg(long)]
    provisional: bool,
    /// Only those that could not be read
    #[arg(long)]
    unreadable: bool,
    /// Only open ones that are past their due date
    #[arg(long)]
    overdue: bool,
    /// One JSON object a line
    #[arg(long)]
    json: bool,
}

/// Guesses and group are given for documents in review.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    document: &'a Document,
    guesses: &'a [Guess],
    group: Option<&'a GroupId>,
}

pub async fn run(args: Args, installation: &Installation) -> Result<()> {
    let mut db = installation.store.connection().await?;
    let assignee = match &args.assignee {
        Some(login) => Some(people::find(&mut db, login).await?.id),
        None => None,
    };
    let filter = Filter {
        state: args.state,
        assignee,
        unchecked: args.provisional.then_some(RoutedBy::Provisional),
        unreadable: args.unreadable,
        overdue: args.overdue,
        ..Filter::default()
    };
    if !args.json {
        say!(
            "{:>6}  {:<9} {:<22} {:<12} FILE",
            "ID",
            "STATE",
            "CATEGORY",
            "ASSIGNEE"
        );
    }
    let mut after = None;
    loop {
        let page = view::list(
            &mut db,
            &Actor::Operator,
            &filter,
            Part::OldestAfter(after),
            PAGE,
        )
        .await?;
        let in_review: Vec<_> = page
            .iter()
            .filter(|row| row.state == State::Review)
            .map(|row| row.id)
            .collect();
        let decided: HashMap<_, _> = decisions::latest(&mut db, &in_review)
            .await?
            .into_iter()
            .collect();
        for document in &page {
            let decision: Option<&Decision> = decided
                .get(&document.id)
                .map(|stored| &stored.made.decision);
            let guesses = decision.map_or(&[][..], |decision| &decision.guesses);
            let line = Line {
                document,
                guesses,
                group: decision.and_then(|decision| decision.group.as_ref()),
            };
            if args.json {
                json_line(&line)?
            } else {
                print(&line)?
            }
        }
        match page.last() {
            Some(last) => after = Some(last.id),
            None => return Ok(()),
        }
    }
}

fn print(
    Line {
        document,
        guesses,
        group,
    }: &Line,
) -> Result<()> {
    let (category, assignee) = (
        or_dash(document.category.as_ref()),
        or_dash(document.assignee.as_ref()),
    );
    let provisional = document.routed_by == Some(RoutedBy::Provisional) && !document.confirmed;
    let note = if provisional { "  (provisional)" } else { "" };
    say!(
        "{:>6}  {:<9} {category:<22} {assignee:<12} {}{note}",
        document.id,
        document.state,
        document.file_name
    );
    if let Some(reason) = &document.review_reason {
        say!("{:8}{reason}", "");
    }
    if !guesses.is_empty() {
        let guesses = guesses
            .iter()
            .map(|guess| format!("{} {:.0}%", guess.category, 100.0 * guess.confidence));
        let group = group
            .map(|group| format!("; group {group}"))
            .unwrap_or_default();
        say!(
            "{:8}guesses: {}{group}",
            "",
            guesses.collect::<Vec<_>>().join(", ")
        );
    }
    Ok(())
}
