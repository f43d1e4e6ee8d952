//! The main job, as a new office meets it: the starter rules and the shipped samples.

use serde_json::{Value, json};

use crate::support::files::{sample, scanned_pdf};
use crate::support::{Office, wait_until};

fn place(document: &Value) -> Value {
    json!([
        document["state"],
        document["category"],
        document["assignee"]
    ])
}

#[test]
fn a_pdf_a_docx_and_a_jpeg_reach_their_queues_and_a_correction_is_learned() {
    let office = Office::starter();
    let daemon = office.start();
    let names = [
        "buyruq-41.pdf",
        "kafedra-bayonnomasi-7.docx",
        "prikaz-58.jpg",
    ];
    names
        .iter()
        .for_each(|name| office.drop_file(name, sample(name)));
    let [pdf, docx, jpeg] = names.map(|name| office.placed(name));
    assert_eq!(place(&pdf), json!(["assigned", "orders", "head"]));
    assert_eq!(place(&docx), json!(["assigned", "minutes", "secretary"]));
    assert_eq!(place(&jpeg), json!(["assigned", "orders", "head"]));
    wait_until("the inbox to empty", || {
        names
            .iter()
            .all(|name| !office.path("inbox").join(name).exists())
    });

    // This office files such minutes with the council's decisions.
    let corrected = office.confirm(&docx, &["--category", "council-decisions"]);
    daemon.wait_for_log("model 1 is live");
    let text = office.show(&docx)["pages"][0]["text"]
        .as_str()
        .unwrap()
        .to_owned();
    let next = office.route(
        "next.txt",
        text.replace('7', "8") + "\nKeyingi majlis fevral oyida oʻtkaziladi.",
    );
    assert_eq!(place(&next), place(&corrected));
    assert_eq!(office.show(&next)["decision"]["model_version"], 1);

    let order = office.show(&pdf)["pages"][0]["text"]
        .as_str()
        .unwrap()
        .replace("41", "42");
    assert_eq!(place(&office.route("buyruq-42.txt", order)), place(&pdf));
    assert!(daemon.ctrl_c());
}

#[test]
fn a_long_scan_is_routed_on_its_first_pages_and_finished_later_while_text_passes_it() {
    let office = Office::starter();
    let daemon = office.start();
    office.drop_file("long.pdf", scanned_pdf(&sample("prikaz-58.jpg"), 300));
    wait_until("the scan to be taken", || office.json(&["list"]).len() == 1);
    assert_eq!(
        office.route("order.pdf", sample("buyruq-41.pdf"))["assignee"],
        "head"
    );
    assert_eq!(office.placed("long.pdf")["assignee"], "head");

    let read = || {
        office
            .sql("SELECT count(*) FROM pages WHERE document_id = 1 AND method = 'ocr'")
            .parse::<u32>()
            .unwrap()
    };
    let at_routing = read();
    assert!(at_routing < 30, "{at_routing}");
    assert!(daemon.ctrl_c());
    office.sql("DELETE FROM pages WHERE number > 5");
    let _daemon = office.start();
    wait_until("the rest to be read", || {
        office.sql("SELECT count(*) FROM jobs") == "0"
    });
    assert_eq!(read(), 5);
    assert_eq!(
        office.sql("SELECT count(*) FROM decisions WHERE document_id = 1"),
        "1"
    );
}
