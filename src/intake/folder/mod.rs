//! Watched folders.
//!
//! A file is taken once it has stopped changing and looks whole. When it is durable, it gets a
//! receipt and moves to a hidden shelf beside it. It is not deleted at once, because its writer
//! may still hold it open, or may have saved the next scan over it in that very instant.

mod dir;
mod inbox;
mod names;
mod receipt;
mod scan;
mod shelf;
mod take;
mod watch;

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Deserializer};

pub use inbox::Inbox;
pub use watch::watch;

/// An `[[inbox]]` table of the configuration.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub name: String,
    pub path: PathBuf,
    /// How long a file must stay unchanged before it is taken.
    #[serde(rename = "settle_seconds", deserialize_with = "seconds")]
    pub settle: Duration,
    /// How long an empty or cut-short file may stay unchanged before it is taken as it is.
    #[serde(rename = "patience_seconds", deserialize_with = "seconds")]
    pub patience: Duration,
    pub receipts: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "inbox".to_owned(),
            path: "inbox".into(),
            settle: Duration::from_secs(2),
            patience: Duration::from_secs(120),
            receipts: true,
        }
    }
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    match f64::deserialize(deserializer)? {
        seconds @ 0.0..=86_400.0 => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(serde::de::Error::custom("expected seconds from 0 to 86400")),
    }
}
