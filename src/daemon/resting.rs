//! Makes an idle node small again.

use std::sync::Arc;
use std::time::Duration;

use super::Node;
use crate::support::memory;
use crate::support::process::blocking;

const EVERY: Duration = Duration::from_secs(30);

pub(super) async fn shrink(node: Arc<Node>) {
    while node.pause(EVERY).await {
        if node.claims().is_empty() {
            blocking(memory::release_spare).await;
        }
    }
}
