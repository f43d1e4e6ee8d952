//! `docroute.toml`. Each module defines its own table; this reads the file and joins them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use sqlx::postgres::PgConnectOptions;

use crate::intake::{amqp, folder};
use crate::routing::{LearnerChoice, Policy};
use crate::store::originals::Location;
use crate::{daemon, extract, web};

pub const FILE_NAME: &str = "docroute.toml";

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("there is no {0}; make one with `docroute init DIR`, or name yours with --config")]
    Missing(PathBuf),
    #[error("{file}: {cause}; it must be a readable file in UTF-8")]
    Unreadable { file: PathBuf, cause: io::Error },
    #[error("{file}:{line}: {cause}")]
    Syntax {
        file: PathBuf,
        line: usize,
        cause: String,
    },
    #[error("{file}: {cause}")]
    Invalid { file: PathBuf, cause: String },
}

#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The folder of the file. All paths here are absolute once it is loaded.
    #[serde(skip)]
    pub home: PathBuf,
    pub data_dir: PathBuf,
    pub rules_dir: PathBuf,
    pub synonyms_file: PathBuf,
    pub target_precision: f64,
    pub spot_check_share: f64,
    pub always_review: bool,
    pub metrics_token: Option<String>,
    pub learner: LearnerChoice,
    pub contest_minutes: u16,
    inbox: Option<Vec<folder::Settings>>,
    pub amqp: Vec<amqp::Settings>,
    pub events: Option<daemon::outbox::Settings>,
    pub database: Database,
    originals: Option<Location>,
    pub reading: extract::Settings,
    pub web: web::Settings,
    pub mail: Option<daemon::digest::Settings>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Database {
    pub url: Option<DatabaseUrl>,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct DatabaseUrl(pub PgConnectOptions);

impl TryFrom<String> for DatabaseUrl {
    type Error = &'static str;

    fn try_from(url: String) -> Result<Self, Self::Error> {
        let options = url.parse().ok().filter(|_| url.starts_with("postgres"));
        options
            .map(Self)
            .ok_or("expected a URL such as postgres://user:password@host/docroute")
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            home: PathBuf::new(),
            data_dir: "data".into(),
            rules_dir: "rules".into(),
            synonyms_file: "synonyms.txt".into(),
            target_precision: Policy::default().target_precision,
            spot_check_share: 0.02,
            always_review: false,
            metrics_token: None,
            learner: LearnerChoice::default(),
            contest_minutes: 10,
            inbox: None,
            amqp: Vec::new(),
            events: None,
            database: Database::default(),
            originals: None,
            reading: extract::Settings::default(),
            web: web::Settings::default(),
            mail: None,
        }
    }
}

impl Config {
    pub fn load(file: &Path) -> Result<Self, ConfigError> {
        let unreadable = |cause: io::Error| match cause.kind() {
            io::ErrorKind::NotFound => ConfigError::Missing(file.to_owned()),
            _ => ConfigError::Unreadable {
                file: file.to_owned(),
                cause,
            },
        };
        let text = fs::read_to_string(file).map_err(unreadable)?;
        // The error's own `Display` quotes the line, which may hold a password.
        let mut config: Self = toml::from_str(&text).map_err(|error| ConfigError::Syntax {
            file: file.to_owned(),
            line: 1 + text
                .bytes()
                .take(error.span().map_or(0, |span| span.start))
                .filter(|&b| b == b'\n')
                .count(),
            cause: error.message().to_owned(),
        })?;
        config.home = std::path::absolute(file)
            .map_err(unreadable)?
            .parent()
            .map(Path::to_owned)
            .unwrap_or_default();
        config.resolve_paths();
        config.check().map_err(|cause| ConfigError::Invalid {
            file: file.to_owned(),
            cause,
        })?;
        Ok(config)
    }

    pub fn inboxes(&self) -> &[folder::Settings] {
        self.inbox.as_deref().unwrap_or_default()
    }

    pub fn originals(&self) -> Location {
        self.originals
            .clone()
            .unwrap_or_else(|| Location::Path(self.data_dir.join("originals")))
    }

    pub fn policy(&self) -> Policy {
        Policy {
            target_precision: self.target_precision,
            always_review: self.always_review,
            ..Policy::default()
        }
    }

    fn resolve_paths(&mut self) {
        // An installation with no source at all would be of no use.
        if self.inbox.is_none() && self.amqp.is_empty() {
            self.inbox = Some(vec![folder::Settings::default()]);
        }
        let mut paths = vec![
            &mut self.data_dir,
            &mut self.rules_dir,
            &mut self.synonyms_file,
        ];
        paths.extend(self.inbox.iter_mut().flatten().map(|inbox| &mut inbox.path));
        paths.extend(
            self.amqp
                .iter_mut()
                .filter_map(|queue| queue.ca_file.as_mut()),
        );
        paths.extend(
            self.events
                .as_mut()
                .and_then(|events| events.ca_file.as_mut()),
        );
        if let Some(Location::Path(path)) = &mut self.originals {
            paths.push(path);
        }
        for path in paths {
            *path = self.home.join(&*path).components().collect();
        }
    }

    fn check(&self) -> Result<(), String> {
        if !(0.5..1.0).contains(&self.target_precision) {
            return Err(
                "target_precision must be at least 0.5 and below 1, such as 0.98".to_owned(),
            );
        }
        if !(0.0..=1.0).contains(&self.spot_check_share) {
            return Err("spot_check_share must be from 0 to 1, such as 0.02".to_owned());
        }
        if self.metrics_token.as_ref().is_some_and(|token| {
            token.len() < 16 || !token.bytes().all(|byte| byte.is_ascii_graphic())
        }) {
            return Err("metrics_token needs 16 or more Latin letters and digits; `openssl rand -hex 16` makes one".to_owned());
        }
        let mut names = HashSet::new();
        let sources = self
            .inboxes()
            .iter()
            .map(|inbox| &inbox.name)
            .chain(self.amqp.iter().map(|queue| &queue.name));
        for name in sources {
            if *name != crate::support::printable(name) || !names.insert(name) {
                return Err(format!(
                    "each [[inbox]] and [[amqp]] needs a plain name of its own, and {name:?} is not"
                ));
            }
        }
        self.check_inboxes()
    }

    /// An inbox is emptied, so nothing else of ours may lie in one.
    fn check_inboxes(&self) -> Result<(), String> {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        for inbox in self.inboxes() {
            let others = self
                .inboxes()
                .iter()
                .filter(|other| other.name != inbox.name)
                .map(|other| &other.path);
            let originals = match self.originals() {
                Location::Path(path) => Some(path),
                Location::S3(_) => None,
            };
            let ours = [&self.home, &self.data_dir, &self.rules_dir]
                .into_iter()
                .chain(&originals)
                .chain(others);
            if let Some(inside) = ours
                .into_iter()
                .find(|path| real(path).starts_with(real(&inbox.path)))
            {
                let (name, inside) = (&inbox.name, inside.display());
                return Err(format!(
                    "inbox `{name}` contains {inside}, whose files it would take; give it a folder of its own"
                ));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str) -> Result<Config, String> {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join(FILE_NAME), text).unwrap();
        Config::load(&home.path().join(FILE_NAME)).map_err(|error| error.to_string())
    }

    #[test]
    fn an_empty_file_watches_an_inbox_beside_it() {
        let config = load("").unwrap();
        assert_eq!(config.inboxes()[0].path, config.home.join("inbox"));
        assert_eq!(config.inboxes()[0].settle.as_secs(), 2);
    }

    #[test]
    fn a_file_saved_by_notepad_loads() {
        let config =
            load("\u{feff}target_precision = 0.99\r\n[[inbox]]\r\nsettle_seconds = 5\r\n").unwrap();
        assert_eq!(
            (
                config.target_precision,
                config.inboxes()[0].settle.as_secs()
            ),
            (0.99, 5)
        );
    }

    #[test]
    fn every_line_of_the_shipped_example_is_valid() {
        let example = include_str!("../config/docroute.toml");
        let uncommented: Vec<_> = example
            .lines()
            .map(|line| line.strip_prefix("#~ ").unwrap_or(line))
            .collect();
        assert_eq!(load(example).unwrap().amqp.len(), 0);
        assert_eq!(load(&uncommented.join("\n")).unwrap().amqp.len(), 1);
    }

    #[test]
    fn a_misspelt_key_is_named_with_its_line() {
        let error = load("\n[[inbox]]\npth = \"in\"\n").err().unwrap();
        assert!(
            error.contains("docroute.toml:3") && error.contains("`pth`"),
            "{error}"
        );
    }

    #[test]
    fn errors_do_not_quote_passwords() {
        for text in [
            "[database]\nurl = \"postgre://u:secret@h:port\"",
            "[[amqp]]\nurl = \"amqp://u:secret@h",
        ] {
            let error = load(text).err().unwrap();
            assert!(error.contains(":2") && !error.contains("secret"), "{error}");
        }
    }

    #[test]
    fn an_inbox_that_would_eat_the_installation_is_refused() {
        assert!(
            load("[[inbox]]\npath = \".\"")
                .err()
                .unwrap()
                .contains("folder of its own")
        );
        let nested =
            "[[inbox]]\nname = \"a\"\npath = \"in\"\n[[inbox]]\nname = \"b\"\npath = \"in/b\"";
        assert!(load(nested).err().unwrap().contains("folder of its own"));
    }
}
