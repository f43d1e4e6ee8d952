use super::*;
use crate::rules::{Weight, check};
use crate::workbench::draft;
use crate::workbench::replay::replay;
use crate::workbench::suggest::{PHRASES_PER_CATEGORY, Suggestions, suggest};

fn phrases<'a>(found: &'a [Suggestions], category: &str) -> Vec<&'a str> {
    let own = found
        .iter()
        .filter(|found| found.category.as_str() == category);
    own.flat_map(|own| &own.phrases)
        .map(|one| &*one.phrase)
        .collect()
}

#[test]
fn suggested_rules_are_faultless_and_sort_documents_that_they_have_not_seen() {
    let none = RuleSet::default();
    let found = suggest(&pile(4, 20, 1), &none, 4);
    for Suggestions { phrases, .. } in &found {
        assert_eq!(phrases.len(), 4);
        assert!(phrases.is_sorted_by(|a, b| a.weight >= b.weight));
    }
    let files = draft::with_suggestions(&RuleFiles::default(), &none, &found).unwrap();
    assert_eq!(check(&files, None), []);
    let rules = RuleSet::compile(&files).unwrap();
    assert_eq!(replay(&pile(4, 20, 2), &rules, &rules).after.right, 80);
}

#[test]
fn a_phrase_is_preferred_to_a_word_that_two_categories_use() {
    let mut pairs = Vec::new();
    for number in 0..8 {
        pairs.push(("personal", format!("{number}. Work plan, {number}")));
        pairs.push(("lessons", format!("{number}. Lesson plan, {number}")));
        pairs.push((
            "reports",
            format!("{number}. Lesson report, {number}; work done"),
        ));
    }
    let found = suggest(&examples(&pairs), &RuleSet::default(), PHRASES_PER_CATEGORY);
    assert_eq!(phrases(&found, "personal"), ["work plan"]);
    assert_eq!(phrases(&found, "lessons"), ["lesson plan"]);
}

#[test]
fn what_the_rules_have_is_not_suggested_again_in_any_form() {
    let rules = compile(&[
        (
            "invoices.toml",
            "exclude = 'unit prices'\n[phrases]\n'bank accounts' = 10",
        ),
        ("leave.toml", "[phrases]\n'purchase order' = 10"),
    ]);
    let found = suggest(&pile(2, 20, 3), &rules, PHRASES_PER_CATEGORY);
    let suggested = phrases(&found, "invoices");
    assert!(suggested.contains(&"amount payable"), "{suggested:?}");
    for taken in [
        "bank",
        "account",
        "bank account",
        "unit price",
        "purchase order",
    ] {
        assert!(!suggested.contains(&taken), "{suggested:?}");
    }
}

#[test]
fn one_example_gives_its_key_phrases_from_the_highest_weight_to_the_lowest() {
    let mut confirmed = pile(2, 5, 4);
    confirmed.extend(examples(&[(
        "safety",
        "Fire Safety Instruction\nThis instruction sets out what staff do in a fire. The fire alarm is tested \
         every month. When the fire alarm sounds, leave by the nearest emergency exit. Keep each emergency \
         exit clear. The warden checks the extinguishers and reports on fire safety to the dean.",
    )]));
    let found = suggest(&confirmed, &RuleSet::default(), PHRASES_PER_CATEGORY);
    let safety = &found.last().unwrap().phrases;
    let keys = phrases(&found, "safety");
    assert!(
        keys[0].contains(' ') && keys.contains(&"emergency exit"),
        "{keys:?}"
    );
    assert!(keys.iter().any(|key| key.contains("fire")), "{keys:?}");
    assert_eq!(
        (safety[0].weight, safety.last().unwrap().weight),
        (Weight::MAX, Weight::MIN)
    );
}

#[test]
fn a_label_that_cannot_be_a_file_name_gets_an_id_that_can() {
    let confirmed = examples(&[
        ("../In: out", "letters and parcels"),
        ("Приказы", "приказ ректора"),
    ]);
    let none = RuleSet::default();
    let files =
        draft::with_suggestions(&RuleFiles::default(), &none, &suggest(&confirmed, &none, 5));
    assert_eq!(
        Vec::from_iter(files.unwrap().0.keys()),
        ["in-out.toml", "Приказы.toml"]
    );
}
