//! What each part of a running node says is wrong with it. A problem is logged when it
//! appears and when it is over, not each time it is met.

use std::fmt::Display;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

/// One part of a node: a source, the rules, the model, the outbox.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub part: String,
    /// Empty while all is well.
    pub problems: Vec<String>,
    pub since: DateTime<Utc>,
}

#[derive(Clone, Default)]
pub struct Health(watch::Sender<Vec<Check>>);

impl Health {
    pub fn part(&self, name: impl Into<String>) -> Part {
        let mut index = 0;
        self.0.send_modify(|checks| {
            index = checks.len();
            checks.push(Check {
                part: name.into(),
                problems: Vec::new(),
                since: Utc::now(),
            });
        });
        Part {
            health: self.clone(),
            index,
        }
    }

    pub fn subscribe(&self) -> watch::Receiver<Vec<Check>> {
        self.0.subscribe()
    }
}

#[derive(Clone)]
pub struct Part {
    health: Health,
    index: usize,
}

impl Part {
    pub fn well(&self) {
        self.report(Vec::new());
    }

    pub fn failing(&self, problem: impl Display) {
        self.report(problem.to_string().lines().map(str::to_owned).collect());
    }

    pub fn report(&self, problems: Vec<String>) {
        self.health.0.send_if_modified(|checks| {
            let check = &mut checks[self.index];
            if check.problems == problems {
                return false;
            }
            for problem in problems
                .iter()
                .filter(|problem| !check.problems.contains(problem))
            {
                tracing::warn!("{}: {problem}", check.part);
            }
            if problems.is_empty() {
                tracing::info!("{}: working again", check.part);
            }
            if problems.is_empty() || check.problems.is_empty() {
                check.since = Utc::now();
            }
            check.problems = problems;
            true
        });
    }
}
