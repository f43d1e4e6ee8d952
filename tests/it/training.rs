//! The daemon's side of learning: when it trains, what goes live, and how the promise is watched.

use std::fs;

use serde_json::Value;

use crate::learning::texts::{self, TOPICS, text};
use crate::support::files::{minutes_text, order_text};
use crate::support::{Office, wait_until};

fn import(office: &Office, each: usize) -> String {
    texts::import(office, texts::archive([each; 3]))
}

fn live(office: &Office) -> Value {
    office.status()["model"]["version"].take()
}

#[test]
fn an_archive_teaches_without_making_tasks_and_its_import_resumes() {
    let office = Office::with("spot_check_share = 0");
    office.write("archive/travel/broken.pdf", "%PDF-1.4 cut");
    assert!(import(&office, 30).contains("90 imported"));
    let again = import(&office, 60);
    assert!(
        again.contains("90 imported") && again.contains("90 known") && again.contains("1 skipped"),
        "{again}"
    );
    assert_eq!(office.json(&["list"]).len(), 0);
    assert!(office.run(&["train"]).contains("nothing has changed"));
    assert!(office.run(&["model", "report"]).contains("travel"));

    let _daemon = office.start();
    let document = office.route("trip.txt", text(2, 1000));
    assert_eq!(
        (&document["assignee"], &document["routed_by"]),
        (&"tutor".into(), &"automatic".into())
    );
    let decision = &office.show(&document)["decision"];
    assert_eq!(
        (&decision["rules_version"], &decision["model_version"]),
        (&1.into(), &2.into())
    );
    assert!(
        TOPICS[2]
            .1
            .contains(decision["words"][0]["word"].as_str().unwrap()),
        "{decision}"
    );

    office.write(
        "more/recipes/cake.txt",
        "Beat four eggs with sugar and bake for an hour.",
    );
    office.write("more/Travel/a.txt", text(2, 2000));
    assert!(office.run(&["import", "more"]).contains("recipes.toml"));
    assert_eq!(office.status()["rules"]["categories"], 4);
}

#[test]
fn routings_that_nobody_touched_teach_nothing_and_a_burst_of_confirmations_trains_once() {
    let office = Office::new();
    let daemon = office.start();
    (0..50).for_each(|n| office.drop_file(&format!("o{n}.txt"), order_text(n)));
    (0..50).for_each(|n| office.drop_file(&format!("m{n}.txt"), minutes_text(n)));
    office.all_placed(100);
    assert_eq!(office.status()["model"]["examples"], 0);
    assert!(
        office
            .run(&["train", "--force"])
            .contains("nothing to learn from")
    );

    assert!(daemon.ctrl_c());
    (1..=10).for_each(|id| drop(office.run(&["confirm", &(id * 10).to_string()])));
    let nodes = [office.start(), office.start()];
    nodes
        .iter()
        .for_each(|node| node.wait_for_log("model 1 is live"));
    office.run(&["confirm", "10"]);
    assert!(office.run(&["train"]).contains("nothing has changed"));
    assert_eq!(office.json(&["model", "list"]).len(), 1);
}

#[test]
fn a_worse_model_is_not_promoted_and_old_ones_are_pruned_or_rolled_back_to() {
    let office = Office::new();
    import(&office, 20);
    // A mistaken archive that outvotes the first: travel papers filed as orders.
    (100..200).for_each(|n| office.write(&format!("wrong/orders/{n}.txt"), text(2, n)));
    assert!(office.run(&["import", "wrong"]).contains("not promoted"));
    assert_eq!(live(&office), 1);

    office.run(&["model", "use", "2"]);
    assert_eq!(live(&office), 2);
    office.run(&["model", "use", "1"]);
    assert_eq!(live(&office), 1);
    assert!(
        office
            .refusal(&["model", "use", "9"])
            .contains("no model 9")
    );

    office.sql("INSERT INTO models (bytes, examples, note, promoted_at) SELECT bytes, 0, '', now() - n * interval '1 minute' FROM models, generate_series(100000, 100020) n WHERE version = 1");
    office.run(&["train", "--force"]);
    assert_eq!(
        office.sql("SELECT count(*) FROM models WHERE promoted_at IS NOT NULL"),
        "10"
    );
    assert_eq!(live(&office), 1);
}

#[test]
fn a_damaged_model_gives_way_to_the_last_good_one_or_the_rules_and_is_replaced() {
    let office = Office::new();
    import(&office, 5);
    import(&office, 6);
    let damage = |version| {
        office.sql(&format!("UPDATE models SET bytes = overlay(bytes PLACING 'rot' FROM 99) WHERE version = {version}"))
    };
    damage(2);
    assert!(office.run(&["status"]).contains("model 1 stands in"));
    damage(1);
    assert!(office.run(&["status"]).contains("the rules alone decide"));

    let daemon = office.start();
    assert_eq!(office.route("a.txt", order_text(1))["assignee"], "head");
    daemon.wait_for_log("model 3 is live");
    assert!(daemon.log().contains("model 2 cannot be used"));
}

#[test]
fn training_can_be_cancelled_and_routing_does_not_wait_for_it() {
    let office = Office::new();
    import(&office, 5);
    let daemon = office.start();
    office.sql(
        "INSERT INTO examples (sha256, text, category)
         SELECT sha256(n::text::bytea), (SELECT string_agg(md5(n || ' ' || w), ' ') FROM generate_series(1, 150) w), 'travel'
         FROM generate_series(1, 4000) n; UPDATE installation SET lessons = lessons + 1",
    );
    let training =
        || office.sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == "1";
    wait_until("training to start", training);
    assert_eq!(office.route("a.txt", order_text(1))["assignee"], "head");
    assert!(
        office
            .run(&["train", "--cancel"])
            .contains("being cancelled")
    );
    daemon.wait_for_log("training was cancelled");
    assert_eq!(office.json(&["model", "list"]).len(), 1);
    assert_eq!(
        office.sql("SELECT lessons = trained_lessons FROM installation"),
        "t"
    );
}

#[test]
fn spot_checks_and_corrections_measure_precision_and_a_slip_tightens_the_threshold() {
    let office = Office::with("spot_check_share = 0.3");
    import(&office, 60);
    let daemon = office.start();
    (0..30).for_each(|n| office.drop_file(&format!("{n}.txt"), text(2, 1000 + n)));
    let documents = office.all_placed(30);
    let is_spot_check = |document: &&Value| {
        document["review_reason"]
            .as_str()
            .is_some_and(|why| why.contains("spot check"))
    };
    let drawn: Vec<_> = documents.iter().filter(is_spot_check).collect();
    let routed = documents
        .iter()
        .find(|document| document["routed_by"] == "automatic")
        .unwrap();
    assert!((4..16).contains(&drawn.len()), "{}", drawn.len());

    office.confirm(drawn[0], &[]);
    office.confirm(routed, &["--category", "orders"]);
    let precision = &office.status()["precision"];
    assert_eq!(
        (
            &precision["spot_checks"]["precision"],
            &precision["automatic"]["corrected"]
        ),
        (&1.0.into(), &1.into())
    );
    assert_eq!(precision["floor"], Value::Null);

    drawn[1..]
        .iter()
        .for_each(|document| drop(office.confirm(document, &["--category", "orders"])));
    daemon.wait_for_log("precision slipped");
    let floor = office.status()["precision"]["floor"].as_f64().unwrap();
    office.write("next.txt", text(1, 2000));
    let needed = &office.json(&["classify", "next.txt"])[0]["decision"]["threshold"];
    assert!(
        needed
            .as_f64()
            .is_none_or(|needed| needed as f32 >= floor as f32),
        "{needed} < {floor}"
    );
}

#[test]
fn categories_are_renamed_merged_and_retired_without_losing_their_history() {
    let office = Office::with("spot_check_share = 0");
    import(&office, 60);
    let daemon = office.start();
    let before = office.route("before.txt", text(2, 1000));

    fs::remove_file(office.path("rules/department/minutes.toml")).unwrap();
    fs::remove_file(office.path("rules/department/travel.toml")).unwrap();
    office.write(
        "rules/affairs.toml",
        "name = \"Affairs\"\nassignee = \"secretary\"\nformerly = [\"travel\", \"minutes\"]",
    );
    office.write(
        "rules/rector/orders.toml",
        "name = \"Orders\"\nassignee = \"head\"\nretired = true",
    );
    daemon.wait_for_log("model 2 is live");
    for topic in [1, 2] {
        assert_eq!(
            office.route(&format!("{topic}.txt"), text(topic, 1001))["category"],
            "affairs"
        );
    }
    let retired = office.route("retired.txt", text(0, 1001));
    assert!(
        retired["state"] == "review" && retired["category"] != "orders",
        "{retired}"
    );
    assert_eq!(office.show(&before)["history"][0]["category"], "travel");
    assert_eq!(office.confirm(&before, &[])["assignee"], "tutor");
    assert_eq!(office.status()["precision"]["automatic"]["corrected"], 0);
}
