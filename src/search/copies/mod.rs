//! Flagging a rescan, or another format, of a known document.
//!
//! Probes find a few candidates, fingerprints weed out most, and the texts themselves decide.

mod compare;
mod fingerprint;

use std::collections::HashMap;

pub use fingerprint::Fingerprint;

use super::Result;
use super::analysed::Analysed;
use crate::store::search::copies::{self, Pair};
use crate::store::search::texts;
use crate::store::{Db, DocumentId};

/// Documents from one template share most probes, so only the latest under each are tried.
const CANDIDATES_A_PROBE: usize = 12;
const COMPARISONS: usize = 2;

/// A document whose text is new or has changed.
pub struct Arrived<'a> {
    pub document: Analysed<'a>,
    pub fingerprint: Fingerprint,
    pub probes: Vec<i64>,
}

/// Pairs each with the documents that it copies, or that copy it. Their notes must be saved.
pub async fn flag(db: &mut Db, batch: &[Arrived<'_>]) -> Result<()> {
    let mut probes: Vec<_> = batch
        .iter()
        .flat_map(|new| new.probes.iter().map(|&p| (p, new.document.source.id)))
        .collect();
    probes.sort_unstable();
    let mut distinct: Vec<_> = probes.iter().map(|&(probe, _)| probe).collect();
    distinct.dedup();
    let holders = copies::holders(db, &distinct, CANDIDATES_A_PROBE as i64).await?;
    copies::add_probes(db, &probes).await?;

    let mut known: Vec<_> = holders.values().flatten().copied().collect();
    known.sort_unstable();
    known.dedup();
    let packed = texts::fingerprints(db, &known).await?.into_iter();
    let fingerprints = packed
        .filter_map(|(id, bytes)| Some((id, postcard::from_bytes(&bytes).ok()?)))
        .collect();
    let suspects = suspects(batch, holders, fingerprints);
    if suspects.is_empty() {
        return Ok(());
    }

    let others: Vec<_> = suspects.iter().map(|&(_, other)| other).collect();
    let sources = texts::sources(db, &others).await?;
    let others: HashMap<_, _> = sources.iter().map(|s| (s.id, Analysed::of(s))).collect();
    let confirmed = suspects.into_iter().filter_map(|(new, other)| {
        let id = new.source.id;
        compare::same_document(new, others.get(&other)?).then_some(Pair {
            copy: id.max(other),
            original: id.min(other),
        })
    });
    let pairs: Vec<_> = confirmed.collect();
    Ok(copies::add(db, &pairs).await?)
}

/// For each new document, the few that resemble it most, earlier ones of the batch included.
fn suspects<'a>(
    batch: &'a [Arrived],
    mut holders: HashMap<i64, Vec<DocumentId>>,
    mut fingerprints: foldhash::HashMap<DocumentId, Fingerprint>,
) -> Vec<(&'a Analysed<'a>, DocumentId)> {
    let mut suspects = Vec::new();
    for new in batch {
        let (id, mut candidates) = (new.document.source.id, Vec::<DocumentId>::new());
        for &probe in &new.probes {
            let holders = holders.entry(probe).or_default();
            candidates.extend(holders.iter().rev().take(CANDIDATES_A_PROBE));
            holders.push(id);
        }
        candidates.sort_unstable();
        candidates.dedup();
        let mut alike: Vec<_> = candidates
            .into_iter()
            .filter_map(|id| Some((new.fingerprint.may_copy(fingerprints.get(&id)?)?, id)))
            .collect();
        alike.sort_by(|a, b| b.0.total_cmp(&a.0));
        let likeliest = alike.iter().take(COMPARISONS);
        suspects.extend(likeliest.map(|&(_, other)| (&new.document, other)));
        fingerprints.insert(id, new.fingerprint.clone());
    }
    suspects
}

#[cfg(test)]
mod tests;
