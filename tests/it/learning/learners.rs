//! What every learner must do, and how they compete.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::ValueEnum;
use docroute::routing::{self, Example, LearnerKind, Model, ModelError, Policy, TrainError};
use docroute::rules::RuleSet;

use super::texts::{TOPICS, archive, examples, riddles, text};
use super::{best, decide};

fn built() -> impl Iterator<Item = LearnerKind> {
    LearnerKind::value_variants()
        .iter()
        .copied()
        .filter(|learner| learner.check_built().is_ok())
}

fn train(learner: LearnerKind, examples: &[Example], cancelled: bool) -> Result<Model, TrainError> {
    routing::train_with(
        learner,
        examples,
        &RuleSet::default(),
        &AtomicBool::new(cancelled),
        &|| (),
    )
}

#[test]
fn every_learner_learns_explains_itself_and_is_stored_whole() {
    let first_line = |text: String| text.lines().next().unwrap().to_owned();
    let taught = examples(archive([10; 3]).map(|(id, text)| (id, first_line(text))));
    for learner in built() {
        let trained = train(learner, &taught, false).unwrap();
        let model = Model::from_bytes(&trained.to_bytes()).unwrap();
        assert!(model == trained, "{learner}");
        for (id, words) in TOPICS {
            let decision = decide(&format!("Concerning {words}"), &RuleSet::default(), &model);
            assert_eq!(best(&decision), id, "{learner}: {decision}");
            assert!(
                decision
                    .words
                    .first()
                    .is_none_or(|word| words.contains(&word.word)),
                "{learner}: {decision}"
            );
            // A tree's last branch is reached by what a text lacks.
            assert!(
                !decision.words.is_empty() || learner == LearnerKind::Tree,
                "{learner}"
            );
        }
    }
}

#[test]
fn every_learner_copes_with_next_to_nothing_and_can_be_cancelled() {
    let archives: [&[(&str, &str)]; 3] = [
        &[("a", "one")],
        &[("a", "same"), ("b", "same")],
        &[("a", "½"), ("b", "x")],
    ];
    for learner in built() {
        for archive in archives {
            let taught = examples(archive.iter().map(|&(id, text)| (id, text.to_owned())));
            let model = train(learner, &taught, false).unwrap();
            for text in ["", "one same x", "unheard of"] {
                let decision = decide(text, &RuleSet::default(), &model);
                assert!(
                    matches!(decision.verdict, routing::Verdict::Review(_)),
                    "{learner}: {decision}"
                );
                assert!(
                    decision
                        .guesses
                        .iter()
                        .all(|guess| (0.0..=1.0).contains(&guess.confidence)),
                    "{learner}: {decision}"
                );
            }
            assert_eq!(
                train(learner, &taught, true).err(),
                Some(TrainError::Cancelled)
            );
        }
    }
}

#[test]
fn a_learner_refuses_an_archive_that_is_too_large_before_it_reads_any() {
    let many = examples((0..50_001).map(|_| ("a", "x".to_owned())));
    // Cancelled from the start: had it begun to work, it would say that instead.
    let refusal = train(LearnerKind::Tree, &many, true)
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains("at most 50000 documents, and there are 50001"),
        "{refusal}"
    );
}

#[test]
fn a_stored_model_that_was_cut_or_changed_is_refused() {
    let mut bytes = train(LearnerKind::Svm, &examples([("a", text(0, 0))]), false)
        .unwrap()
        .to_bytes();
    assert_eq!(
        Model::from_bytes(&bytes[..bytes.len() / 2]).err(),
        Some(ModelError::Damaged)
    );
    bytes[40] ^= 1;
    assert_eq!(Model::from_bytes(&bytes).err(), Some(ModelError::Damaged));
}

#[test]
fn a_tree_reads_as_rules() {
    let taught = [
        ("paid", "Invoice settled"),
        ("due", "Invoice"),
        ("other", ""),
    ]
    .into_iter();
    let taught = taught.flat_map(|(id, words)| {
        (0..4 + 4 * usize::from(words.is_empty())).map(move |_| (id, format!("A paper. {words}")))
    });
    let tree = train(LearnerKind::Tree, &examples(taught), false)
        .unwrap()
        .tree()
        .unwrap();
    assert_eq!(
        tree,
        "if it has \"invoice\":\n  if it has \"settled\": paid (4 of 4)\n  else: due (4 of 4)\nelse: other (8 of 8)"
    );
}

#[test]
fn a_contest_changes_the_learner_only_for_a_clear_win_within_its_time() {
    let (rules, never) = (RuleSet::default(), AtomicBool::new(false));
    let svm = train(LearnerKind::Svm, &examples(riddles(200)), false).unwrap();
    let tree = train(LearnerKind::Tree, &examples(riddles(200)), false).unwrap();
    assert!(routing::compare(&tree, &svm, &rules).is_clear_win());
    assert!(!routing::compare(&svm, &svm, &rules).is_clear_win());

    let contest = routing::contest(
        LearnerKind::Svm,
        &examples(riddles(200)),
        &rules,
        &Policy::default(),
        Duration::ZERO,
        &never,
    )
    .unwrap();
    assert_eq!(contest.winner, LearnerKind::Svm);
    assert!(
        contest.note.contains("tree out of time"),
        "{}",
        contest.note
    );
}
