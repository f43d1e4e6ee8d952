//! Which documents the index holds at one moment, and which of them count.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::VERSION;
use super::segment::Head;
use crate::search::{Result, SearchError};
use crate::store::search::segments::{self, Segment};
use crate::store::{Db, DocumentId};

/// A document's place when all segments are laid end to end.
pub type Slot = u32;

/// The catalogue that was last opened. Segments never change, so only new ones need fetching.
#[derive(Default)]
pub struct LastCatalogue(Mutex<Arc<Catalogue>>);

impl LastCatalogue {
    fn lock(&self) -> MutexGuard<'_, Arc<Catalogue>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Only the latest reading of a document counts, and none of a deleted one.
    pub async fn refresh(&self, db: &mut Db, deleted: Vec<DocumentId>) -> Result<Arc<Catalogue>> {
        let (last, mut parts, mut slots) = (self.lock().clone(), Vec::new(), 0);
        for segment in segments::list(db).await? {
            if segment.version.format != VERSION.format {
                continue;
            }
            let head = match last.parts.iter().find(|p| p.segment.id == segment.id) {
                Some(known) => known.head.clone(),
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
        let segments = |parts: &[Part]| parts.iter().map(|p| p.segment).collect::<Vec<_>>();
        if segments(&parts) == segments(&last.parts) && deleted == last.deleted {
            return Ok(last);
        }
        let catalogue = Arc::new(Catalogue::of(parts, deleted));
        *self.lock() = catalogue.clone();
        Ok(catalogue)
    }
}

pub(super) struct Part {
    pub segment: Segment,
    pub head: Arc<Head>,
    pub first: Slot,
}

impl Part {
    pub fn slots(&self) -> Range<Slot> {
        self.first..self.first + self.head.documents.len() as Slot
    }
}

#[derive(Default)]
pub struct Catalogue {
    pub(super) parts: Arc<[Part]>,
    deleted: Vec<DocumentId>,
    /// By id, one more than the slot of the latest reading. Ids are handed out in order.
    places: Arc<Vec<u32>>,
    /// By slot, one more than the length; zero for what is outdated, deleted or hidden.
    lengths: Vec<u32>,
    /// How many documents count, and the words in them.
    pub documents: u32,
    words: u64,
}

impl Catalogue {
    fn of(parts: Vec<Part>, deleted: Vec<DocumentId>) -> Self {
        let held = || parts.iter().flat_map(|part| &part.head.documents);
        let mut places = vec![0; held().max().map_or(0, |last| last.0 as usize + 1)];
        for (id, place) in held().zip(1..) {
            places[id.0 as usize] = place;
        }
        for id in &deleted {
            if let Some(place) = places.get_mut(id.0 as usize) {
                *place = 0;
            }
        }
        let mut catalogue = Self {
            lengths: vec![0; parts.last().map_or(0, |last| last.slots().end as usize)],
            deleted,
            ..Self::default()
        };
        let lengths = parts.iter().flat_map(|part| &part.head.lengths);
        for ((id, &length), slot) in held().zip(lengths).zip(0..) {
            if places[id.0 as usize] == slot + 1 {
                catalogue.count(slot, length);
            }
        }
        Self {
            parts: parts.into(),
            places: Arc::new(places),
            ..catalogue
        }
    }

    /// The same index as if it held only these documents.
    pub fn narrowed_to(&self, visible: &[DocumentId]) -> Self {
        let mut narrowed = Self {
            parts: self.parts.clone(),
            places: self.places.clone(),
            lengths: vec![0; self.slots()],
            ..Self::default()
        };
        for slot in visible.iter().filter_map(|&id| self.slot_of(id)) {
            if let (Some(length), None) = (self.length(slot), narrowed.length(slot)) {
                narrowed.count(slot, length);
            }
        }
        narrowed
    }

    fn count(&mut self, slot: Slot, length: u32) {
        self.lengths[slot as usize] = length + 1;
        self.documents += 1;
        self.words += u64::from(length);
    }

    pub fn slots(&self) -> usize {
        self.lengths.len()
    }

    /// In words. `None` if the slot does not count.
    #[inline]
    pub fn length(&self, slot: Slot) -> Option<u32> {
        self.lengths.get(slot as usize)?.checked_sub(1)
    }

    pub fn mean_length(&self) -> f32 {
        (self.words as f32 / self.documents.max(1) as f32).max(1.0)
    }

    #[inline]
    pub fn document(&self, slot: Slot) -> DocumentId {
        let part = &self.parts[self.parts.partition_point(|part| part.first <= slot) - 1];
        part.head.documents[(slot - part.first) as usize]
    }

    /// `None` if the document does not count.
    #[inline]
    pub fn slot_of(&self, document: DocumentId) -> Option<Slot> {
        let slot = self.places.get(document.0 as usize)?.checked_sub(1)?;
        self.length(slot).map(|_| slot)
    }
}
