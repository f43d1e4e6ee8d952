//! Which documents match, and how well: BM25 over all forms of a word, again over the form that
//! was typed, and bonuses for holding the whole query as typed and for words that follow one
//! another as they do in it.
//!
//! Frequencies are counted among the documents that the searcher may see, so a score betrays
//! nothing about the others.

use std::cmp::Ordering;

use super::evidence::{Evidence, Occurrence, Occurrences};
use super::index::{Catalogue, Slot, Zone};
use super::query::Demand;
use crate::store::DocumentId;

const K1: f32 = 0.7;
const B: f32 = 0.75;
/// The part of a word's score that only the form which was typed can earn.
const EXACT_SHARE: f32 = 0.2;
/// Several words that all have the typed form were likely copied from the document.
const VERBATIM_FACTOR: f32 = 1.4;
/// What two neighbours earn, as a part of the commoner one's weight.
const NEIGHBOUR_BONUS: f32 = 0.75;
/// How many of the best documents are checked for neighbours.
const RERANKED: usize = 100;
/// Puts the document that the query names above any that merely holds its words.
const NAMED_BONUS: f32 = 10_000.0;

/// A clause of the query, with all that can satisfy it.
pub struct Sought {
    pub demand: Demand,
    pub place: u32,
    /// Multiplies its weight.
    pub emphasis: f32,
    /// What was typed, then its synonyms.
    pub evidence: Vec<Evidence>,
}

#[derive(Debug, Clone, Copy)]
pub struct Match {
    pub document: DocumentId,
    pub slot: Slot,
    pub score: f32,
}

impl Match {
    /// The better first and, of equals, the newer.
    pub fn order(&self, other: &Self) -> Ordering {
        let by_score = other.score.total_cmp(&self.score);
        by_score.then(other.document.cmp(&self.document))
    }
}

/// How many occurrences it is worth, on top of its own, that a word stands there.
pub fn prominence(zone: Zone) -> f32 {
    match zone {
        Zone::Body => 0.0,
        Zone::Opening => 1.0,
        Zone::Title => 2.0,
    }
}

/// Always above zero.
pub fn rarity(holders: u32, documents: u32) -> f32 {
    ((documents.saturating_sub(holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln_1p()
}

#[derive(Clone, Copy, Default)]
struct Tally {
    score: f32,
    wanted: u8,
    quoted: u8,
    /// How many clauses it holds as they were typed.
    exact: u8,
    excluded: bool,
    named: bool,
}

pub struct Ranking<'a> {
    catalogue: &'a Catalogue,
    clauses: &'a [Sought],
    /// By slot.
    tallies: Vec<Tally>,
    /// The slots whose tally is not empty.
    tallied: Vec<Slot>,
    /// How many clauses a document must hold as typed to hold the query so.
    verbatim: u8,
    /// By clause.
    pub weights: Vec<f32>,
}

impl<'a> Ranking<'a> {
    pub fn new(catalogue: &'a Catalogue, clauses: &'a [Sought]) -> Self {
        let mut tallies = vec![Tally::default(); catalogue.slots()];
        // By slot, the frequency of any form and of the exact one.
        let mut frequencies = vec![[0f32; 2]; catalogue.slots()];
        let (mut weights, mut holders, mut tallied) = (Vec::new(), Vec::new(), Vec::new());
        let (mean_length, mut verbatim) = (catalogue.mean_length(), 0);
        for clause in clauses {
            let mut exact_holders = 0;
            for (evidence, is_synonym) in clause.evidence.iter().zip((0..).map(|at| at > 0)) {
                evidence.each_sighting(catalogue, |seen| {
                    let [any, exact] = &mut frequencies[seen.slot as usize];
                    let frequency = seen.count as f32 + prominence(seen.zone);
                    if *any == 0.0 {
                        holders.push(seen.slot);
                    }
                    *any += frequency;
                    if seen.exact && !is_synonym {
                        exact_holders += u32::from(*exact == 0.0);
                        *exact += frequency;
                    }
                });
            }
            verbatim += u8::from(clause.demand != Demand::Excluded && exact_holders > 0);
            let weight = clause.emphasis * rarity(holders.len() as u32, catalogue.documents);
            let exact_weight = clause.emphasis * rarity(exact_holders, catalogue.documents);
            for slot in holders.drain(..) {
                let [any, exact] = std::mem::take(&mut frequencies[slot as usize]);
                let length = catalogue.length(slot).unwrap_or_default() as f32;
                let damping = K1 * (1.0 - B + B * length / mean_length);
                let saturated = |frequency: f32| frequency * (K1 + 1.0) / (frequency + damping);
                let tally = &mut tallies[slot as usize];
                if tally.score == 0.0 {
                    tallied.push(slot);
                }
                tally.score += (1.0 - EXACT_SHARE) * weight * saturated(any)
                    + EXACT_SHARE * exact_weight * saturated(exact);
                tally.exact += u8::from(exact > 0.0);
                match clause.demand {
                    Demand::Optional => {}
                    Demand::Wanted => tally.wanted += 1,
                    Demand::Quoted => tally.quoted += 1,
                    Demand::Excluded => tally.excluded = true,
                }
            }
            weights.push(weight);
        }
        Self {
            catalogue,
            clauses,
            tallies,
            tallied,
            verbatim,
            weights,
        }
    }

    /// Makes these documents match, whatever their words. True if there are any.
    pub fn name(&mut self, label: &Evidence) -> bool {
        let mut any = false;
        label.each_sighting(self.catalogue, |seen| {
            let tally = &mut self.tallies[seen.slot as usize];
            if tally.score == 0.0 {
                self.tallied.push(seen.slot);
            }
            (tally.named, any) = (true, true);
            tally.score += NAMED_BONUS;
        });
        any
    }

    /// The documents that satisfy every clause.
    pub fn complete(&self) -> Vec<Match> {
        let mut matches = self.with_at_least(self.count(Demand::Wanted));
        for found in matches.iter_mut().filter(|_| self.verbatim > 1) {
            if self.tallies[found.slot as usize].exact == self.verbatim {
                found.score *= VERBATIM_FACTOR;
            }
        }
        matches
    }

    /// Those that may lack plain words.
    pub fn partial(&self) -> Vec<Match> {
        self.with_at_least(u8::from(self.count(Demand::Quoted) == 0))
    }

    fn count(&self, demand: Demand) -> u8 {
        self.clauses.iter().filter(|c| c.demand == demand).count() as u8
    }

    fn with_at_least(&self, wanted: u8) -> Vec<Match> {
        let (quoted, mut matches) = (self.count(Demand::Quoted), Vec::new());
        for &slot in &self.tallied {
            let tally = self.tallies[slot as usize];
            if tally.named || tally.wanted >= wanted && tally.quoted == quoted && !tally.excluded {
                matches.push(Match {
                    document: self.catalogue.document(slot),
                    slot,
                    score: tally.score,
                });
            }
        }
        matches
    }

    /// Adds the bonus for neighbours to the best matches. They only gain, so the rest stay below.
    pub fn refine(&self, matches: &mut [Match]) {
        if self.clauses.len() < 2 {
            return;
        }
        let best = best(matches, RERANKED);
        let occurrences = self.occurrences(best, |demand| demand != Demand::Excluded);
        for found in best {
            let here = occurrences.get(&found.slot).map_or(&[][..], Vec::as_slice);
            for (clause, pair) in self.clauses.windows(2).enumerate() {
                let distance = pair[1].place - pair[0].place;
                let mut firsts = here.iter().filter(|first| first.clause == clause);
                if firsts.any(|first| {
                    let position = first.position + distance;
                    let from = &here[here.partition_point(|next| next.position < position)..];
                    let mut there = from.iter().take_while(|next| next.position == position);
                    there.any(|next| next.clause == clause + 1)
                }) {
                    found.score +=
                        NEIGHBOUR_BONUS * self.weights[clause].min(self.weights[clause + 1]);
                }
            }
        }
    }

    /// Of the clauses whose demand `counts`.
    pub fn occurrences(&self, matches: &[Match], counts: fn(Demand) -> bool) -> Occurrences {
        let mut slots: Vec<_> = matches.iter().map(|found| found.slot).collect();
        slots.sort_unstable();
        let mut occurrences = Occurrences::default();
        for (clause, sought) in self.clauses.iter().enumerate() {
            for evidence in sought.evidence.iter().filter(|_| counts(sought.demand)) {
                evidence.each_occurrence(self.catalogue, &slots, |slot, position, words| {
                    occurrences.entry(slot).or_default().push(Occurrence {
                        position,
                        words,
                        clause,
                    });
                });
            }
        }
        occurrences.values_mut().for_each(|all| all.sort_unstable());
        occurrences
    }
}

/// Moves the best `count` to the front, in order, and returns them.
pub fn best(matches: &mut [Match], count: usize) -> &mut [Match] {
    let count = count.min(matches.len());
    if count < matches.len() {
        matches.select_nth_unstable_by(count, Match::order);
    }
    matches[..count].sort_unstable_by(Match::order);
    &mut matches[..count]
}
