//! Which expert phrases occur in a text, and what they score.
//!
//! [`RuleFiles`] are the files as an admin wrote them; [`RuleSet`] is their checked and indexed
//! form. `docs/rules.md` describes the format.

mod category;
mod check;
mod error;
mod files;
mod matcher;
mod parse;
mod score;
mod slip;

use std::collections::{BTreeMap, HashMap};

pub use category::{Category, CategoryId, GroupId, Names, Phrase, Weight};
pub use check::check;
pub use error::{Fault, RuleError, RuleErrors, SyntaxRemedy};
pub use files::{MAX_FILE_BYTES, MAX_FILES, RuleFiles};
pub use parse::{KEYS, MAX_PHRASE_WORDS, folded_phrase};
pub use score::{CategoryScore, GroupScore, PhraseHit, RuleScores, emphasis, is_in_title};

use matcher::Matcher;
use parse::Parsed;

/// The categories of an office, with their phrases ready for matching.
#[derive(Debug, Clone, Default)]
pub struct RuleSet {
    /// In order of id.
    categories: Vec<Category>,
    /// Each former id, with the id of the category that took it over.
    successors: BTreeMap<CategoryId, CategoryId>,
    matcher: Matcher<Clause>,
}

/// What a phrase in the matcher stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Clause {
    category: usize,
    role: Role,
}

/// An index into a category's `exclude` or its `phrases`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Exclusion(usize),
    Phrase(usize),
}

impl RuleSet {
    /// Checks the files and indexes their phrases. Reports every fault, not only the first.
    pub fn compile(files: &RuleFiles) -> Result<Self, RuleErrors> {
        let mut errors = Vec::new();
        let parsed = parse_all(files, &mut errors);
        let successors = check_ids(&parsed, &mut errors);
        RuleErrors::check(errors)?;

        let mut categories: Vec<_> = parsed.into_iter().map(|file| file.category).collect();
        categories.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(Self {
            matcher: Matcher::new(clauses(&categories)),
            categories,
            successors,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.categories.is_empty()
    }

    /// All categories, retired ones included, in order of id.
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    /// The category that has a file with this id, retired or not.
    pub fn category(&self, id: &CategoryId) -> Option<&Category> {
        let found = self.categories.binary_search_by(|other| other.id.cmp(id));
        found.ok().map(|index| &self.categories[index])
    }

    /// The live category that an id means today, after any rename or merge.
    pub fn resolve(&self, id: &CategoryId) -> Option<&Category> {
        self.category(self.successors.get(id).unwrap_or(id))
            .filter(|category| !category.retired)
    }
}

fn parse_all(files: &RuleFiles, errors: &mut Vec<RuleError>) -> Vec<Parsed> {
    let parse = |(path, contents): (&String, &String)| parse::parse(path, contents, errors);
    files.0.iter().map(parse).collect()
}

/// The phrases and exclusions of the live categories.
fn clauses(categories: &[Category]) -> Vec<(&str, Clause)> {
    let mut clauses = Vec::new();
    for (category, rules) in categories.iter().enumerate().filter(|(_, c)| !c.retired) {
        let exclusions = rules.exclude.iter().enumerate();
        let exclusions = exclusions.map(|(i, text)| (text.as_str(), Role::Exclusion(i)));
        let phrases = rules.phrases.iter().enumerate();
        let phrases = phrases.map(|(i, phrase)| (phrase.text.as_str(), Role::Phrase(i)));
        let all = exclusions.chain(phrases);
        clauses.extend(all.map(|(text, role)| (text, Clause { category, role })));
    }
    clauses
}

/// Checks that no id, present or former, has two meanings, and maps the former ones.
fn check_ids(files: &[Parsed], errors: &mut Vec<RuleError>) -> BTreeMap<CategoryId, CategoryId> {
    // Ids that differ only in case would be one file on a Windows share.
    let mut owners = HashMap::new();
    for Parsed { category, .. } in files {
        let id = &category.id;
        if let Some(other) = owners.insert(id.as_str().to_lowercase(), &category.file) {
            let (id, other) = (id.clone(), other.clone());
            errors.push(Fault::RepeatedId { id, other }.at(&category.file, 1));
        }
    }
    let mut claims: BTreeMap<&CategoryId, &Category> = BTreeMap::new();
    for file in files {
        let category = &file.category;
        for id in &category.formerly {
            let fault = if let Some(other) = files.iter().find(|other| other.category.id == *id) {
                let (id, other) = (id.clone(), other.category.file.clone());
                Fault::FormerIdInUse { id, other }
            } else if let Some(other) = claims.insert(id, category) {
                let (id, other) = (id.clone(), other.file.clone());
                Fault::FormerIdClaimed { id, other }
            } else {
                continue;
            };
            errors.push(fault.at(&category.file, file.formerly_line));
        }
    }
    let claims = claims.into_iter();
    claims.map(|(id, to)| (id.clone(), to.id.clone())).collect()
}

#[cfg(test)]
mod tests;
