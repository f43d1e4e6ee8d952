use anyhow::{Result, ensure};

use super::context::{Context, block_on};
use super::output::say;
use crate::daemon::doctor::{self, Finding};

pub fn run(context: &Context) -> Result<()> {
    let config = context.config();
    let result = config
        .as_ref()
        .map(|_| context.config_file().display().to_string())
        .map_err(ToString::to_string);
    let mut findings = vec![Finding {
        subject: "configuration".to_owned(),
        result,
    }];
    if let Ok(config) = config {
        findings.extend(block_on(async |_| Ok(doctor::examine(&config).await))?);
    }
    for Finding { subject, result } in &findings {
        match result {
            Ok(found) => say!("ok    {subject}: {found}"),
            Err(fault) => say!(
                "FAIL  {subject}: {}",
                fault.trim_end().replace('\n', "\n      ")
            ),
        }
    }
    let failures = findings
        .iter()
        .filter(|finding| finding.result.is_err())
        .count();
    ensure!(failures == 0, "checks that failed: {failures}");
    Ok(())
}
