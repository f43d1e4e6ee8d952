//! Checking a set-up from outside, whether or not a daemon runs.

use std::fmt::Display;
use std::path::Path;

use nix::sys::statvfs::statvfs;
use nix::unistd::{AccessFlags, access};

use super::{Installation, OpenError, status};
use crate::config::Config;
use crate::extract::ReaderPool;
use crate::intake::amqp;
use crate::rules::{RuleFiles, RuleSet};
use crate::store::PrivatePostgres;
use crate::store::originals::Location;
use crate::support::process::blocking;

const LEAST_FREE_MIB: u64 = 1024;

pub struct Finding {
    pub subject: String,
    /// What was found, or else the fault and its remedy.
    pub result: Result<String, String>,
}

fn finding(subject: impl Into<String>, result: Result<String, impl Display>) -> Finding {
    Finding {
        subject: subject.into(),
        result: result.map_err(|fault| fault.to_string()),
    }
}

pub async fn examine(config: &Config) -> Vec<Finding> {
    let rules = RuleFiles::read(&config.rules_dir).and_then(|files| RuleSet::compile(&files));
    let mut findings = vec![finding(
        "rules",
        rules.map(|rules| format!("{} categories", rules.categories().len())),
    )];
    findings.extend(
        config
            .inboxes()
            .iter()
            .map(|inbox| finding(format!("inbox {}", inbox.name), folder(&inbox.path))),
    );

    let reading = config.reading.clone();
    let languages = blocking(move || {
        let readers = ReaderPool::new(&reading).map_err(|error| error.to_string())?;
        readers
            .check_ocr()
            .map(|()| reading.languages.join(", "))
            .map_err(|error| error.to_string())
    });
    findings.push(finding("OCR", languages.await));
    findings.extend(stored(config).await);

    let queues = config
        .amqp
        .iter()
        .map(|queue| (format!("amqp {}", queue.name), &queue.url, &queue.ca_file));
    let events = config
        .events
        .iter()
        .map(|events| ("events".to_owned(), &events.url, &events.ca_file));
    for (subject, url, ca_file) in queues.chain(events) {
        let remedy = |error| {
            format!("{error}; check that it runs, and the `url` and `ca_file` in the configuration")
        };
        let probed = amqp::probe(url, ca_file.as_deref()).await;
        findings.push(finding(
            subject,
            probed.map(|()| url.to_string()).map_err(remedy),
        ));
    }

    findings.push(finding("space for data", free_space(&config.data_dir)));
    if let Location::Path(originals) = config.originals() {
        findings.push(finding("space for originals", free_space(&originals)));
    }
    findings
}

/// The database, and what only it can tell.
async fn stored(config: &Config) -> Vec<Finding> {
    let installation = match Installation::open(config.clone()).await {
        Ok(installation) => installation,
        Err(OpenError::Store(error)) if config.database.url.is_some() => {
            let remedy =
                "check that the server runs, that the database exists, and `url` under [database]";
            return vec![finding("database", Err(format!("{error}; {remedy}")))];
        }
        Err(error) => return vec![finding("database", Err(error))],
    };
    let database = match (
        &config.database.url,
        PrivatePostgres::upgrade_available(&config.data_dir),
    ) {
        (Some(_), _) => "connected".to_owned(),
        (None, None) => "private".to_owned(),
        (None, Some((old, new))) => {
            format!(
                "private, on PostgreSQL {old}; move it to {new} with backup and restore before you remove {old}"
            )
        }
    };
    let originals = installation.store.originals.check_present().await;
    let mut findings = vec![
        finding("database", Ok::<_, String>(database)),
        finding("originals", originals.map(|()| "present".to_owned())),
    ];
    let problems = |found: Vec<String>, well: &str| {
        if found.is_empty() {
            Ok(well.to_owned())
        } else {
            Err(found.join("\n"))
        }
    };
    match status::gather(&installation).await {
        Ok(status) => {
            findings.push(finding(
                "rules in force",
                problems(status.rules.problems, "every assignee exists"),
            ));
            let model = status
                .model
                .version
                .map_or("none yet".to_owned(), |version| {
                    format!("version {version}")
                });
            findings.push(finding(
                "model",
                problems(status.model.alert.into_iter().collect(), &model),
            ));
        }
        Err(error) => findings.push(finding("status", Err(error))),
    }
    findings
}

fn folder(path: &Path) -> Result<String, String> {
    let shown = path.display();
    if !path.is_dir() {
        return Err(format!(
            "{shown} is not a folder; create it, or mount its share"
        ));
    }
    match access(
        path,
        AccessFlags::R_OK | AccessFlags::W_OK | AccessFlags::X_OK,
    ) {
        Ok(()) => Ok(shown.to_string()),
        Err(cause) => Err(format!(
            "{shown}: {}; let this account read and write it",
            cause.desc()
        )),
    }
}

fn free_space(path: &Path) -> Result<String, String> {
    let disk = path.ancestors().find_map(|path| statvfs(path).ok());
    match disk.map_or(0, |disk| {
        (disk.blocks_available() * disk.fragment_size()) >> 20
    }) {
        free @ LEAST_FREE_MIB.. => Ok(format!("{} GiB free", free >> 10)),
        free => Err(format!(
            "{} has {free} MiB free; make room, or move it to a larger disk",
            path.display()
        )),
    }
}
