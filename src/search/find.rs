//! One search, from the query to a page of results.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;
use utoipa::ToSchema;

use super::Result;
use super::criteria::Criteria;
use super::evidence::{Evidence, Term};
use super::index::Reader;
use super::query::{Demand, Query};
use super::rank::{self, Match, Ranking, Sought};
use super::shelves::{Group, Shelves};
use super::snippet::{Snippet, snippets};
use super::suggest::{Doubt, RARE, suggest};
use crate::rules::RuleSet;
use crate::store::documents::{self, Document};
use crate::store::search::copies;
use crate::store::{DocumentId, Scope};

#[derive(Debug, Clone)]
pub struct Request {
    pub query: String,
    pub criteria: Criteria,
    /// They say which categories a group holds, and which were renamed.
    pub rules: Arc<RuleSet>,
    /// Whether to group by category. `offset` and `limit` then count groups.
    pub grouped: bool,
    pub offset: usize,
    pub limit: usize,
}

#[derive(Debug, Serialize, ToSchema)]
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
    /// The index is being rebuilt, so documents may be missing.
    pub rebuilding: bool,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Hit {
    #[serde(flatten)]
    pub document: Document,
    pub score: f32,
    pub snippet: Option<Snippet>,
    /// An earlier document of which this is likely a copy.
    pub copy_of: Option<DocumentId>,
}

pub async fn find(
    reader: &mut Reader<'_>,
    query: &Query,
    request: &Request,
    scope: Scope,
) -> Result<Results> {
    let filter = request.criteria.filter(reader.db, &request.rules).await?;
    let (clauses, doubts) = look_up(reader, query).await?;
    let mut ranking = Ranking::new(reader.catalogue, &clauses);
    let labelled = reader.find(&BTreeSet::from([query.label.clone()])).await?;
    let labelled = Term::exactly(reader.lists(labelled).await?);
    let named = ranking.name(&Evidence::Word(labelled));
    let mut matches = ranking.complete();
    let incomplete = matches.is_empty();
    if incomplete {
        matches = ranking.partial();
    }

    let mut shelves = Shelves::default();
    if !matches.is_empty() && (request.grouped || !request.criteria.is_empty()) {
        shelves = Shelves::of(reader, &matches, &filter, &request.rules).await?;
        matches.retain(|found| shelves.holds(found));
    }
    ranking.refine(&mut matches);

    let (total, end) = (matches.len(), request.offset.saturating_add(request.limit));
    let (mut shown, mut groups, mut more) = (Vec::new(), Vec::new(), total > end);
    if request.grouped {
        let all = shelves.sort(matches);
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
            false => suggest(reader, &request.query, &doubts).await?,
        },
        hits: describe(reader, &ranking, &shown, scope).await?,
        groups,
        more,
        rebuilding: false,
    })
}

/// The evidence for each clause, and the typed words for which there is little or none.
async fn look_up<'q>(
    reader: &mut Reader<'_>,
    query: &'q Query,
) -> Result<(Vec<Sought>, Vec<Doubt<'q>>)> {
    let tokens = query.clauses.iter().flat_map(|clause| {
        let tokens = clause.wordings().flatten();
        tokens.map(|token| (token, clause.demand))
    });
    let tokens: Vec<_> = tokens.collect();
    let mut terms = Term::all(&tokens, reader).await?.into_iter();
    let (catalogue, mut clauses, mut doubts) = (reader.catalogue, Vec::new(), Vec::new());
    for clause in &query.clauses {
        let mut evidence = Vec::new();
        let may_be_misspelt = clause.demand.is_required() && clause.synonyms.is_empty();
        for tokens in clause.wordings() {
            let terms: Vec<_> = terms.by_ref().take(tokens.len()).collect();
            for (token, term) in tokens.iter().zip(&terms) {
                let holders = term.holders(catalogue, RARE + 1);
                if may_be_misspelt && holders <= RARE {
                    doubts.push(Doubt { token, holders });
                }
            }
            evidence.push(Evidence::of(terms, catalogue));
        }
        clauses.push(Sought {
            demand: clause.demand,
            place: clause.place,
            emphasis: 1.0,
            evidence,
        });
    }
    Ok((clauses, doubts))
}

async fn describe(
    reader: &mut Reader<'_>,
    ranking: &Ranking<'_>,
    shown: &[Match],
    scope: Scope,
) -> Result<Vec<Hit>> {
    if shown.is_empty() {
        return Ok(Vec::new());
    }
    let occurrences = ranking.occurrences(shown, Demand::is_required);
    let places = shown.iter().map(|found| {
        let here = occurrences.get(&found.slot);
        (found.document, here.map_or(&[][..], Vec::as_slice))
    });
    let snippets = snippets(reader.db, &places.collect::<Vec<_>>(), &ranking.weights).await?;

    let ids: Vec<_> = shown.iter().map(|found| found.document).collect();
    let pairs = copies::involving(reader.db, &ids, scope).await?.into_iter();
    let originals: HashMap<_, _> = pairs.rev().map(|p| (p.copy, p.original)).collect();
    // The snapshot has every document that counts, so the three lists are in step.
    let documents = documents::find_all(reader.db, &ids).await?.into_iter();
    let hits = documents.zip(shown).zip(snippets);
    let hits = hits.map(|((document, found), snippet)| Hit {
        copy_of: originals.get(&document.id).copied(),
        document,
        score: found.score,
        snippet,
    });
    Ok(hits.collect())
}
