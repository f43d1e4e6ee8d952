//! Looking words up in all segments at once.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use bytes::Bytes;
use foldhash::HashMap;

use super::catalogue::{Catalogue, Slot};
use super::postings::{self, Posting};
use super::segment::{self, Entry, Stored};
use crate::search::{QueryError, Result, SearchError};
use crate::store::Db;
use crate::store::search::segments;

/// About 50 MB of dictionary.
const MOST_BLOCKS: usize = 20_000;
/// About 100 MB of lists.
const MOST_POSTINGS: u64 = 20_000_000;
/// So many documents tell well enough how common a word is.
const SAMPLE: u32 = 20_000;

/// A word's entry in one segment.
#[derive(Clone)]
pub struct Found {
    pub word: String,
    /// Those that do not count are among them.
    pub documents: u32,
    part: usize,
    forms: Bytes,
    list: Stored<Bytes>,
}

/// A word's postings in one segment.
pub struct List {
    pub word: String,
    first: Slot,
    bytes: Bytes,
}

impl List {
    /// Those of documents that count, in the order of their slots.
    #[inline]
    pub fn postings<'a>(
        &'a self,
        catalogue: &'a Catalogue,
    ) -> impl Iterator<Item = (Slot, Posting<'a>)> {
        postings::read(&self.bytes)
            .map(|posting| (self.first.saturating_add(posting.ordinal), posting))
            .filter(|&(slot, _)| catalogue.length(slot).is_some())
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

/// A block's segment, as an index into the catalogue's parts, and its number.
type Address = (usize, i32);

/// It needs the snapshot in which its catalogue was opened: a merge may remove the blocks.
pub struct Reader<'a> {
    pub db: &'a mut Db,
    pub catalogue: &'a Catalogue,
    fetched: HashMap<Address, Bytes>,
}

impl<'a> Reader<'a> {
    pub fn new(db: &'a mut Db, catalogue: &'a Catalogue) -> Self {
        Self {
            db,
            catalogue,
            fetched: HashMap::default(),
        }
    }

    pub async fn find(&mut self, words: &BTreeSet<String>) -> Result<Vec<Found>> {
        let all: Vec<_> = (0..self.catalogue.parts.len()).collect();
        self.find_in(&all, words).await
    }

    /// For each word its entries, and those of each word that has one of the stems given with it.
    pub async fn find_forms(&mut self, words: &[(&str, Vec<String>)]) -> Result<Vec<Vec<Found>>> {
        let keys = words.iter().flat_map(|(_, stems)| stems);
        let keys = keys.map(|stem| stem[1..].to_owned()).collect();
        let entries = self.find(&keys).await?;
        let mut forms = Vec::new();
        for &(word, ref stems) in words {
            let mut own = BTreeSet::from([word.to_owned()]);
            for stem in stems {
                for entry in entries.iter().filter(|entry| entry.word == stem[1..]) {
                    let fitting = segment::forms(&entry.forms);
                    let fitting = fitting.filter(|form| form.reading == stem.as_bytes()[0]);
                    own.extend(fitting.map(|form| match form.word {
                        [] => entry.word.clone(),
                        other => String::from_utf8_lossy(other).into_owned(),
                    }));
                }
            }
            forms.push(own);
        }
        let found = self
            .find(&forms.iter().flatten().cloned().collect())
            .await?;
        let among = |own: &BTreeSet<_>| {
            let found = found.iter().filter(|found| own.contains(&found.word));
            found.cloned().collect()
        };
        Ok(forms.iter().map(among).collect())
    }

    /// The entries with this prefix whose keys are `wanted`.
    pub async fn find_by_prefix(
        &mut self,
        prefix: &str,
        wanted: impl Fn(&[u8]) -> bool,
    ) -> Result<Vec<Found>> {
        let mut addresses = Vec::new();
        for (at, part) in self.catalogue.parts.iter().enumerate() {
            let blocks = &part.head.directory[part.head.blocks_of(prefix.as_bytes())];
            addresses.extend(blocks.iter().map(|(_, number)| (at, *number)));
        }
        if self.fetched.len() + addresses.len() > MOST_BLOCKS {
            return Err(QueryError::TooBroad.into());
        }
        self.fetch(addresses.iter().copied()).await?;
        let fits = |key: &[u8]| key.starts_with(prefix.as_bytes()) && wanted(key);
        let mut found = Vec::new();
        for address in addresses {
            let block = &self.fetched[&address];
            let entries = segment::entries(block).filter(|e| e.documents > 0 && fits(e.key));
            found.extend(entries.map(|entry| Found::new(address.0, block, &entry)));
        }
        Ok(found)
    }

    /// In how many documents each word stands, out of how many, in the largest segments.
    pub async fn sample(
        &mut self,
        words: &BTreeSet<String>,
    ) -> Result<(HashMap<String, u32>, u32)> {
        let parts = &self.catalogue.parts;
        let mut largest: Vec<_> = (0..parts.len()).collect();
        largest.sort_by_key(|&at| Reverse(parts[at].slots().len()));
        let mut sampled = 0;
        largest.retain(|&at| {
            let needed = sampled < SAMPLE;
            sampled += u32::from(needed) * parts[at].slots().len() as u32;
            needed
        });
        let mut counts = HashMap::default();
        for found in self.find_in(&largest, words).await? {
            *counts.entry(found.word).or_default() += found.documents;
        }
        Ok((counts, sampled))
    }

    /// Fetches lists ahead of `lists`, so that many words cost one trip to the database.
    pub async fn prefetch<'f>(&mut self, found: impl IntoIterator<Item = &'f Found>) -> Result<()> {
        let (mut apart, mut postings) = (Vec::new(), 0);
        for found in found {
            postings += u64::from(found.documents);
            if let Stored::InBlock(number) = found.list {
                apart.push((found.part, number));
            }
        }
        if postings > MOST_POSTINGS {
            return Err(QueryError::TooBroad.into());
        }
        self.fetch(apart).await
    }

    pub async fn lists(&mut self, mut found: Vec<Found>) -> Result<Vec<List>> {
        found.retain(|found| found.documents > 0);
        self.prefetch(&found).await?;
        let lists = found.into_iter().map(|found| List {
            word: found.word,
            first: self.catalogue.parts[found.part].first,
            bytes: match found.list {
                Stored::Inline(bytes) => bytes,
                Stored::InBlock(number) => self.fetched[&(found.part, number)].clone(),
            },
        });
        Ok(lists.collect())
    }

    async fn find_in(&mut self, parts: &[usize], words: &BTreeSet<String>) -> Result<Vec<Found>> {
        let mut wanted = Vec::new();
        for &at in parts {
            let head = &self.catalogue.parts[at].head;
            let keys = words.iter().map(String::as_bytes);
            wanted.extend(keys.filter_map(|key| Some(((at, head.block_of(key)?), key))));
        }
        let addresses: Vec<_> = wanted.iter().map(|&(address, _)| address).collect();
        self.fetch(addresses).await?;
        let mut found = Vec::new();
        for keys in wanted.chunk_by(|a, b| a.0 == b.0) {
            let (address, block) = (keys[0].0, &self.fetched[&keys[0].0]);
            let mut entries = segment::entries(block).peekable();
            for &(_, key) in keys {
                while entries.next_if(|entry| entry.key < key).is_some() {}
                let entry = entries.next_if(|entry| entry.key == key);
                found.extend(entry.map(|entry| Found::new(address.0, block, &entry)));
            }
        }
        Ok(found)
    }

    async fn fetch(&mut self, addresses: impl IntoIterator<Item = Address>) -> Result<()> {
        let mut missing: Vec<_> = addresses.into_iter().collect();
        missing.retain(|address| !self.fetched.contains_key(address));
        missing.sort_unstable();
        missing.dedup();
        if missing.is_empty() {
            return Ok(());
        }
        let parts = &self.catalogue.parts;
        let wanted: Vec<_> = missing
            .iter()
            .map(|&(at, number)| (parts[at].segment.id, number))
            .collect();
        for (address, bytes) in missing
            .into_iter()
            .zip(segments::blocks(self.db, &wanted).await?)
        {
            let bytes = bytes.ok_or(SearchError::Damaged)?;
            self.fetched.insert(address, bytes.into());
        }
        Ok(())
    }
}

impl Found {
    fn new(part: usize, block: &Bytes, entry: &Entry) -> Self {
        Self {
            word: String::from_utf8_lossy(entry.key).into_owned(),
            documents: entry.documents,
            part,
            forms: block.slice_ref(entry.forms),
            list: entry.list.held_by(block),
        }
    }
}
