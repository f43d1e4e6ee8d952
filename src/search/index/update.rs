//! Taking documents from the queue into the index. A batch is one transaction, so a node may die
//! at any moment, and any node may do the next one.

use super::build::Builder;
use super::{LastCatalogue, VERSION};
use crate::search::analysed::Analysed;
use crate::search::copies::{self, Fingerprint};
use crate::search::{Result, SearchError, pack};
use crate::store::search::texts::{self, Notes};
use crate::store::search::{queue, segments};
use crate::store::{self, Db, DocumentId, Store, Transaction};

const MOST_DOCUMENTS: i64 = 1000;
/// Bounds a batch's memory. One document may exceed it.
const MOST_TEXT_BYTES: i64 = 2 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    CaughtUp,
    MoreWaiting,
}

/// Waits its turn, starts a rebuild if the index is an earlier release's, and hands deleted
/// documents on to be erased.
pub(super) async fn become_indexer(store: &Store) -> Result<Transaction> {
    let mut db = store.begin().await?;
    let version = queue::lock(&mut db).await?;
    if version > VERSION {
        return Err(SearchError::NewerIndex);
    }
    if version < VERSION && queue::start_rebuild(&mut db, VERSION).await? > 0 {
        tracing::info!("the search index is being rebuilt in the background");
    }
    let deleted = queue::take_deleted(&mut db).await?;
    if !deleted.is_empty() {
        store::search::copies::forget(&mut db, &deleted).await?;
        texts::drop_notes(&mut db, &deleted).await?;
    }
    Ok(db)
}

/// Indexes one batch.
pub async fn index_next(store: &Store) -> Result<Progress> {
    let mut db = become_indexer(store).await?;
    let waiting = queue::latest(&mut db, MOST_DOCUMENTS).await?;
    let mut room = MOST_TEXT_BYTES;
    let batch = waiting.iter().take_while(|next| {
        let fits = room > 0;
        room -= next.text_bytes;
        fits
    });
    let (tickets, mut documents): (Vec<_>, Vec<_>) = batch.map(|w| (w.ticket, w.document)).unzip();
    documents.sort_unstable();
    documents.dedup();
    if !documents.is_empty() {
        index(&mut db, &documents).await?;
        queue::complete(&mut db, &tickets).await?;
    }
    store::commit(db).await?;
    let more = tickets.len() < waiting.len() || waiting.len() as i64 == MOST_DOCUMENTS;
    Ok(match more {
        true => Progress::MoreWaiting,
        false => Progress::CaughtUp,
    })
}

async fn index(db: &mut Db, documents: &[DocumentId]) -> Result<()> {
    let sources = texts::sources(db, documents).await?;
    let mut earlier = texts::notes(db, documents).await?;
    let (mut builder, mut notes) = (Builder::default(), Vec::new());
    let (mut outdated, mut fresh) = (Vec::new(), Vec::new());
    for source in &sources {
        let document = Analysed::of(source);
        builder.add(&document);
        let (fingerprint, probes) = Fingerprint::of(&document).unzip();
        let new = Notes {
            document: source.id,
            passages: pack(&document.passages()),
            fingerprint: fingerprint.as_ref().map(pack),
            probes: probes.unwrap_or_default(),
        };
        let old = earlier.remove(&source.id);
        let same = |old: &Notes| old.fingerprint == new.fingerprint && old.probes == new.probes;
        if !old.as_ref().is_some_and(same) {
            outdated.extend(old.map(|_| source.id));
            fresh.extend(fingerprint.map(|fingerprint| copies::Arrived {
                document,
                fingerprint,
                probes: new.probes.clone(),
            }));
        }
        notes.push(new);
    }
    if !outdated.is_empty() {
        store::search::copies::forget(db, &outdated).await?;
    }
    builder.store(db).await?;
    texts::save_notes(db, &notes).await?;
    copies::flag(db, &fresh).await
}

/// Whether something has changed that this release should index.
pub fn is_behind(backlog: &queue::Backlog) -> bool {
    backlog.version < VERSION || backlog.version == VERSION && backlog.news > 0
}

/// Queues every document for this release to index, and says how many there are.
pub async fn rebuild(store: &Store) -> Result<u64> {
    let mut db = store.begin().await?;
    queue::lock(&mut db).await?;
    // A segment whose head cannot be read would never be found outdated.
    if let Err(SearchError::Damaged) = LastCatalogue::default().refresh(&mut db, Vec::new()).await {
        for segment in segments::list(&mut db).await? {
            segments::remove(&mut db, segment.id).await?;
        }
    }
    let queued = queue::start_rebuild(&mut db, VERSION).await?;
    store::commit(db).await?;
    Ok(queued)
}
