//! Splitting a stack scan and joining loose pages. The originals stay, set aside; what is made of
//! them arrives as new documents.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use bytes::Bytes;
use tokio::task::block_in_place;

use super::queue::{begin_setting_aside, close};
use super::{Actor, MAX_AT_ONCE, Result, Seen, WorkflowError};
use crate::extract::{Limit, MAX_FILE_BYTES, ReadError, ReaderPool, Unreadable};
use crate::store::arrivals::{self, Entry, NewArrival, NewDocument, Register};
use crate::store::documents::Document;
use crate::store::events::{self, Event};
use crate::store::{self, ArrivalOutcome, Db, Sha256, Store, deletions, originals, pages};

/// Cuts before each page in `starts`, so every page ends up in one part.
pub async fn split(
    store: &Store,
    readers: &ReaderPool,
    actor: &Actor,
    seen: Seen,
    starts: &[u32],
) -> Result<Vec<Entry>> {
    let original = Original::check(store, actor, seen).await?;
    let parts = parts(starts, original.pages)?;
    let bytes = store.originals.get(original.document.sha256).await?;
    let files = block_in_place(|| readers.split(&bytes, &parts))?;
    let mut made = Vec::new();
    for (file, pages) in files.into_iter().zip(parts) {
        made.push(Made::keep(store, &original, pages, file.into()).await?);
    }
    replace(store, actor, &[original], &made).await
}

/// One document of all their pages, in the order given.
pub async fn join(
    store: &Store,
    readers: &ReaderPool,
    actor: &Actor,
    documents: &[Seen],
) -> Result<Entry> {
    if documents.len() > MAX_AT_ONCE {
        return Err(WorkflowError::TooMany);
    }
    let (mut originals, mut named) = (Vec::new(), HashSet::new());
    for &seen in documents {
        if named.insert(seen.id) {
            originals.push(Original::check(store, actor, seen).await?);
        }
    }
    let size: i64 = originals
        .iter()
        .map(|original| original.document.size)
        .sum();
    if originals.len() < 2 {
        return Err(WorkflowError::NothingToJoin);
    } else if size as u64 > MAX_FILE_BYTES {
        return Err(ReadError::from(Unreadable::PastLimit(Limit::Bytes)).into());
    }
    let mut files = Vec::new();
    for original in &originals {
        files.push(store.originals.get(original.document.sha256).await?);
    }
    let joined = block_in_place(|| readers.join(&files))?;
    let pages = originals.iter().map(|original| original.pages).sum();
    let made = Made::keep(store, &originals[0], 1..=pages, joined.into()).await?;
    Ok(replace(store, actor, &originals, &[made]).await?.remove(0))
}

fn parts(starts: &[u32], pages: u32) -> Result<Vec<RangeInclusive<u32>>> {
    let firsts: BTreeSet<_> = starts.iter().copied().chain([1]).collect();
    if firsts.len() < 2 || firsts.iter().any(|first| !(1..=pages).contains(first)) {
        return Err(WorkflowError::BadSplit);
    } else if firsts.len() > MAX_AT_ONCE {
        return Err(WorkflowError::TooMany);
    }
    let lasts = firsts.iter().skip(1).map(|next| next - 1).chain([pages]);
    Ok(firsts
        .iter()
        .zip(lasts)
        .map(|(&first, last)| first..=last)
        .collect())
}

struct Original {
    document: Document,
    pages: u32,
}

impl Original {
    /// No lock is held while the files are made, so `replace` checks again.
    async fn check(store: &Store, actor: &Actor, seen: Seen) -> Result<Self> {
        let mut db = store.begin().await?;
        Ok(Self {
            document: begin_setting_aside(&mut db, actor, seen).await?.before,
            pages: pages::count(&mut db, seen.id).await?,
        })
    }
}

/// A file that was made of the originals, and is already in the store.
struct Made {
    file_name: String,
    sha256: Sha256,
    bytes: Bytes,
}

impl Made {
    async fn keep(
        store: &Store,
        named_after: &Original,
        pages: RangeInclusive<u32>,
        bytes: Bytes,
    ) -> Result<Self> {
        let name = &named_after.document.file_name;
        let stem = name
            .rsplit_once('.')
            .map_or(name.as_str(), |(stem, _)| stem);
        let made = Self {
            file_name: match pages.into_inner() {
                (first, last) if first == last => format!("{stem} ({first}).pdf"),
                (first, last) => format!("{stem} ({first}-{last}).pdf"),
            },
            sha256: originals::hash(bytes.clone()).await,
            bytes,
        };
        store.originals.put(made.sha256, made.bytes.clone()).await?;
        Ok(made)
    }
}

async fn replace(
    store: &Store,
    actor: &Actor,
    originals: &[Original],
    made: &[Made],
) -> Result<Vec<Entry>> {
    let mut transaction = store.begin().await?;
    let db = &mut *transaction;
    let seen: Vec<_> = originals
        .iter()
        .map(|original| Seen::from(&original.document))
        .collect();
    // Intake takes the register before any document, and so must we.
    let mut register = Register::lock(db).await?;
    let files: Vec<_> = made.iter().map(|file| (file.sha256, &file.bytes)).collect();
    deletions::spare(db, &register, &store.originals, &files).await?;
    let mut changes = Vec::new();
    for seen in Seen::in_locking_order(&seen) {
        changes.push(begin_setting_aside(db, actor, seen).await?);
    }
    let origin = Event::MadeFrom {
        originals: changes.iter().map(|change| change.before.id).collect(),
    };
    let mut entries = Vec::new();
    for file in made {
        let entry = enter(db, &mut register, file, &originals[0].document.source).await?;
        events::record(db, entry.document, actor.id(), &origin).await?;
        entries.push(entry);
    }
    for change in changes {
        let replaced_by = entries.iter().map(|entry| entry.document).collect();
        close(db, actor, &change.before, None, replaced_by).await?;
        change.end(db).await?;
    }
    store::commit(transaction).await?;
    Ok(entries)
}

/// Never a duplicate: the same bytes may be those of a split that was undone, which is no task.
async fn enter(db: &mut Db, register: &mut Register, file: &Made, source: &str) -> Result<Entry> {
    let known = arrivals::document_with_content(db, file.sha256).await?;
    let document = NewDocument {
        sha256: file.sha256,
        size: file.bytes.len() as i64,
        file_name: &file.file_name,
        source,
        forced_from: known.map(|entry| entry.document),
    };
    let entry = register.enter(db, &document).await?;
    let arrival = NewArrival {
        delivery_key: None,
        source,
        file_name: &file.file_name,
        size: file.bytes.len() as i64,
        sha256: Some(file.sha256),
        outcome: ArrivalOutcome::Document,
        entry: Some(entry),
        refusal: None,
    };
    arrivals::record(db, arrival).await?;
    Ok(entry)
}
