//! What the rules and a model make of one text together.

use docroute::routing::{self, Policy, ReviewReason, Verdict};
use docroute::rules::RuleSet;

use super::texts::{TOPICS, archive, examples, text};
use super::{best, decide, rules, train};
use crate::support::files::order_text;

const ORDERS: (&str, &str) = (
    "orders",
    "[phrases]\n\"order of the rector\" = 40\n\"I hereby order\" = 40",
);
const MINUTES: (&str, &str) = ("minutes", "");
const TRAVEL: (&str, &str) = ("travel", "");

#[test]
fn a_cake_recipe_or_an_empty_page_goes_to_review_where_one_category_has_most_examples() {
    let recipe = "Honey cake\nBeat four eggs with the sugar, fold in the flour and leave the dough to rise.\n\
                  Transfer it to a tin, position that in the oven and bake for an hour.";
    for rules in [RuleSet::default(), rules(&[ORDERS, MINUTES, TRAVEL])] {
        let model = train(&examples(archive([120, 40, 40])), &rules);
        assert_eq!(
            decide(&text(0, 1000), &rules, &model).verdict,
            Verdict::Automatic
        );
        for strange in [
            recipe,
            "Асалли торт: тўртта тухумни шакар билан кўпиртиринг.",
            "salary",
            "- 2 -",
        ] {
            let decision = decide(strange, &rules, &model);
            assert!(
                matches!(decision.verdict, Verdict::Review(_)),
                "{strange}: {decision}"
            );
        }
        for empty in ["", " \n\u{c}\n", "* * *"] {
            let decision = decide(empty, &rules, &model);
            assert_eq!(
                (decision.verdict, best(&decision)),
                (Verdict::Review(ReviewReason::NoText), "")
            );
        }
    }
}

#[test]
fn nothing_goes_to_a_retired_category_that_the_model_still_knows_nor_to_its_runner_up() {
    let model = train(
        &examples(archive([50; 3])),
        &rules(&[ORDERS, MINUTES, TRAVEL]),
    );
    let retired = format!("retired = true\n{}", ORDERS.1);
    for today in [
        rules(&[("orders", &retired), MINUTES, TRAVEL]),
        rules(&[MINUTES, TRAVEL]),
    ] {
        for text in (1000..1020).map(|n| text(0, n)).chain([order_text(1)]) {
            let decision = decide(&text, &today, &model);
            assert!(matches!(decision.verdict, Verdict::Review(_)), "{decision}");
            assert!(
                decision
                    .guesses
                    .iter()
                    .all(|guess| guess.category.as_str() != "orders")
            );
        }
        assert_eq!(
            decide(&text(2, 1000), &today, &model).verdict,
            Verdict::Automatic
        );
    }
}

#[test]
fn a_clear_match_routes_provisionally_until_its_category_is_measured() {
    let rules = rules(&[ORDERS, MINUTES, TRAVEL]);
    let order = |n| format!("ORDER OF THE RECTOR\n{}", text(0, n));
    let first_day = routing::decide(&order(1000), false, &rules, None, &Policy::default());
    assert_eq!(
        (first_day.verdict, best(&first_day)),
        (Verdict::Provisional, "orders")
    );
    for (orders, verdict) in [
        (0, Verdict::Provisional),
        (1, Verdict::Provisional),
        (5, Verdict::Provisional),
        (50, Verdict::Automatic),
    ] {
        let taught = archive([0, 60, 60]).chain((0..orders).map(|n| ("orders", order(n))));
        let decision = decide(&order(1000), &rules, &train(&examples(taught), &rules));
        assert_eq!(
            (decision.verdict, best(&decision)),
            (verdict, "orders"),
            "with {orders}"
        );
    }
}

#[test]
fn one_example_gives_a_small_category_its_guess_beside_large_ones_but_routes_nothing() {
    let rules = RuleSet::default();
    let decision = decide(
        &text(2, 1000),
        &rules,
        &train(&examples(archive([150, 50, 1])), &rules),
    );
    assert_eq!(
        (decision.verdict, best(&decision)),
        (Verdict::Review(ReviewReason::Unmeasured), "travel")
    );
}

#[test]
fn one_correction_turns_the_next_document_of_its_template_against_a_rule() {
    let rules = rules(&[ORDERS, MINUTES, TRAVEL]);
    let orders = (0..50).map(|n| {
        (
            "orders",
            format!("ORDER OF THE RECTOR\nI hereby order\n{}", text(0, n)),
        )
    });
    let mut taught: Vec<_> = archive([0, 50, 50]).chain(orders).collect();
    assert_eq!(
        best(&decide(
            &order_text(42),
            &rules,
            &train(&examples(taught.clone()), &rules)
        )),
        "orders"
    );

    taught.push(("minutes", order_text(41)));
    let model = train(&examples(taught), &rules);
    let next = decide(&order_text(42), &rules, &model);
    assert_eq!(
        (next.verdict, best(&next), next.precedent),
        (Verdict::Provisional, "minutes", Some(151))
    );
    let other = format!("ORDER OF THE RECTOR\nI hereby order\n{}", text(0, 1000));
    assert_eq!(best(&decide(&other, &rules, &model)), "orders");
}

#[test]
fn a_sure_document_waits_if_it_was_poorly_read_or_is_always_reviewed() {
    let rules = rules(&[ORDERS, MINUTES, ("travel", "always_review = true")]);
    let model = train(&examples(archive([50; 3])), &rules);
    let verdict = |topic, poorly_read, always_review| {
        let policy = Policy {
            always_review,
            ..Policy::default()
        };
        routing::decide(
            &text(topic, 1000),
            poorly_read,
            &rules,
            Some(&model),
            &policy,
        )
        .verdict
    };
    assert_eq!(verdict(1, false, false), Verdict::Automatic);
    assert_eq!(
        verdict(1, true, false),
        Verdict::Review(ReviewReason::PoorlyRead)
    );
    assert_eq!(
        verdict(1, false, true),
        Verdict::Review(ReviewReason::OfficeAlwaysReviews)
    );
    assert_eq!(
        verdict(2, false, false),
        Verdict::Review(ReviewReason::CategoryAlwaysReviewed)
    );
}

#[test]
fn a_decision_names_its_phrases_its_words_as_they_are_spelt_and_the_runners_up() {
    let rules = rules(&[ORDERS, MINUTES, TRAVEL]);
    let model = train(&examples(archive([30; 3])), &rules);
    let decision = decide(
        &format!("{}I hereby order", text(0, 1000).to_uppercase()),
        &rules,
        &model,
    );
    let heaviest = &decision.words[0].word;
    assert!(
        TOPICS[0]
            .1
            .to_uppercase()
            .split(' ')
            .any(|word| word == heaviest),
        "{decision}"
    );
    assert_eq!(decision.guesses.len(), 3);
    assert!(
        decision.to_string().contains("\"I hereby order\" (line 5,"),
        "{decision}"
    );
}

#[test]
fn what_was_learned_in_latin_holds_in_cyrillic() {
    let taught = [
        ("a", "Oʻquv rejasi va fan dasturi tasdiqlansin"),
        ("b", "Xodimga mehnat taʼtili berilsin"),
        ("c", "Talabalar yotoqxonasi taʼmirlansin"),
    ];
    let rules = RuleSet::default();
    let model = train(
        &examples(taught.map(|(id, text)| (id, text.to_owned()))),
        &rules,
    );
    let latin = decide("O'quv rejalari", &rules, &model);
    assert_eq!(best(&latin), "a");
    assert_eq!(
        decide("Ўқув режалари", &rules, &model).guesses,
        latin.guesses
    );
}
