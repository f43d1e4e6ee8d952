use anyhow::{Context, Result};
use serde_json::json;

use super::output::{json_line, local_time, say};
use crate::daemon::Installation;
use crate::daemon::knowledge::Knowledge;
use crate::routing::Model;
use crate::store::{Db, ModelVersion, models, pulse};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the stored models
    List {
        /// One JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Make a stored model the live one, on all nodes
    Use { version: ModelVersion },
    /// Print a model's precision, recall, F1 and commonest confusions per category
    Report {
        /// [default: the live model]
        version: Option<ModelVersion>,
        /// One JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print a decision tree's rules
    Tree {
        /// [default: the live model]
        version: Option<ModelVersion>,
    },
}

pub async fn run(
    command: Command,
    Installation { config, store, .. }: &Installation,
) -> Result<()> {
    let mut db = store.connection().await?;
    let live = pulse::take(&mut db).await?.model;
    let or_live = |version: Option<ModelVersion>| {
        version
            .or(live)
            .context("there is no model yet; confirm documents or import an archive")
    };
    match command {
        Command::Tree { version } => {
            let version = or_live(version)?;
            let tree = load(&mut db, version).await?.tree();
            say!(
                "{}",
                tree.with_context(|| format!(
                    "model {version} is no decision tree; set learner = \"tree\" and train"
                ))?
            );
        }
        Command::List { json } => list(&mut db, live, json).await?,
        Command::Use { version } => {
            load(&mut db, version).await?;
            models::promote(&mut db, version).await?;
            say!("Model {version} is live. Later trainings replace it unless they are worse.");
        }
        Command::Report { version, json } => {
            let version = or_live(version)?;
            let policy = Knowledge::load(store, config.policy(), None).await?.policy;
            let report = load(&mut db, version).await?.report(&policy);
            if json {
                json_line(&json!({"version": version, "report": report}))?
            } else {
                say!("Model {version}\n{report}")
            }
        }
    }
    Ok(())
}

async fn list(db: &mut Db, live: Option<ModelVersion>, json: bool) -> Result<()> {
    let mut models = models::all(db).await?;
    models.sort_by_key(|model| model.version);
    if !json {
        say!(
            "VERSION  {:<16}  LEARNER     EXAMPLES  {:<9} NOTE",
            "TRAINED",
            "STATUS"
        );
    }
    for model in models {
        let status = match model.promoted_at {
            _ if Some(model.version) == live => "live",
            Some(_) => "earlier",
            None => "rejected",
        };
        if json {
            let mut line = json!(model);
            line["status"] = status.into();
            json_line(&line)?;
        } else {
            say!(
                "{:>7}  {}  {:<10}  {:>8}  {status:<9} {}",
                model.version,
                local_time(model.trained_at),
                model.learner,
                model.examples,
                model.note
            );
        }
    }
    if let Some(contest) = models::last_result(db).await?.filter(|_| !json) {
        say!("\nAfter the last contest, {}", contest.note);
    }
    Ok(())
}

async fn load(db: &mut Db, version: ModelVersion) -> Result<Model> {
    let bytes = models::bytes(db, version).await?;
    let bytes =
        bytes.with_context(|| format!("there is no model {version}; see `docroute model list`"))?;
    Model::from_bytes(&bytes).with_context(|| format!("model {version} cannot be used"))
}
