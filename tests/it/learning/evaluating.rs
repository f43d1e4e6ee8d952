//! `docroute evaluate` on files.

use std::fs;

use serde_json::{Value, json};

use super::texts::{TOPICS, archive, text};
use crate::support::Office;

/// With `train.jsonl`, and a folder `test` that holds a text of each category.
fn with_files() -> Office {
    let office = Office::empty();
    let lines = archive([40; 3])
        .map(|(label, text)| format!("{}\n", json!({"text": text, "label": label})));
    office.write("train.jsonl", lines.collect::<String>());
    for (topic, (id, _)) in TOPICS.iter().enumerate() {
        office.write(
            &format!("test/{}/a.txt", id.to_uppercase()),
            text(topic, 1000),
        );
    }
    office
}

#[test]
fn it_trains_tests_and_writes_predictions_without_an_installation() {
    let office = with_files();
    let printed = office.run(&[
        "evaluate",
        "--train",
        "train.jsonl",
        "--test",
        "test",
        "--predictions",
        "out",
    ]);
    assert!(
        printed.contains("Macro precision 100.0%, recall 100.0%, F1 100.0%"),
        "{printed}"
    );
    let written = fs::read_to_string(office.path("out")).unwrap();
    let first: Value = serde_json::from_str(written.lines().next().unwrap()).unwrap();
    assert_eq!(
        (&first["id"], &first["category"], &first["auto"]),
        (&json!("MINUTES/a.txt"), &json!("minutes"), &json!(true))
    );
    assert!(!office.path("data").exists());
}

#[test]
fn it_compares_learners_on_a_test_set_or_by_cross_validation() {
    let office = with_files();
    let tested = office.json(&[
        "evaluate",
        "--compare",
        "svm,Bayes",
        "--train",
        "train.jsonl",
        "--test",
        "test",
    ]);
    assert_eq!(
        [&tested[0]["learner"], &tested[1]["learner"]],
        ["svm", "bayes"]
    );
    for result in &tested {
        assert_eq!(
            (
                &result["accuracy"],
                &result["scorecard"]["categories"][2]["documents"]
            ),
            (&json!(1.0), &json!(1))
        );
        assert!(
            result["cpu_seconds"].as_f64() > Some(0.0)
                && result["peak_megabytes"].as_u64() > Some(0),
            "{result}"
        );
    }
    let printed = office.run(&[
        "evaluate",
        "--compare",
        "knn",
        "tree",
        "--train",
        "train.jsonl",
    ]);
    assert!(
        printed.contains("Cross-validated on 120 documents"),
        "{printed}"
    );
    assert_eq!(
        printed.matches("\ntravel           40").count(),
        2,
        "{printed}"
    );
}

#[test]
fn a_learner_that_cannot_take_part_is_left_out_with_the_reason() {
    let office = Office::empty();
    office.write(
        "many.jsonl",
        (0..201)
            .map(|n| format!("{}\n", json!({"text": "word", "label": n})))
            .collect::<String>(),
    );
    let printed = office.run(&[
        "evaluate",
        "--compare",
        "kernel-svm,knn",
        "--train",
        "many.jsonl",
    ]);
    assert!(
        printed.contains("at most 200 categories") && printed.contains("\nknn  "),
        "{printed}"
    );
}

#[test]
fn mistakes_are_named_and_no_input_is_overwritten() {
    let office = with_files();
    office.write(
        "broken.jsonl",
        "\n{\"text\": \"a\", \"label\": \"b\"}\n{\"text\": \n",
    );
    office.write("unlabelled.jsonl", "{\"text\": \"a\"}");
    for (arguments, cause) in [
        ("--train broken.jsonl --test test", "broken.jsonl: line 3"),
        (
            "--train unlabelled.jsonl --test test",
            "no document has a category",
        ),
        (
            "--train train.jsonl --test test --predictions train.jsonl",
            "is an input",
        ),
        (
            "--train train.jsonl --test test --learner forest",
            "kernel-svm",
        ),
        ("--compare", "docroute init"),
    ] {
        let refusal = office.refusal(
            &["evaluate"]
                .into_iter()
                .chain(arguments.split(' '))
                .collect::<Vec<_>>(),
        );
        assert!(refusal.contains(cause), "{refusal}");
    }
}
