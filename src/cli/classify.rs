use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use super::context::{Context, block_on};
use super::output::{json_line, or_dash, say};
use crate::config::Config;
use crate::daemon::Installation;
use crate::daemon::knowledge::Knowledge;
use crate::extract::ReaderPool;
use crate::routing::Verdict;
use crate::rules::{RuleFiles, RuleSet};
use crate::store::decisions::Versioned;
use crate::store::rule_sets;
use crate::support::printable;
use crate::workflow::route::{self, Destination};

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// One JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let config = context.config_or_default()?;
    let readers = ReaderPool::new(&config.reading)?;
    block_on(async |stop| {
        // A dry run makes no database: without one there is no model, and the rules decide.
        let installation = match Installation::exists(&config) {
            true => Some(Installation::open(config.clone()).await?),
            false => None,
        };
        let knowledge = knowledge(&config, installation.as_ref()).await?;
        let mut code = ExitCode::SUCCESS;
        for file in args.files.iter().take_while(|_| !stop.is_cancelled()) {
            match super::extract::read(&readers, file) {
                Ok(extraction) => {
                    let made = knowledge.decide(&extraction);
                    let queue =
                        queue(&made, &knowledge.rules, &config, installation.as_ref()).await?;
                    print(file, &made, &queue, args.json)?;
                }
                Err(error) if args.json => {
                    json_line(
                        &json!({"file": file.to_string_lossy(), "category": null, "error": error.to_string()}),
                    )?;
                    code = ExitCode::FAILURE;
                }
                Err(error) => {
                    eprintln!("{}: {error}", printable(&file.to_string_lossy()));
                    code = ExitCode::FAILURE;
                }
            }
        }
        Ok(code)
    })
}

/// The live model with the folder's rules, so that an edit can be tried at once.
async fn knowledge(config: &Config, installation: Option<&Installation>) -> Result<Knowledge> {
    let (mut knowledge, mut published) = (Knowledge::default(), None);
    knowledge.policy = config.policy();
    if let Some(Installation { store, .. }) = installation {
        knowledge = Knowledge::load(store, config.policy(), None).await?;
        published = rule_sets::newest(&mut *store.connection().await?)
            .await?
            .map(|(_, files)| files.0);
    }
    knowledge
        .model
        .alert
        .iter()
        .for_each(|alert| eprintln!("{alert}"));
    match RuleFiles::read(&config.rules_dir)
        .and_then(|files| Ok((RuleSet::compile(&files)?, files)))
    {
        Ok((_, files)) if published.as_ref() == Some(&files.0) => {}
        Ok((rules, _)) => (knowledge.rules, knowledge.rules_version) = (Arc::new(rules), None),
        Err(errors) if published.is_some() => eprintln!("{errors}\nUsing the last good rules."),
        Err(errors) => return Err(errors.into()),
    }
    Ok(knowledge)
}

/// The login that would get the document, or why it would go to review.
async fn queue(
    made: &Versioned,
    rules: &RuleSet,
    config: &Config,
    installation: Option<&Installation>,
) -> Result<Result<Option<String>, String>> {
    let Some(installation) = installation else {
        let category = made
            .decision
            .guesses
            .first()
            .and_then(|guess| rules.resolve(&guess.category));
        return Ok(match &made.decision.verdict {
            Verdict::Review(reason) => Err(reason.to_string()),
            _ => Ok(category.and_then(|category| category.assignees.first().cloned())),
        });
    };
    let source = config.inboxes().first().map_or("", |inbox| &inbox.name);
    Ok(
        match route::destination(
            &mut *installation.store.connection().await?,
            made,
            rules,
            source,
        )
        .await?
        {
            Destination::Queue { assignee, .. } => Ok(Some(assignee.login)),
            Destination::Review(reason) => Err(reason.to_string()),
        },
    )
}

fn print(
    file: &Path,
    made: &Versioned,
    queue: &Result<Option<String>, String>,
    json: bool,
) -> Result<()> {
    let (file, best) = (file.to_string_lossy(), made.decision.guesses.first());
    if json {
        let line = json!({
            "file": file,
            "category": best.map(|guess| &guess.category),
            "confidence": best.map(|guess| guess.confidence),
            "assignee": queue.as_ref().ok(),
            "review_reason": queue.as_ref().err(),
            "decision": made,
            "error": null,
        });
        return Ok(json_line(&line)?);
    }
    match queue {
        Ok(assignee) => say!(
            "{}: to {}",
            printable(&file),
            assignee.as_deref().unwrap_or("whom a clerk picks")
        ),
        Err(reason) => say!("{}: to review: {reason}", printable(&file)),
    }
    print_decision(made)?;
    say!();
    Ok(())
}

pub fn print_decision(made: &Versioned) -> Result<()> {
    say!("{}", made.decision.to_string().trim_end());
    let rules = made
        .rules_version
        .map_or("unpublished".to_owned(), |version| version.to_string());
    say!(
        "Versions: rules {rules}, model {}",
        or_dash(made.model_version)
    );
    Ok(())
}
