//! Makes absences begin and end by themselves.

use std::sync::Arc;
use std::time::Duration;

use super::Node;
use crate::store::{self, absences};
use crate::workflow;

/// The check is one small query, and also catches a document routed just as its assignee left.
const EVERY: Duration = Duration::from_secs(10);

pub(super) async fn follow(node: Arc<Node>) {
    loop {
        // The heartbeat reports an outage, and the next round makes up for it.
        if let Err(error) = settle(&node).await {
            tracing::debug!("absences wait because {error}");
        }
        if !node.pause(EVERY).await {
            return;
        }
    }
}

async fn settle(node: &Node) -> workflow::Result<()> {
    let misplaced = absences::misplaced(&mut *node.store().connection().await?).await?;
    for id in misplaced {
        let mut db = node.store().begin().await?;
        workflow::absences::settle(&mut db, id).await?;
        store::commit(db).await?;
    }
    Ok(())
}
