//! Rewriting several segments as one.

use std::collections::VecDeque;
use std::ops::Range;

use bytes::Bytes;
use foldhash::HashSet;

use super::catalogue::{Catalogue, Part};
use super::postings::{self, ListWriter, Posting};
use super::segment::{self, Form, Stored, Writer};
use crate::search::{Result, SearchError};
use crate::store::Db;
use crate::store::search::segments::{self, Segment};

/// How many dictionary blocks of an input are read at a time.
const READ_AHEAD: usize = 24;

/// Replaces a run of segments by one that holds their documents that count, and no word of the others.
pub async fn merge(db: &mut Db, catalogue: &Catalogue, run: Range<usize>) -> Result<()> {
    let parts = &catalogue.parts[run];
    let (mut documents, mut lengths, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
    for part in parts {
        let ordinals = part.slots().zip(&part.head.documents).map(|(slot, &id)| {
            lengths.push(catalogue.length(slot)?);
            documents.push(id);
            Some(documents.len() as u32 - 1)
        });
        let mut input = Input::new(part, ordinals.collect());
        if input.ordinals.iter().any(Option::is_some) {
            input.vanished = input.vanishing_words(db).await?;
            inputs.push(input);
        }
    }
    if let Some(last) = parts.last().filter(|_| !documents.is_empty()) {
        let segment = Segment {
            rank: last.segment.rank,
            ..Segment::reserve(db, last.segment.version).await?
        };
        combine(db, inputs, Writer::new(segment, documents, lengths)).await?;
    }
    for part in parts {
        segments::remove(db, part.segment.id).await?;
    }
    Ok(())
}

async fn combine(db: &mut Db, mut inputs: Vec<Input<'_>>, mut writer: Writer) -> Result<()> {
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
        for (at, input) in inputs.iter_mut().enumerate() {
            if let Some(entry) = input.entries.pop_front_if(|entry| entry.key == key) {
                input.surviving(&entry.list).for_each(|p| list.push(p));
                taken.push((at, entry));
            }
        }
        let forms = taken.iter().flat_map(|(at, e)| inputs[*at].forms(e));
        let mut forms: Vec<_> = forms.collect();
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
    vanished: HashSet<Vec<u8>>,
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
            vanished: HashSet::default(),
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

    /// The words of which no document is left. Their stems' entries would go on naming them.
    async fn vanishing_words(&self, db: &mut Db) -> Result<HashSet<Vec<u8>>> {
        let mut vanishing = HashSet::default();
        if self.ordinals.iter().all(Option::is_some) {
            return Ok(vanishing);
        }
        let mut ahead = self.clone();
        loop {
            ahead.fill(db).await?;
            let Some(entry) = ahead.entries.pop_front() else {
                return Ok(vanishing);
            };
            if !entry.list.is_empty() && self.surviving(&entry.list).next().is_none() {
                vanishing.insert(entry.key.to_vec());
            }
        }
    }

    fn forms<'e>(&self, entry: &'e Whole) -> impl Iterator<Item = Form<'e>> {
        segment::forms(&entry.forms).filter(|form| {
            !self.vanished.contains(match form.word {
                [] => &entry.key[..],
                word => word,
            })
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
