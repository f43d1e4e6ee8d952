//! The few lines of a document that show why it was found, in its own spelling.

use std::ops::Range;

use serde::Serialize;
use utoipa::ToSchema;

use super::Result;
use super::analysed::Passage;
use super::evidence::Occurrence;
use crate::store::search::texts;
use crate::store::{Db, DocumentId};
use crate::text::words;

const WORDS: u32 = 32;
/// How many of them lead up to the first hit.
const LEAD: u32 = 8;
/// Lines of dots and other filler between two words are cut to this many characters.
const LONGEST_GAP: usize = 12;
const LONGEST_WORD: usize = 80;

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Snippet {
    pub page: u32,
    pub fragments: Vec<Fragment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Fragment {
    pub text: String,
    /// Whether these are words of the query.
    pub hit: bool,
}

/// For each document, the place that shows most of the query, or else its start. `weights` are by clause.
pub async fn snippets(
    db: &mut Db,
    documents: &[(DocumentId, &[Occurrence])],
    weights: &[f32],
) -> Result<Vec<Option<Snippet>>> {
    let ids: Vec<_> = documents.iter().map(|&(id, _)| id).collect();
    let notes = texts::notes(db, &ids).await?;
    let places: Vec<_> = documents
        .iter()
        .map(|(id, occurrences)| {
            let passages: Vec<Passage> = postcard::from_bytes(&notes.get(id)?.passages).ok()?;
            best_place(&passages, occurrences, weights)
        })
        .collect();
    let wanted = places.iter().zip(&ids);
    let wanted: Vec<_> = wanted
        .filter_map(|(place, &id)| Some(place.as_ref()?.0.excerpt(id)))
        .collect();
    let mut excerpts = texts::excerpts(db, &wanted).await?.into_iter();
    let snippets = places
        .into_iter()
        .zip(documents)
        .map(|(place, (_, occurrences))| {
            let (passage, position) = place?;
            cut(&excerpts.next()?, passage, position, occurrences)
        });
    Ok(snippets.collect())
}

fn best_place(
    passages: &[Passage],
    occurrences: &[Occurrence],
    weights: &[f32],
) -> Option<(Passage, u32)> {
    let mut best = (0.0, *passages.first()?, 0);
    for (at, first) in occurrences.iter().enumerate() {
        let passage = passages[passages
            .partition_point(|p| p.first <= first.position)
            .max(1)
            - 1];
        let shown = occurrences[at..].iter().take_while(|next| {
            next.position < first.position + WORDS - LEAD && passage.holds(next.position)
        });
        let clauses = shown.fold(0u64, |clauses, next| clauses | 1 << next.clause);
        let weighted = weights.iter().enumerate();
        let worth: f32 = weighted
            .filter_map(|(clause, weight)| (clauses >> clause & 1 == 1).then_some(weight))
            .sum();
        if worth > best.0 {
            best = (worth, passage, first.position);
        }
    }
    Some((best.1, best.2))
}

fn cut(text: &str, passage: Passage, position: u32, occurrences: &[Occurrence]) -> Option<Snippet> {
    let words = words(text);
    let last_start = (words.len() as u32).saturating_sub(WORDS);
    let start = position
        .saturating_sub(passage.first + LEAD)
        .min(last_start);
    let shown = start as usize..words.len().min((start + WORDS) as usize);
    let hits: Vec<Range<u32>> = occurrences
        .iter()
        .map(|hit| hit.position..hit.position + hit.words)
        .filter(|hit| hit.end + WORDS > position && hit.start < position + WORDS)
        .collect();

    let mut fragments = Vec::new();
    let (mut end, mut after_hit) = (None, false);
    if start > 0 || passage.skip > 0 {
        append(&mut fragments, "… ", false, LONGEST_GAP);
    }
    for (at, word) in shown.clone().filter_map(|at| Some((at, words.get(at)?))) {
        let hit = hits
            .iter()
            .any(|hit| hit.contains(&(passage.first + at as u32)));
        let gap = match end {
            Some(end) => &text[end..word.span.start],
            None if at == 0 => text[..word.span.start].trim_start(),
            None => "",
        };
        append(&mut fragments, gap, hit && after_hit, LONGEST_GAP);
        append(&mut fragments, &text[word.span.clone()], hit, LONGEST_WORD);
        (end, after_hit) = (Some(word.span.end), hit);
    }
    let rest = if shown.end < words.len() {
        " …"
    } else {
        text[end?..].trim_end()
    };
    append(&mut fragments, rest, false, LONGEST_GAP);
    Some(Snippet {
        page: passage.page,
        fragments,
    })
}

/// Line breaks and control characters become single spaces.
fn append(fragments: &mut Vec<Fragment>, text: &str, hit: bool, most: usize) {
    let mut plain = String::new();
    for c in text.chars() {
        match c.is_whitespace() || c.is_control() {
            true if plain.ends_with(' ') => {}
            true => plain.push(' '),
            false => plain.push(c),
        }
    }
    if let Some((end, _)) = plain.char_indices().nth(most) {
        plain.replace_range(end.., "… ");
    }
    match fragments.last_mut() {
        Some(last) if last.hit == hit => last.text += &plain,
        _ if plain.is_empty() => {}
        _ => fragments.push(Fragment { text: plain, hit }),
    }
}
