//! Where in the index a word or a phrase occurs.

use foldhash::HashMap;

use super::Result;
use super::index::{Catalogue, List, Reader, Slot, Zone};
use super::query::{Demand, Token, stems, with_relatives};

/// A stop word in more than one of this many documents tells too little to be worth reading.
const TELLING: usize = 3;

/// The postings of every word that a token of the query stands for.
pub struct Term {
    /// Each with whether it is spelt as the token is.
    lists: Vec<(List, bool)>,
}

impl Term {
    /// One for each token, which comes with its clause's demand.
    pub async fn all(tokens: &[(&Token, Demand)], reader: &mut Reader<'_>) -> Result<Vec<Self>> {
        let whole = tokens.iter().filter(|(token, _)| !token.is_prefix);
        let whole = whole.map(|&(token, demand)| {
            let own = stems(&token.folded, token.script);
            let stems = match demand {
                Demand::Wanted => with_relatives(own),
                Demand::Quoted | Demand::Excluded => own,
                Demand::Optional => Vec::new(),
            };
            (token.folded.as_str(), stems)
        });
        let mut forms = reader
            .find_forms(&whole.collect::<Vec<_>>())
            .await?
            .into_iter();
        let mut entries = Vec::new();
        for &(token, demand) in tokens {
            let mut found = match token.is_prefix {
                true => reader.find_by_prefix(&token.folded, |_| true).await?,
                false => forms.next().unwrap_or_default(),
            };
            let holders: u32 = found.iter().map(|found| found.documents).sum();
            if demand == Demand::Optional && holders as usize * TELLING > reader.catalogue.slots() {
                found.clear();
            }
            entries.push(found);
        }
        reader.prefetch(entries.iter().flatten()).await?;
        let mut terms = Vec::new();
        for ((token, _), found) in tokens.iter().zip(entries) {
            let lists = reader.lists(found).await?.into_iter().map(|list| {
                let exact = token.is_prefix || list.word == token.folded;
                (list, exact)
            });
            terms.push(Self {
                lists: lists.collect(),
            });
        }
        Ok(terms)
    }

    pub fn exactly(lists: Vec<List>) -> Self {
        Self {
            lists: lists.into_iter().map(|list| (list, true)).collect(),
        }
    }

    /// In how many documents it stands, counted no further than `most`.
    pub fn holders(&self, catalogue: &Catalogue, most: usize) -> usize {
        let lists = self.lists.iter();
        let postings = lists.flat_map(|(list, _)| list.postings(catalogue));
        postings.take(most).count()
    }

    fn size(&self) -> usize {
        self.lists.iter().map(|(list, _)| list.size()).sum()
    }
}

/// Where a phrase may start, while its words are checked one by one.
#[derive(Clone, Copy)]
pub struct Start {
    slot: Slot,
    position: u32,
    /// How many of its words have been found in place.
    words: u8,
    exact: bool,
    zone: Zone,
}

/// Some occurrences in one document.
pub struct Sighting {
    pub slot: Slot,
    pub count: u32,
    pub zone: Zone,
    pub exact: bool,
}

pub enum Evidence {
    Word(Term),
    /// In the order of slots and positions.
    Phrase(Vec<Start>),
}

impl Evidence {
    pub fn of(mut terms: Vec<Term>, catalogue: &Catalogue) -> Self {
        match terms.len() {
            1 => Self::Word(terms.remove(0)),
            _ => Self::Phrase(phrase(&terms, catalogue)),
        }
    }

    /// A document may be sighted several times.
    #[inline]
    pub fn each_sighting(&self, catalogue: &Catalogue, mut seen: impl FnMut(Sighting)) {
        match self {
            Self::Word(term) => {
                for (list, exact) in &term.lists {
                    list.postings(catalogue).for_each(|(slot, posting)| {
                        seen(Sighting {
                            slot,
                            count: posting.count,
                            zone: posting.zone,
                            exact: *exact,
                        });
                    });
                }
            }
            Self::Phrase(starts) => starts.iter().for_each(|start| {
                seen(Sighting {
                    slot: start.slot,
                    count: 1,
                    zone: start.zone,
                    exact: start.exact,
                });
            }),
        }
    }

    /// Calls `seen` with the slot, the position and the number of words of each occurrence in
    /// these slots, which must be sorted.
    pub fn each_occurrence(
        &self,
        catalogue: &Catalogue,
        slots: &[Slot],
        mut seen: impl FnMut(Slot, u32, u32),
    ) {
        match self {
            Self::Word(term) => {
                for (list, _) in &term.lists {
                    let mut rest = slots;
                    for (slot, posting) in list.postings(catalogue) {
                        while rest.first().is_some_and(|&wanted| wanted < slot) {
                            rest = &rest[1..];
                        }
                        match rest.first() {
                            None => break,
                            Some(&wanted) if wanted == slot => {
                                posting.positions().for_each(|at| seen(slot, at, 1));
                            }
                            Some(_) => {}
                        }
                    }
                }
            }
            Self::Phrase(starts) => {
                for &slot in slots {
                    let from = &starts[starts.partition_point(|start| start.slot < slot)..];
                    let here = from.iter().take_while(|start| start.slot == slot);
                    here.for_each(|start| seen(slot, start.position, start.words.into()));
                }
            }
        }
    }
}

/// Starts from the rarest word, so that the common ones are only checked where it stands.
fn phrase(terms: &[Term], catalogue: &Catalogue) -> Vec<Start> {
    let mut by_rarity: Vec<_> = terms.iter().zip(0u32..).collect();
    by_rarity.sort_by_key(|(term, _)| term.size());
    let (mut starts, (rarest, offset)) = (Vec::new(), by_rarity[0]);
    for (list, exact) in &rarest.lists {
        for (slot, posting) in list.postings(catalogue) {
            let positions = posting.positions().filter_map(|at| at.checked_sub(offset));
            starts.extend(positions.map(|position| Start {
                slot,
                position,
                words: 1,
                exact: *exact,
                zone: posting.zone,
            }));
        }
    }
    // The stable sort merges the sorted runs that it finds.
    starts.sort_by_key(|start| (start.slot, start.position));

    // By slot, one more than the index of its first start.
    let mut firsts = vec![0u32; catalogue.slots()];
    for (&(term, offset), words) in by_rarity[1..].iter().zip(2..) {
        for (at, start) in starts.iter().enumerate().rev() {
            firsts[start.slot as usize] = at as u32 + 1;
        }
        for (list, exact) in &term.lists {
            for (slot, posting) in list.postings(catalogue) {
                let Some(first) = firsts[slot as usize].checked_sub(1) else {
                    continue;
                };
                let mut positions = posting.positions().peekable();
                let here = starts[first as usize..].iter_mut();
                for start in here.take_while(|start| start.slot == slot) {
                    let needed = start.position + offset;
                    while positions.next_if(|&at| at < needed).is_some() {}
                    match positions.peek() {
                        None => break,
                        Some(&at) if at == needed => {
                            start.words = words;
                            start.exact &= exact;
                            start.zone = start.zone.min(posting.zone);
                        }
                        Some(_) => {}
                    }
                }
            }
        }
        starts.retain(|start| {
            firsts[start.slot as usize] = 0;
            start.words == words
        });
    }
    starts
}

/// One place where a clause of the query occurs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    pub position: u32,
    pub words: u32,
    pub clause: usize,
}

/// By slot, in the order of their positions.
pub type Occurrences = HashMap<Slot, Vec<Occurrence>>;
