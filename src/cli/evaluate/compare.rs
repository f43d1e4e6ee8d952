//! `docroute evaluate --compare`: the same documents through each learner.

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::json;

use super::meter::{self, Cost};
use super::{Material, percent};
use crate::cli::output::{json_line, or_dash, say};
use crate::routing::{Assessment, LearnerKind, TrainError};

#[derive(Serialize)]
struct Entrant {
    learner: LearnerKind,
    #[serde(flatten)]
    assessment: Assessment,
    #[serde(flatten)]
    cost: Cost,
    decision_milliseconds: Option<f64>,
}

pub fn run(learners: &[LearnerKind], material: &Material, json: bool) -> Result<()> {
    let mut entrants = Vec::new();
    for (turn, &learner) in learners.iter().enumerate() {
        eprintln!("Training {learner}, {} of {}.", turn + 1, learners.len());
        match enter(learner, material) {
            Ok(entrant) if json => json_line(&entrant)?,
            Ok(entrant) => {
                say!("{learner}\n{}\n", entrant.assessment.scorecard);
                entrants.push(entrant);
            }
            Err(TrainError::Unfit(unfit)) if json => {
                json_line(&json!({"learner": learner, "error": unfit.to_string()}))?
            }
            Err(TrainError::Unfit(unfit)) => say!("Left out: {unfit}.\n"),
            Err(error) => bail!(error),
        }
    }
    if !entrants.is_empty() {
        summarise(&mut entrants, material)?;
    }
    Ok(())
}

fn enter(learner: LearnerKind, material: &Material) -> Result<Entrant, TrainError> {
    let (model, cost) = meter::train(learner, &material.examples, &material.rules)?;
    let (assessment, decision_milliseconds) = if material.tests.is_empty() {
        (model.assess(&material.policy), None)
    } else {
        let (decisions, milliseconds) = material.decide(Some(&model));
        (material.assess(&decisions), Some(milliseconds))
    };
    Ok(Entrant {
        learner,
        assessment,
        cost,
        decision_milliseconds,
    })
}

fn summarise(entrants: &mut [Entrant], material: &Material) -> Result<()> {
    let (examples, target) = (
        material.examples.len(),
        percent(Some(material.policy.target_precision as f32)),
    );
    match material.tests.len() {
        0 => say!("Cross-validated on {examples} documents. Target precision: {target}."),
        tests => say!(
            "Trained on {examples} documents and tested on {tests}. Target precision: {target}."
        ),
    }
    say!(
        "{:22}{:-^25}  {:-^17}  {:-^18}",
        "",
        " macro ",
        " automatic ",
        " training "
    );
    say!("learner     accuracy  precision  recall      F1   share  precision    CPU s  memory MB");
    let accuracy = |entrant: &Entrant| entrant.assessment.accuracy.unwrap_or(0.0);
    entrants.sort_by(|a, b| accuracy(b).total_cmp(&accuracy(a)));
    for Entrant {
        learner,
        assessment,
        cost,
        ..
    } in entrants
    {
        let card = &assessment.scorecard;
        let [precision, recall, f1] = [card.macro_precision, card.macro_recall, card.macro_f1]
            .map(|mean| percent(assessment.accuracy.and(Some(mean))));
        say!(
            "{learner:10}  {:>8}  {precision:>9}  {recall:>6}  {f1:>6}  {:>6}  {:>9}  {:>7.1}  {:>9}",
            percent(assessment.accuracy),
            percent(Some(assessment.routed)),
            percent(assessment.precision),
            cost.cpu_seconds,
            or_dash(cost.peak_megabytes),
        );
    }
    Ok(())
}
