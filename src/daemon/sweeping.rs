//! Removes the files of deleted documents that a crash, an outage or a backup left behind.

use std::sync::Arc;
use std::time::Duration;

use super::Node;
use crate::store::deletions;

const EVERY: Duration = Duration::from_secs(60);

pub(super) async fn sweep(node: Arc<Node>) {
    let health = node.health.part("deleting");
    loop {
        match deletions::sweep(node.store()).await {
            Ok(_) => health.well(),
            // The heartbeat reports it.
            Err(crate::store::StoreError::Database(_)) => {}
            Err(error) => health.failing(format!("deleted files remain because {error}")),
        }
        if !node.pause(EVERY).await {
            return;
        }
    }
}
