use anyhow::Result;

use super::output::{json_line, local_time, or_dash, say};
use crate::daemon::Installation;
use crate::store::{self, ArrivalId, ArrivalOutcome, arrivals};
use crate::workflow::{self, Actor};

const PAGE: i64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// document, duplicate, continuation or refused
    #[arg(long)]
    outcome: Option<ArrivalOutcome>,
    /// One JSON object a line
    #[arg(long)]
    json: bool,
    /// Make a new task of this duplicate arrival
    #[arg(long, value_name = "ARRIVAL", conflicts_with_all = ["outcome", "json"])]
    force: Option<ArrivalId>,
}

pub async fn run(args: Args, installation: &Installation) -> Result<()> {
    if let Some(id) = args.force {
        let mut db = installation.store.begin().await?;
        let entry = workflow::force_new_task(&mut db, &Actor::Operator, id).await?;
        store::commit(db).await?;
        say!(
            "Arrival {id} is now document {}, number {}.",
            entry.document,
            entry.number
        );
        return Ok(());
    }
    if !args.json {
        say!(
            "{:>7}  {:<16}  {:<12} {:<12} {:>8}  FILE",
            "ARRIVAL",
            "TIME",
            "SOURCE",
            "OUTCOME",
            "DOCUMENT"
        );
    }
    let (mut db, mut after) = (installation.store.connection().await?, None);
    loop {
        let page = arrivals::list(&mut db, args.outcome, after, PAGE).await?;
        for arrival in &page {
            if args.json {
                json_line(arrival)?;
                continue;
            }
            let (time, document) = (
                local_time(arrival.arrived_at),
                or_dash(arrival.entry.map(|entry| entry.document)),
            );
            let refusal = arrival
                .refusal
                .as_ref()
                .map(|reason| format!(": {reason}"))
                .unwrap_or_default();
            say!(
                "{:>7}  {time}  {:<12} {:<12} {document:>8}  {}{refusal}",
                arrival.id,
                arrival.source,
                arrival.outcome,
                arrival.file_name
            );
        }
        match page.last() {
            Some(last) => after = Some(last.id),
            None => return Ok(()),
        }
    }
}
