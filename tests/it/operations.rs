//! What an admin does: checking, backing up, restoring and upgrading.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::files::{minutes_text, order};
use crate::support::{Office, Postgres, free_port, wait_until};

/// All that users can see of what is stored.
fn contents(office: &Office) -> Vec<Value> {
    let documents = office.json(&["list"]);
    let shown = documents.iter().map(|document| office.show(document));
    let lists = [&["people", "list"][..], &["model", "list"], &["arrivals"]];
    shown
        .chain(lists.into_iter().flat_map(|command| office.json(command)))
        .collect()
}

fn busy_office() -> Office {
    let office = Office::new();
    let daemon = office.start();
    office.route("a.pdf", order(1));
    office.confirm(
        &office.route("b.txt", minutes_text(1) + "\tТабуляция \\N"),
        &["--category", "travel"],
    );
    office.route("c.rar", b"Rar!\x1a\x07\0");
    daemon.wait_for_log("model 1 is live");
    office.run(&["backup", "all.tar"]);
    office
}

#[test]
fn a_backup_of_a_running_private_installation_comes_back_whole_on_an_external_database() {
    let old = busy_office();
    let backup = old.path("all.tar").display().to_string();
    assert_eq!(
        fs::metadata(&backup).unwrap().permissions().mode() & 0o777,
        0o600
    );

    let postgres = Postgres::new();
    postgres.sql("CREATE TABLE not_ours AS SELECT 1 AS one");
    let new = Office::empty();
    new.run(&["init", "."]);
    new.configure(&postgres.settings());
    let idle = new.start();
    assert!(new.refusal(&["restore", &backup]).contains("stop it first"));
    assert!(idle.ctrl_c());
    assert!(new.run(&["restore", &backup]).contains(".before-restore"));

    assert_eq!(contents(&new), contents(&old));
    let tables = old.sql(
        "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'nodes'",
    );
    for count in tables
        .lines()
        .map(|table| format!("SELECT count(*) FROM {table}"))
    {
        assert_eq!(postgres.sql(&count), old.sql(&count), "{count}");
    }
    assert_eq!(postgres.sql("SELECT one FROM not_ours"), "1");
    let rule = |office: &Office| fs::read(office.path("rules/department/travel.toml")).unwrap();
    assert_eq!(rule(&new), rule(&old));
    new.run(&["doctor"]);

    let _daemon = new.start();
    let next = new.route("d.txt", minutes_text(2));
    assert_eq!(
        (&next["id"], &next["category"]),
        (&4.into(), &"travel".into())
    );
    assert!(next["number"].as_str().unwrap().ends_with("-000004"));
    new.run(&["verify"]);
    assert!(old.refusal(&["restore", &backup]).contains("already holds"));
    assert!(old.refusal(&["backup", &backup]).contains("exists already"));
}

#[test]
fn a_cut_or_damaged_backup_is_refused_and_changes_nothing() {
    let (old, new) = (busy_office(), Office::without_people(""));
    let whole = fs::read(old.path("all.tar")).unwrap();
    let find = |mark: &[u8]| {
        whole
            .windows(mark.len())
            .position(|window| window == mark)
            .unwrap()
    };
    let flipped = |at: usize| [&whole[..at], &[!whole[at]], &whole[at + 1..]].concat();
    let broken = [
        whole[..whole.len() / 2].to_vec(),
        whole[..find(b"originals/")].to_vec(),
        flipped(find(b"tables/documents") + 600),
        flipped(find(b"%PDF-") + 20),
    ];
    for bytes in broken {
        new.write("broken.tar", bytes);
        assert!(
            new.refusal(&["restore", "broken.tar"])
                .contains("cut short or damaged")
        );
    }
    assert!(
        new.refusal(&["restore", "docroute.toml"])
            .contains("not a docroute backup")
    );
    new.write("whole.tar", whole);
    new.run(&["restore", "whole.tar"]);
    assert_eq!(contents(&new), contents(&old));
}

#[test]
fn doctor_gives_the_remedy_for_each_failure_and_no_password() {
    let office = Office::new();
    office.run(&["doctor"]);
    let (port, secret) = (free_port(), "user:hunter2@127.0.0.1");
    office.configure(&format!(
        "[[amqp]]\nurl = \"amqp://{secret}:{port}\"\n[database]\nurl = \"postgres://{secret}:{port}/x\"\n\
         [reading]\nlanguages = [\"tgk\"]\n[[inbox]]\nname = \"away\"\npath = \"mnt/away\""
    ));
    office.write("rules/bad.toml", "nmae = \"Bad\"");
    let report = office.refusal(&["doctor"]);
    for remedy in [
        "bad.toml:1",
        "mount its share",
        "tesseract-ocr-tgk",
        "`url` under [database]",
        "check that it runs",
    ] {
        assert!(report.contains(remedy), "{remedy}: {report}");
    }
    assert!(!report.contains("hunter2"));
}

#[test]
fn a_database_of_a_missing_postgres_or_a_later_release_is_explained() {
    let office = Office::without_people("");
    office.run(&["people", "add", "head"]);
    fs::write(office.path("data/postgres/PG_VERSION"), "9\n").unwrap();
    let refusal = office.refusal(&["list"]);
    assert!(
        refusal.contains("postgresql-9") && refusal.contains("docroute backup"),
        "{refusal}"
    );

    let office = Office::new();
    office.sql("INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), true, '', 0)");
    assert!(office.refusal(&["list"]).contains("later release"));
}

#[test]
fn json_logs_are_json_and_hold_no_document_text() {
    let office = Office::new();
    let daemon = office.spawn(office.command(&["run", "--log-json", "--verbose"]));
    office.route("a.txt", minutes_text(1));
    wait_until("the document's line", || daemon.log().contains("a.txt"));
    let log = daemon.log();
    assert!(
        log.lines()
            .all(|line| serde_json::from_str::<Value>(line)
                .is_ok_and(|line| line["level"].is_string())),
        "{log}"
    );
    assert!(!log.contains("mathematics"));
}
