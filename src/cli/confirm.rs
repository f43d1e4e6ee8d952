use anyhow::Result;

use super::context;
use super::output::{or_dash, say};
use crate::daemon::Installation;
use crate::store::{self, DocumentId};
use crate::workflow::{self, Actor, Confirmation, Seen};

#[derive(clap::Args)]
pub struct Args {
    id: DocumentId,
    /// The right category [default: the present one, or the best guess]
    #[arg(long)]
    category: Option<String>,
    /// The right person [default: the category's assignee]
    #[arg(long, value_name = "LOGIN")]
    assignee: Option<String>,
}

pub async fn run(
    Args {
        id,
        category,
        assignee,
    }: Args,
    installation: &Installation,
) -> Result<()> {
    let rules = context::rules(installation).await?;
    let mut db = installation.store.begin().await?;
    let document = workflow::confirm(
        &mut db,
        &rules,
        &Actor::Operator,
        Seen::any(id),
        &Confirmation { category, assignee },
    )
    .await?;
    store::commit(db).await?;
    let category = or_dash(document.category);
    match document.review_reason {
        Some(reason) => {
            say!("Document {id} is confirmed as {category}, and stays in review: {reason}.")
        }
        None => say!(
            "Document {id}: category {category}, assignee {}.",
            or_dash(document.assignee)
        ),
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct DoneArgs {
    id: DocumentId,
    /// What was done, for the history
    #[arg(long)]
    note: Option<String>,
}

pub async fn done(DoneArgs { id, note }: DoneArgs, installation: &Installation) -> Result<()> {
    let mut db = installation.store.begin().await?;
    workflow::finish(&mut db, &Actor::Operator, Seen::any(id), note.as_deref()).await?;
    store::commit(db).await?;
    say!("Document {id} is done.");
    Ok(())
}
