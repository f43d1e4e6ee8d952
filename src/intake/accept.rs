//! Making deliveries durable: the bytes first, then the rows.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::future::try_join_all;
use tokio::sync::Notify;

use crate::store::arrivals::{self, Arrival, Entry, NewArrival, NewDocument, Register};
use crate::store::events::{self, Event};
use crate::store::{self, ArrivalId, ArrivalOutcome, Db, Reason, Result, Sha256, Store};
use crate::store::{assignments, deletions, documents, jobs, originals};
use crate::support::printable;

pub struct Delivery {
    pub file_name: String,
    pub content: Content,
    /// What tells this delivery from another of the same bytes, if the source knows. With it,
    /// meeting the delivery again after a crash or on another node records nothing new.
    pub identity: Option<Vec<u8>>,
    /// The arrival that these bytes begin with, if they are the same file, grown.
    pub continues: Option<Earlier>,
}

#[derive(Clone, Copy)]
pub struct Earlier {
    pub arrival: ArrivalId,
    pub sha256: Sha256,
}

pub enum Content {
    File(Bytes),
    /// Bytes that hold no file, kept for a clerk to look at.
    Malformed {
        bytes: Bytes,
        reason: String,
    },
    /// A file that is left with its sender.
    Refused {
        size: u64,
        reason: String,
    },
}

impl Content {
    fn bytes(&self) -> Option<&Bytes> {
        match self {
            Self::File(bytes) | Self::Malformed { bytes, .. } => Some(bytes),
            Self::Refused { .. } => None,
        }
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::File(bytes) | Self::Malformed { bytes, .. } => bytes.len() as u64,
            Self::Refused { size, .. } => *size,
        }
    }
}

#[derive(Clone)]
pub struct Intake {
    pub store: Store,
    /// Woken when there are new documents to read.
    pub arrived: Arc<Notify>,
}

impl Intake {
    /// Records all the deliveries or none, and returns their arrivals in order. Taking them
    /// together lets them share the waits for the disk.
    pub async fn accept(&self, source: &str, deliveries: &[Delivery]) -> Result<Vec<Arrival>> {
        self.store.originals.check_present().await?;
        let hashes =
            try_join_all(deliveries.iter().map(|delivery| self.keep_bytes(delivery))).await?;

        let mut db = self.store.begin().await?;
        let mut register = Register::lock(&mut db).await?;
        let contents = deliveries.iter().map(|delivery| delivery.content.bytes());
        let files: Vec<_> = hashes
            .iter()
            .flatten()
            .copied()
            .zip(contents.flatten())
            .collect();
        deletions::spare(&mut db, &register, &self.store.originals, &files).await?;
        let mut arrivals = Vec::with_capacity(deliveries.len());
        for (delivery, sha256) in deliveries.iter().zip(hashes) {
            arrivals.push(record(&mut db, &mut register, source, delivery, sha256).await?);
        }
        store::commit(db).await?;
        self.arrived.notify_one();
        Ok(arrivals)
    }

    async fn keep_bytes(&self, delivery: &Delivery) -> Result<Option<Sha256>> {
        let Some(bytes) = delivery.content.bytes() else {
            return Ok(None);
        };
        let sha256 = originals::hash(bytes.clone()).await;
        self.store.originals.put(sha256, bytes.clone()).await?;
        Ok(Some(sha256))
    }
}

async fn record(
    db: &mut Db,
    register: &mut Register,
    source: &str,
    delivery: &Delivery,
    sha256: Option<Sha256>,
) -> Result<Arrival> {
    let content_key = sha256.map_or([0; 32], |sha256| sha256.0);
    let delivery_key = delivery
        .identity
        .as_ref()
        .map(|identity| Sha256::of(&[&content_key, source.as_bytes(), identity].concat()));
    if let Some(key) = delivery_key
        && let Some(known) = arrivals::with_key(db, key).await?
    {
        return Ok(known);
    }

    let file_name = &printable(&delivery.file_name);
    let size = delivery.content.size() as i64;
    let (outcome, entry) = match sha256 {
        Some(sha256) => {
            let document = NewDocument {
                sha256,
                size,
                file_name,
                source,
                forced_from: None,
            };
            let (outcome, entry) = find_or_enter(db, register, delivery, &document).await?;
            (outcome, Some(entry))
        }
        None => (ArrivalOutcome::Refused, None),
    };
    let refusal = match &delivery.content {
        Content::Refused { reason, .. } => Some(reason.as_str()),
        _ => None,
    };
    arrivals::record(
        db,
        NewArrival {
            delivery_key,
            source,
            file_name,
            size,
            sha256,
            outcome,
            entry,
            refusal,
        },
    )
    .await
}

async fn find_or_enter(
    db: &mut Db,
    register: &mut Register,
    delivery: &Delivery,
    document: &NewDocument<'_>,
) -> Result<(ArrivalOutcome, Entry)> {
    if let Some(entry) = arrivals::document_with_content(db, document.sha256).await? {
        return Ok((ArrivalOutcome::Duplicate, entry));
    }
    if let Some(earlier) = delivery.continues
        && let Some(entry) = extend(db, earlier, document).await?
    {
        return Ok((ArrivalOutcome::Continuation, entry));
    }
    let entry = register.enter(db, document).await?;
    if let Content::Malformed { reason, .. } = &delivery.content {
        let reason = &Reason::Failed(reason.clone()).storable();
        jobs::cancel(db, entry.document).await?;
        documents::set_failure(db, entry.document, Some(reason)).await?;
        assignments::withdraw(db, entry.document, None, Some(reason)).await?;
        events::record(
            db,
            entry.document,
            None,
            &Event::SentToReview {
                category: None,
                reason: reason.clone(),
            },
        )
        .await?;
    }
    Ok((ArrivalOutcome::Document, entry))
}

/// Gives the earlier document its whole content and has it read again. Once a person has acted
/// on the shorter file, or someone else has sent it too, it stands, and the longer is a new document.
async fn extend(db: &mut Db, earlier: Earlier, whole: &NewDocument<'_>) -> Result<Option<Entry>> {
    let Some(entry) = arrivals::find(db, earlier.arrival)
        .await?
        .and_then(|arrival| arrival.entry)
    else {
        return Ok(None);
    };
    let document = documents::lock(db, entry.document).await?;
    let arrivals = arrivals::of_document(db, entry.document).await?;
    if !document.is_some_and(|document| document.untouched() && document.sha256 == earlier.sha256)
        || arrivals
            .iter()
            .any(|arrival| arrival.outcome == ArrivalOutcome::Duplicate)
    {
        return Ok(None);
    }
    documents::replace_content(db, entry.document, whole.sha256, whole.size).await?;
    assignments::end(db, entry.document).await?;
    assignments::withdraw(db, entry.document, None, None).await?;
    jobs::restart(db, entry.document).await?;
    events::record(db, entry.document, None, &Event::ReadAgain).await?;
    Ok(Some(entry))
}
