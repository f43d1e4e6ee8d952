//! One search, from the query to a page of results.

use std::collections::BTreeSet;

use foldhash::HashMap;
use serde::Serialize;

use super::Result;
use super::evidence::{Evidence, Term};
use super::index::Reader;
use super::query::{Demand, Query, Token};
use super::rank::{self, Match, Ranking, Sought};
use super::snippet::{Snippet, snippets};
use super::suggest::suggest;
use crate::rules::CategoryId;
use crate::store::DocumentId;
use crate::store::documents::{self, Document};
use crate::store::search::copies;
use crate::store::search::scope::{self, Filter, Shelf};

/// How many of its best documents each group shows.
const HITS_A_GROUP: usize = 3;

#[derive(Debug, Clone)]
pub struct Request {
    pub query: String,
    pub filter: Filter,
    /// Whether to group by category. `offset` and `limit` then count groups.
    pub grouped: bool,
    pub offset: usize,
    pub limit: usize,
}

#[derive(Debug, Serialize)]
pub struct Results {
    /// How many documents match.
    pub total: usize,
    /// No document has all the words, so these have only some.
    pub partial: bool,
    /// The query with its likely typos corrected.
    pub suggestion: Option<String>,
    /// The best first; when grouped, group by group.
    pub hits: Vec<Hit>,
    /// When grouped, the categories of these hits, the best first.
    pub groups: Vec<Group>,
    /// Whether another page follows.
    pub more: bool,
}

#[derive(Debug, Serialize)]
pub struct Group {
    pub category: Option<CategoryId>,
    pub total: usize,
}

#[derive(Debug, Serialize)]
pub struct Hit {
    #[serde(flatten)]
    pub document: Document,
    pub score: f32,
    pub snippet: Option<Snippet>,
    /// An earlier document of which this is likely a copy.
    pub copy_of: Option<DocumentId>,
}

pub async fn find(reader: &mut Reader<'_>, query: &Query, request: &Request) -> Result<Results> {
    let (clauses, unknown) = look_up(reader, query).await?;
    let mut ranking = Ranking::new(reader.catalogue, &clauses);
    let labelled = reader.find(&BTreeSet::from([query.label.clone()])).await?;
    let named = ranking.name(&Evidence::Word(Term::exactly(
        reader.lists(labelled).await?,
    )));
    let mut matches = ranking.complete();
    let incomplete = matches.is_empty();
    if incomplete {
        matches = ranking.partial();
    }

    let mut shelves = Vec::new();
    if !matches.is_empty() && (request.grouped || request.filter != Filter::default()) {
        let candidates: Vec<_> = matches.iter().map(|found| found.document).collect();
        shelves = scope::passing(reader.db, &request.filter, &candidates).await?;
        let shelved = Shelved::new(&shelves);
        matches.retain(|found| shelved.shelf(found.document).is_some());
    }
    ranking.refine(&mut matches);

    let (total, end) = (matches.len(), request.offset.saturating_add(request.limit));
    let (mut shown, mut groups, mut more) = (Vec::new(), Vec::new(), total > end);
    if request.grouped {
        let all = by_category(matches, shelves);
        more = all.len() > end;
        for (group, best) in all.into_iter().take(end).skip(request.offset) {
            groups.push(group);
            shown.extend(best);
        }
    } else {
        shown.extend(rank::best(&mut matches, end).iter().skip(request.offset));
    }
    Ok(Results {
        total,
        partial: incomplete && total > 0,
        suggestion: match named {
            true => None,
            false => suggest(reader, &request.query, &unknown).await?,
        },
        hits: describe(reader, &ranking, &shown).await?,
        groups,
        more,
    })
}

/// The evidence for each clause, and the typed words for which there is none.
async fn look_up<'q>(
    reader: &mut Reader<'_>,
    query: &'q Query,
) -> Result<(Vec<Sought>, Vec<&'q Token>)> {
    let (catalogue, mut clauses, mut unknown) = (reader.catalogue, Vec::new(), Vec::new());
    for clause in &query.clauses {
        let mut evidence = Vec::new();
        let may_be_misspelt = clause.demand != Demand::Excluded && clause.synonyms.is_empty();
        for tokens in [&clause.tokens].into_iter().chain(&clause.synonyms) {
            let mut terms = Vec::new();
            for token in tokens {
                let term = Term::of(token, reader).await?;
                if may_be_misspelt && !term.occurs(catalogue) {
                    unknown.push(token);
                }
                terms.push(term);
            }
            evidence.push(Evidence::of(terms, catalogue));
        }
        clauses.push(Sought {
            demand: clause.demand,
            place: clause.place,
            evidence,
        });
    }
    Ok((clauses, unknown))
}

/// By document id, one more than the index of its shelf.
struct Shelved(Vec<u32>);

impl Shelved {
    fn new(shelves: &[Shelf]) -> Self {
        let last = shelves.iter().flat_map(|shelf| &shelf.documents).max();
        let mut places = vec![0; last.map_or(0, |id| id.0 as usize + 1)];
        for (shelf, place) in shelves.iter().zip(1..) {
            shelf
                .documents
                .iter()
                .for_each(|id| places[id.0 as usize] = place);
        }
        Self(places)
    }

    fn shelf(&self, document: DocumentId) -> Option<usize> {
        (*self.0.get(document.0 as usize)? as usize).checked_sub(1)
    }
}

/// Each category with its best matches. The one with the best match of all comes first.
fn by_category(matches: Vec<Match>, shelves: Vec<Shelf>) -> Vec<(Group, Vec<Match>)> {
    let (shelved, mut sorted) = (Shelved::new(&shelves), vec![Vec::new(); shelves.len()]);
    for found in matches {
        if let Some(shelf) = shelved.shelf(found.document) {
            sorted[shelf].push(found);
        }
    }
    let filled = shelves
        .into_iter()
        .zip(sorted)
        .filter(|(_, all)| !all.is_empty());
    let mut groups: Vec<_> = filled
        .map(|(Shelf { category, .. }, mut all)| {
            let total = all.len();
            (
                Group { category, total },
                rank::best(&mut all, HITS_A_GROUP).to_vec(),
            )
        })
        .collect();
    groups.sort_by(|a, b| a.1[0].order(&b.1[0]));
    groups
}

async fn describe(
    reader: &mut Reader<'_>,
    ranking: &Ranking<'_>,
    shown: &[Match],
) -> Result<Vec<Hit>> {
    if shown.is_empty() {
        return Ok(Vec::new());
    }
    let occurrences = ranking.occurrences(shown);
    let places: Vec<_> = shown
        .iter()
        .map(|m| {
            (
                m.document,
                occurrences.get(&m.slot).map_or(&[][..], Vec::as_slice),
            )
        })
        .collect();
    let snippets = snippets(reader.db, &places, &ranking.weights).await?;

    let ids: Vec<_> = shown.iter().map(|found| found.document).collect();
    let pairs = copies::involving(reader.db, &ids).await?;
    let visible = reader
        .catalogue
        .among(pairs.iter().map(|pair| pair.original));
    let pairs = pairs
        .iter()
        .rev()
        .filter(|pair| visible.contains(&pair.original));
    let originals: HashMap<_, _> = pairs.map(|pair| (pair.copy, pair.original)).collect();

    let mut hits = Vec::new();
    for (found, snippet) in shown.iter().zip(snippets) {
        let document = documents::find(reader.db, found.document).await?;
        hits.extend(document.map(|document| Hit {
            document,
            score: found.score,
            snippet,
            copy_of: originals.get(&found.document).copied(),
        }));
    }
    Ok(hits)
}
