//! Rule files for new categories, and suggested phrases put into files.

use std::collections::HashSet;

use super::discover::Cluster;
use super::edit::{self, Change, Uneditable, quoted};
use super::folder::is_good_name;
use super::suggest::{PHRASES_PER_CATEGORY, Suggestion, Suggestions, suggest};
use crate::routing::Example;
use crate::rules::{CategoryId, RuleFiles, RuleSet};
use crate::text;

const MAX_ID_CHARS: usize = 40;

/// The file of a category that has only a name so far.
pub fn blank(name: &str) -> String {
    format!(
        "name = {}\n# Until this names a login, a clerk picks the person.\n# assignee = \"login\"\n\n[phrases]\n",
        quoted(name)
    )
}

/// Gives ids to new categories, none of which is in use or was.
pub struct Ids(HashSet<String>);

impl Ids {
    pub fn beside(rules: &RuleSet) -> Self {
        let categories = rules.categories().iter();
        let ids = categories.flat_map(|category| category.formerly.iter().chain([&category.id]));
        Self(ids.map(|id| id.as_str().to_lowercase()).collect())
    }

    /// The label itself where a file can be called so, since an archive's folders are found by it.
    pub fn for_label(&mut self, label: &str) -> CategoryId {
        if is_good_name(&format!("{label}.toml")) && self.0.insert(label.to_lowercase()) {
            return CategoryId::new(label);
        }
        self.for_words(label)
    }

    /// In lower-case Latin letters, with hyphens.
    pub fn for_words(&mut self, words: &str) -> CategoryId {
        let words = text::words(words);
        let joined = Vec::from_iter(words.iter().map(|word| word.folded)).join("-");
        let cut: String = joined.chars().take(MAX_ID_CHARS).collect();
        let stem = Some(cut.trim_end_matches('-')).filter(|stem| !stem.is_empty());
        let stem = stem.unwrap_or("category");
        let (mut id, mut number) = (stem.to_owned(), 1);
        while !self.0.insert(id.clone()) {
            number += 1;
            id = format!("{stem}-{number}");
        }
        CategoryId::new(id)
    }
}

/// `files` with the phrases added, and with a new file for each category that has none.
pub fn with_suggestions(
    files: &RuleFiles,
    rules: &RuleSet,
    suggestions: &[Suggestions],
) -> Result<RuleFiles, Uneditable> {
    let (mut files, mut ids) = (files.clone(), Ids::beside(rules));
    for Suggestions {
        category, phrases, ..
    } in suggestions
    {
        let (path, contents) = match rules.category(category) {
            Some(_) if phrases.is_empty() => continue,
            Some(known) => (known.file.clone(), files.0[&known.file].clone()),
            None => {
                let (label, id) = (category.as_str(), ids.for_label(category.as_str()));
                // So that documents which carry the label still count for it.
                let can_be_former = !label.contains('/') && !label.ends_with(".toml");
                let formerly = match id != *category && can_be_former {
                    true => format!("formerly = [{}]\n", quoted(label)),
                    false => String::new(),
                };
                (format!("{id}.toml"), formerly + &blank(label))
            }
        };
        let edited = edit::apply(&path, &contents, &additions(phrases))?;
        files.0.insert(path, edited);
    }
    Ok(files)
}

fn additions(phrases: &[Suggestion]) -> Vec<Change<'_>> {
    let changes = phrases.iter().map(|suggestion| Change {
        phrase: &suggestion.phrase,
        weight: Some(suggestion.weight),
    });
    changes.collect()
}

/// A cluster as a category.
pub struct Draft {
    pub id: CategoryId,
    pub contents: String,
}

impl Draft {
    pub fn path(&self) -> String {
        format!("{}.toml", self.id)
    }
}

/// A draft for each cluster, with the phrases that tell it from all other texts.
pub fn of_clusters(
    clusters: &[Cluster],
    texts: &[&str],
    mut ids: Ids,
) -> Result<Vec<Draft>, Uneditable> {
    let name = |cluster: &Cluster| cluster.key_phrases.first().cloned().unwrap_or_default();
    let ids: Vec<_> = clusters.iter().map(|c| ids.for_words(&name(c))).collect();
    // The texts of no cluster are a class with no id, which the others must differ from too.
    let mut examples: Vec<_> = (texts.iter().zip(0..))
        .map(|(&text, key)| Example {
            key,
            category: CategoryId::new(""),
            text: text.to_owned(),
        })
        .collect();
    for (cluster, id) in clusters.iter().zip(&ids) {
        for &text in &cluster.members {
            examples[text].category = id.clone();
        }
    }
    let found = suggest(&examples, &RuleSet::default(), PHRASES_PER_CATEGORY);
    let draft = |(cluster, id): (&Cluster, CategoryId)| {
        let own = found.iter().find(|found| found.category == id);
        let mut letters = cluster
            .key_phrases
            .first()
            .map_or(id.as_str(), String::as_str)
            .chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        let head = format!(
            "# Drafted from {} documents that resemble one another. Strike out what is chance.\n{}",
            cluster.members.len(),
            blank(&String::from_iter(capital.chain(letters)))
        );
        let changes = own.map_or(Vec::new(), |own| additions(&own.phrases));
        let contents = edit::apply(id.as_str(), &head, &changes)?;
        Ok(Draft { id, contents })
    };
    clusters.iter().zip(ids).map(draft).collect()
}
