use anyhow::Result;

use super::output::say;
use crate::daemon::Installation;
use crate::store::listing::{self, Filter, Part};
use crate::store::{self, DocumentId, Scope};
use crate::workflow::{self, Actor};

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
        let failed = Filter {
            unreadable,
            tasks_only: true,
            ..Filter::default()
        };
        ids.extend(
            listing::ids(
                &mut db,
                Scope::ALL,
                &failed,
                Part::OldestAfter(None),
                i64::MAX,
            )
            .await?,
        );
    }
    for &id in &ids {
        workflow::retry(&mut db, &Actor::Operator, id).await?;
    }
    store::commit(db).await?;
    say!(
        "The daemon will read {} document{} again.",
        ids.len(),
        if ids.len() == 1 { "" } else { "s" }
    );
    Ok(())
}
