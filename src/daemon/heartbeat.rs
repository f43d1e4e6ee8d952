//! The node's contact with the others: taking the pulse, renewing leases and reporting health.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Node;
use crate::store::{Db, NodeId, Result, jobs, nodes, pulse};
use crate::support::health::Check;
use crate::support::process;

pub const PULSE: Duration = Duration::from_millis(500);
/// Several of these fit in a lease, so that one or two may fail.
const RENEW: Duration = Duration::from_secs(5);

/// Takes over at once from this machine's dead daemons, whose leases would otherwise have to run out.
pub async fn join(db: &mut Db) -> Result<NodeId> {
    let pid = std::process::id() as i32;
    for node in nodes::recent(db).await? {
        // In a container each start gets the same pid.
        if node.died_here() || (node.pid == pid && node.host == process::host()) {
            jobs::free(db, node.id).await?;
            nodes::leave(db, node.id).await?;
        }
    }
    nodes::join(db, &process::host(), pid).await
}

pub async fn leave(node: &Node) {
    let leaving = async {
        let mut db = node.store().connection().await?;
        jobs::free(&mut db, node.id).await?;
        nodes::leave(&mut db, node.id).await
    };
    if let Err(error) = leaving.await {
        tracing::warn!("other nodes take over when the leases end, because {error}");
    }
}

pub async fn beat(node: Arc<Node>) {
    let health = node.health.part("database");
    let mut checks = node.health.subscribe();
    let mut renewed_at = None;
    loop {
        let due = checks.has_changed().unwrap_or(false)
            || renewed_at.is_none_or(|at: Instant| at.elapsed() >= RENEW);
        let report = due.then(|| checks.borrow_and_update().clone());
        match contact(&node, report.as_deref()).await {
            Ok(()) => {
                health.well();
                renewed_at = if due {
                    Some(Instant::now())
                } else {
                    renewed_at
                };
            }
            Err(error) => {
                renewed_at = None;
                health.failing(error);
                if let Err(error) = node.installation.revive().await {
                    health.failing(error);
                }
            }
        }
        if !node.pause(PULSE).await {
            return;
        }
    }
}

async fn contact(node: &Node, report: Option<&[Check]>) -> Result<()> {
    let mut db = node.store().connection().await?;
    if let Some(checks) = report {
        let claims: Vec<_> = node.claims().values().cloned().collect();
        jobs::renew(&mut db, &claims).await?;
        nodes::beat(
            &mut db,
            node.id,
            &process::host(),
            std::process::id() as i32,
            checks,
        )
        .await?;
    }
    let pulse = pulse::take(&mut db).await?;
    pulse
        .stages_with_work
        .iter()
        .for_each(|&stage| node.work(stage).notify_one());
    if pulse.events_to_publish {
        node.events_to_publish.notify_one();
    }
    node.pulse.send_replace(pulse);
    Ok(())
}
