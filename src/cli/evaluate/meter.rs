//! Trains a learner while showing its progress and measuring what it takes.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use nix::time::{ClockId, clock_gettime};
use serde::Serialize;

use crate::learn::FITS;
use crate::routing::{self, Example, LearnerKind, Model, TrainError};
use crate::rules::RuleSet;

#[derive(Serialize)]
pub struct Cost {
    /// Of one training, its cross-validation included.
    pub cpu_seconds: f64,
    /// The most that the process held meanwhile, texts included.
    pub peak_megabytes: Option<u64>,
}

pub fn train(
    learner: LearnerKind,
    examples: &[Example],
    rules: &RuleSet,
) -> Result<(Model, Cost), TrainError> {
    let style = ProgressStyle::with_template("{msg:10} {wide_bar} {pos}/{len} fits, {elapsed}");
    let bar = ProgressBar::new(FITS as u64)
        .with_style(style.expect("the template is valid"))
        .with_message(learner.to_string());
    bar.enable_steady_tick(Duration::from_millis(500));
    // Writing 5 there starts the kernel's record of the peak afresh.
    let is_metered = std::fs::write("/proc/self/clear_refs", "5").is_ok();
    let started = cpu_seconds();
    let model = routing::train_with(learner, examples, rules, &AtomicBool::new(false), &|| {
        bar.inc(1)
    });
    let cost = Cost {
        cpu_seconds: cpu_seconds() - started,
        peak_megabytes: peak_megabytes().filter(|_| is_metered),
    };
    bar.finish_and_clear();
    Ok((model?, cost))
}

/// What this thread has used. Training and deciding use no other.
pub fn cpu_seconds() -> f64 {
    clock_gettime(ClockId::CLOCK_THREAD_CPUTIME_ID)
        .map_or(0.0, |time| Duration::from(time).as_secs_f64())
}

fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: u64 = status
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kilobytes / 1024)
}
