//! Staying connected to a broker. lapin's own recovery gives up after a while; this never does.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use lapin::tcp::OwnedTLSConfig;
use lapin::types::ShortString;
use lapin::uri::AMQPUri;
use lapin::{Channel, Connection, ConnectionProperties, DefaultConnectionBuilder};
use serde::Deserialize;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::store::StoreError;
use crate::support::Backoff;
use crate::support::health::Part;

const STABLE_AFTER: Duration = Duration::from_secs(2);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A broker that vanishes without closing the connection is noticed after two of these.
const HEARTBEAT_SECONDS: u16 = 15;

/// It may hold a password, so it prints as host and port alone.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct BrokerUrl(AMQPUri);

impl TryFrom<String> for BrokerUrl {
    type Error = &'static str;

    fn try_from(url: String) -> Result<Self, Self::Error> {
        url.parse()
            .map(Self)
            .map_err(|_| "expected a URL such as amqp://user:password@host:5672/vhost")
    }
}

impl fmt::Display for BrokerUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0.authority.host, self.0.authority.port)
    }
}

/// The name of a queue or an exchange.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    pub fn known(name: &'static str) -> Self {
        Self(name.to_owned())
    }

    pub fn on_wire(&self) -> ShortString {
        self.0.as_str().into()
    }
}

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        if (1..=255).contains(&name.len()) {
            Ok(Self(name))
        } else {
            Err("expected a name of 1 to 255 bytes")
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BrokerError {
    #[error("cannot connect to the broker at {address}: {cause}")]
    Connect { address: String, cause: String },
    #[error("cannot read ca_file {path}: {cause}")]
    Authorities {
        path: PathBuf,
        cause: std::io::Error,
    },
    #[error("the broker ended the conversation: {0}")]
    Protocol(#[from] lapin::Error),
    #[error("the broker cancelled the consumer or closed its channel")]
    Cancelled,
    #[error("the broker did not confirm the events")]
    Unconfirmed,
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Runs `serve` on a connection until `stop`, and on a new one whenever it fails.
pub async fn stay_connected<Serving: Future<Output = Result<(), BrokerError>>>(
    url: &BrokerUrl,
    ca_file: Option<&Path>,
    health: &Part,
    stop: &CancellationToken,
    serve: impl Fn(Arc<Connection>) -> Serving,
) {
    let mut backoff = Backoff::default();
    while let Some(connected) = stop.run_until_cancelled(connect(url, ca_file)).await {
        match connected.map(Arc::new) {
            Ok(connection) => {
                let began = Instant::now();
                if let Some(Err(error)) = stop.run_until_cancelled(serve(connection.clone())).await
                {
                    health.failing(error);
                }
                // Closing hands unacknowledged messages back at once; it fails if the broker is gone.
                let _ = timeout(
                    Duration::from_secs(2),
                    connection.close(200, "closing".into()),
                )
                .await;
                if began.elapsed() > STABLE_AFTER {
                    backoff.reset();
                }
            }
            Err(error) => health.failing(error),
        }
        backoff.wait(stop).await;
    }
}

/// Whether the broker lets us in.
pub async fn probe(url: &BrokerUrl, ca_file: Option<&Path>) -> Result<(), BrokerError> {
    Ok(connect(url, ca_file)
        .await?
        .close(200, "closing".into())
        .await?)
}

/// A channel on which a queue or an exchange exists. One that is there is used as it is, whatever
/// its type and arguments; `declare` is called with `passive` unset only if it is missing.
pub async fn declared<Declaring: Future<Output = lapin::Result<()>>>(
    connection: &Connection,
    declare: impl Fn(Channel, bool) -> Declaring,
) -> lapin::Result<Channel> {
    let mut channel = connection.create_channel().await?;
    if declare(channel.clone(), true).await.is_err() {
        // The failure closed that channel.
        channel = connection.create_channel().await?;
        declare(channel.clone(), false).await?;
    }
    Ok(channel)
}

async fn connect(url: &BrokerUrl, ca_file: Option<&Path>) -> Result<Connection, BrokerError> {
    let mut tls = OwnedTLSConfig::default();
    if let Some(path) = ca_file {
        let authorities = tokio::fs::read_to_string(path).await;
        tls.cert_chain = Some(authorities.map_err(|cause| BrokerError::Authorities {
            path: path.to_owned(),
            cause,
        })?);
    }
    let mut uri = url.0.clone();
    // A URL without a password gets RabbitMQ's default one.
    if uri.authority.userinfo.password == "guest"
        && let Ok(password) = std::env::var("AMQP_PASSWORD")
    {
        uri.authority.userinfo.password = password;
    }
    uri.query.heartbeat.get_or_insert(HEARTBEAT_SECONDS);
    uri.query
        .connection_timeout
        .get_or_insert(CONNECT_TIMEOUT.as_millis() as u64);
    let builder = DefaultConnectionBuilder::new()?
        .with_uri(uri)
        .with_tls_config(tls)
        .with_properties(ConnectionProperties::default().with_connection_name("docroute".into()));
    let failed = |cause| BrokerError::Connect {
        address: url.to_string(),
        cause,
    };
    match timeout(CONNECT_TIMEOUT, builder.connect()).await {
        Ok(connection) => connection.map_err(|error| failed(error.to_string())),
        Err(_) => Err(failed("it does not answer".to_owned())),
    }
}
