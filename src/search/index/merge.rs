//! Keeping segments few, and free of what no longer counts.

use std::collections::VecDeque;
use std::ops::Range;

use bytes::Bytes;
use foldhash::HashSet;

use super::catalogue::{Catalogue, Heads, Part};
use super::postings::{self, ListWriter, Posting};
use super::segment::{self, Stored, Writer};
use super::{VERSION, plan};
use crate::search::{Result, SearchError};
use crate::store::search::queue;
use crate::store::search::segments::{self, Segment};
use crate::store::{self, Db, DocumentId, Store};

/// How many dictionary blocks of an input are read at a time.
const READ_AHEAD: usize = 24;

/// Does the most urgent piece of upkeep in one transaction. False if there is none, or another
/// node is at it.
pub async fn tidy(store: &Store, heads: &Heads) -> Result<bool> {
    let mut db = store.begin().await?;
    let version = queue::version(&mut db).await?;
    if version != VERSION || !segments::try_lock(&mut db).await? {
        store::commit(db).await?;
        return Ok(false);
    }
    // Before the segments, so that every segment which holds one of these is seen.
    let erasures = queue::erasures(&mut db).await?;
    let catalogue = Catalogue::open(&mut db, heads, &erasures, None).await?;
    let mut worked = true;
    if let Some(at) = holder_of(&erasures, &catalogue) {
        merge(&mut db, &catalogue, at..at + 1, true).await?;
    } else if !erasures.is_empty() {
        queue::complete_erasures(&mut db, &erasures).await?;
    } else if let Some(run) = worth_merging(&catalogue) {
        merge(&mut db, &catalogue, run, false).await?;
    } else {
        worked = false;
        for segment in segments::list(&mut db).await? {
            if segment.version.format != VERSION.format {
                segments::remove(&mut db, segment.id).await?;
            }
        }
    }
    store::commit(db).await?;
    Ok(worked)
}

fn holder_of(erasures: &[DocumentId], catalogue: &Catalogue) -> Option<usize> {
    if erasures.is_empty() {
        return None;
    }
    let erasures: HashSet<_> = erasures.iter().collect();
    let mut parts = catalogue.parts.iter();
    parts.position(|part| part.head.documents.iter().any(|id| erasures.contains(id)))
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

/// Replaces a run of segments by one that holds their documents that count.
async fn merge(db: &mut Db, catalogue: &Catalogue, run: Range<usize>, erase: bool) -> Result<()> {
    let parts = &catalogue.parts[run];
    let (mut documents, mut lengths, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
    for part in parts {
        let ordinals = part.slots().zip(&part.head.documents).map(|(slot, &id)| {
            lengths.push(catalogue.length(slot)?);
            documents.push(id);
            Some(documents.len() as u32 - 1)
        });
        inputs.push(Input::new(part, ordinals.collect()));
    }
    if let Some(last) = parts.last().filter(|_| !documents.is_empty()) {
        let vanished = match erase {
            true => vanishing_words(db, inputs[0].clone()).await?,
            false => HashSet::default(),
        };
        let segment = Segment {
            rank: last.segment.rank,
            ..Segment::reserve(db, last.segment.version).await?
        };
        let writer = Writer::new(segment, documents, lengths);
        combine(db, inputs, &vanished, writer).await?;
    }
    for part in parts {
        segments::remove(db, part.segment.id).await?;
    }
    Ok(())
}

/// The words of which no document is left. Their stems' entries would go on naming them.
async fn vanishing_words(db: &mut Db, mut input: Input<'_>) -> Result<HashSet<Vec<u8>>> {
    let mut vanishing = HashSet::default();
    loop {
        input.fill(db).await?;
        let Some(entry) = input.entries.pop_front() else {
            return Ok(vanishing);
        };
        if input.surviving(&entry.list).next().is_none() {
            vanishing.insert(entry.key.to_vec());
        }
    }
}

async fn combine(
    db: &mut Db,
    mut inputs: Vec<Input<'_>>,
    vanished: &HashSet<Vec<u8>>,
    mut writer: Writer,
) -> Result<()> {
    let (mut list, mut packed, mut taken) = (ListWriter::default(), Vec::new(), Vec::new());
    loop {
        for input in inputs.iter_mut().filter(|input| input.entries.is_empty()) {
            input.fill(db).await?;
        }
        let next = inputs.iter().filter_map(|input| input.entries.front());
        let Some(key) = next.map(|entry| &entry.key).min().cloned() else {
            return Ok(writer.finish(db).await?);
        };
        list.clear();
        taken.clear();
        for input in &mut inputs {
            if let Some(entry) = input.entries.pop_front_if(|entry| entry.key == key) {
                input.surviving(&entry.list).for_each(|p| list.push(p));
                taken.push(entry.forms);
            }
        }
        let mut forms: Vec<_> = taken.iter().flat_map(|f| segment::forms(f)).collect();
        forms.retain(|form| match form.word {
            [] => list.documents > 0,
            word => !vanished.contains(word),
        });
        forms.sort_unstable();
        forms.dedup();
        packed.clear();
        forms.iter().for_each(|form| form.put(&mut packed));
        if list.documents > 0 || !packed.is_empty() {
            writer.add(db, &key, &packed, &list).await?;
        }
    }
}

/// Reads a segment's entries in order.
#[derive(Clone)]
struct Input<'a> {
    part: &'a Part,
    /// By old ordinal, the new one.
    ordinals: Vec<Option<u32>>,
    /// How much of the directory has been read, and the first block after that.
    read: usize,
    next_number: i32,
    entries: VecDeque<Whole>,
}

#[derive(Clone)]
struct Whole {
    key: Bytes,
    forms: Bytes,
    list: Bytes,
}

impl<'a> Input<'a> {
    fn new(part: &'a Part, ordinals: Vec<Option<u32>>) -> Self {
        Self {
            part,
            ordinals,
            read: 0,
            next_number: 0,
            entries: VecDeque::new(),
        }
    }

    fn surviving<'l>(&self, list: &'l [u8]) -> impl Iterator<Item = Posting<'l>> {
        postings::read(list).filter_map(|posting| {
            let ordinal = (*self.ordinals.get(posting.ordinal as usize)?)?;
            Some(Posting { ordinal, ..posting })
        })
    }

    /// Leaves `entries` empty only at the end.
    async fn fill(&mut self, db: &mut Db) -> Result<()> {
        let rest = &self.part.head.directory[self.read..];
        let lines = &rest[..rest.len().min(READ_AHEAD)];
        let Some(&(_, last)) = lines.last().filter(|_| self.entries.is_empty()) else {
            return Ok(());
        };
        let first = self.next_number;
        let blocks = segments::run_of_blocks(db, self.part.segment.id, first..=last).await?;
        if blocks.len() != (first..=last).count() {
            return Err(SearchError::Damaged);
        }
        let blocks: Vec<Bytes> = blocks.into_iter().map(|block| block.bytes.into()).collect();
        let numbered = |n: i32| blocks.get((n - first) as usize).ok_or(SearchError::Damaged);
        for (_, number) in lines {
            let block = numbered(*number)?;
            for entry in segment::entries(block) {
                self.entries.push_back(Whole {
                    key: block.slice_ref(entry.key),
                    forms: block.slice_ref(entry.forms),
                    list: match entry.list.held_by(block) {
                        Stored::Inline(list) => list,
                        Stored::InBlock(number) => numbered(number)?.clone(),
                    },
                });
            }
        }
        (self.read, self.next_number) = (self.read + lines.len(), last + 1);
        Ok(())
    }
}
