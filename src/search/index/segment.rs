//! How one segment is laid out, and writing one.

use std::ops::Range;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::packing::{Unpacker, put_bytes, put_number};
use super::postings::ListWriter;
use crate::store::search::segments::{self, Block, Segment};
use crate::store::{Db, DocumentId, Result};

/// Three blocks fill a page of Postgres, and a look-up reads little that it does not need.
const BLOCK_BYTES: usize = 2400;
/// A longer list gets a block to itself, so that reading the dictionary stays cheap.
const LONGEST_INLINE_LIST: usize = 256;
/// A dictionary block ends once its lists are this long, since a merge reads them all together.
const MOST_LIST_BYTES: usize = 128 << 10;
const BYTES_A_STATEMENT: usize = 1 << 20;

/// What a reader must know of a segment before it looks anything up.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Head {
    /// By ordinal.
    pub documents: Vec<DocumentId>,
    /// In words, by ordinal.
    pub lengths: Vec<u32>,
    /// The first key and the number of each dictionary block. Its long lists are numbered just before it.
    pub directory: Vec<(Vec<u8>, i32)>,
}

impl Head {
    /// The block that would hold `key`.
    pub fn block_of(&self, key: &[u8]) -> Option<i32> {
        let after = self
            .directory
            .partition_point(|(first, _)| &first[..] <= key);
        Some(self.directory.get(after.checked_sub(1)?)?.1)
    }

    /// The part of the directory that may hold keys with this prefix.
    pub fn blocks_of(&self, prefix: &[u8]) -> Range<usize> {
        let directory = &self.directory;
        let start = directory.partition_point(|(first, _)| &first[..] <= prefix);
        let end = directory
            .partition_point(|(first, _)| &first[..] < prefix || first.starts_with(prefix));
        start.saturating_sub(1)..end
    }
}

#[derive(Clone, Copy)]
pub enum Stored<B> {
    Inline(B),
    InBlock(i32),
}

impl Stored<&[u8]> {
    /// The same, sharing the block that it lies in.
    pub fn held_by(self, block: &Bytes) -> Stored<Bytes> {
        match self {
            Self::Inline(list) => Stored::Inline(block.slice_ref(list)),
            Self::InBlock(number) => Stored::InBlock(number),
        }
    }
}

pub struct Entry<'a> {
    pub key: &'a [u8],
    /// See [`forms`].
    pub forms: &'a [u8],
    pub documents: u32,
    pub list: Stored<&'a [u8]>,
}

pub fn entries(block: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    let mut rest = Unpacker(block);
    std::iter::from_fn(move || {
        let (key, forms, header) = (rest.bytes()?, rest.bytes()?, rest.number()?);
        Some(Entry {
            key,
            forms,
            documents: header >> 1,
            list: match header & 1 {
                0 => Stored::Inline(rest.bytes()?),
                _ => Stored::InBlock(rest.number()? as i32),
            },
        })
    })
}

/// A word of which an entry's key is a stem.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Form<'a> {
    /// The stem's first character, which names its language and part of speech.
    pub reading: u8,
    /// Empty for the key itself.
    pub word: &'a [u8],
}

impl Form<'_> {
    pub fn put(self, out: &mut Vec<u8>) {
        out.push(self.reading);
        put_bytes(out, self.word);
    }
}

pub fn forms(packed: &[u8]) -> impl Iterator<Item = Form<'_>> {
    let mut rest = Unpacker(packed);
    std::iter::from_fn(move || {
        Some(Form {
            reading: *rest.0.split_off_first()?,
            word: rest.bytes()?,
        })
    })
}

/// Takes entries in the order of their keys, and holds only the last megabyte of them.
pub struct Writer {
    segment: Segment,
    head: Head,
    block: Vec<u8>,
    first_key: Vec<u8>,
    list_bytes: usize,
    next_number: i32,
    unsent: Vec<Block>,
    unsent_bytes: usize,
}

impl Writer {
    pub fn new(segment: Segment, documents: Vec<DocumentId>, lengths: Vec<u32>) -> Self {
        Self {
            segment,
            head: Head {
                documents,
                lengths,
                directory: Vec::new(),
            },
            block: Vec::new(),
            first_key: Vec::new(),
            list_bytes: 0,
            next_number: 0,
            unsent: Vec::new(),
            unsent_bytes: 0,
        }
    }

    pub async fn add(
        &mut self,
        db: &mut Db,
        key: &[u8],
        forms: &[u8],
        list: &ListWriter,
    ) -> Result<()> {
        if self.block.is_empty() {
            self.first_key = key.to_vec();
        }
        let apart = list.bytes.len() > LONGEST_INLINE_LIST;
        put_bytes(&mut self.block, key);
        put_bytes(&mut self.block, forms);
        put_number(&mut self.block, list.documents << 1 | u32::from(apart));
        if apart {
            let number = self.emit(list.bytes.clone());
            put_number(&mut self.block, number as u32);
            self.list_bytes += list.bytes.len();
        } else {
            put_bytes(&mut self.block, &list.bytes);
        }
        if self.block.len() >= BLOCK_BYTES || self.list_bytes >= MOST_LIST_BYTES {
            self.end_block();
        }
        if self.unsent_bytes >= BYTES_A_STATEMENT {
            self.send(db).await?;
        }
        Ok(())
    }

    pub async fn finish(mut self, db: &mut Db) -> Result<()> {
        if !self.block.is_empty() {
            self.end_block();
        }
        self.send(db).await?;
        segments::add(db, &self.segment, &crate::search::pack(&self.head)).await
    }

    fn end_block(&mut self) {
        let block = std::mem::take(&mut self.block);
        let line = (std::mem::take(&mut self.first_key), self.emit(block));
        self.head.directory.push(line);
        self.list_bytes = 0;
    }

    fn emit(&mut self, bytes: Vec<u8>) -> i32 {
        let number = self.next_number;
        self.next_number += 1;
        self.segment.size += bytes.len() as i64;
        self.unsent_bytes += bytes.len();
        self.unsent.push(Block { number, bytes });
        number
    }

    async fn send(&mut self, db: &mut Db) -> Result<()> {
        self.unsent_bytes = 0;
        segments::add_blocks(db, self.segment.id, std::mem::take(&mut self.unsent)).await
    }
}
