//! A document as its words. Positions count them from the first page on, across page breaks.

use serde::{Deserialize, Serialize};

use super::index::Zone;
use crate::store::DocumentId;
use crate::store::search::texts::{Excerpt, Source};
use crate::text::{Word, Words, words};

/// A letterhead and the title under it fit in this many words.
pub const OPENING_WORDS: u32 = 40;
/// A snippet needs only one passage read again, even from a book with no page breaks.
const PASSAGE_WORDS: usize = 600;

pub struct Analysed<'a> {
    pub source: &'a Source,
    pub pages: Vec<Words>,
}

/// A page, or a part of a long one.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Passage {
    /// The position of its first word.
    pub first: u32,
    pub words: u32,
    pub page: u32,
    /// In characters.
    pub skip: u32,
    pub length: u32,
}

impl Passage {
    pub fn holds(&self, position: u32) -> bool {
        (self.first..self.first + self.words).contains(&position)
    }

    pub fn excerpt(&self, document: DocumentId) -> Excerpt {
        Excerpt {
            document,
            page: self.page,
            skip: self.skip,
            length: self.length,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Zones {
    title_words: u32,
}

impl Zones {
    /// `page` is the first that has words.
    pub fn of(page: &Words) -> Self {
        let line = page.get(0).map(|first| first.line);
        let opening = page.iter().take(OPENING_WORDS as usize);
        Self {
            title_words: opening.take_while(|word| Some(word.line) == line).count() as u32,
        }
    }

    pub fn at(self, position: u32) -> Zone {
        if position < self.title_words {
            Zone::Title
        } else if position < OPENING_WORDS {
            Zone::Opening
        } else {
            Zone::Body
        }
    }
}

impl<'a> Analysed<'a> {
    pub fn of(source: &'a Source) -> Self {
        let pages = source.pages.iter().map(|page| words(&page.text));
        Self {
            source,
            pages: pages.collect(),
        }
    }

    pub fn words(&self) -> impl Iterator<Item = Word<'_>> {
        self.pages.iter().flat_map(Words::iter)
    }

    pub fn is_scanned(&self) -> bool {
        self.source.pages.iter().any(|page| page.scanned)
    }

    pub fn zones(&self) -> Zones {
        let first = self.pages.iter().find(|page| !page.is_empty());
        first.map(Zones::of).unwrap_or_default()
    }

    pub fn passages(&self) -> Vec<Passage> {
        let (mut passages, mut position) = (Vec::new(), 0);
        for (page, words) in self.source.pages.iter().zip(&self.pages) {
            let (mut start, mut skip) = (0, 0);
            for first in (0..words.len()).step_by(PASSAGE_WORDS) {
                let next = words.get(first + PASSAGE_WORDS);
                let end = next.map_or(page.text.len(), |word| word.span.start);
                let passage = Passage {
                    first: position,
                    words: (words.len() - first).min(PASSAGE_WORDS) as u32,
                    page: page.number,
                    skip,
                    length: page.text[start..end].chars().count() as u32,
                };
                (start, skip, position) = (end, skip + passage.length, position + passage.words);
                passages.push(passage);
            }
        }
        passages
    }
}
