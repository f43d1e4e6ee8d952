//! Documents in and events out, against a real RabbitMQ.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::files::{order, order_text};
use crate::support::{Office, Postgres, Rabbit, wait_until};

#[test]
fn both_forms_of_message_come_from_several_queues_and_bad_ones_are_kept_with_their_reason() {
    let rabbit = Rabbit::new();
    let tls = |name| {
        format!(
            "[[amqp]]\nname = {name:?}\nqueue = {name:?}\nurl = {:?}\n",
            rabbit.tls_url()
        )
    };
    let trusted = format!("{}ca_file = {:?}\n", tls("secure"), rabbit.ca_file());
    let office = Office::with(&[rabbit.source("plain"), trusted, tls("untrusted")].concat());
    let daemon = office.start();

    rabbit.send("plain", "bu\0yruq.txt", order_text(1) + "\0");
    rabbit.send(
        "secure",
        "",
        json!({"filename": "b.pdf", "content": STANDARD.encode(order(2))}).to_string(),
    );
    rabbit.send(
        "plain",
        "",
        r#"{"filename": "broken.pdf", "content": "!!"}"#,
    );
    rabbit.send("plain", "empty.pdf", "");
    assert_eq!(office.placed("buyruq.txt")["assignee"], "head");
    assert_eq!(office.placed("b.pdf")["source"], "secure");
    assert!(
        office.placed("empty.pdf")["review_reason"]
            .as_str()
            .unwrap()
            .contains("empty")
    );
    let broken = office.placed("broken.pdf");
    assert!(
        broken["review_reason"]
            .as_str()
            .unwrap()
            .contains("not base64")
    );
    assert!(
        office
            .run(&["show", &broken["id"].to_string(), "--original"])
            .contains("!!")
    );

    office.drop_file("same.pdf", order(2));
    wait_until("the duplicate", || {
        office.json(&["arrivals", "--outcome", "duplicate"]).len() == 1
    });
    daemon.wait_for_log("amqp untrusted: cannot connect");
    assert!(!daemon.log().contains("guest"));
    assert!(daemon.ctrl_c());
    office.all_placed(4);
    assert_eq!((rabbit.declare("plain"), rabbit.declare("secure")), (0, 0));
}

#[test]
fn consuming_resumes_whatever_the_broker_does_and_a_redelivery_makes_no_second_task() {
    let (mut rabbit, mut postgres) = (Rabbit::stopped(), Postgres::new());
    let office = Office::with(&(rabbit.source("in") + &postgres.settings()));
    let daemon = office.start();
    assert_eq!(office.route("by folder.pdf", order(0))["assignee"], "head");
    wait_until("the alert", || {
        office
            .run(&["status"])
            .contains("cannot connect to the broker")
    });

    rabbit.options = "-rabbit consumer_timeout 1000 -rabbit channel_tick_interval 200";
    rabbit.start();
    rabbit.send("in", "after start.pdf", order(1));
    office.placed("after start.pdf");

    rabbit.delete("in");
    daemon.wait_for_log("cancelled the consumer");
    rabbit.send("in", "after cancel.pdf", order(2));
    office.placed("after cancel.pdf");

    // With no commit there is no acknowledgement, so the broker closes the channel and takes the message back.
    postgres.stop();
    rabbit.send("in", "held.pdf", order(3));
    daemon.wait_for_log("messages wait");
    wait_until("the message to be taken back", || rabbit.declare("in") == 1);
    postgres.start();
    office.placed("held.pdf");
    wait_until("the redelivery", || rabbit.declare("in") == 0);

    rabbit.stop(Signal::SIGKILL);
    rabbit.start();
    rabbit.send("in", "after restart.pdf", order(4));
    office.all_placed(5);
    office.run(&["verify"]);
}

#[test]
fn events_wait_for_the_broker_and_for_a_subscriber() {
    let mut rabbit = Rabbit::stopped();
    let office = Office::with(&format!("[events]\nurl = {:?}", rabbit.url()));
    let _daemon = office.start();
    let document = office.route("a.pdf", order(1));
    office.confirm(&document, &["--category", "minutes"]);
    office.run(&["done", "1"]);
    assert_eq!(office.status()["unpublished_events"], 3);

    rabbit.start();
    wait_until("the events to come back", || {
        office.sql("SELECT count(*) FROM events WHERE publish_at > happened_at") == "3"
    });
    let mut events: Vec<Value> = Vec::new();
    for (pattern, count) in [("document.corrected", 1), ("document.*", 3)] {
        rabbit.subscribe(pattern);
        wait_until(pattern, || {
            office.sql("UPDATE events SET publish_at = now() WHERE publish_at IS NOT NULL");
            events.extend(rabbit.events());
            events.len() >= count
        });
    }
    let told = |event: &Value| {
        json!([
            event["event"],
            event["category"],
            event["assignee"],
            event["previous_assignee"]
        ])
    };
    let expected = [
        json!(["corrected", "minutes", "secretary", "head"]),
        json!(["routed", "orders", "head", null]),
        json!(["done", "minutes", "secretary", null]),
    ];
    assert!(
        events.len() == 3
            && expected
                .iter()
                .all(|one| events.iter().any(|event| told(event) == *one)),
        "{events:?}"
    );
    assert!(events.iter().all(
        |event| event["sha256"] == document["sha256"] && event["number"] == document["number"]
    ));
    wait_until("the outbox to empty", || {
        office.status()["unpublished_events"] == 0
    });
}
