//! What monitoring asks of a node: whether it is ready, and its figures in Prometheus's format.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use prometheus_client::encoding::text;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::{Node, precision};
use crate::store::{DecisionOutcome, Result, Stage, State, events, gauges, jobs, pulse};

type Labels = Vec<(&'static str, String)>;

/// How long this node's jobs took, from their claim to their commit.
#[derive(Clone)]
pub struct StageTimes(Family<Labels, Histogram>);

impl Default for StageTimes {
    fn default() -> Self {
        // From 5 ms to 20 minutes.
        Self(Family::new_with_constructor(|| {
            Histogram::new(exponential_buckets(0.005, 4.0, 10))
        }))
    }
}

impl StageTimes {
    pub(super) fn observe(&self, stage: Stage, time: Duration) {
        let histogram = self.0.get_or_create(&label("stage", stage));
        histogram.observe(time.as_secs_f64());
    }
}

/// What keeps the node from taking documents, if anything does.
pub async fn unready(node: &Node) -> Option<&'static str> {
    const PATIENCE: Duration = Duration::from_secs(3);
    let database = async { pulse::take(&mut *node.store().connection().await?).await };
    let originals = node.store().originals.check_present();
    if node.stop.is_cancelled() {
        Some("stopping")
    } else if !matches!(tokio::time::timeout(PATIENCE, database).await, Ok(Ok(_))) {
        Some("the database does not answer")
    } else if !matches!(tokio::time::timeout(PATIENCE, originals).await, Ok(Ok(()))) {
        Some("the store of originals does not answer")
    } else {
        None
    }
}

/// While the database is down, only the node's own figures, which say so.
pub async fn exposition(node: &Node) -> String {
    let mut sheet = Sheet(Registry::with_prefix("docroute"));
    let times = node.stage_times.0.clone();
    let help = "Time that this node took for one stage of one document";
    sheet.0.register("stage_seconds", help, times);
    let checks = node.health.subscribe().borrow().clone();
    sheet.gauge(
        "part_healthy",
        "Whether a source or another part of this node has no problem",
        checks
            .iter()
            .map(|check| (label("part", &check.part), check.problems.is_empty().into())),
    );
    if let Err(error) = add_installation(node, &mut sheet).await {
        tracing::debug!("the metrics lack the installation's figures, because {error}");
    }
    let mut exposition = String::new();
    text::encode(&mut exposition, &sheet.0).expect("a string takes all that is written to it");
    exposition
}

async fn add_installation(node: &Node, sheet: &mut Sheet) -> Result<()> {
    let db = &mut node.store().connection().await?;
    let waiting = gauges::waiting(db).await?;
    let by_state = |figure: fn(&gauges::Waiting) -> f64| {
        let of = |state| {
            waiting
                .iter()
                .find(|row| row.state == state)
                .map_or(0.0, figure)
        };
        let all = State::ALL.iter().map(|&state| (state, of(state)));
        all.collect::<Vec<_>>().into_iter()
    };
    let labelled = |(state, figure)| (label("state", state), figure);
    let counts = by_state(|row| row.documents as f64);
    sheet.gauge("documents", "Documents by state", counts.map(labelled));
    let ages = by_state(|row| row.oldest_seconds).filter(|(state, _)| *state != State::Done);
    let help = "Time since the oldest document in a state arrived";
    sheet.gauge("oldest_document_seconds", help, ages.map(labelled));

    let jobs = jobs::count_by_stage(db).await?;
    let jobs = |stage| (label("stage", stage), count_of(&jobs, stage));
    let help = "Documents that wait for a stage of reading, or are in it";
    sheet.gauge("jobs", help, Stage::ALL.iter().copied().map(jobs));
    let unpublished = events::count_unpublished(db).await? as f64;
    let help = "Events that wait for the broker";
    sheet.gauge("unpublished_events", help, [(Labels::new(), unpublished)]);

    let outcomes = gauges::outcomes(db, precision::DAYS).await?;
    let all: i64 = outcomes.iter().map(|(_, documents)| documents).sum();
    let share = |outcome| {
        (
            label("outcome", outcome),
            count_of(&outcomes, outcome) / all as f64,
        )
    };
    let shares = DecisionOutcome::ALL.iter().copied().map(share);
    let help = "Share of the last 30 days' documents by what was decided";
    sheet.gauge("decided_ratio", help, shares.filter(|_| all > 0));

    let target = node.config().target_precision;
    let measured = precision::measure(db, &node.knowledge().rules, target).await?;
    let precisions = [
        ("spot_checks", measured.spot_checks.precision),
        ("automatic", measured.automatic.precision),
        ("target", Some(target)),
    ];
    let known = |(of, precision): (_, Option<_>)| Some((label("of", of), precision?));
    let help = "Share of the last 30 days' confident decisions that nobody corrected";
    sheet.gauge(
        "precision_ratio",
        help,
        precisions.into_iter().filter_map(known),
    );
    Ok(())
}

struct Sheet(Registry);

impl Sheet {
    fn gauge(&mut self, name: &str, help: &str, values: impl IntoIterator<Item = (Labels, f64)>) {
        let family = Family::<Labels, Gauge<f64, AtomicU64>>::default();
        for (labels, value) in values {
            family.get_or_create(&labels).set(value);
        }
        self.0.register(name, help, family);
    }
}

fn label(name: &'static str, value: impl ToString) -> Labels {
    vec![(name, value.to_string())]
}

fn count_of<K: PartialEq>(counts: &[(K, i64)], wanted: K) -> f64 {
    let found = counts.iter().find(|(key, _)| *key == wanted);
    found.map_or(0.0, |(_, count)| *count as f64)
}
