use anyhow::{Context, Result, bail};

use super::output::{json_line, local_time, say};
use crate::daemon::Installation;
use crate::store::{DocumentId, deletions, documents};
use crate::workflow::{self, Actor, WorkflowError};

#[derive(clap::Args)]
pub struct Args {
    id: DocumentId,
    /// Do it. Without this, the command only says what it would delete
    #[arg(long)]
    for_good: bool,
}

pub async fn run(Args { id, for_good }: Args, installation: &Installation) -> Result<()> {
    let store = &installation.store;
    if !for_good {
        let document = documents::find(&mut *store.connection().await?, id).await?;
        let document = document.context(WorkflowError::NoDocument(id))?;
        bail!(
            "this would delete {} ({}) with its file, text and history, and cannot be undone; add --for-good",
            document.number,
            document.file_name
        );
    }
    let erased = workflow::erase(store, &Actor::Operator, id).await?;
    say!(
        "Deleted {} ({}).",
        erased.document.number,
        erased.document.file_name
    );
    installation.search.erase_deleted().await?;
    for other in erased.same_file {
        say!("Document {other} holds the same file, which stays until that is deleted too.");
    }
    if !erased.files_removed {
        say!("A backup or an outage keeps its file for now; the daemon removes it afterwards.");
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct ListArgs {
    /// One JSON object a line
    #[arg(long)]
    json: bool,
}

pub async fn list(ListArgs { json }: ListArgs, installation: &Installation) -> Result<()> {
    for deletion in deletions::all(&mut *installation.store.connection().await?).await? {
        if json {
            json_line(&deletion)?;
        } else {
            let actor = deletion.actor.as_deref().unwrap_or("the command line");
            say!(
                "{}  {}  by {actor}",
                deletion.number,
                local_time(deletion.deleted_at)
            );
        }
    }
    Ok(())
}
