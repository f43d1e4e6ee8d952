//! What one document is about, and which others resemble or copy it.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::Serialize;

use super::Result;
use super::analysed::Analysed;
use super::evidence::{Evidence, Term};
use super::index::{Reader, Slot};
use super::query::{Demand, is_stop_word, stems};
use super::rank::{self, Ranking, Sought};
use crate::store::documents::{self, Document};
use crate::store::search::{copies, texts};
use crate::store::{Db, DocumentId};
use crate::text::Script;

const KEY_TERMS: usize = 8;
const SIMILAR: usize = 5;
const MOST_COPIES: usize = 20;
/// The start of a long document says what it is about.
const WORDS_READ: usize = 6000;
/// How many of its most frequent words are weighed, and how many are then searched for.
const CANDIDATES: usize = 120;
const SEARCHED: usize = 20;
const SHORTEST_TERM: usize = 3;
/// The part of a document's own score that a similar one must reach.
const LEAST_LIKENESS: f32 = 0.15;

#[derive(Debug, Default, Serialize)]
pub struct Related {
    /// In the document's own spelling, the most telling first.
    pub key_terms: Vec<String>,
    pub similar: Vec<Document>,
    /// Earlier documents of which it is likely a copy, and later ones that likely copy it.
    pub copy_of: Vec<Document>,
    pub copies: Vec<Document>,
}

struct KeyTerm {
    folded: String,
    spelt: String,
    script: Script,
    weight: f32,
}

pub async fn related(reader: &mut Reader<'_>, id: DocumentId) -> Result<Related> {
    let catalogue = reader.catalogue;
    let (Some(slot), Some(source)) = (
        catalogue.slot_of(id),
        texts::sources(reader.db, &[id]).await?.pop(),
    ) else {
        return Ok(Related::default());
    };
    let mut terms = frequent_words(&Analysed::of(&source));
    let words = terms.iter().map(|term| term.folded.clone()).collect();
    let (holders, sampled) = reader.sample(&words).await?;
    for term in &mut terms {
        term.weight *= rank::rarity(holders.get(&term.folded).copied().unwrap_or(1), sampled);
    }
    terms.sort_by(|a, b| b.weight.total_cmp(&a.weight));

    let pairs = copies::involving(reader.db, &[id]).await?;
    let paired: BTreeSet<_> = pairs.iter().flat_map(|p| [p.original, p.copy]).collect();
    let others = catalogue.among(paired.iter().copied().filter(|&other| other != id));
    let (earlier, later) = others.split_at(others.partition_point(|&other| other < id));
    // A word that no other document has finds nothing.
    let shared = terms
        .iter()
        .filter(|term| holders.get(&term.folded).is_some_and(|&n| n > 1));
    let words = shared
        .take(SEARCHED)
        .map(|term| term.folded.clone())
        .collect();
    let similar = resembling(reader, slot, &words, &paired).await?;

    Ok(Related {
        key_terms: distinct(terms),
        similar: load(reader.db, &similar).await?,
        copy_of: load(reader.db, earlier).await?,
        copies: load(reader.db, later).await?,
    })
}

fn frequent_words(document: &Analysed) -> Vec<KeyTerm> {
    let pages = document.source.pages.iter().zip(&document.pages);
    let words = pages.flat_map(|(page, words)| words.iter().map(move |word| (&page.text, word)));
    let (zones, mut counts) = (document.zones(), HashMap::default());
    for ((text, word), position) in words.take(WORDS_READ).zip(0..) {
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
            && !is_stop_word(folded, script)
    });
    let mut terms: Vec<_> = telling
        .map(|(folded, (count, spelt, script))| KeyTerm {
            folded: folded.to_owned(),
            spelt: spelt.to_lowercase(),
            script,
            weight: 1.0 + f32::ln(count),
        })
        .collect();
    // Of equally frequent words, the longer is likelier to be rare.
    terms.sort_by(|a, b| {
        let by_weight = b.weight.total_cmp(&a.weight);
        by_weight.then_with(|| (b.folded.len(), &a.folded).cmp(&(a.folded.len(), &b.folded)))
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
    words: &BTreeSet<String>,
    left_out: &BTreeSet<DocumentId>,
) -> Result<Vec<DocumentId>> {
    let found = reader.find(words).await?;
    let mut by_word = BTreeMap::<_, Vec<_>>::new();
    for list in reader.lists(found).await? {
        by_word.entry(list.word.clone()).or_default().push(list);
    }
    let clauses = by_word.into_values().map(|lists| Sought {
        demand: Demand::Wanted,
        place: 0,
        evidence: vec![Evidence::Word(Term::exactly(lists))],
    });
    let clauses: Vec<_> = clauses.collect();
    let mut matches = Ranking::new(reader.catalogue, &clauses).partial();
    let itself = matches.iter().find(|found| found.slot == own);
    let least = itself.map_or(0.0, |itself| itself.score * LEAST_LIKENESS);
    matches.retain(|m| m.score >= least && m.slot != own && !left_out.contains(&m.document));
    let best = rank::best(&mut matches, SIMILAR).iter();
    Ok(best.map(|found| found.document).collect())
}

async fn load(db: &mut Db, ids: &[DocumentId]) -> Result<Vec<Document>> {
    let mut loaded = Vec::new();
    for &id in ids.iter().take(MOST_COPIES) {
        loaded.extend(documents::find(db, id).await?);
    }
    Ok(loaded)
}
