//! Brings a spreadsheet's rows into the rule files, changing only the lines that differ.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::entries::Entry;
use super::{Import, PhraseChange, RowError, RowFault, SheetError};
use crate::rules::{Category, CategoryId, Phrase, RuleFiles, RuleSet, Weight, folded_phrase};
use crate::text;
use crate::workbench::draft::{self, Ids};
use crate::workbench::edit::{self, Change};

/// A shorter name may differ from another in one letter and be no slip.
const MIN_MISSPELT_LETTERS: usize = 5;

/// A category that the spreadsheet names.
struct Target<'a> {
    path: String,
    contents: String,
    present: &'a [Phrase],
    /// The spelling that the file has or will have, for each folded phrase.
    spellings: HashMap<String, String>,
    /// By that spelling, with the row.
    wanted: HashMap<String, (Weight, u64)>,
    /// The same spellings, in the spreadsheet's order.
    order: Vec<String>,
    weights: HashMap<&'a str, Weight>,
}

pub fn merge(
    rows: Vec<Result<Entry, RowError>>,
    files: &RuleFiles,
    prune: bool,
) -> Result<Import, SheetError> {
    let rules = RuleSet::compile(files).map_err(SheetError::Rules)?;
    let mut names = Names::new(&rules);
    let (mut targets, mut errors) = (BTreeMap::new(), Vec::new());
    for row in rows {
        let taken = row.and_then(|entry| {
            let place = entry.place.clone();
            let id = names.meaning(&entry.category);
            let taken = id.and_then(|id| {
                let new = || Target::new(&id, &entry.category, rules.category(&id), files);
                targets.entry(id.clone()).or_insert_with(new).take(&entry)
            });
            taken.map_err(|fault| RowError { place, fault })
        });
        errors.extend(taken.err());
    }
    SheetError::check_rows(errors)?;

    let mut import = Import {
        files: files.clone(),
        ..Import::default()
    };
    for (category, target) in targets {
        let mut changes = target.changes();
        if !prune {
            import.unlisted += changes
                .extract_if(.., |change| change.weight.is_none())
                .count();
        }
        if !changes.is_empty() {
            let edited = edit::apply(&target.path, &target.contents, &changes)?;
            if import.files.0.insert(target.path.clone(), edited).is_none() {
                import.new_files.push(target.path.clone());
            }
        }
        import
            .changes
            .extend(changes.iter().map(|change| PhraseChange {
                category: category.clone(),
                phrase: change.phrase.to_owned(),
                before: target.weights.get(change.phrase).copied(),
                after: change.weight,
            }));
    }
    RuleSet::compile(&import.files).map_err(SheetError::Rules)?;
    Ok(import)
}

impl<'a> Target<'a> {
    fn new(id: &CategoryId, name: &str, known: Option<&'a Category>, files: &RuleFiles) -> Self {
        let present = known.map_or(&[][..], |known| &known.phrases);
        let spelling =
            |phrase: &Phrase| Some((folded_phrase(&phrase.text).ok()?, phrase.text.clone()));
        Self {
            path: known.map_or_else(|| format!("{id}.toml"), |known| known.file.clone()),
            contents: known
                .map_or_else(|| draft::blank(name), |known| files.0[&known.file].clone()),
            present,
            spellings: present.iter().filter_map(spelling).collect(),
            wanted: HashMap::new(),
            order: Vec::new(),
            weights: present
                .iter()
                .map(|phrase| (&*phrase.text, phrase.weight))
                .collect(),
        }
    }

    fn take(
        &mut self,
        Entry {
            phrase,
            weight,
            place,
            ..
        }: &Entry,
    ) -> Result<(), RowFault> {
        // A file may hold two spellings of one phrase, each with its weight.
        let spelling = if self.weights.contains_key(phrase.as_str()) {
            phrase
        } else {
            check_letters(phrase)?;
            let folded = folded_phrase(phrase).map_err(RowFault::Phrase)?;
            &*self
                .spellings
                .entry(folded)
                .or_insert_with(|| phrase.clone())
        };
        match self.wanted.get(spelling) {
            Some(&(other, row)) if other != *weight => {
                return Err(RowFault::TwoWeights {
                    phrase: phrase.clone(),
                    row,
                });
            }
            Some(_) => {}
            None => {
                self.wanted.insert(spelling.clone(), (*weight, place.row));
                self.order.push(spelling.clone());
            }
        }
        Ok(())
    }

    /// What would make the file's phrases just the spreadsheet's.
    fn changes(&self) -> Vec<Change<'_>> {
        let listed = self.order.iter().map(|phrase| Change {
            phrase,
            weight: Some(self.wanted[phrase].0),
        });
        let differs =
            |change: &Change<'_>| self.weights.get(change.phrase).copied() != change.weight;
        let unlisted = self
            .present
            .iter()
            .filter(|phrase| !self.wanted.contains_key(&phrase.text));
        let removals = unlisted.map(|phrase| Change {
            phrase: &phrase.text,
            weight: None,
        });
        listed.filter(differs).chain(removals).collect()
    }
}

/// Excel writes `?` for each letter that a Windows code page lacks, such as `қ` and `ʻ`.
fn check_letters(text: &str) -> Result<(), RowFault> {
    match text.contains(['?', char::REPLACEMENT_CHARACTER]) {
        true => Err(RowFault::LostLetters(text.to_owned())),
        false => Ok(()),
    }
}

/// What a spreadsheet may call each category: its id, a former id, its path, or its name in any
/// language, in any letter case and alphabet.
struct Names<'a> {
    rules: &'a RuleSet,
    /// By folded name.
    known: BTreeMap<String, BTreeSet<&'a CategoryId>>,
    new: HashMap<String, CategoryId>,
    ids: Ids,
}

impl<'a> Names<'a> {
    fn new(rules: &'a RuleSet) -> Self {
        let mut known: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for category in rules.categories() {
            let ids = category
                .formerly
                .iter()
                .chain([&category.id])
                .map(CategoryId::as_str);
            let path = category.file.rsplit_once('.').map(|(path, _)| path);
            for name in ids.chain(category.name.all()).chain(path) {
                known.entry(folded(name)).or_default().insert(&category.id);
            }
        }
        Self {
            rules,
            known,
            new: HashMap::new(),
            ids: Ids::beside(rules),
        }
    }

    fn meaning(&mut self, name: &str) -> Result<CategoryId, RowFault> {
        if let Some(category) = self.rules.category(&CategoryId::new(name)) {
            return Ok(category.id.clone());
        }
        let key = folded(name);
        if let Some(ids) = self.known.get(&key) {
            let only = ids.first().filter(|_| ids.len() == 1).map(|&id| id.clone());
            return only.ok_or_else(|| RowFault::AmbiguousCategory(name.to_owned()));
        } else if let Some(id) = self.new.get(&key) {
            return Ok(id.clone());
        }
        check_letters(name)?;
        let nearly = self
            .known
            .iter()
            .find(|(known, _)| is_slip_for(&key, known));
        if let Some(&meant) = nearly.and_then(|(_, ids)| ids.first()) {
            let (name, meant) = (name.to_owned(), meant.clone());
            return Err(RowFault::MisspeltCategory { name, meant });
        }
        let id = self.ids.for_label(name);
        self.new.insert(key, id.clone());
        Ok(id)
    }
}

fn folded(name: &str) -> String {
    let words = text::words(name);
    Vec::from_iter(words.iter().map(|word| word.folded)).join(" ")
}

/// `form 2` is no slip for `form 1`.
fn is_slip_for(name: &str, known: &str) -> bool {
    name.len() >= MIN_MISSPELT_LETTERS
        && name.len().abs_diff(known.len()) <= 1
        && name
            .matches(char::is_numeric)
            .eq(known.matches(char::is_numeric))
        && strsim::osa_distance(name, known) == 1
}
