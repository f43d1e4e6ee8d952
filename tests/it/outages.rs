//! When a part fails, sources keep their files and no document is blamed for it.

use std::fs;
use std::process::Command;

use crate::support::files::{endless_pdf, order, order_text};
use crate::support::{Office, PROGRAM, Postgres, wait_until};

#[test]
fn files_wait_while_postgres_is_down_and_a_daemon_can_start_meanwhile() {
    let mut postgres = Postgres::new();
    let office = Office::with(&postgres.settings());
    let daemon = office.start();
    postgres.stop();
    (0..5).for_each(|n| office.drop_file(&format!("{n}.pdf"), order(n)));
    daemon.wait_for_log("files wait");
    let late = office.spawn(office.command(&["run"]));
    late.wait_for_log("waiting because");
    assert!((0..5).all(|n| office.path(format!("inbox/{n}.pdf")).exists()));

    postgres.start();
    assert!(
        office
            .all_placed(5)
            .iter()
            .all(|document| document["assignee"] == "head")
    );
    late.wait_for_log("docroute is running");
    assert_eq!(office.json(&["arrivals"]).len(), 5);
}

#[test]
fn a_file_stays_in_the_inbox_while_the_disk_has_no_room_for_it() {
    let office = Office::new();
    // A limit on file size makes writes fail halfway, as a full disk does, and needs no root.
    let mut limited = Command::new("sh");
    limited
        .args([
            "-c",
            "trap '' XFSZ; ulimit -S -f 40; exec \"$0\" run",
            PROGRAM,
        ])
        .current_dir(office.path(""));
    let daemon = office.spawn(limited);
    office.drop_file(
        "big.txt",
        order_text(1) + &"\nThe deans report by Friday.".repeat(4000),
    );
    daemon.wait_for_log("files wait");
    assert!(office.path("inbox/big.txt").exists() && office.json(&["arrivals"]).is_empty());

    let lifted = Command::new("prlimit")
        .args(["--fsize=unlimited", "--pid", &daemon.pid().to_string()])
        .status();
    assert!(lifted.unwrap().success());
    assert_eq!(office.placed("big.txt")["assignee"], "head");
    office.run(&["verify"]);
}

#[test]
fn an_unmounted_store_of_originals_is_not_written_to_and_blames_no_document() {
    let office = Office::new();
    let daemon = office.start();
    office.route("a.pdf", order(1));
    fs::rename(office.path("data/originals"), office.path("away")).unwrap();
    office.run(&["retry", "1"]);
    office.drop_file("b.pdf", order(2));
    daemon.wait_for_log("files wait");
    daemon.wait_for_log("documents wait");

    fs::rename(office.path("away"), office.path("data/originals")).unwrap();
    wait_until("both to be read", || {
        office.json(&["list"]).len() == 2 && office.sql("SELECT count(*) FROM jobs") == "0"
    });
    assert_eq!(office.json(&["list", "--assignee", "head"]).len(), 2);
    assert_eq!(office.json(&["list", "--unreadable"]).len(), 0);
}

#[test]
fn a_file_that_hangs_its_reader_gets_a_few_attempts_across_restarts_while_others_flow() {
    let office = Office::with("[reading]\ntime_limit_seconds = 2");
    let mut daemon = office.start();
    office.drop_file("endless.pdf", endless_pdf());
    assert_eq!(office.route("a.pdf", order(1))["assignee"], "head");
    wait_until("a failure", || {
        office.sql("SELECT count(*) FROM jobs WHERE failures > 0") == "1"
    });
    daemon.kill_9();

    let daemon = office.start();
    let document = office.placed("endless.pdf");
    assert!(
        document["review_reason"]
            .as_str()
            .unwrap()
            .contains("tried 3 times"),
        "{document}"
    );
    assert!(daemon.log().matches("it will be tried again").count() < 2);
}

#[test]
fn a_file_that_was_in_hand_at_every_death_of_the_daemon_ends_in_review() {
    let office = Office::new();
    let daemon = office.start();
    office.route("a.txt", "Beat four eggs.");
    assert!(daemon.ctrl_c());
    office.run(&["retry", "1"]);
    office.sql("UPDATE jobs SET attempts = 10");
    let _daemon = office.start();
    assert!(
        office.placed("a.txt")["review_reason"]
            .as_str()
            .unwrap()
            .contains("interrupted")
    );
}

#[test]
fn verify_finds_a_damaged_or_missing_original_and_dropping_the_file_again_mends_it() {
    let office = Office::new();
    let _daemon = office.start();
    let original = |name, number| {
        let sha256 = office.route(name, order(number))["sha256"]
            .as_str()
            .unwrap()
            .to_owned();
        office.path(format!("data/originals/{}/{sha256}", &sha256[..2]))
    };
    fs::write(original("a.pdf", 1), "rot").unwrap();
    fs::remove_file(original("b.pdf", 2)).unwrap();
    let report = office.refusal(&["verify"]);
    assert!(
        report.contains("(a.pdf)") && report.contains("no longer matches"),
        "{report}"
    );
    assert!(
        report.contains("(b.pdf)") && report.contains("missing"),
        "{report}"
    );
    office.run(&["retry", "1"]);
    wait_until("the reading to fail", || {
        office.json(&["list", "--unreadable"]).len() == 1
    });

    (1..=2).for_each(|n| office.drop_file(&format!("{n}.pdf"), order(n)));
    wait_until("the mending", || {
        office.output(&["verify"]).status.success()
    });
    office.run(&["retry", "--unreadable"]);
    wait_until("the reading to succeed", || {
        office.json(&["list", "--unreadable"]).is_empty()
    });

    office.sql("DELETE FROM arrivals WHERE id = 2");
    assert!(office.refusal(&["verify"]).contains("do not add up"));
}
