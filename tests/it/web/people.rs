//! Absences, removals and the daily digest.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use serde_json::json;

use super::site::Site;
use crate::support::files::order;
use crate::support::{Office, wait_for, wait_until};

#[test]
fn an_absence_hands_documents_to_the_deputy_and_ends_by_itself() {
    let site = Site::new();
    let holders = || [1, 2].map(|id| site.document(&json!(id))["assignee"].take());
    let away = |login: &str, deputy: &str| {
        let absence =
            json!({"deputy": deputy, "first_day": "2000-01-01", "last_day": "2999-01-01"});
        site.clerk()
            .post(&format!("/api/v1/people/{login}/absences"), absence)
    };
    site.upload("open.pdf", order(1));
    away("head", "head").expect(422);
    away("head", "tutor").expect(201);
    away("head", "secretary").expect(409);
    let new = site.upload("new.pdf", order(2));
    assert_eq!(holders(), ["tutor", "tutor"]);

    let second = away("tutor", "secretary").expect(201).json();
    assert_eq!(holders(), ["secretary", "secretary"]);
    site.clerk()
        .delete(&format!("/api/v1/people/tutor/absences/{}", second["id"]))
        .expect(204);
    site.with_token("tutor")
        .act(&new, "accept", json!({}))
        .expect(200);

    site.office
        .sql("UPDATE absences SET first_day = '2000-01-01', last_day = '2000-01-02'");
    wait_until("the absence to end", || holders() == ["head", "tutor"]);

    // With no successor, a deputy's documents go back to their owner, and their own to review.
    let (admin, own) = (site.with_token("head"), site.upload("own.pdf", order(3)));
    admin
        .act(&own, "forward", json!({"to": "tutor"}))
        .expect(200);
    assert_eq!(
        admin.delete("/api/v1/people/head").json()["code"],
        "last-admin"
    );
    assert_eq!(
        admin.delete("/api/v1/people/tutor").json()["handed_over"],
        2
    );
    assert_eq!(holders(), ["head", "head"]);
    assert_eq!(
        site.document(&own["id"])["review_reason"],
        "its assignee, tutor, was removed"
    );
    site.office.run(&["verify"]);
}

/// Takes letters as a mail server does, and gives its port.
fn mail_server() -> (u16, Receiver<String>) {
    let (listener, (sender, letters)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for connection in listener.incoming().flatten() {
            let say = |line| drop(write!(&connection, "{line}\r\n"));
            let mut lines = BufReader::new(&connection).lines().map_while(Result::ok);
            say("220 ready");
            while let Some(line) = lines.next() {
                if line == "DATA" {
                    say("354 go on");
                    let letter: Vec<_> = lines.by_ref().take_while(|line| line != ".").collect();
                    let _ = sender.send(letter.join("\n"));
                }
                say(if line == "QUIT" { "221 bye" } else { "250 ok" });
            }
        }
    });
    (port, letters)
}

#[test]
fn each_person_with_work_gets_one_digest_a_day() {
    let (port, letters) = mail_server();
    let mail = format!(
        "[mail]\nurl = \"smtp://127.0.0.1:{port}\"\nfrom = \"docroute@example.org\"\nhour = 0"
    );
    let Site { daemon, office, .. } = Site::of(Office::with(&mail));
    office.route("order.pdf", order(1));
    office.route("cake.txt", "Beat four eggs.");
    drop(daemon);
    let letter_after_adding = |logins: &[&str]| {
        for login in logins {
            office.run(&[
                "people",
                "change",
                login,
                "--email",
                &format!("{login}@example.org"),
            ]);
        }
        let _daemon = office.start();
        wait_for("a letter", || letters.try_recv().ok())
    };

    let letter = letter_after_adding(&["head"]);
    for part in [
        "<head@example.org>",
        "in your queue: 1",
        "order.pdf",
        "/documents/1",
        "for a clerk: 1",
    ] {
        assert!(letter.contains(part), "{part} in {letter}");
    }
    // People are written to in the order in which they were added, so another letter would come first.
    office.run(&["people", "add", "latecomer", "--role", "clerk"]);
    let letter = letter_after_adding(&["tutor", "latecomer"]);
    assert!(letter.contains("<latecomer@example.org>"), "{letter}");
}
