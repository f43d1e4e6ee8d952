use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::*;
use crate::text::words;

fn starter() -> RuleSet {
    RuleSet::compile(&RuleFiles::starter()).unwrap()
}

#[test]
fn the_embedded_starter_set_is_the_rules_folder() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("rules");
    assert_eq!(RuleFiles::starter(), RuleFiles::read(&folder).unwrap());
}

#[test]
fn the_starter_set_covers_a_department_in_three_languages() {
    let rules = starter();
    let mut sizes = BTreeMap::new();
    for category in rules.categories() {
        *sizes
            .entry(category.group.as_ref().unwrap().as_str())
            .or_insert(0) += 1;
        let names = BTreeSet::from(["en", "ru", "uz"].map(|language| category.name.get(language)));
        assert_eq!(names.len(), 3, "{}", category.id);
        assert!(category.due_days.is_some(), "{}", category.id);
        let people = ["head", "secretary", "methodist", "researcher", "tutor"];
        assert!(people.contains(&category.assignees[0].as_str()));
    }
    let groups = [
        ("department", 23),
        ("ministry", 1),
        ("rector", 1),
        ("state", 1),
    ];
    assert_eq!(sizes, BTreeMap::from(groups));
}

#[test]
fn each_starter_phrase_counts_for_its_own_category_first() {
    let rules = starter();
    let mut strays = Vec::new();
    for category in rules.categories() {
        for phrase in &category.phrases {
            let scores = rules.score(&phrase.text, &words(&phrase.text)).categories;
            let is_own = scores[0].category == category.id
                && scores[0].hits.iter().any(|hit| hit.phrase == phrase.text);
            if !is_own
                || scores
                    .get(1)
                    .is_some_and(|next| next.score == scores[0].score)
            {
                strays.push(&phrase.text);
            }
        }
    }
    assert!(strays.is_empty(), "{strays:?}");
}
