use super::*;
use crate::workbench::replay::{Effect, replay};
use crate::workbench::report::{Standing, report};

const ORDERS: (&str, &str) = ("orders.toml", "[phrases]\n\"I order\" = 20");

#[test]
fn a_replay_lists_what_breaks_before_what_is_fixed() {
    let confirmed = examples(&[
        ("minutes", "The agenda"),
        ("orders", "I order an agenda"),
        ("orders", "I order a holiday"),
        ("orders", "Decree on the agenda"),
        ("unknown", "The agenda"),
    ]);
    let before = compile(&[ORDERS, ("minutes.toml", "name = 'M'")]);
    let after = compile(&[ORDERS, ("minutes.toml", "[phrases]\nagenda = 40")]);
    let found = replay(&confirmed, &before, &after);
    let changes: Vec<_> = found
        .changes
        .iter()
        .map(|c| (c.effect, c.example))
        .collect();
    assert_eq!(
        changes,
        [
            (Effect::Breaks, 1),
            (Effect::Misroutes, 3),
            (Effect::Fixes, 0)
        ]
    );
    assert_eq!(
        (found.documents, found.before.right, found.after.right),
        (4, 2, 2)
    );
    assert!(found.before.misrouted == 0 && found.after.misrouted > 0);
}

#[test]
fn a_rename_breaks_nothing_unless_the_old_id_is_forgotten() {
    let (confirmed, before) = (examples(&[("orders", "I order")]), compile(&[ORDERS]));
    let renamed = compile(&[(
        "decrees.toml",
        &format!("formerly = 'orders'\n{}", ORDERS.1),
    )]);
    assert_eq!(replay(&confirmed, &before, &renamed).changes, []);
    let forgetful = compile(&[("decrees.toml", ORDERS.1)]);
    assert_eq!(
        replay(&confirmed, &before, &forgetful).count(Effect::Breaks),
        1
    );
}

#[test]
fn a_report_names_the_phrases_that_mislead_or_never_fire() {
    let rules = compile(&[
        (
            "minutes.toml",
            "[phrases]\nagenda = 30\nrector = 40\nquorum = 20",
        ),
        ORDERS,
        ("tests.toml", "[phrases]\nquiz = 20"),
    ]);
    let mut pairs = vec![("orders", "The rector: I order"); 3];
    pairs.extend([("minutes", "Agenda of the rector"), ("minutes", "Agendas")]);
    let reports = report(&examples(&pairs), &rules);
    let phrases: Vec<_> = reports.iter().flat_map(|report| &report.phrases).collect();
    let lines = phrases
        .iter()
        .map(|p| (&*p.phrase, p.hits, p.precision, p.standing));
    assert_eq!(
        Vec::from_iter(lines),
        [
            ("rector", 4, Some(0.25), Standing::Misleads),
            ("agenda", 2, Some(1.0), Standing::Works),
            ("quorum", 0, None, Standing::NeverFires),
            ("I order", 3, Some(1.0), Standing::Works),
            ("quiz", 0, None, Standing::Untested),
        ]
    );
    assert_eq!(phrases[0].confused_with, Some(CategoryId::new("orders")));
}
