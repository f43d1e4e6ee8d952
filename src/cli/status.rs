use anyhow::Result;

use super::output::{json_line, local_time, or_dash, say};
use crate::daemon::Installation;
use crate::daemon::precision::{DAYS, Tally};
use crate::daemon::status::{self, Status};

#[derive(clap::Args)]
pub struct Args {
    /// One JSON object
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, installation: &Installation) -> Result<()> {
    let status = status::gather(installation).await?;
    if args.json {
        return Ok(json_line(&status)?);
    }
    print_nodes(&status)?;

    let states = status
        .documents
        .iter()
        .map(|(state, count)| format!("{count} {state}"));
    say!("\nDocuments  {}", states.collect::<Vec<_>>().join(", "));
    for (login, open) in &status.queues {
        say!("  {login:<20} {open:>6} open");
    }
    for (stage, count) in &status.jobs {
        say!("  {count} in the {stage} stage of reading");
    }
    let arrivals = &status.arrivals;
    say!(
        "Arrivals   {}, with {} duplicates and {} refusals",
        arrivals.arrivals,
        arrivals.duplicates,
        arrivals.refusals
    );
    if status.unpublished_events > 0 {
        say!(
            "Events     {} wait for the broker, or for a queue bound to the exchange",
            status.unpublished_events
        );
    }

    say!(
        "Rules      version {}, {} categories",
        or_dash(status.rules.version),
        status.rules.categories
    );
    status
        .rules
        .problems
        .iter()
        .try_for_each(|problem| print_problem(problem))?;
    let model = &status.model;
    let version = model.version.map_or("none yet".to_owned(), |version| {
        format!("version {version}")
    });
    say!(
        "Model      {version}; {} examples{}",
        model.examples,
        if model.training { "; training now" } else { "" }
    );
    model
        .alert
        .iter()
        .try_for_each(|alert| print_problem(alert))?;

    say!(
        "Precision  target {:.1}%; in the last {DAYS} days:",
        100.0 * installation.config.target_precision
    );
    say!("  spot checks: {}", describe(&status.precision.spot_checks));
    say!(
        "  automatic routings: {}",
        describe(&status.precision.automatic)
    );
    if let Some(floor) = status.precision.floor {
        print_problem(&format!(
            "it slipped, so only confidence above {:.1}% routes automatically",
            100.0 * floor
        ))?;
    }
    Ok(())
}

fn print_nodes(status: &Status) -> Result<()> {
    if status.nodes.is_empty() {
        say!("Daemon     not running; start it with `docroute run`");
    }
    for node in &status.nodes {
        say!(
            "Daemon     running on {} as process {} since {}",
            node.host,
            node.pid,
            local_time(node.started_at)
        );
        for check in node.health.iter() {
            let is_source = check.part.starts_with("inbox ") || check.part.starts_with("amqp ");
            if !check.problems.is_empty() {
                say!("  {}, since {}:", check.part, local_time(check.since));
                check
                    .problems
                    .iter()
                    .try_for_each(|problem| print_problem(problem))?;
            } else if is_source {
                say!("  {}: working", check.part);
            }
        }
    }
    Ok(())
}

fn print_problem(problem: &str) -> Result<()> {
    say!("  ! {problem}");
    Ok(())
}

fn describe(tally: &Tally) -> String {
    match tally.precision {
        Some(precision) => format!(
            "{} corrected of {} ({:.1}% right)",
            tally.corrected,
            tally.documents,
            100.0 * precision
        ),
        None => "none".to_owned(),
    }
}
