//! Which loops run, and how they stop. Each loop is a file; they share a `Node`.

mod absences;
pub mod digest;
pub mod doctor;
mod heartbeat;
pub mod import;
mod indexing;
mod installation;
pub mod knowledge;
mod lane;
pub mod metrics;
pub mod outbox;
pub mod precision;
mod reading;
mod resting;
pub mod rules_folder;
pub mod status;
mod sweeping;
pub mod training;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{Notify, watch};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

pub use installation::{Installation, OpenError};
use knowledge::Knowledge;

use crate::config::Config;
use crate::extract::ReaderPool;
use crate::intake::{Intake, amqp, folder};
use crate::store::jobs::Claim;
use crate::store::pulse::Pulse;
use crate::store::{NodeId, Stage, Store, StoreError, events};
use crate::support::Backoff;
use crate::support::health::Health;
use crate::support::process::blocking;

/// Nothing is lost by stopping at any moment, so a hung share or database is not waited for.
const GRACE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum DaemonError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Rules(#[from] rules_folder::RulesError),
    #[error("a part of the daemon failed, which is a bug; nothing is lost, so start it again")]
    Bug,
}

/// One running daemon.
pub struct Node {
    id: NodeId,
    pub installation: Installation,
    pub readers: ReaderPool,
    pub health: Health,
    pub stop: CancellationToken,
    pulse: watch::Sender<Pulse>,
    knowledge: watch::Sender<Arc<Knowledge>>,
    /// The claims whose leases this node renews, by token.
    claims: Mutex<HashMap<i64, Claim>>,
    /// By stage.
    work: [Arc<Notify>; 3],
    events_to_publish: Notify,
    stage_times: metrics::StageTimes,
}

impl Node {
    pub fn store(&self) -> &Store {
        &self.installation.store
    }

    /// The rules and the model in force.
    pub fn knowledge(&self) -> Arc<Knowledge> {
        self.knowledge.borrow().clone()
    }

    pub fn intake(&self) -> Intake {
        Intake {
            store: self.store().clone(),
            arrived: self.work(Stage::Text).clone(),
        }
    }

    pub fn config(&self) -> &Config {
        &self.installation.config
    }

    fn work(&self, stage: Stage) -> &Arc<Notify> {
        &self.work[stage as usize]
    }

    fn claims(&self) -> std::sync::MutexGuard<'_, HashMap<i64, Claim>> {
        self.claims
            .lock()
            .unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// False if the node is stopping.
    pub async fn pause(&self, time: Duration) -> bool {
        self.stop
            .run_until_cancelled(tokio::time::sleep(time))
            .await
            .is_some()
    }
}

/// Runs until `stop`, with `front`, the web app, as one of its loops.
pub async fn run<F: Future<Output = ()> + Send + 'static>(
    config: Config,
    readers: ReaderPool,
    stop: CancellationToken,
    front: impl FnOnce(Arc<Node>) -> F,
) -> Result<(), DaemonError> {
    let Some((installation, id, knowledge)) = start_when_possible(config, &stop).await? else {
        return Ok(());
    };
    let node = Arc::new(Node {
        id,
        installation,
        readers,
        health: Health::default(),
        stop,
        pulse: watch::Sender::default(),
        knowledge: watch::Sender::new(Arc::new(knowledge)),
        claims: Mutex::default(),
        work: Default::default(),
        events_to_publish: Notify::new(),
        stage_times: Default::default(),
    });
    let mut loops = start_loops(&node);
    loops.spawn(front(node.clone()));
    tracing::info!("docroute is running; Ctrl-C stops it");

    // Loops end only on `stop`. Going on without one would leave work undone and unreported.
    loops.join_next().await;
    let broke = !node.stop.is_cancelled();
    node.stop.cancel();
    tracing::info!("stopping");
    let stopping = node.clone();
    blocking(move || stopping.readers.shutdown()).await;
    let farewell = async {
        while loops.join_next().await.is_some() {}
        heartbeat::leave(&node).await;
        node.store().close().await;
    };
    let _ = tokio::time::timeout(GRACE, farewell).await;
    loops.abort_all();
    if broke { Err(DaemonError::Bug) } else { Ok(()) }
}

/// Waits out a database that is down, as after a power cut that hit both machines.
async fn start_when_possible(
    config: Config,
    stop: &CancellationToken,
) -> Result<Option<(Installation, NodeId, Knowledge)>, DaemonError> {
    let (mut backoff, health) = (Backoff::default(), Health::default().part("starting"));
    loop {
        match start(config.clone()).await {
            Err(
                DaemonError::Store(error)
                | DaemonError::Open(OpenError::Store(error))
                | DaemonError::Rules(rules_folder::RulesError::Store(error)),
            ) if error.is_outage() => health.failing(format!("waiting because {error}")),
            started => return started.map(Some),
        }
        if !backoff.wait(stop).await {
            return Ok(None);
        }
    }
}

async fn start(config: Config) -> Result<(Installation, NodeId, Knowledge), DaemonError> {
    let installation = Installation::open(config).await?;
    let Installation { config, store, .. } = &installation;
    rules_folder::in_force(&installation).await?;
    let knowledge = Knowledge::load(store, config.policy(), None).await?;
    let mut db = store.connection().await?;
    if config.events.is_some() {
        events::open_outbox(&mut db).await?;
    }
    let id = heartbeat::join(&mut db).await?;
    drop(db);
    Ok((installation, id, knowledge))
}

fn start_loops(node: &Arc<Node>) -> JoinSet<()> {
    let mut loops = JoinSet::new();
    let intake = node.intake();
    for inbox in node.config().inboxes() {
        // A folder beside the configuration is ours to make. Any other may be a share that is away.
        if inbox.path.parent() == Some(&node.config().home) {
            let _ = std::fs::create_dir(&inbox.path);
        }
        tracing::info!("inbox {}: watching {}", inbox.name, inbox.path.display());
        let health = node.health.part(format!("inbox {}", inbox.name));
        let watching = folder::watch(inbox.clone(), intake.clone(), health, node.stop.clone());
        let runtime = tokio::runtime::Handle::current();
        loops.spawn_blocking(move || runtime.block_on(watching));
    }
    for queue in &node.config().amqp {
        let health = node.health.part(format!("amqp {}", queue.name));
        loops.spawn(amqp::consume(
            queue.clone(),
            intake.clone(),
            health,
            node.stop.clone(),
        ));
    }
    if let Some(settings) = &node.config().events {
        loops.spawn(outbox::publish(node.clone(), settings.clone()));
    }
    for &stage in Stage::ALL {
        loops.spawn(lane::work(node.clone(), stage));
    }
    loops.spawn(rules_folder::watch(node.clone()));
    loops.spawn(knowledge::keep_fresh(node.clone()));
    loops.spawn(training::retrain(node.clone()));
    loops.spawn(absences::follow(node.clone()));
    loops.spawn(indexing::keep_up(node.clone()));
    loops.spawn(sweeping::sweep(node.clone()));
    loops.spawn(resting::shrink(node.clone()));
    loops.spawn(heartbeat::beat(node.clone()));
    loops
}
