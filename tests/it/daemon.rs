//! Starting, stopping, and following the rule files.

use std::fs;

use nix::sys::signal::Signal;

use crate::support::files::{minutes_text, order};
use crate::support::{Office, Postgres, signal, wait_until};

#[test]
fn ctrl_c_stops_the_private_database_and_commands_work_without_the_daemon() {
    let office = Office::without_people("");
    let server = || Postgres::pid(&office.path("data/postgres"));
    office.run(&["people", "add", "head"]);
    assert_eq!(server(), None);

    let daemon = office.start();
    office.route("a.pdf", order(1));
    assert!(
        server().is_some(),
        "a command must not stop the daemon's database"
    );
    assert!(daemon.ctrl_c());
    assert_eq!(server(), None);

    assert_eq!(
        office.json(&["list", "--assignee", "head"])[0]["file_name"],
        "a.pdf"
    );
    assert!(office.run(&["status"]).contains("not running"));
    assert_eq!(server(), None);
}

#[test]
fn a_start_after_kill_9_needs_no_repair() {
    let office = Office::without_people("");
    let server = || Postgres::pid(&office.path("data/postgres")).unwrap();
    office.run(&["people", "add", "head"]);
    for (round, database_too) in [false, true].into_iter().enumerate() {
        let mut daemon = office.start();
        (0..20).for_each(|n| office.drop_file(&format!("{round}-{n}.pdf"), order(20 * round + n)));
        wait_until("intake to begin", || {
            office.json(&["list"]).len() > 20 * round
        });
        daemon.kill_9();
        if database_too {
            signal(server(), Signal::SIGKILL);
        }
    }
    let _daemon = office.start();
    assert!(
        office
            .all_placed(40)
            .iter()
            .all(|document| document["assignee"] == "head")
    );

    signal(server(), Signal::SIGKILL);
    office.drop_file("later.pdf", order(99));
    wait_until("the daemon to start its database again", || {
        !office.path("inbox/later.pdf").exists()
    });
    office.run(&["verify"]);
}

#[test]
fn edits_of_the_rules_take_effect_and_a_broken_file_leaves_the_last_good_ones() {
    let office = Office::new();
    let daemon = office.start();
    let file = "rules/department/minutes.toml";
    let good = fs::read_to_string(office.path(file)).unwrap();
    assert_eq!(
        office.route("1.txt", minutes_text(1))["assignee"],
        "secretary"
    );

    office.write(file, good.replace("secretary", "tutor"));
    daemon.wait_for_log("rules 2 are in force");
    assert_eq!(office.route("2.txt", minutes_text(2))["assignee"], "tutor");

    office.write(file, good.replace("= 30", "= 300"));
    daemon.wait_for_log("minutes.toml:5");
    assert!(office.run(&["status"]).contains("minutes.toml:5"));
    assert!(daemon.ctrl_c());
    let daemon = office.start();
    assert_eq!(office.route("3.txt", minutes_text(3))["assignee"], "tutor");

    fs::remove_dir_all(office.path("rules")).unwrap();
    fs::create_dir(office.path("rules")).unwrap();
    daemon.wait_for_log("holds no rule files");
    assert_eq!(office.route("4.txt", minutes_text(4))["assignee"], "tutor");
}

#[test]
fn a_first_start_with_broken_rules_names_the_line_and_takes_nothing() {
    let office = Office::new();
    office.write("rules/bad.toml", "name = \"Bad\"\nasignee = \"head\"\n");
    office.drop_file("a.pdf", order(1));
    assert!(office.refusal(&["run"]).contains("bad.toml:2"));
    assert!(office.path("inbox/a.pdf").exists());
}

#[test]
fn a_missing_language_pack_is_named_at_start_with_its_package() {
    let office = Office::without_people("[reading]\nlanguages = [\"eng\", \"tgk\"]");
    assert!(office.refusal(&["run"]).contains("tesseract-ocr-tgk"));
}

#[test]
fn init_and_classify_touch_nothing_that_is_not_theirs() {
    let office = Office::without_people("# mine");
    assert!(office.refusal(&["init", "."]).contains("exists already"));
    office.write("a.pdf", order(1));
    assert_eq!(office.json(&["classify", "a.pdf"])[0]["assignee"], "head");
    assert!(!office.path("data").exists());
    assert!(Office::empty().refusal(&["list"]).contains("docroute init"));
}
