use anyhow::Result;

use super::output::say;
use crate::daemon::Installation;
use crate::store::documents::{self, Filter};
use crate::store::{self, DocumentId};
use crate::workflow;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Args {
    ids: Vec<DocumentId>,
    /// Every document that could not be read
    #[arg(long)]
    unreadable: bool,
}

pub async fn run(
    Args {
        mut ids,
        unreadable,
    }: Args,
    installation: &Installation,
) -> Result<()> {
    let mut db = installation.store.begin().await?;
    if unreadable {
        let failed = documents::list(
            &mut db,
            &Filter {
                unreadable,
                ..Filter::default()
            },
            None,
            i64::MAX,
        )
        .await?;
        ids.extend(failed.iter().map(|document| document.id));
    }
    for &id in &ids {
        workflow::retry(&mut db, None, id).await?;
    }
    store::commit(db).await?;
    say!(
        "The daemon will read {} document{} again.",
        ids.len(),
        if ids.len() == 1 { "" } else { "s" }
    );
    Ok(())
}
