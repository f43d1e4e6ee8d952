use std::fs;

use crate::support::{Office, free_port};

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
