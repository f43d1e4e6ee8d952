//! The state of an installation, as anyone can read it from the database.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Installation;
use super::knowledge::LiveModel;
use super::precision::{self, Measured};
use super::rules_folder::{self, RulesError};
use crate::rules::RuleSet;
use crate::store::audit::{self, Totals};
use crate::store::nodes::{self, Node};
use crate::store::{ModelVersion, Result, RulesVersion, Stage, State};
use crate::store::{documents, events, examples, jobs, models, people};

#[derive(Serialize)]
pub struct Status {
    pub nodes: Vec<Node>,
    pub documents: BTreeMap<State, i64>,
    /// Open documents by login.
    pub queues: BTreeMap<String, i64>,
    pub jobs: BTreeMap<Stage, i64>,
    pub arrivals: Totals,
    pub unpublished_events: i64,
    pub rules: Rules,
    pub model: Model,
    pub precision: Measured,
}

#[derive(Serialize)]
pub struct Rules {
    pub version: Option<RulesVersion>,
    pub categories: usize,
    pub problems: Vec<String>,
}

#[derive(Serialize)]
pub struct Model {
    pub version: Option<ModelVersion>,
    pub examples: i64,
    pub training: bool,
    pub alert: Option<String>,
}

pub async fn gather(installation: &Installation) -> Result<Status> {
    let (version, rules, problem) = match rules_folder::in_force(installation).await {
        Ok(in_force) => (Some(in_force.version), in_force.rules, in_force.problem),
        Err(RulesError::Store(error)) => return Err(error),
        Err(error) => (None, RuleSet::default(), Some(error)),
    };
    let db = &mut installation.store.connection().await?;
    let mut queues: BTreeMap<_, _> = people::all(db)
        .await?
        .into_iter()
        .map(|person| (person.login, 0))
        .collect();
    let mut problems: Vec<_> = problem
        .iter()
        .flat_map(|problem| lines(&problem.to_string()))
        .collect();
    problems.extend(missing_assignees(&rules, &queues));

    let mut states: BTreeMap<_, _> = State::ALL.iter().map(|&state| (state, 0)).collect();
    for length in documents::queue_lengths(db).await? {
        *states.entry(length.state).or_default() += length.documents;
        if let Some(login) = length.assignee.filter(|_| length.state != State::Done) {
            *queues.entry(login).or_default() += length.documents;
        }
    }
    let live = LiveModel::load(db).await?;
    Ok(Status {
        nodes: nodes::recent(db)
            .await?
            .into_iter()
            .filter(|node| !node.died_here())
            .collect(),
        documents: states,
        queues,
        jobs: jobs::count_by_stage(db).await?.into_iter().collect(),
        arrivals: audit::totals(db).await?,
        unpublished_events: events::count_unpublished(db).await?,
        rules: Rules {
            version,
            categories: rules.categories().len(),
            problems,
        },
        model: Model {
            version: live.version(),
            examples: examples::count(db).await?,
            training: models::is_training(db).await?,
            alert: live.alert,
        },
        precision: precision::measure(db, &rules, installation.config.target_precision).await?,
    })
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

fn missing_assignees(rules: &RuleSet, queues: &BTreeMap<String, i64>) -> Vec<String> {
    let live = rules
        .categories()
        .iter()
        .filter(|category| !category.retired);
    let named = live.flat_map(|category| {
        category
            .assignees
            .iter()
            .chain(category.assignee_by_source.values().flatten())
    });
    let missing: BTreeSet<_> = named
        .map(|login| login.to_lowercase())
        .filter(|login| !queues.contains_key(login))
        .collect();
    let advise = |login| {
        format!("the rules name {login}, who does not exist; run `docroute people add {login}`")
    };
    missing.into_iter().map(advise).collect()
}
