use serde_json::Value;

use crate::support::files::{minutes_text, order};
use crate::support::{Office, Postgres, wait_until};
use crate::web::site::Site;

const TOKEN: &str = "0123456789abcdef";

#[test]
fn metrics_and_readiness_follow_the_queues_and_an_outage() {
    let mut postgres = Postgres::new();
    let away = "[[inbox]]\nname = 'say \"away\"'\npath = 'mnt/away'";
    let settings = format!("metrics_token = {TOKEN:?}\n{}{away}", postgres.settings());
    let site = Site::of(Office::with(&settings));
    site.office.route("a.pdf", order(1));
    site.office.route("b.txt", "A recipe for a cake");
    let scraper = site
        .stranger()
        .with("authorization", &format!("Bearer {TOKEN}"));
    let shows = |line: &str| scraper.page("/metrics").lines().any(|shown| shown == line);
    for line in [
        r#"docroute_documents{state="review"} 1.0"#,
        r#"docroute_documents{state="done"} 0.0"#,
        r#"docroute_decided_ratio{outcome="provisional"} 0.5"#,
        r#"docroute_precision_ratio{of="target"} 0.98"#,
        r#"docroute_stage_seconds_count{stage="text"} 2"#,
        r#"docroute_part_healthy{part="inbox desk"} 1.0"#,
        r#"docroute_part_healthy{part="inbox say \"away\""} 0.0"#,
    ] {
        wait_until(line, || shows(line));
    }
    assert!(!shows(
        r#"docroute_oldest_document_seconds{state="review"} 0.0"#
    ));
    site.stranger().get("/metrics").expect(401);
    scraper
        .with("authorization", "Bearer 0123456789abcdeg")
        .get("/metrics")
        .expect(401);
    assert!(
        scraper
            .get("/queue")
            .header("location")
            .starts_with("/login")
    );
    site.stranger().get("/ready").expect(200);

    postgres.stop();
    assert!(
        site.stranger()
            .get("/ready")
            .expect(503)
            .text()
            .contains("database")
    );
    site.stranger().get("/health").expect(200);
    wait_until("the outage to show", || {
        shows(r#"docroute_part_healthy{part="database"} 0.0"#)
    });
    postgres.start();
    wait_until("readiness", || site.stranger().get("/ready").status == 200);
}

#[test]
fn json_logs_are_json_and_hold_no_document_text() {
    let office = Office::new();
    let daemon = office.spawn(office.command(&["run", "--log-json", "--verbose"]));
    office.route("a.txt", minutes_text(1));
    wait_until("the document's line", || daemon.log().contains("a.txt"));
    let log = daemon.stderr();
    assert!(
        log.lines()
            .all(|line| serde_json::from_str::<Value>(line)
                .is_ok_and(|line| line["level"].is_string())),
        "{log}"
    );
    assert!(!log.contains("mathematics"));
}
