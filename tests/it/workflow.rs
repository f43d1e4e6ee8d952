//! Where documents go, and what people can do about it.

use serde_json::{Value, json};

use crate::support::files::{minutes_text, order, text_pdf};
use crate::support::{Office, wait_until};

fn place(document: &Value) -> Value {
    json!([
        document["state"],
        document["category"],
        document["assignee"]
    ])
}

fn examples(office: &Office) -> String {
    office.sql("SELECT string_agg(category, ' ' ORDER BY document_id) FROM examples")
}

#[test]
fn an_assignee_who_does_not_exist_means_review() {
    let office = Office::new();
    office.write("rules/department/minutes.toml", "name = \"M\"\nassignee = \"ghost\"\n[phrases]\n\"minutes of the meeting\" = 40\n\"agenda\" = 40");
    let _daemon = office.start();
    let document = office.route("a.txt", minutes_text(1));
    assert_eq!(place(&document), json!(["review", "minutes", null]));
    assert!(
        document["review_reason"]
            .as_str()
            .unwrap()
            .contains("ghost")
    );
    assert!(office.run(&["status"]).contains("people add ghost"));

    assert_eq!(office.confirm(&document, &[])["state"], "review");
    office.run(&["people", "add", "Ghost"]);
    assert_eq!(
        place(&office.confirm(&document, &[])),
        json!(["assigned", "minutes", "ghost"])
    );
}

#[test]
fn an_unclear_document_waits_in_review_with_its_three_best_guesses() {
    let office = Office::new();
    let _daemon = office.start();
    let document = office.route(
        "a.txt",
        "The boarding pass, the minutes of the meeting and the order of the rector.",
    );
    assert_eq!(document["state"], "review");
    assert_eq!(document["guesses"].as_array().unwrap().len(), 3);
    assert_eq!(document["category"], document["guesses"][0]["category"]);

    let unknown = office.route("b.txt", "Beat four eggs with sugar and bake for an hour.");
    assert_eq!(place(&unknown), json!(["review", null, null]));
    assert!(office.refusal(&["confirm", "2"]).contains("no category"));
    assert!(
        office
            .refusal(&["confirm", "2", "--category", "minute"])
            .contains("did you mean `minutes`")
    );
    assert!(
        office
            .refusal(&["confirm", "2", "--category", "minutes", "--assignee", "x"])
            .contains("no person")
    );
    assert!(office.refusal(&["confirm", "3"]).contains("no document 3"));
    assert_eq!(examples(&office), "");
}

#[test]
fn right_category_other_person_moves_the_document_and_confirms_its_category() {
    let office = Office::new();
    let _daemon = office.start();
    let document = office.route("a.pdf", order(1));
    assert_eq!(office.json(&["list", "--provisional"]).len(), 1);

    assert_eq!(
        place(&office.confirm(&document, &["--assignee", "tutor"])),
        json!(["assigned", "orders", "tutor"])
    );
    assert_eq!(examples(&office), "orders");
    assert_eq!(office.json(&["list", "--provisional"]).len(), 0);
    assert_eq!(office.confirm(&document, &[])["assignee"], "tutor");
    assert_eq!(
        office.confirm(&document, &["--category", "Minutes"])["assignee"],
        "secretary"
    );
    assert_eq!(examples(&office), "minutes");

    office.run(&["done", "1"]);
    assert_eq!(
        place(&office.confirm(&document, &["--category", "orders"])),
        json!(["done", "orders", "secretary"])
    );
    office.run(&["verify"]);
}

#[test]
fn several_assignees_share_the_load_and_a_source_can_have_its_own() {
    let office =
        Office::with("[[inbox]]\nname = \"branch\"\npath = \"branch\"\nsettle_seconds = 0.1");
    let rule = "name = \"M\"\nassignee = [\"head\", \"secretary\"]\nassignee_by_source = { branch = \"tutor\" }\n\
                [phrases]\n\"minutes of the meeting\" = 40\n\"agenda\" = 40";
    office.write("rules/department/minutes.toml", rule);
    let _daemon = office.start();
    let assignees: Vec<_> = (0..4)
        .map(|n| office.route(&format!("{n}.txt"), minutes_text(n))["assignee"].take())
        .collect();
    assert_eq!(assignees, ["head", "secretary", "head", "secretary"]);
    office.write("branch/b.pdf", text_pdf(&[&minutes_text(9)]));
    assert_eq!(office.placed("b.pdf")["assignee"], "tutor");
}

#[test]
fn the_same_bytes_twice_are_one_task_and_a_clerk_can_force_a_second() {
    let office = Office::new();
    let _daemon = office.start();
    let first = office.route("a.pdf", order(1));
    office.drop_file("again.pdf", order(1));
    wait_until("the second arrival", || {
        office.json(&["arrivals"]).len() == 2
    });
    assert_eq!(office.show(&first)["arrivals"][1]["file_name"], "again.pdf");
    office.all_placed(1);

    office.run(&["arrivals", "--force", "2"]);
    assert_eq!(office.placed("again.pdf")["sha256"], first["sha256"]);
    assert!(
        office
            .refusal(&["arrivals", "--force", "2"])
            .contains("not a duplicate")
    );
    office.run(&["verify"]);
}

#[test]
fn an_unreadable_file_goes_to_review_with_its_reason_and_can_be_handed_on() {
    let office = Office::new();
    let _daemon = office.start();
    let document = office.route("a.pdf", b"Rar!\x1a\x07\0 and so on");
    assert_eq!(place(&document), json!(["review", null, null]));
    assert!(
        document["review_reason"]
            .as_str()
            .unwrap()
            .contains("RAR archive")
    );
    assert_eq!(
        place(&office.confirm(&document, &["--assignee", "head"])),
        json!(["assigned", null, "head"])
    );
}

#[test]
fn a_whole_office_can_be_put_on_always_review() {
    let office = Office::with("always_review = true");
    let _daemon = office.start();
    assert_eq!(
        place(&office.route("a.pdf", order(1))),
        json!(["review", "orders", null])
    );
}
