use std::fs::{self, File};

use serde_json::json;

use super::*;

/// What a command prints when it is given these lines as answers.
fn answering(office: &Office, arguments: &[&str], answers: &str) -> String {
    office.write("answers", answers);
    let mut command = office.command(arguments);
    let output = command
        .stdin(File::open(office.path("answers")).unwrap())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn check_needs_no_database_and_fails_on_errors_alone() {
    let office = Office::empty();
    office.write(
        "mine/a.toml",
        "\u{feff}assignee = 'anybody'\r\n[phrases]\r\nplan = 10\r\nplans = 20\r\n",
    );
    assert!(
        office
            .run(&["rules", "check", "mine"])
            .contains("a.toml:4: warning:")
    );
    office.refusal(&["rules", "check", "mine", "--strict"]);
    office.write("mine/b.toml", "[phrases]\nreport = 5\n");
    assert!(
        office
            .refusal(&["rules", "check", "mine"])
            .contains("b.toml:2: the weight of \"report\"")
    );
    assert!(!office.path("data").exists());
}

#[test]
fn check_knows_the_people_of_an_installation() {
    let office = Office::new();
    office.run(&["rules", "check", "--strict"]);
    office.write("rules/new.toml", "name = 'New'\nassignee = 'tuttor'\n");
    assert!(
        office
            .refusal(&["rules", "check"])
            .contains("new.toml:2: there is no person `tuttor`")
    );
}

#[test]
fn a_spreadsheet_becomes_a_version_that_can_be_taken_back() {
    let office = Office::new();
    let before = rule_file(&office, TRAVEL);
    office.write(
        "expert.csv",
        "Our phrases;;\r\n\r\nCategory;Phrase;Weight\r\nTravel;hotel bill;30\r\n",
    );
    assert!(
        office
            .run(&["rules", "import", "expert.csv", "--dry-run"])
            .contains("added: 1,")
    );
    assert_eq!(rule_file(&office, TRAVEL), before);
    office.run(&["rules", "import", "expert.csv"]);
    assert!(
        office
            .run(&["rules", "export"])
            .ends_with("travel,boarding pass,40\ntravel,hotel bill,30\n")
    );
    office.run(&["rules", "export", "all.xlsx"]);
    assert!(
        office
            .refusal(&["rules", "export", "all.xlsx"])
            .contains("--force")
    );

    let versions = office.json(&["rules", "versions"]);
    assert_eq!(
        (versions.len(), &versions[0]["changed"]),
        (2, &json!([TRAVEL]))
    );
    assert!(
        versions[0]["author"]
            .as_str()
            .unwrap()
            .contains("at the command line")
    );

    // An edit that was never published is set aside, not lost.
    office.write(&format!("rules/{TRAVEL}"), "half an edit");
    office.run(&["rules", "restore", "1"]);
    assert_eq!(rule_file(&office, TRAVEL), before);
    assert_eq!(rule_file(&office, &format!("{TRAVEL}.~1~")), "half an edit");
    assert_eq!(office.json(&["rules", "versions"]).len(), 3);
    assert!(
        office
            .run(&["rules", "import", "all.xlsx"])
            .contains("added: 1,")
    );
    assert!(
        office
            .refusal(&["rules", "restore", "99"])
            .contains("no rules of version 99")
    );
}

#[test]
fn suggestions_are_replayed_before_they_are_accepted_one_by_one() {
    let office = Office::new();
    office.write(
        &format!("rules/{TRAVEL}"),
        "# Ours\nassignee = \"tutor\"\n[phrases]\n\"boarding pass\" = 40 # rare\n",
    );
    teach(&office);
    assert!(
        office
            .run(&["rules", "report"])
            .contains("boarding pass  <- never fires")
    );

    office.run(&["rules", "suggest", "--out", "trial"]);
    assert!(
        office
            .run(&["rules", "replay", "trial"])
            .contains("Of 9 confirmed documents, this fixes 3, breaks 0.")
    );
    office.write("trial/rector/orders.toml", "name = 'Orders'");
    let changes = office.json(&["rules", "replay", "trial"]);
    let effects: Vec<_> = changes
        .iter()
        .map(|change| change["effect"].as_str().unwrap())
        .collect();
    assert_eq!(effects, [["breaks"; 3], ["fixes"; 3]].concat());
    assert_eq!(office.json(&["rules", "versions"]).len(), 1);

    let (before, offered) = (
        rule_file(&office, TRAVEL),
        office.json(&["rules", "suggest"]),
    );
    let first = offered
        .iter()
        .position(|one| one["category"] == "travel")
        .unwrap();
    answering(
        &office,
        &["rules", "suggest", "--accept"],
        &("\n".repeat(first) + "y\nq\n"),
    );
    let line = format!(
        "{} = {}\n",
        offered[first]["phrase"], offered[first]["weight"]
    );
    assert_eq!(rule_file(&office, TRAVEL), before + &line);
}

/// The steps of the guide in `docs/workbench.md`.
#[test]
fn a_folder_of_unsorted_files_becomes_working_rules() {
    let office = Office::empty();
    for number in 1..=4 {
        office.write(
            &format!("pile/a{number}.pdf"),
            text_pdf(&[&claim_text(number)]),
        );
        office.write(&format!("pile/2025/b{number}.txt"), invoice_text(number));
    }
    office.write("pile/empty.pdf", "");
    let found = office.json(&[
        "discover",
        "pile",
        "--out",
        "drafts",
        "--sort-into",
        "sorted",
    ]);
    let clusters: Vec<_> = found
        .iter()
        .map(|line| line["cluster"].as_u64().unwrap())
        .collect();
    assert_eq!(
        clusters,
        [[clusters[0]; 4].as_slice(), &[3 - clusters[0]; 4], &[0]].concat()
    );
    assert_eq!(found[4]["id"], "a1.pdf");
    office.run(&["rules", "check", "drafts", "--strict"]);
    assert!(
        office
            .refusal(&["discover", "pile", "--out", "drafts"])
            .contains("not empty")
    );

    for entry in Vec::from_iter(fs::read_dir(office.path("sorted")).unwrap()) {
        let path = entry.unwrap().path();
        if path.is_dir() {
            let name = if path.join("a1.pdf").exists() {
                "claims"
            } else {
                "invoices"
            };
            fs::rename(path, office.path("sorted").join(name)).unwrap();
        }
    }
    office.run(&["rules", "suggest", "--train", "sorted", "--out", "rules"]);
    office.run(&["init", "."]);
    office.write("new.txt", invoice_text(77));
    let decided = &office.json(&["classify", "new.txt"])[0];
    assert_eq!(
        (&decided["category"], &decided["review_reason"]),
        (&json!("invoices"), &json!(null))
    );
}

#[test]
fn the_backlog_is_filed_a_group_at_a_time() {
    let Site { office, .. } = &site_with_backlog();
    let found = office.json(&["discover"]);
    let size = |cluster| {
        found
            .iter()
            .filter(|line| line["cluster"] == cluster)
            .count()
    };
    assert_eq!([0, 1, 2].map(size), [1, 4, 3]);

    let said = answering(office, &["discover", "--file"], "travl\ntravel\n\n");
    assert!(
        said.contains("travl") && said.contains("Filed: 4,"),
        "{said}"
    );
    assert_eq!(
        queue(office, "tutor"),
        [1, 2, 3, 4].map(|number| format!("claim-{number}.pdf"))
    );
    assert_eq!(office.json(&["discover"]).len(), 4);
}
