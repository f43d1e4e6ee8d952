//! Consuming one queue, for ever: a message is acknowledged only after its commit.

use std::sync::Arc;

use futures_util::StreamExt;
use lapin::Connection;
use lapin::options::{BasicAckOptions, BasicConsumeOptions, BasicQosOptions, QueueDeclareOptions};
use lapin::types::FieldTable;
use tokio_util::sync::CancellationToken;

use super::{BrokerError, Settings, declared, message, stay_connected};
use crate::intake::Intake;
use crate::support::Backoff;
use crate::support::health::Part;
use crate::support::process::blocking;

pub async fn consume(settings: Settings, intake: Intake, health: Part, stop: CancellationToken) {
    let serve = |connection| serve(connection, &settings, &intake, &health, &stop);
    stay_connected(
        &settings.url,
        settings.ca_file.as_deref(),
        &health,
        &stop,
        serve,
    )
    .await;
}

async fn serve(
    connection: Arc<Connection>,
    settings: &Settings,
    intake: &Intake,
    health: &Part,
    stop: &CancellationToken,
) -> Result<(), BrokerError> {
    let channel = declared(&connection, |channel, passive| async move {
        let options = QueueDeclareOptions {
            passive,
            durable: true,
            ..Default::default()
        };
        channel
            .queue_declare(settings.queue.on_wire(), options, FieldTable::default())
            .await
            .map(drop)
    })
    .await?;
    channel
        .basic_qos(settings.prefetch.get(), BasicQosOptions::default())
        .await?;
    let consumer = channel
        .basic_consume(
            settings.queue.on_wire(),
            "".into(),
            BasicConsumeOptions::default(),
            FieldTable::default(),
        )
        .await?;
    health.well();

    let mut batches = consumer.ready_chunks(settings.prefetch.get().into());
    while let Some(batch) = batches.next().await {
        let messages = batch.into_iter().collect::<Result<Vec<_>, _>>()?;
        let Some(last) = messages.last().map(|message| message.acker.clone()) else {
            continue;
        };
        let unpack = |message: lapin::message::Delivery| {
            message::unpack(message.data.into(), &message.properties)
        };
        let deliveries: Vec<_> = blocking(move || messages.into_iter().map(unpack).collect()).await;

        // Holding the messages through an outage spares them redeliveries, which a quorum queue
        // counts and at last answers by dropping the message.
        let mut backoff = Backoff::default();
        while let Err(error) = intake.accept(&settings.name, &deliveries).await {
            health.failing(format!("messages wait because {error}"));
            backoff.wait(stop).await;
        }
        health.well();
        // On a dead channel this is `Ok(false)`; the broker then redelivers, and we see a duplicate.
        if !last.ack(BasicAckOptions { multiple: true }).await? {
            break;
        }
    }
    Err(BrokerError::Cancelled)
}
