//! What one document is about, and which others resemble or copy it.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::Serialize;
use utoipa::ToSchema;

use super::Result;
use super::analysed::Zones;
use super::evidence::{Evidence, Term};
use super::index::{Found, Reader, Slot};
use super::query::{Demand, stems};
use super::rank::{self, Ranking, Sought};
use crate::store::documents::{self, Document};
use crate::store::search::copies::{self, Copies};
use crate::store::search::texts;
use crate::store::{DocumentId, Scope};
use crate::text::{Script, is_function_word, words};

const KEY_TERMS: usize = 8;
const SIMILAR: usize = 5;
/// The start of a long document says what it is about.
const PAGES_READ: i32 = 20;
const CHARACTERS_READ: i32 = 40_000;
/// How many of its most frequent words are weighed, looked up, and then searched for.
const CANDIDATES: usize = 120;
const LOOKED_UP: usize = 40;
const SEARCHED: usize = 25;
const SHORTEST_TERM: usize = 3;
/// The part of a document's own score that a similar one must reach.
const LEAST_LIKENESS: f32 = 0.15;

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Related {
    /// In the document's own spelling, the most telling first.
    pub key_terms: Vec<String>,
    /// The most alike first, without the likely copies.
    pub similar: Vec<Document>,
    #[serde(flatten)]
    pub likely: Copies,
}

struct KeyTerm {
    folded: String,
    spelt: String,
    script: Script,
    /// Grows slowly with how often and how prominently it stands.
    emphasis: f32,
    rarity: f32,
}

pub async fn related(reader: &mut Reader<'_>, id: DocumentId, scope: Scope) -> Result<Related> {
    let Some(slot) = reader.catalogue.slot_of(id) else {
        return Ok(Related::default());
    };
    let text = texts::opening(reader.db, id, PAGES_READ, CHARACTERS_READ).await?;
    let mut terms = frequent_words(&text);
    let words = terms.iter().map(|term| term.folded.clone()).collect();
    let (holders, sampled) = reader.sample(&words).await?;
    for term in &mut terms {
        term.rarity = rank::rarity(holders.get(&term.folded).copied().unwrap_or(1), sampled);
    }
    terms.sort_by(|a, b| (b.emphasis * b.rarity).total_cmp(&(a.emphasis * a.rarity)));

    let likely = copies::of(reader.db, id, scope).await?;
    let left_out = likely.copy_of.iter().chain(&likely.copies);
    let left_out = left_out.map(|copy| copy.id).chain([id]).collect();
    let similar = resembling(reader, slot, &terms, &left_out).await?;
    Ok(Related {
        key_terms: distinct(terms),
        similar: documents::find_all(reader.db, &similar).await?,
        likely,
    })
}

fn frequent_words(text: &str) -> Vec<KeyTerm> {
    let words = words(text);
    let (zones, mut counts) = (Zones::of(&words), HashMap::default());
    for (word, position) in words.iter().zip(0..) {
        let first = (
            rank::prominence(zones.at(position)),
            &text[word.span],
            word.script,
        );
        counts.entry(word.folded).or_insert(first).0 += 1.0;
    }
    let telling = counts.into_iter().filter(|&(folded, (_, spelt, script))| {
        folded.len() >= SHORTEST_TERM
            && !spelt.contains(|c: char| c.is_ascii_digit() || c.is_whitespace())
            && !is_function_word(folded, script)
    });
    let mut terms: Vec<_> = telling
        .map(|(folded, (count, spelt, script))| KeyTerm {
            folded: folded.to_owned(),
            spelt: spelt.to_lowercase(),
            script,
            emphasis: 1.0 + f32::ln(count),
            rarity: 1.0,
        })
        .collect();
    // Of equally frequent words, the longer is likelier to be rare.
    terms.sort_by(|a, b| {
        let by_emphasis = b.emphasis.total_cmp(&a.emphasis);
        by_emphasis.then_with(|| (b.folded.len(), &a.folded).cmp(&(a.folded.len(), &b.folded)))
    });
    terms.truncate(CANDIDATES);
    terms
}

/// The first terms that are not forms of one another.
fn distinct(terms: Vec<KeyTerm>) -> Vec<String> {
    let mut taken = Vec::new();
    let new = terms.into_iter().filter(|term| {
        let stems = stems(&term.folded, term.script);
        let is_new = !stems.iter().any(|stem| taken.contains(stem));
        taken.extend(stems);
        is_new
    });
    new.take(KEY_TERMS).map(|term| term.spelt).collect()
}

async fn resembling(
    reader: &mut Reader<'_>,
    own: Slot,
    terms: &[KeyTerm],
    left_out: &BTreeSet<DocumentId>,
) -> Result<Vec<DocumentId>> {
    let words = terms.iter().take(LOOKED_UP).map(|term| term.folded.clone());
    let mut by_word = BTreeMap::<_, Vec<Found>>::new();
    for found in reader.find(&words.collect()).await? {
        by_word.entry(found.word.clone()).or_default().push(found);
    }
    // A word that no other document has finds nothing.
    let shared: Vec<_> = terms
        .iter()
        .filter_map(|term| Some((term, by_word.remove(&term.folded)?)))
        .filter(|(_, entries)| entries.iter().map(|found| found.documents).sum::<u32>() > 1)
        .take(SEARCHED)
        .collect();
    reader
        .prefetch(shared.iter().flat_map(|(_, entries)| entries))
        .await?;
    let mut clauses = Vec::new();
    for (term, entries) in shared {
        clauses.push(Sought {
            demand: Demand::Wanted,
            place: 0,
            emphasis: term.emphasis,
            evidence: vec![Evidence::Word(Term::exactly(reader.lists(entries).await?))],
        });
    }
    let mut matches = Ranking::new(reader.catalogue, &clauses).partial();
    let itself = matches.iter().find(|found| found.slot == own);
    let least = itself.map_or(0.0, |itself| itself.score * LEAST_LIKENESS);
    matches.retain(|found| found.score >= least && !left_out.contains(&found.document));
    let best = rank::best(&mut matches, SIMILAR).iter();
    Ok(best.map(|found| found.document).collect())
}
