//! The daemons that share this database, and what each says of its health.

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::types::Json;

use super::jobs::LEASE;
use super::{Db, NodeId, Result};
use crate::support::health::Check;
use crate::support::process;

#[derive(Debug, Serialize)]
pub struct Node {
    pub id: NodeId,
    pub host: String,
    pub pid: i32,
    pub started_at: DateTime<Utc>,
    pub health: Json<Vec<Check>>,
}

pub async fn join(db: &mut Db, host: &str, pid: i32) -> Result<NodeId> {
    let id = sqlx::query_scalar!(
        "WITH forgotten AS (DELETE FROM nodes WHERE seen_at < now() - interval '30 days')
         INSERT INTO nodes (host, pid) VALUES ($1, $2) RETURNING id",
        host,
        pid,
    );
    Ok(NodeId(id.fetch_one(db).await?))
}

/// Also brings back a node that another took for dead.
pub async fn beat(db: &mut Db, id: NodeId, host: &str, pid: i32, health: &[Check]) -> Result<()> {
    sqlx::query!(
        "INSERT INTO nodes (id, host, pid, health) OVERRIDING SYSTEM VALUE VALUES ($1, $2, $3, $4)
         ON CONFLICT (id) DO UPDATE SET seen_at = now(), health = $4",
        id.0,
        host,
        pid,
        Json(health) as _,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn leave(db: &mut Db, id: NodeId) -> Result<()> {
    sqlx::query!("DELETE FROM nodes WHERE id = $1", id.0)
        .execute(db)
        .await?;
    Ok(())
}

/// The nodes that were heard from within a lease.
pub async fn recent(db: &mut Db) -> Result<Vec<Node>> {
    let nodes = sqlx::query_as!(
        Node,
        r#"SELECT id, host, pid, started_at, health AS "health: Json<Vec<Check>>" FROM nodes
           WHERE seen_at > now() - make_interval(secs => $1) ORDER BY id"#,
        LEASE.as_secs_f64(),
    );
    Ok(nodes.fetch_all(db).await?)
}

impl Node {
    /// Whether the node ran on this machine and its process is gone.
    pub fn died_here(&self) -> bool {
        self.host == process::host()
            && process::name(nix::unistd::Pid::from_raw(self.pid)).is_none()
    }
}
