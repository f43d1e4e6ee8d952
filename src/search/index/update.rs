//! Taking documents from the queue into the index. A batch is one transaction, so a node may die
//! at any moment, and any node may do the next one.

use super::build::Builder;
use super::{Catalogue, Heads, VERSION};
use crate::search::analysed::Analysed;
use crate::search::copies::{self, Fingerprint};
use crate::search::{Result, SearchError, pack};
use crate::store::search::texts::{self, Notes};
use crate::store::search::{queue, segments};
use crate::store::{self, Db, DocumentId, Store};

const MOST_DOCUMENTS: i64 = 1000;
/// Bounds a batch's memory. One document may exceed it.
const MOST_TEXT_BYTES: i64 = 2 << 20;
/// What a command does before it searches, at most. The rest is left to the daemon.
const BATCHES_TO_CATCH_UP: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    CaughtUp,
    MoreWaiting,
}

/// Indexes one batch, having started a rebuild if the index is an earlier release's.
pub async fn index_next(store: &Store) -> Result<Progress> {
    let mut db = store.begin().await?;
    let version = queue::lock(&mut db).await?;
    if version > VERSION {
        return Err(SearchError::NewerIndex);
    }
    if version < VERSION && queue::start_rebuild(&mut db, VERSION).await? > 0 {
        tracing::info!("the search index is being rebuilt in the background");
    }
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
        let deleted = index(&mut db, documents).await?;
        queue::complete(&mut db, &tickets, &deleted).await?;
    }
    store::commit(db).await?;
    let more = tickets.len() < waiting.len() || waiting.len() as i64 == MOST_DOCUMENTS;
    Ok(match more {
        true => Progress::MoreWaiting,
        false => Progress::CaughtUp,
    })
}

/// Returns those that no longer exist.
async fn index(db: &mut Db, mut documents: Vec<DocumentId>) -> Result<Vec<DocumentId>> {
    let sources = texts::sources(db, &documents).await?;
    let mut earlier = texts::notes(db, &documents).await?;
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
    documents.retain(|id| sources.binary_search_by_key(id, |s| s.id).is_err());
    outdated.extend(&documents);
    if !outdated.is_empty() {
        store::search::copies::forget(db, &outdated).await?;
    }
    builder.store(db).await?;
    texts::save_notes(db, &notes).await?;
    copies::flag(db, &fresh).await?;
    Ok(documents)
}

/// Indexes what has just been read, so that a command finds it whether a daemon runs or not.
pub async fn catch_up(store: &Store) -> Result<()> {
    for _ in 0..BATCHES_TO_CATCH_UP {
        let mut db = store.connection().await?;
        let version = queue::version(&mut db).await?;
        let behind = version < VERSION || version == VERSION && queue::has_news(&mut db).await?;
        drop(db);
        if !behind || index_next(store).await? == Progress::CaughtUp {
            break;
        }
    }
    Ok(())
}

/// Queues every document for this release to index, and says how many there are.
pub async fn rebuild(store: &Store) -> Result<u64> {
    let mut db = store.begin().await?;
    queue::lock(&mut db).await?;
    // A segment whose head cannot be read would never be found outdated.
    if let Err(SearchError::Damaged) = Catalogue::open(&mut db, &Heads::default(), &[], None).await
    {
        for segment in segments::list(&mut db).await? {
            segments::remove(&mut db, segment.id).await?;
        }
    }
    let queued = queue::start_rebuild(&mut db, VERSION).await?;
    store::commit(db).await?;
    Ok(queued)
}
