//! What a release stored opens whole in every later one. Each release that changes what is stored
//! adds a folder to `tests/fixtures`, and none is ever changed:
//! `FIXTURE=0.2.0 cargo test --test it write_a_fixture -- --ignored`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use docroute::store::Sha256;
use serde_json::{Value, json};

use super::contents;
use crate::support::files::{minutes_text, order, order_text};
use crate::support::{Office, wait_until};
use crate::web::site::{Answer, Site};

const PASSWORD: &str = "the fixture's password";
const REPLY: &str = "Carried out in full.";

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn migration_hashes() -> BTreeMap<String, String> {
    let files = fs::read_dir(folder("migrations")).unwrap().flatten();
    let hashed = files.map(|file| {
        let hash = Sha256::of(&fs::read(file.path()).unwrap());
        (file.file_name().into_string().unwrap(), hash.to_string())
    });
    hashed.collect()
}

/// A later release may add fields.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, at: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let now = now.get(key).unwrap_or_else(|| panic!("{at}/{key} is gone"));
                assert_holds(now, then, &format!("{at}/{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{at}/{index}"));
            }
        }
        _ => assert_eq!(now, then, "{at}"),
    }
}

#[test]
fn every_released_installation_opens_whole() {
    let fixtures: Vec<_> = fs::read_dir(folder("tests/fixtures"))
        .unwrap()
        .flatten()
        .collect();
    assert!(!fixtures.is_empty());
    for fixture in fixtures.iter().map(fs::DirEntry::path) {
        let then = fs::read(fixture.join("contents.json")).unwrap();
        let then: Value = serde_json::from_slice(&then).unwrap();
        let mut office = Office::without_people("");
        office.keep_database_up();
        office.run(&["restore", fixture.join("backup.tar").to_str().unwrap()]);

        // A database remembers its migrations' hashes, so a released one may never be edited.
        assert_holds(
            &json!(migration_hashes()),
            &then["migrations"],
            "migrations",
        );
        assert_holds(&json!(contents(&office)), &then["contents"], "contents");
        office.run(&["verify"]);
        let status = office.status();
        assert_holds(&status["model"], &then["model"], "model");
        assert_eq!(status["rules"]["problems"], json!([]));

        // Only now, because a daemon may train at once.
        let site = Site::start(office);
        let office = &site.office;
        wait_until("the index", || office.json(&["search", "ўқув"]).len() == 1);

        let fields = [("login", "head"), ("password", PASSWORD)];
        let head = site.in_session(&site.stranger().form("/login", &fields));
        let reply = format!("/documents/1/replies/{}", Sha256::of(REPLY.as_bytes()));
        assert_eq!(head.page(&reply), REPLY);
        for document in office.json(&["list"]) {
            head.page(&format!("/documents/{}", document["id"]));
        }
        let next = office.route("next.txt", minutes_text(9));
        assert_eq!(next["category"], "minutes");
    }
}

#[test]
#[ignore = "writes into the checkout"]
fn write_a_fixture() {
    let fixture = folder("tests/fixtures").join(std::env::var("FIXTURE").unwrap());
    let site = Site::new();
    let office = &site.office;
    let head = site.signed_in("head");
    head.form("/account/password", &[("new", PASSWORD)])
        .expect(303);

    office.route("order-1.pdf", order(1));
    let form = reqwest::blocking::multipart::Form::new().text("note", "Bajarildi");
    let file = reqwest::blocking::multipart::Part::text(REPLY).file_name("javob.txt");
    let finish = head.request(reqwest::Method::POST, "/documents/1/finish");
    Answer::to(finish.multipart(form.part("reply", file))).expect(303);
    office.confirm(
        &office.route("minutes.txt", minutes_text(1)),
        &["--assignee", "tutor"],
    );
    office.confirm(
        &office.route("trip.txt", order_text(2)),
        &["--category", "travel"],
    );
    office.route("order-3.pdf", order(3));
    office.route("reja.txt", "Oʻquv yili uchun xat");
    office.route("archive.rar", b"Rar!\x1a\x07\0");
    office.route("mistake.txt", "Sent by mistake");
    office.run(&["delete", "7", "--for-good"]);
    office.drop_file("again.pdf", order(1));
    office.write("archive/minutes/old.txt", minutes_text(2));
    office.run(&["import", "archive"]);
    let away = [
        "--deputy",
        "head",
        "--from",
        "2999-01-01",
        "--until",
        "2999-01-31",
    ];
    office.run(&[&["people", "away", "tutor"][..], &away].concat());
    wait_until("the last model", || {
        office.json(&["arrivals"]).len() == 7
            && office.run(&["train"]).contains("othing has changed")
    });
    office.run(&["search", "order"]);

    assert!(site.daemon.ctrl_c());
    fs::create_dir_all(&fixture).unwrap();
    office.run(&["backup", fixture.join("backup.tar").to_str().unwrap()]);
    let model = office.status()["model"].take();
    let all =
        json!({"migrations": migration_hashes(), "contents": contents(office), "model": model});
    fs::write(fixture.join("contents.json"), format!("{all:#}\n")).unwrap();
}
