use std::collections::BTreeSet;

use super::*;
use crate::workbench::discover::{Cluster, discover};
use crate::workbench::draft::{self, Ids};
use crate::workbench::replay::replay;

fn clusters(pile: &[Example]) -> Vec<Cluster> {
    discover(pile.iter().map(|example| example.text.as_str()))
}

#[test]
fn the_number_of_kinds_is_found() {
    for (kinds, count) in [(2, 4), (3, 10), (4, 25)] {
        let pile = pile(kinds, count, 1);
        let found = clusters(&pile);
        assert_eq!(found.len(), kinds, "{kinds} kinds of {count}: {found:?}");
        for Cluster { members, .. } in found {
            let labels: BTreeSet<_> = members.iter().map(|&at| &pile[at].category).collect();
            assert_eq!((labels.len(), members.len()), (1, count));
        }
    }
}

#[test]
fn a_large_and_varied_kind_may_come_in_parts_but_is_never_mixed() {
    let pile = pile(2, 200, 1);
    let found = clusters(&pile);
    assert!(found.len() <= 6, "{}", found.len());
    assert_eq!(
        found
            .iter()
            .map(|cluster| cluster.members.len())
            .sum::<usize>(),
        400
    );
    for Cluster { members, .. } in found {
        assert!(
            members
                .iter()
                .all(|&at| pile[at].category == pile[members[0]].category)
        );
    }
}

#[test]
fn papers_from_one_form_are_one_group_without_the_odd_one() {
    let order = |number| {
        format!("Order {number} of the rector\nThe student is moved to the group {number}.")
    };
    let mut texts: Vec<_> = (0..30).map(order).collect();
    texts.push("The honey is warmed, and the cake is left in the oven".to_owned());
    let found = discover(texts.iter().map(String::as_str));
    assert_eq!(found.len(), 1);
    assert_eq!(
        BTreeSet::from_iter(found[0].members.clone()),
        (0..30).collect()
    );
}

#[test]
fn a_group_is_named_by_its_own_wordings() {
    let pile = pile(4, 20, 2);
    for Cluster {
        members,
        key_phrases,
    } in clusters(&pile)
    {
        let label = pile[members[0]].category.as_str();
        let (_, wordings) = KINDS.iter().find(|(kind, _)| *kind == label).unwrap();
        assert!(key_phrases.len() >= 3);
        for phrase in key_phrases {
            assert!(
                wordings.iter().any(|wording| wording.contains(&phrase)),
                "{phrase}"
            );
        }
    }
}

#[test]
fn empty_and_singular_texts_are_in_no_group() {
    let mut pile = pile(2, 10, 3);
    pile.extend(examples(&[
        ("", ""),
        ("", "12 34"),
        ("", "Whisk three eggs into warm honey"),
    ]));
    let members: BTreeSet<_> = clusters(&pile)
        .into_iter()
        .flat_map(|c| c.members)
        .collect();
    assert_eq!(members, (0..20).collect());
    assert_eq!(discover([]), []);
    assert_eq!(discover(["alone"]), []);
}

#[test]
fn the_same_pile_gives_the_same_groups() {
    let pile = pile(4, 30, 4);
    assert_eq!(clusters(&pile), clusters(&pile));
}

#[test]
fn drafts_load_and_sort_the_pile_as_its_groups_do() {
    let mut pile = pile(3, 15, 5);
    let found = clusters(&pile);
    let texts: Vec<_> = pile.iter().map(|example| example.text.as_str()).collect();
    let drafts = draft::of_clusters(&found, &texts, Ids::beside(&RuleSet::default())).unwrap();
    for (cluster, draft) in found.iter().zip(&drafts) {
        cluster
            .members
            .iter()
            .for_each(|&at| pile[at].category = draft.id.clone());
    }
    let files = drafts
        .into_iter()
        .map(|draft| (draft.path(), draft.contents));
    let rules = RuleSet::compile(&RuleFiles(files.collect())).unwrap();
    assert_eq!(replay(&pile, &rules, &rules).after.right, 45);
}
