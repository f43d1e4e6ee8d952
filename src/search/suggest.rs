//! "Did you mean": the nearest word that a document which the searcher may see really holds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Result;
use super::evidence::Occurrence;
use super::index::{Found, Reader, Slot};
use super::query::Token;
use super::snippet::snippets;

/// Too many words are one letter away from a shorter one.
const SHORTEST_WORD: usize = 4;
const SHORTEST_WITH_TWO_SLIPS: usize = 7;
/// All words that start with as many letters of the misspelt one are compared with it.
const TRUSTED_LETTERS: usize = 3;
const MOST_CORRECTIONS: usize = 4;
/// A word in no more documents than this may be a typo that OCR or an author made too.
pub const RARE: usize = 2;
/// It is corrected only to a word that is this many times as common.
const COMMONER: usize = 25;
/// The Cyrillic letters that fold to two.
const PAIRS: [&str; 7] = ["sh", "ch", "ya", "ye", "yo", "yu", "ts"];

/// A typed word that few documents hold, or none.
pub struct Doubt<'q> {
    pub token: &'q Token,
    pub holders: usize,
}

/// The query with its doubtful words corrected, if any can be.
pub async fn suggest(
    reader: &mut Reader<'_>,
    query: &str,
    doubts: &[Doubt<'_>],
) -> Result<Option<String>> {
    let mut corrected = query.to_owned();
    let words = doubts.iter().filter(|Doubt { token, holders }| {
        !token.is_prefix
            && token.folded.len() >= SHORTEST_WORD
            && token.folded.bytes().all(|byte| byte.is_ascii_lowercase())
            && holders * COMMONER <= reader.catalogue.documents as usize
    });
    let words: Vec<_> = words.take(MOST_CORRECTIONS).collect();
    for doubt in words.into_iter().rev() {
        if let Some(word) = correction(reader, doubt).await? {
            corrected.replace_range(doubt.token.span.clone(), &word);
        }
    }
    Ok((corrected != query).then_some(corrected))
}

struct Candidate {
    slips: usize,
    documents: usize,
    /// One place where it stands.
    seen: (Slot, u32),
}

async fn correction(reader: &mut Reader<'_>, doubt: &Doubt<'_>) -> Result<Option<String>> {
    let (typed, is_unknown) = (doubt.token.folded.as_str(), doubt.holders == 0);
    let most_slips = 1 + usize::from(is_unknown && typed.len() >= SHORTEST_WITH_TWO_SLIPS);
    let is_near = |key: &[u8]| {
        key.len().abs_diff(typed.len()) <= most_slips
            && str::from_utf8(key).is_ok_and(|word| strsim::osa_distance(word, typed) <= most_slips)
    };
    let same_start = reader
        .find_by_prefix(&typed[..TRUSTED_LETTERS], is_near)
        .await?;
    let mut candidates = weigh(reader, typed, same_start).await?;
    if is_unknown && candidates.iter().all(|candidate| candidate.slips > 1) {
        let other_start = reader.find(&early_slips(typed)).await?;
        candidates.extend(weigh(reader, typed, other_start).await?);
    }
    let best = candidates
        .iter()
        .filter(|c| c.documents >= doubt.holders * COMMONER)
        .min_by_key(|c| (c.slips, Reverse(c.documents)));
    let Some(&Candidate {
        seen: (slot, position),
        ..
    }) = best
    else {
        return Ok(None);
    };

    // The index knows only the folded spelling, which nobody writes.
    let place = [Occurrence {
        position,
        words: 1,
        clause: 0,
    }];
    let document = reader.catalogue.document(slot);
    let snippet = snippets(reader.db, &[(document, &place)], &[1.0])
        .await?
        .pop()
        .flatten();
    let mut fragments = snippet.into_iter().flat_map(|snippet| snippet.fragments);
    let spelt = fragments.find(|fragment| fragment.hit);
    Ok(spelt.map(|word| word.text.to_lowercase().replace("- ", "").replace(' ', "")))
}

/// Keeps the words that stand in the text of a document that counts.
async fn weigh(reader: &mut Reader<'_>, typed: &str, found: Vec<Found>) -> Result<Vec<Candidate>> {
    let (catalogue, mut candidates) = (reader.catalogue, BTreeMap::new());
    for list in reader.lists(found).await? {
        let mut places = list.postings(catalogue).filter_map(|(slot, posting)| {
            let position = posting.positions().next()?;
            (position < catalogue.length(slot)?).then_some((slot, position))
        });
        if let Some(seen) = places.next() {
            let candidate = candidates.entry(list.word.clone()).or_insert(Candidate {
                slips: strsim::osa_distance(&list.word, typed),
                documents: 0,
                seen,
            });
            candidate.documents += 1 + places.count();
        }
    }
    Ok(candidates.into_values().collect())
}

/// What the word would be without one slip among its first letters.
fn early_slips(typed: &str) -> BTreeSet<String> {
    let single: Vec<_> = ('a'..='z').map(String::from).collect();
    let letters = || single.iter().map(String::as_str).chain(PAIRS).chain([""]);
    let mut words = BTreeSet::new();
    for at in 0..TRUSTED_LETTERS {
        let (before, rest) = typed.split_at(at);
        let widest = 1 + usize::from(PAIRS.iter().any(|pair| rest.starts_with(pair)));
        for after in (0..=widest).map(|dropped| &rest[dropped..]) {
            words.extend(letters().map(|letter| [before, letter, after].concat()));
        }
        words.insert([before, &rest[1..2], &rest[..1], &rest[2..]].concat());
    }
    words
}
