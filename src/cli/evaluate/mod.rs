//! `docroute evaluate`: trains and tests offline, with the code that the daemon runs.

mod compare;
mod meter;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail, ensure};
use clap::ValueEnum;
use serde::Serialize;

use super::context::{self, Context};
use super::labelled::{self, Labelled, Labels};
use super::output::{or_dash, say};
use crate::daemon::Installation;
use crate::routing::{self, Assessment, Decision, Example, LearnerKind, Model, Policy, Verdict};
use crate::rules::{CategoryId, RuleFiles, RuleSet};
use crate::store::examples;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Documents to learn from, oldest first: JSON Lines (id, text, label; plain or gzipped), or a
    /// folder that holds a folder for each category
    #[arg(long, value_name = "PATH", required_unless_present_any = ["rules", "compare"])]
    train: Option<PathBuf>,
    /// Documents to decide on, in either form. Labels are optional
    #[arg(long, value_name = "PATH", required_unless_present = "compare")]
    test: Option<PathBuf>,
    /// A folder of rule files. Without it, the training labels are the categories
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    /// The learning method
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        default_value_t,
        value_name = "NAME"
    )]
    learner: LearnerKind,
    /// Write a JSON object for each test document: id, category, confidence, auto, provisional
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Compare these learners, or all. Without --test it cross-validates, and without --train it
    /// takes the office's confirmed documents and rules
    #[arg(long, value_name = "NAME", num_args = 0.., value_delimiter = ',', ignore_case = true, conflicts_with_all = ["learner", "predictions"])]
    compare: Option<Vec<LearnerKind>>,
    /// With --compare: one JSON object for each learner
    #[arg(long, requires = "compare")]
    json: bool,
}

#[derive(Serialize)]
struct Prediction<'a> {
    id: &'a serde_json::Value,
    category: Option<&'a CategoryId>,
    confidence: f32,
    /// Routed under the promise of the target precision.
    auto: bool,
    provisional: bool,
}

/// What an evaluation works on. Either list may be empty.
struct Material {
    rules: RuleSet,
    policy: Policy,
    examples: Vec<Example>,
    tests: Vec<Labelled>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    args.learner.check_built()?;
    if let Some(path) = &args.predictions {
        check_destination(path, args.train.iter().chain(&args.test))?;
    }
    let material = Material::gather(&args, context)?;
    match args.compare.as_deref() {
        Some([]) => compare::run(LearnerKind::value_variants(), &material, args.json),
        Some(learners) => compare::run(learners, &material, args.json),
        None => evaluate(&args, &material),
    }
}

fn evaluate(args: &Args, material: &Material) -> anyhow::Result<()> {
    let train = |path: &Path| {
        meter::train(args.learner, &material.examples, &material.rules)
            .with_context(|| path.display().to_string())
    };
    let trained = args.train.as_deref().map(train).transpose()?;
    let (decisions, milliseconds) = material.decide(trained.as_ref().map(|(model, _)| model));
    if let Some(path) = &args.predictions {
        write_predictions(path, &material.tests, &decisions)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if let Some((model, cost)) = &trained {
        if let Some(tree) = model.tree() {
            say!("{tree}\n");
        }
        say!(
            "Learned from {} documents in {:.2} s of CPU.",
            model.examples(),
            cost.cpu_seconds
        );
    }
    say!(
        "Decided on {} documents in {milliseconds:.3} ms each.\n",
        decisions.len()
    );
    print_results(material, &decisions)
}

impl Material {
    fn gather(args: &Args, context: &Context) -> anyhow::Result<Self> {
        let config = context.config_or_default()?;
        let (mut rules, mut examples) = match (&args.compare, &args.train) {
            (Some(_), None) => confirmed(context)?,
            _ => Default::default(),
        };
        if let Some(dir) = &args.rules {
            rules = RuleSet::compile(&RuleFiles::read(dir)?)?;
        }
        ensure!(
            args.train.is_some() || !rules.is_empty(),
            "there are no rule files in --rules; add some, or give --train"
        );
        let mut labels = Labels::new(&rules);
        let mut read = |path| labelled::read(path, &mut labels, &config.reading);
        if let Some(path) = &args.train {
            examples =
                as_examples(read(path)?, &rules).with_context(|| path.display().to_string())?;
        }
        let tests = args
            .test
            .as_deref()
            .map(read)
            .transpose()?
            .unwrap_or_default();
        Ok(Self {
            rules,
            policy: config.policy(),
            examples,
            tests,
        })
    }

    /// Also the milliseconds of CPU that a decision took.
    fn decide(&self, model: Option<&Model>) -> (Vec<Decision>, f64) {
        let started = meter::cpu_seconds();
        let decide = |test: &Labelled| {
            routing::decide(
                &test.text,
                test.poorly_read,
                &self.rules,
                model,
                &self.policy,
            )
        };
        let decisions = self.tests.iter().map(decide).collect();
        (
            decisions,
            1000.0 * (meter::cpu_seconds() - started) / self.tests.len() as f64,
        )
    }

    fn assess(&self, decisions: &[Decision]) -> Assessment {
        Assessment::of(
            self.tests
                .iter()
                .map(|test| test.category.as_ref())
                .zip(decisions),
        )
    }
}

/// The office's rules and confirmed documents.
fn confirmed(context: &Context) -> anyhow::Result<(RuleSet, Vec<Example>)> {
    const NONE: &str =
        "no document is confirmed yet; confirm some, import an archive, or give --train";
    ensure!(Installation::exists(&context.config()?), NONE);
    context.with_installation((), async |(), installation| {
        let examples = examples::all(&mut *installation.store.connection().await?).await?;
        ensure!(!examples.is_empty(), NONE);
        Ok((context::rules(installation).await?, examples))
    })
}

fn percent(share: Option<f32>) -> String {
    or_dash(share.map(|share| format!("{:.1}%", 100.0 * share)))
}

/// Fails now rather than after a long run, and never lets predictions replace an input.
fn check_destination<'a>(
    path: &Path,
    mut inputs: impl Iterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    if let Ok(existing) = path.canonicalize() {
        let is_input =
            inputs.any(|input| input.canonicalize().is_ok_and(|input| input == existing));
        ensure!(
            !is_input,
            "{} is an input; give --predictions another name",
            path.display()
        );
    } else if let Some(folder) = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
    {
        ensure!(
            folder.is_dir(),
            "cannot write {}: there is no folder {}",
            path.display(),
            folder.display()
        );
    }
    Ok(())
}

fn as_examples(lessons: Vec<Labelled>, rules: &RuleSet) -> anyhow::Result<Vec<Example>> {
    let given = lessons.len();
    let example = |(lesson, key): (Labelled, u64)| {
        Some(Example {
            key,
            category: lesson.category?,
            text: lesson.text,
        })
    };
    let examples: Vec<Example> = lessons.into_iter().zip(1..).filter_map(example).collect();
    match given - examples.len() {
        0 => {}
        _ if examples.is_empty() => bail!(
            "no document has a category; give each a \"label\", or put it in its category's folder"
        ),
        unlabelled => {
            eprintln!("Passed over {unlabelled} training documents that have no category.")
        }
    }
    let labels = examples.iter().map(|example| &example.category);
    let unknown: BTreeSet<&str> = labels
        .filter(|id| !rules.is_empty() && rules.resolve(id).is_none())
        .map(CategoryId::as_str)
        .collect();
    if !unknown.is_empty() {
        let unknown = Vec::from_iter(unknown).join(", ");
        eprintln!(
            "Passed over the training documents of categories that are retired or have no rule file: {unknown}."
        );
    }
    Ok(examples)
}

fn write_predictions(
    path: &Path,
    tests: &[Labelled],
    decisions: &[Decision],
) -> anyhow::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    for (test, decision) in tests.iter().zip(decisions) {
        let prediction = Prediction {
            id: &test.id,
            category: decision.category(),
            confidence: decision
                .guesses
                .first()
                .map_or(0.0, |guess| guess.confidence),
            auto: decision.verdict == Verdict::Automatic,
            provisional: decision.verdict == Verdict::Provisional,
        };
        serde_json::to_writer(&mut out, &prediction)?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

fn print_results(material: &Material, decisions: &[Decision]) -> anyhow::Result<()> {
    let row = |name: &str, belongs: fn(Verdict) -> bool| {
        let truths = material.tests.iter().map(|test| test.category.as_ref());
        let members = truths
            .zip(decisions)
            .filter(|(_, decision)| belongs(decision.verdict));
        let count = members.clone().count();
        let share = percent(Some(count as f32 / decisions.len() as f32));
        format!(
            "{name:11}  {count:>9}  {share:>6}  {:>16}",
            percent(Assessment::of(members).accuracy)
        )
    };
    say!("verdict      documents   share  best guess right");
    say!(
        "{}",
        row("automatic", |verdict| verdict == Verdict::Automatic)
    );
    say!(
        "{}",
        row("provisional", |verdict| verdict == Verdict::Provisional)
    );
    say!(
        "{}",
        row("review", |verdict| matches!(verdict, Verdict::Review(_)))
    );
    say!("{}", row("all", |_| true));

    let scorecard = material.assess(decisions).scorecard;
    if !scorecard.categories.is_empty() {
        say!("\n{scorecard}");
    }
    Ok(())
}
