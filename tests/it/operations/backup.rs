use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::contents;
use crate::support::files::{minutes_text, order};
use crate::support::{Office, Postgres, wait_until};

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
    new.run(&["restore", &backup]);

    assert_eq!(contents(&new), contents(&old));
    let tables = old.sql(
        "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^(nodes|search_.*)$'",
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
    assert!(!new.path("rules/department/charter.toml").exists());
    new.run(&["doctor"]);

    let _daemon = new.start();
    let next = new.route("d.txt", minutes_text(2));
    assert_eq!(
        (&next["id"], &next["category"]),
        (&4.into(), &"travel".into())
    );
    assert!(next["number"].as_str().unwrap().ends_with("-000004"));
    new.run(&["verify"]);
    wait_until("the index", || {
        new.json(&["search", "Табуляция"]).len() == 1
    });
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
