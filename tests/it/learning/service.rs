//! Learners in an office's service.

use serde_json::Value;

use super::texts::{archive, import, riddles, text};
use crate::support::Office;

fn live_learner(office: &Office) -> Value {
    let mut models = office.json(&["model", "list"]).into_iter();
    models.find(|model| model["status"] == "live").unwrap()["learner"].take()
}

#[test]
fn the_configuration_puts_a_learner_in_service_even_if_it_is_worse() {
    let office = Office::with("learner = \"tree\"");
    assert!(
        office
            .refusal(&["evaluate", "--compare"])
            .contains("no document is confirmed yet")
    );
    import(&office, riddles(120));
    assert!(office.run(&["model", "tree"]).starts_with("if it"));
    let compared = office.json(&["evaluate", "--compare", "svm,tree"]);
    assert!(compared[0]["accuracy"].as_f64() < compared[1]["accuracy"].as_f64());

    office.configure("learner = \"forest\"");
    assert!(
        office
            .refusal(&["train"])
            .contains("choose auto, or one of svm, bayes")
    );
    office.configure("learner = \"bayes\"");
    assert!(
        office
            .refusal(&["train", "--contest"])
            .contains("needs learner = \"auto\"")
    );
    office.start().wait_for_log("model 2 is live");
    assert!(office.run(&["model", "list"]).contains("it is worse"));
    assert_eq!(live_learner(&office), "bayes");
    assert!(
        office
            .refusal(&["model", "tree"])
            .contains("no decision tree")
    );

    office.run(&["model", "use", "1"]);
    assert!(office.run(&["train"]).contains("nothing has changed"));
    assert_eq!(live_learner(&office), "tree");
}

#[test]
fn auto_holds_one_contest_among_its_nodes_and_its_winner_goes_into_service() {
    let office = Office::with("learner = \"auto\"");
    import(&office, riddles(200));
    assert_eq!(live_learner(&office), "svm");
    let nodes = [office.start(), office.start()];
    nodes
        .iter()
        .for_each(|node| node.wait_for_log("model 2 is live"));
    assert_ne!(live_learner(&office), "svm");
    assert_eq!(office.sql("SELECT count(*) FROM contests"), "1");
    assert!(office.run(&["model", "list"]).contains("takes over"));
}

#[test]
fn a_document_that_is_deleted_for_good_is_absent_from_the_next_model() {
    let office = Office::new();
    import(&office, archive([5; 3]));
    let daemon = office.start();
    let secret = "zanzibar quokka xylophone";
    let document = office.route("secret.txt", format!("{secret}\n{}", text(2, 1000)));
    office.confirm(&document, &["--category", "travel"]);
    daemon.wait_for_log("model 2 is live");
    office.write("probe.txt", secret);
    assert_eq!(
        office.json(&["classify", "probe.txt"])[0]["category"],
        "travel"
    );

    office.run(&["delete", &document["id"].to_string(), "--for-good"]);
    daemon.wait_for_log("model 3 is live");
    assert_eq!(
        office.sql("SELECT count(DISTINCT md5(bytes)) FROM models WHERE version <> 2"),
        "1"
    );
}
