//! Several daemons on one database.

use std::fs;

use nix::sys::signal::Signal;

use crate::support::files::{minutes_text, sample, scanned_pdf};
use crate::support::{Office, Postgres, signal, wait_until};

#[test]
fn a_frozen_nodes_work_is_taken_over_and_it_cannot_overwrite_the_result_when_it_wakes() {
    let postgres = Postgres::new();
    let offices = [
        Office::with(&postgres.settings()),
        Office::without_people(&postgres.settings()),
    ];
    let frozen = offices[0].start();
    offices[0].drop_file("scan.pdf", scanned_pdf(&sample("prikaz-58.jpg"), 1));
    wait_until("OCR to begin", || {
        postgres.sql("SELECT count(claim) FROM jobs WHERE stage = 'ocr'") == "1"
    });
    signal(frozen.pid(), Signal::SIGSTOP);

    let _other = offices[1].start();
    let lease: f64 = postgres
        .sql("SELECT extract(epoch FROM available_at - now()) FROM jobs")
        .parse()
        .unwrap();
    assert!(lease <= 30.0, "{lease}");
    postgres.sql("UPDATE jobs SET available_at = now()");
    let corrected = offices[1].confirm(&offices[1].placed("scan.pdf"), &["--category", "travel"]);

    signal(frozen.pid(), Signal::SIGCONT);
    frozen.wait_for_log("was taken over");
    assert_eq!(offices[0].show(&corrected)["document"], corrected);
    assert_eq!(postgres.sql("SELECT count(*) FROM decisions"), "1");
}

#[test]
fn all_nodes_follow_one_nodes_edit_and_an_old_copy_of_the_rules_does_not_undo_it() {
    let postgres = Postgres::new();
    let offices = [
        Office::with(&postgres.settings()),
        Office::without_people(&postgres.settings()),
    ];
    let [editor, other] = offices.each_ref().map(Office::start);
    let file = "rules/department/minutes.toml";
    offices[0].write(
        file,
        fs::read_to_string(offices[0].path(file))
            .unwrap()
            .replace("secretary", "tutor"),
    );
    other.wait_for_log("rules 2 are in force");
    assert!(editor.ctrl_c() && other.ctrl_c());

    let other = offices[1].start();
    other.wait_for_log("differs from the rules in force");
    assert_eq!(
        offices[1].route("a.txt", minutes_text(1))["assignee"],
        "tutor"
    );

    offices[1].run(&["rules", "publish"]);
    other.wait_for_log("rules 3 are in force");
    assert_eq!(
        offices[1].route("b.txt", minutes_text(2))["assignee"],
        "secretary"
    );
}
