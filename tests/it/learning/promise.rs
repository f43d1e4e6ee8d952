//! The target precision holds on documents that the model has not seen.

use docroute::routing::{self, Policy, Verdict};
use docroute::rules::RuleSet;

use super::texts::{TOPICS, blurred, examples};
use super::{best, train};

fn hard(
    numbers: std::ops::Range<usize>,
    blur: f32,
) -> impl Iterator<Item = (&'static str, String)> {
    numbers.map(move |n| (TOPICS[n % 3].0, blurred(n % 3, n, blur)))
}

#[test]
fn what_goes_by_itself_meets_the_target_although_the_model_is_often_wrong() {
    let rules = RuleSet::default();
    let model = train(&examples(hard(0..900, 0.68)), &rules);
    let mut routed_before = 0;
    for target_precision in [0.98, 0.93] {
        let policy = Policy {
            target_precision,
            ..Policy::default()
        };
        let (mut wrong, mut routed, mut misrouted) = (0, 0, 0);
        for (truth, text) in hard(1000..1900, 0.68) {
            let decision = routing::decide(&text, false, &rules, Some(&model), &policy);
            let (is_wrong, is_routed) = (
                best(&decision) != truth,
                decision.verdict == Verdict::Automatic,
            );
            wrong += u32::from(is_wrong);
            routed += u32::from(is_routed);
            misrouted += u32::from(is_routed && is_wrong);
        }
        let allowed = (1.0 - target_precision) * f64::from(routed);
        assert!(
            wrong > 80 && routed > routed_before + 150,
            "{wrong} wrong, {routed} routed"
        );
        assert!(
            f64::from(misrouted) <= allowed + 2.0 * allowed.sqrt(),
            "{misrouted} of {routed}"
        );
        routed_before = routed;
    }
}

#[test]
fn near_copies_do_not_flatter_the_estimate() {
    // Nothing in these texts tells their category, but each could be recognised from its copies.
    let copies = hard(0..90, 1.0)
        .flat_map(|(id, text)| (0..5).map(move |copy| (id, format!("{text}Copy {copy}"))));
    let model = train(&examples(copies), &RuleSet::default());
    let fresh = model.report(&Policy::default()).fresh.unwrap();
    assert!(
        fresh.accuracy < 0.55 && fresh.threshold.is_none(),
        "{fresh}"
    );
}

#[test]
fn a_template_in_daily_use_goes_by_itself_and_earns_other_documents_nothing() {
    let rules = RuleSet::default();
    let form = |n: usize| {
        let topic = n % 3;
        (
            TOPICS[topic].0,
            format!(
                "{}{}Number {n}",
                blurred(topic, 5000, 1.0),
                blurred(topic, 5001, 1.0)
            ),
        )
    };
    let model = train(
        &examples(hard(0..150, 0.9).chain((0..240).map(form))),
        &rules,
    );
    let verdict = |text: &str| super::decide(text, &rules, &model).verdict;
    assert_eq!(verdict(&form(300).1), Verdict::Automatic);
    assert!(hard(1000..1100, 0.9).all(|(_, text)| verdict(&text) != Verdict::Automatic));
}
