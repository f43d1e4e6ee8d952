//! Documents from AMQP 0-9-1 queues.

mod broker;
mod consume;
mod message;

use std::num::NonZeroU16;
use std::path::PathBuf;

use serde::Deserialize;

pub use broker::{BrokerError, BrokerUrl, Name, declared, probe, stay_connected};
pub use consume::consume;

/// An `[[amqp]]` table of the configuration.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub name: String,
    pub url: BrokerUrl,
    pub queue: Name,
    /// How many messages the broker may hand over before the first is acknowledged.
    pub prefetch: NonZeroU16,
    /// Authorities to trust beside the system's, for `amqps`.
    pub ca_file: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "amqp".to_owned(),
            url: BrokerUrl::default(),
            queue: Name::known("documents"),
            prefetch: const { NonZeroU16::new(64).unwrap() },
            ca_file: None,
        }
    }
}
