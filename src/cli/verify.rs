use anyhow::{Result, ensure};
use serde_json::json;

use super::output::{json_line, progress_bar, say};
use crate::daemon::Installation;
use crate::store::audit;

#[derive(clap::Args)]
pub struct Args {
    /// One JSON object
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, installation: &Installation) -> Result<()> {
    let (totals, mut faults) = audit::check_rows(&installation.store).await?;
    let bar = progress_bar((totals.documents + totals.continuations) as u64);
    faults.extend(audit::check_originals(&installation.store, || bar.inc(1)).await?);
    bar.finish_and_clear();

    if args.json {
        json_line(&json!({"totals": totals, "faults": faults}))?;
    } else {
        say!("{totals}");
        for fault in &faults {
            say!("! {fault}");
        }
        if faults.is_empty() {
            say!("Every original is there and matches its hash.");
        }
    }
    ensure!(faults.is_empty(), "faults found: {}", faults.len());
    Ok(())
}
