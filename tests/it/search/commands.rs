use serde_json::Value;

use crate::support::files::{minutes_text, order, order_text, sample, text_pdf};
use crate::support::{Office, wait_for};

fn names(office: &Office, arguments: &[&str]) -> Vec<String> {
    let hits = office.json(&[&["search"], arguments].concat());
    let name = |hit: &Value| hit["file_name"].as_str().unwrap().to_owned();
    hits.iter().map(name).collect()
}

#[test]
fn a_document_is_found_as_soon_as_it_is_placed_by_words_number_or_any_of_its_names() {
    let office = Office::new();
    let daemon = office.start();
    let placed = office.route("Buyruq_41.pdf", order(41));
    let hit = office.json(&["search", "examination"]).remove(0);
    for field in ["id", "file_name", "sha256", "state", "category", "assignee"] {
        assert_eq!(hit[field], placed[field]);
    }
    office.route("buyruq 42.pdf", order(42));
    office.route("Hisobot.bin", b"\x00\x01\x02\xff\xfe");
    office.drop_file("Копия.pdf", order(41));
    wait_for("the other name", || {
        names(&office, &["копия.pdf"])
            .first()
            .filter(|name| *name == "Buyruq_41.pdf")
            .cloned()
    });
    assert!(daemon.ctrl_c());

    let number = placed["number"].as_str().unwrap();
    for query in [
        number,
        &number.replace("00000", ""),
        "№ 000001",
        "buyruq_41.PDF",
    ] {
        assert_eq!(names(&office, &[query]), ["Buyruq_41.pdf"], "{query}");
    }
    assert_eq!(names(&office, &["hisobot"]), ["Hisobot.bin"]);
    let printed = office.run(&["search", "winter", "42"]);
    assert!(
        printed.contains("page 1: ORDER OF THE RECTOR No. [42] On the [winter]"),
        "{printed}"
    );
    let typo = office.output(&["search", "wintre"]).stderr;
    assert!(String::from_utf8_lossy(&typo).contains("Did you mean: winter"));
    assert!(office.refusal(&["search", "?"]).contains("no word"));

    office.run(&["search", "WINTRE "]);
    let report = office.json(&["search", "--queries"]).remove(0);
    let expected = serde_json::json!({"query": "wintre", "times": 2, "in_vain": 2});
    assert_eq!(report["found_nothing"][0], expected);
    assert!(report["commonest"].as_array().unwrap().contains(&expected));
}

#[test]
fn results_are_filtered_and_grouped_by_where_documents_stand_now() {
    let office = Office::new();
    let _daemon = office.start();
    let first = office.route(
        "order.pdf",
        text_pdf(&[&format!("{}\nLibrary", order_text(1))]),
    );
    office.route(
        "minutes.pdf",
        text_pdf(&[&format!("Library\n{}", minutes_text(1))]),
    );
    office.route(
        "note.txt",
        format!("{} library", "Remember the milk. ".repeat(40)),
    );
    let today = chrono::Local::now().date_naive();
    let (yesterday, tomorrow) = (
        today.pred_opt().unwrap().to_string(),
        today.succ_opt().unwrap().to_string(),
    );
    office.sql("UPDATE documents SET source = 'post', received_at = received_at - interval '9 days' WHERE id = 3");
    for (filter, expected) in [
        (&["--category", "orders"][..], &["order.pdf"][..]),
        (&["--group", "department"], &["minutes.pdf"]),
        (&["--assignee", "head"], &["order.pdf"]),
        (&["--state", "review"], &["note.txt"]),
        (&["--source", "post"], &["note.txt"]),
        (
            &["--from", &yesterday, "--until", &today.to_string()],
            &["minutes.pdf", "order.pdf"],
        ),
        (&["--from", &tomorrow], &[]),
        (&["--until", &yesterday], &["note.txt"]),
        (
            &["--by-category"],
            &["minutes.pdf", "order.pdf", "note.txt"],
        ),
    ] {
        assert_eq!(
            names(&office, &[&["library"], filter].concat()),
            expected,
            "{filter:?}"
        );
    }
    office.confirm(&first, &["--category", "minutes"]);
    let best_group = names(&office, &["library", "--by-category", "--limit", "1"]);
    assert_eq!(best_group, ["minutes.pdf", "order.pdf"]);
    let printed = office.run(&["search", "library", "--by-category"]);
    assert!(printed.starts_with("minutes (2)\n"), "{printed}");

    office.sql("UPDATE documents SET category = 'protocols' WHERE id = 1");
    let rule = std::fs::read_to_string(office.path("rules/department/minutes.toml")).unwrap();
    office.write(
        "rules/department/minutes.toml",
        format!("formerly = [\"protocols\"]\n{rule}"),
    );
    for category in ["minutes", "protocols"] {
        let printed = office.run(&["search", "library", "--by-category", "--category", category]);
        assert!(printed.starts_with("minutes (2)\n"), "{printed}");
    }
    assert!(
        office
            .refusal(&["search", "library", "--group", "none"])
            .contains("no such category")
    );
}

#[test]
fn a_rescan_of_order_41_is_flagged_while_order_42_stays_separate() {
    let office = Office::new();
    let _daemon = office.start();
    let text = include_str!("../../../samples/sources/scanned-pdf/buyruq-41.txt");
    let original = office.route("41.txt", text);
    office.route("42.txt", text.replace("41", "42"));
    office.route("rescan.pdf", sample("buyruq-41.pdf"));
    let hits = office.json(&["search", "buyruq"]);
    assert_eq!(hits.len(), 3);
    for hit in hits {
        let is_rescan = hit["file_name"] == "rescan.pdf";
        assert_eq!(
            hit["copy_of"],
            if is_rescan {
                original["id"].clone()
            } else {
                Value::Null
            }
        );
    }
    let related = office
        .json(&["search", "--like", &original["id"].to_string()])
        .remove(0);
    assert_eq!(related["copies"][0]["file_name"], "rescan.pdf");
    assert_eq!(related["similar"][0]["file_name"], "42.txt");
}
