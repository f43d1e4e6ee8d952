//! Keeping the search index up to date, well away from the transactions that route.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;

use super::Node;
use crate::search::{Progress, Result, SearchError};
use crate::store::Stage;
use crate::support::Backoff;
use crate::support::health::Part;
use crate::support::process::blocking;

/// How long indexing leaves the cores to a burst of documents that wait to be routed.
const ROUTING_FIRST: Duration = Duration::from_secs(10);

/// Indexes and merges side by side, so that a new document never waits for a long merge.
pub async fn keep_up(node: Arc<Node>) {
    let indexed = Arc::new(Notify::new());
    let (merger, awaited) = (node.clone(), indexed.clone());
    tokio::join!(
        on_own_thread(node, async move |node| index(node, &indexed).await),
        on_own_thread(merger, async move |node| merge(node, &awaited).await),
    );
}

/// Both alternate between queries and work for the CPU.
async fn on_own_thread(node: Arc<Node>, work: impl AsyncFnOnce(&Node) + Send + 'static) {
    let runtime = tokio::runtime::Handle::current();
    blocking(move || runtime.block_on(node.stop.run_until_cancelled(work(&node)))).await;
}

async fn index(node: &Node, indexed: &Notify) {
    let (health, mut pulse) = (node.health.part("search index"), node.pulse.subscribe());
    loop {
        let progress = insist(node, &health, async || {
            node.installation.search.index_next().await
        })
        .await;
        indexed.notify_one();
        // Waiting for the next pulse lets a batch gather.
        if progress != Some(Progress::MoreWaiting) {
            pulse.mark_unchanged();
            while pulse.changed().await.is_ok() && !pulse.borrow().documents_to_index {}
            let burst_is_routed = pulse.wait_for(|pulse| {
                let in_hand = node
                    .claims()
                    .values()
                    .any(|claim| claim.stage == Stage::Text);
                !in_hand && !pulse.stages_with_work.contains(&Stage::Text)
            });
            let _ = tokio::time::timeout(ROUTING_FIRST, burst_is_routed).await;
        }
    }
}

async fn merge(node: &Node, indexed: &Notify) {
    let health = node.health.part("search upkeep");
    loop {
        indexed.notified().await;
        let tidy = async || node.installation.search.tidy().await;
        while insist(node, &health, tidy).await == Some(true) {}
    }
}

/// Tries until it works. `None` if the node is stopping.
async fn insist<T>(node: &Node, health: &Part, step: impl AsyncFn() -> Result<T>) -> Option<T> {
    let mut backoff = Backoff::default();
    loop {
        match step().await {
            Ok(done) => {
                health.well();
                return Some(done);
            }
            // The heartbeat reports the outage.
            Err(SearchError::Store(error)) if error.is_outage() => {}
            Err(error) => health.failing(error),
        }
        if !backoff.wait(&node.stop).await {
            return None;
        }
    }
}
