//! Sending the outbox's events to an exchange. An event leaves the outbox only when the broker
//! has confirmed it, so each is delivered at least once.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lapin::options::{BasicPublishOptions, ConfirmSelectOptions, ExchangeDeclareOptions};
use lapin::types::FieldTable;
use lapin::{BasicProperties, Channel, Confirmation, Connection, ExchangeKind};
use serde::Deserialize;

use super::Node;
use crate::intake::amqp::{self, BrokerError, BrokerUrl, Name};
use crate::store::events::{self, Outgoing};
use crate::store::{self, EventId};
use crate::support::health::Part;

const BATCH: i64 = 200;
/// A broker that is short of memory or disk blocks publishers without a word.
const CONFIRM_TIMEOUT: Duration = Duration::from_secs(15);
const PERSISTENT: u8 = 2;

/// The `[events]` table of the configuration.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub url: BrokerUrl,
    pub exchange: Name,
    pub ca_file: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            url: BrokerUrl::default(),
            exchange: Name::known("docroute.events"),
            ca_file: None,
        }
    }
}

pub(super) async fn publish(node: Arc<Node>, settings: Settings) {
    let health = node.health.part("events");
    let serve = |connection| serve(&node, connection, &settings, &health);
    amqp::stay_connected(
        &settings.url,
        settings.ca_file.as_deref(),
        &health,
        &node.stop,
        serve,
    )
    .await;
}

async fn serve(
    node: &Node,
    connection: Arc<Connection>,
    settings: &Settings,
    health: &Part,
) -> Result<(), BrokerError> {
    let channel = amqp::declared(&connection, |channel, passive| async move {
        let options = ExchangeDeclareOptions {
            passive,
            durable: true,
            ..Default::default()
        };
        channel
            .exchange_declare(
                settings.exchange.on_wire(),
                ExchangeKind::Topic,
                options,
                FieldTable::default(),
            )
            .await
    })
    .await?;
    channel
        .confirm_select(ConfirmSelectOptions::default())
        .await?;
    health.well();
    loop {
        let mut db = node.store().begin().await?;
        let batch = events::take_outgoing(&mut db, BATCH).await?;
        if !batch.is_empty() {
            let sending =
                tokio::time::timeout(CONFIRM_TIMEOUT, send(&channel, &settings.exchange, &batch));
            let (taken, returned) = sending.await.map_err(|_| BrokerError::Unconfirmed)??;
            events::mark_published(&mut db, &taken).await?;
            events::postpone(&mut db, &returned).await?;
        }
        store::commit(db).await?;
        if (batch.len() as i64) < BATCH {
            node.events_to_publish.notified().await;
        }
    }
}

/// The events that a queue took, and those that came back because none is bound for them.
async fn send(
    channel: &Channel,
    exchange: &Name,
    batch: &[Outgoing],
) -> Result<(Vec<EventId>, Vec<EventId>), BrokerError> {
    let mut confirms = Vec::new();
    for event in batch {
        let properties = BasicProperties::default()
            .with_content_type("application/json".into())
            .with_delivery_mode(PERSISTENT)
            .with_message_id(event.happening.id.to_string().into());
        let key = event
            .happening
            .event
            .routing_key()
            .unwrap_or_default()
            .into();
        let options = BasicPublishOptions {
            mandatory: true,
            ..Default::default()
        };
        let body = serde_json::to_vec(event).expect("events are plain data");
        confirms.push(
            channel
                .basic_publish(exchange.on_wire(), key, options, &body, properties)
                .await?,
        );
    }
    let mut returned = Vec::new();
    for confirm in confirms {
        match confirm.await? {
            // lapin may hang a returned message on another one's confirmation, so go by its id.
            Confirmation::Ack(message) => returned.extend(message.and_then(|message| {
                message
                    .properties
                    .message_id()
                    .as_ref()?
                    .as_str()
                    .parse::<EventId>()
                    .ok()
            })),
            Confirmation::Nack(_) | Confirmation::NotRequested => {
                return Err(BrokerError::Unconfirmed);
            }
        }
    }
    let taken = batch
        .iter()
        .map(|event| event.happening.id)
        .filter(|id| !returned.contains(id))
        .collect();
    Ok((taken, returned))
}
