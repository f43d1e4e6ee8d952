//! Which documents the index holds at one moment, and which of them count.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::VERSION;
use super::segment::Head;
use crate::search::{Result, SearchError};
use crate::store::search::segments::{self, Segment, SegmentId};
use crate::store::{Db, DocumentId};

/// A document's place when all segments are laid end to end.
pub type Slot = u32;

/// The heads that were last read. They never change, so only new ones need fetching.
#[derive(Default)]
pub struct Heads(Mutex<HashMap<SegmentId, Arc<Head>>>);

impl Heads {
    fn known(&self) -> std::sync::MutexGuard<'_, HashMap<SegmentId, Arc<Head>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Part {
    pub segment: Segment,
    pub head: Arc<Head>,
    pub first: Slot,
}

impl Part {
    pub fn slots(&self) -> std::ops::Range<Slot> {
        self.first..self.first + self.head.documents.len() as Slot
    }
}

pub struct Catalogue {
    pub(super) parts: Vec<Part>,
    /// By slot, one more than the length; zero for what is outdated, deleted or hidden.
    lengths: Vec<u32>,
    /// How many documents count, and their mean length.
    pub documents: u32,
    pub mean_length: f32,
}

impl Catalogue {
    /// Only the latest reading of a document counts, and only if it is `visible`, where that is given.
    pub async fn open(
        db: &mut Db,
        heads: &Heads,
        deleted: &[DocumentId],
        visible: Option<&[DocumentId]>,
    ) -> Result<Self> {
        let (mut parts, mut slots) = (Vec::new(), 0);
        for segment in segments::list(db).await? {
            if segment.version.format != VERSION.format {
                continue;
            }
            let known = heads.known().get(&segment.id).cloned();
            let head = match known {
                Some(head) => head,
                None => {
                    let head = postcard::from_bytes(&segments::head(db, segment.id).await?);
                    Arc::new(head.map_err(|_| SearchError::Damaged)?)
                }
            };
            let part = Part {
                segment,
                head,
                first: slots,
            };
            slots = part.slots().end;
            parts.push(part);
        }
        let current = parts.iter().map(|p| (p.segment.id, p.head.clone()));
        *heads.known() = current.collect();

        let mut closed = IdSet::of(deleted);
        let visible = visible.map(IdSet::of);
        let (mut lengths, mut documents, mut words) = (vec![0; slots as usize], 0, 0);
        for Part { head, first, .. } in parts.iter().rev() {
            let held = head.documents.iter().zip(&head.lengths);
            for ((&id, &length), out) in held.zip(&mut lengths[*first as usize..]) {
                if visible.as_ref().is_none_or(|visible| visible.contains(id)) && closed.insert(id)
                {
                    *out = length + 1;
                    documents += 1;
                    words += u64::from(length);
                }
            }
        }
        Ok(Self {
            parts,
            lengths,
            documents,
            mean_length: (words as f32 / documents.max(1) as f32).max(1.0),
        })
    }

    pub fn slots(&self) -> usize {
        self.lengths.len()
    }

    /// `None` if the slot does not count.
    #[inline]
    pub fn length(&self, slot: Slot) -> Option<u32> {
        self.lengths.get(slot as usize)?.checked_sub(1)
    }

    /// The slots that count, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, DocumentId)> {
        let all = self.parts.iter();
        all.flat_map(|part| part.slots().zip(part.head.documents.iter().copied()))
            .filter(|&(slot, _)| self.length(slot).is_some())
    }

    pub fn document(&self, slot: Slot) -> DocumentId {
        let part = &self.parts[self.parts.partition_point(|part| part.first <= slot) - 1];
        part.head.documents[(slot - part.first) as usize]
    }

    /// Those of these documents that count, oldest first.
    pub fn among(&self, documents: impl Iterator<Item = DocumentId>) -> Vec<DocumentId> {
        let wanted = IdSet::of(&documents.collect::<Vec<_>>());
        if wanted.0.is_empty() {
            return Vec::new();
        }
        let counting = self.iter().map(|(_, id)| id);
        let mut found: Vec<_> = counting.filter(|&id| wanted.contains(id)).collect();
        found.sort_unstable();
        found
    }

    pub fn slot_of(&self, document: DocumentId) -> Option<Slot> {
        let found = self.iter().find(|&(_, id)| id == document);
        found.map(|(slot, _)| slot)
    }
}

/// Ids are handed out in order, so a bit for each takes little room.
struct IdSet(Vec<u64>);

impl IdSet {
    fn of(documents: &[DocumentId]) -> Self {
        let mut set = Self(Vec::new());
        for &id in documents {
            set.insert(id);
        }
        set
    }

    #[inline]
    fn contains(&self, id: DocumentId) -> bool {
        let bits = self.0.get(id.0 as usize / 64);
        bits.is_some_and(|bits| bits >> (id.0 % 64) & 1 == 1)
    }

    /// False if it was there already.
    #[inline]
    fn insert(&mut self, id: DocumentId) -> bool {
        let (at, bit) = (id.0 as usize / 64, 1 << (id.0 % 64));
        if at >= self.0.len() {
            self.0.resize(at + 1, 0);
        }
        let new = self.0[at] & bit == 0;
        self.0[at] |= bit;
        new
    }
}
