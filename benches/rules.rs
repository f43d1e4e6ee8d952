//! How fast rules score a text, and how often the top score alone names its label.
//!
//! `cargo bench --bench rules -- RULES_DIR < labelled.jsonl`, with `text` and `label` on each line.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use docroute::rules::{RuleFiles, RuleSet};
use docroute::text::words;

const TWO_PAGES_CHARS: usize = 5000;
const ROUNDS: usize = 5;

#[derive(serde::Deserialize)]
struct Labelled {
    text: String,
    label: String,
}

fn main() -> Result<()> {
    let dir = std::env::args().skip(1).find(|arg| arg != "--bench");
    let dir = dir.context("usage: cargo bench --bench rules -- RULES_DIR < labelled.jsonl")?;
    let rules = RuleSet::compile(&RuleFiles::read(dir.as_ref())?)?;
    let lines = serde_json::Deserializer::from_reader(std::io::stdin().lock());
    let documents: Vec<Labelled> = lines.into_iter().collect::<Result<_, _>>()?;
    ensure!(!documents.is_empty(), "no documents on standard input");

    let right = documents.iter().filter(|Labelled { text, label }| {
        let scores = rules.score(text, &words(text)).categories;
        scores
            .first()
            .is_some_and(|best| best.score > 0.0 && best.category.as_str() == label)
    });
    let share = 100.0 * right.count() as f64 / documents.len() as f64;
    println!("top score right: {share:.1}% of {}", documents.len());

    let chars = documents
        .iter()
        .flat_map(|document| document.text.chars().chain(['\n']));
    let chars: Vec<char> = chars.collect();
    let texts: Vec<String> = chars
        .chunks(TWO_PAGES_CHARS)
        .map(String::from_iter)
        .collect();
    let finding = per_text(&texts, |text| drop(black_box(words(text))));
    let scoring = per_text(&texts, |text| {
        drop(black_box(rules.score(text, &words(text))))
    });
    println!("{TWO_PAGES_CHARS} characters: {scoring:.0?}, of which finding words {finding:.0?}");
    Ok(())
}

/// The mean of the fastest round, which other programs disturbed least.
fn per_text(texts: &[String], work: impl Fn(&str)) -> Duration {
    let rounds = (0..ROUNDS).map(|_| {
        let start = Instant::now();
        texts.iter().for_each(|text| work(text));
        start.elapsed().div_f64(texts.len() as f64)
    });
    rounds.min().unwrap_or_default()
}
