//! Keeping segments few, and free of deleted documents.

use std::ops::Range;

use foldhash::HashSet;

use super::catalogue::{Catalogue, LastCatalogue, Part};
use super::merge::merge;
use super::{VERSION, plan, update};
use crate::search::Result;
use crate::store::search::{queue, segments};
use crate::store::{self, Db, Store};

/// Does the most urgent piece of upkeep in one transaction. False if there is none, or another
/// node is at it.
pub async fn tidy(store: &Store, last: &LastCatalogue) -> Result<bool> {
    let mut db = store.begin().await?;
    let mut worked = false;
    if queue::version(&mut db).await? == VERSION && segments::try_lock(&mut db).await? {
        worked = erase_next(&mut db, last).await? || merge_next(&mut db, last).await?;
    }
    store::commit(db).await?;
    Ok(worked)
}

/// Returns once no table of the index holds anything of a deleted document.
pub async fn erase_deleted(store: &Store, last: &LastCatalogue) -> Result<()> {
    let mut more = !queue::deleted(&mut *store.connection().await?)
        .await?
        .is_empty();
    if more {
        store::commit(update::become_indexer(store).await?).await?;
    }
    while more {
        let mut db = store.begin().await?;
        segments::lock(&mut db).await?;
        more = erase_next(&mut db, last).await?;
        store::commit(db).await?;
    }
    Ok(())
}

/// Rewrites one segment that holds a deleted document. False if none is waiting to be erased.
async fn erase_next(db: &mut Db, last: &LastCatalogue) -> Result<bool> {
    // Before the segments, so that every segment which holds one of these is seen.
    let erasures = queue::erasures(db).await?;
    for segment in segments::list(db).await? {
        // Nothing can read these, to search them or to erase from them.
        if segment.version.format != VERSION.format {
            segments::remove(db, segment.id).await?;
        }
    }
    if erasures.is_empty() {
        return Ok(false);
    }
    let catalogue = last.refresh(db, erasures.clone()).await?;
    let erased: HashSet<_> = erasures.iter().collect();
    let holds_one = |part: &Part| part.head.documents.iter().any(|id| erased.contains(id));
    match catalogue.parts.iter().position(holds_one) {
        Some(at) => merge(db, &catalogue, at..at + 1).await?,
        None => queue::complete_erasures(db, &erasures).await?,
    }
    Ok(true)
}

async fn merge_next(db: &mut Db, last: &LastCatalogue) -> Result<bool> {
    let catalogue = last.refresh(db, Vec::new()).await?;
    let Some(run) = worth_merging(&catalogue) else {
        return Ok(false);
    };
    merge(db, &catalogue, run).await?;
    Ok(true)
}

fn worth_merging(catalogue: &Catalogue) -> Option<Range<usize>> {
    let parts = &catalogue.parts;
    let spent = |part: &Part| {
        let counting = part.slots().filter_map(|slot| catalogue.length(slot));
        match part.segment.version == VERSION {
            true => counting.count() * 2 < part.slots().len(),
            // A rebuild will soon leave nothing of it.
            false => counting.count() == 0,
        }
    };
    if let Some(at) = parts.iter().position(spent) {
        return Some(at..at + 1);
    }
    let outdated = parts.iter().rposition(|p| p.segment.version != VERSION);
    let start = outdated.map_or(0, |at| at + 1);
    let sizes: Vec<_> = parts[start..].iter().map(|p| p.segment.size).collect();
    plan::next_merge(&sizes).map(|run| start + run.start..start + run.end)
}
