//! How texts are decided on, by every learner, and the commands that compare the learners.

mod deciding;
mod evaluating;
mod learners;
mod promise;
mod service;
pub mod texts;

use std::sync::atomic::AtomicBool;

use docroute::routing::{self, Decision, Example, Model, Policy};
use docroute::rules::{RuleFiles, RuleSet};

fn rules(files: &[(&str, &str)]) -> RuleSet {
    let files = files
        .iter()
        .map(|(id, text)| (format!("{id}.toml"), format!("name = \"{id}\"\n{text}")));
    RuleSet::compile(&RuleFiles(files.collect())).unwrap()
}

fn train(examples: &[Example], rules: &RuleSet) -> Model {
    routing::train(examples, rules, &AtomicBool::new(false)).unwrap()
}

fn decide(text: &str, rules: &RuleSet, model: &Model) -> Decision {
    routing::decide(text, false, rules, Some(model), &Policy::default())
}

fn best(decision: &Decision) -> &str {
    decision.category().map_or("", |id| id.as_str())
}
