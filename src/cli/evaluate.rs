//! `docroute evaluate`: trains and tests offline, with the code that the daemon runs.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use serde::Serialize;

use super::labelled::{self, Labelled, Labels};
use super::output::say;
use crate::extract;
use crate::routing::{self, Decision, Example, LearnerKind, Model, Policy, Scorecard, Verdict};
use crate::rules::{CategoryId, RuleFiles, RuleSet};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Documents to learn from, oldest first: JSON Lines (id, text, label; plain or gzipped), or a
    /// folder that holds a folder for each category
    #[arg(long, value_name = "PATH", required_unless_present = "rules")]
    train: Option<PathBuf>,
    /// Documents to decide on, in either form. Labels are optional
    #[arg(long, value_name = "PATH")]
    test: PathBuf,
    /// A folder of rule files. Without it, the training labels are the categories
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    /// The learning method
    #[arg(long, value_enum, default_value_t, value_name = "NAME")]
    learner: LearnerKind,
    /// Write a JSON object for each test document: id, category, confidence, auto, provisional
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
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

pub fn run(args: Args, policy: &Policy, reading: &extract::Settings) -> anyhow::Result<ExitCode> {
    let rules = match &args.rules {
        Some(dir) => RuleSet::compile(&RuleFiles::read(dir)?)?,
        None => RuleSet::default(),
    };
    ensure!(
        args.train.is_some() || !rules.is_empty(),
        "there are no rule files in --rules; add some, or give --train"
    );
    if let Some(path) = &args.predictions {
        check_destination(path, args.train.iter().chain([&args.test]))?;
    }
    let mut labels = Labels::new(&rules);
    let lessons = args
        .train
        .as_deref()
        .map(|path| anyhow::Ok((path, labelled::read(path, &mut labels, reading)?)));
    let lessons = lessons.transpose()?;
    let tests = labelled::read(&args.test, &mut labels, reading)?;

    let started = Instant::now();
    let train = |(path, lessons): (&Path, _)| {
        train(lessons, &rules, args.learner).with_context(|| path.display().to_string())
    };
    let model = lessons.map(train).transpose()?;
    let (training, started) = (started.elapsed(), Instant::now());
    let decide = |test: &Labelled| {
        routing::decide(&test.text, test.poorly_read, &rules, model.as_ref(), policy)
    };
    let decisions: Vec<Decision> = tests.iter().map(decide).collect();
    let deciding = started.elapsed().as_secs_f64() / tests.len() as f64;

    if let Some(path) = &args.predictions {
        write_predictions(path, &tests, &decisions)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if let Some(model) = &model {
        say!(
            "Learned from {} documents in {:.2} s.",
            model.examples(),
            training.as_secs_f64()
        );
    }
    say!(
        "Decided on {} documents in {:.3} ms each.\n",
        tests.len(),
        1000.0 * deciding
    );
    print_results(&tests, &decisions)?;
    Ok(ExitCode::SUCCESS)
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

fn train(lessons: Vec<Labelled>, rules: &RuleSet, learner: LearnerKind) -> anyhow::Result<Model> {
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
    Ok(routing::train_with(
        learner,
        &examples,
        rules,
        &AtomicBool::new(false),
    )?)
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

fn print_results(tests: &[Labelled], decisions: &[Decision]) -> anyhow::Result<()> {
    let percent = |part: usize, whole: usize| match whole {
        0 => "-".to_owned(),
        _ => format!("{:.1}%", 100.0 * part as f64 / whole as f64),
    };
    let row = |name: &str, belongs: fn(Verdict) -> bool| {
        let members = || {
            tests
                .iter()
                .zip(decisions)
                .filter(|(_, decision)| belongs(decision.verdict))
        };
        let labelled = || members().filter(|(test, _)| test.category.is_some());
        let right =
            labelled().filter(|(test, decision)| test.category.as_ref() == decision.category());
        let (share, right) = (
            percent(members().count(), tests.len()),
            percent(right.count(), labelled().count()),
        );
        format!(
            "{name:11}  {:>9}  {share:>6}  {right:>16}",
            members().count()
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

    let answers = tests.iter().zip(decisions);
    let scorecard =
        Scorecard::new(answers.filter_map(|(test, decision)| {
            Some((test.category.as_ref()?, decision.category(), 1.0))
        }));
    if !scorecard.categories.is_empty() {
        say!("\n{scorecard}");
    }
    Ok(())
}
