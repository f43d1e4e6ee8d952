//! Sorting matches by the category that their documents have now.

use serde::Serialize;
use utoipa::ToSchema;

use super::Result;
use super::criteria::present_id;
use super::index::Reader;
use super::rank::{self, Match};
use crate::rules::{CategoryId, RuleSet};
use crate::store::listing::Filter;
use crate::store::search::scope;

/// How many of its best documents each group shows.
const HITS_A_GROUP: usize = 3;
/// Looking one document up costs as much as scanning this many.
const ROWS_A_LOOKUP: usize = 16;

#[derive(Debug, Serialize, ToSchema)]
pub struct Group {
    pub category: Option<CategoryId>,
    /// How many of its documents match.
    pub total: usize,
    /// How many of the hits are its own.
    pub shown: usize,
}

#[derive(Default)]
pub struct Shelves {
    categories: Vec<Option<CategoryId>>,
    /// By slot, one more than the index of its category; zero if it does not pass the filter.
    places: Vec<u32>,
}

impl Shelves {
    pub async fn of(
        reader: &mut Reader<'_>,
        matches: &[Match],
        filter: &Filter,
        rules: &RuleSet,
    ) -> Result<Self> {
        let catalogue = reader.catalogue;
        let few = (matches.len() * ROWS_A_LOOKUP < catalogue.slots())
            .then(|| matches.iter().map(|m| m.document).collect::<Vec<_>>());
        let (mut categories, mut places) = (Vec::new(), vec![0; catalogue.slots()]);
        for shelf in scope::passing(reader.db, filter, few.as_deref()).await? {
            let category = shelf.category.map(|id| present_id(rules, &id).clone());
            let known = categories.iter().position(|other| *other == category);
            let place = known.unwrap_or_else(|| {
                categories.push(category);
                categories.len() - 1
            });
            for slot in shelf
                .documents
                .iter()
                .filter_map(|&id| catalogue.slot_of(id))
            {
                places[slot as usize] = place as u32 + 1;
            }
        }
        Ok(Self { categories, places })
    }

    /// Whether its document passes the filter.
    pub fn holds(&self, found: &Match) -> bool {
        self.places[found.slot as usize] > 0
    }

    /// Each category with its best matches. The one with the best match of all comes first.
    pub fn sort(self, held: Vec<Match>) -> Vec<(Group, Vec<Match>)> {
        let mut sorted = vec![Vec::new(); self.categories.len()];
        for found in held {
            sorted[self.places[found.slot as usize] as usize - 1].push(found);
        }
        let all = self.categories.into_iter().zip(sorted);
        let mut groups: Vec<_> = all
            .filter(|(_, matches)| !matches.is_empty())
            .map(|(category, mut matches)| {
                let best = rank::best(&mut matches, HITS_A_GROUP).to_vec();
                let group = Group {
                    category,
                    total: matches.len(),
                    shown: best.len(),
                };
                (group, best)
            })
            .collect();
        groups.sort_by(|a, b| a.1[0].order(&b.1[0]));
        groups
    }
}
