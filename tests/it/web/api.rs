//! The API, as a program uses it.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use reqwest::Method;
use serde_json::{Value, json};

use super::site::{Answer, Site};
use crate::support::Office;
use crate::support::files::{minutes_text, order};

fn references<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    match value {
        Value::Object(fields) => {
            found.extend(fields.get("$ref").and_then(Value::as_str));
            fields.values().for_each(|field| references(field, found));
        }
        Value::Array(items) => items.iter().for_each(|item| references(item, found)),
        _ => {}
    }
}

#[test]
fn lists_are_described_filtered_and_paged() {
    let site = Site::new();
    let description = site.stranger().json("/api/v1/openapi.json");
    assert_eq!(
        description["components"]["schemas"]["State"]["enum"][0],
        "received"
    );
    let mut found = Vec::new();
    references(&description, &mut found);
    assert!(found.contains(&"#/components/schemas/Document"));
    for reference in found {
        assert!(
            description.pointer(&reference[1..]).is_some(),
            "{reference}"
        );
    }

    for number in 1..=4 {
        site.upload("order.pdf", order(number));
    }
    site.upload("minutes.txt", minutes_text(1));
    site.office
        .sql("UPDATE documents SET due_on = current_date - 2 WHERE id = 3");
    let ids = |query: &str| {
        let (mut ids, mut cursor) = (Vec::new(), String::new());
        loop {
            let portion = site
                .clerk()
                .json(&format!("/api/v1/documents?limit=2&{query}{cursor}"));
            ids.extend(
                portion["items"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|item| item["id"].as_i64().unwrap()),
            );
            match portion["next"].as_i64() {
                Some(next) => cursor = format!("&cursor={next}"),
                None => return ids,
            }
        }
    };
    assert_eq!(ids(""), [5, 4, 3, 2, 1]);
    assert_eq!(ids("order=oldest&category=orders"), [1, 2, 3, 4]);
    assert_eq!(ids("order=due&open=true"), [3, 1, 2, 4, 5]);
    assert_eq!(ids("assignee=Secretary&state=assigned"), [5]);
    assert_eq!(ids("overdue=true"), [3]);
    assert_eq!(ids("until=2000-01-01"), [0; 0]);
    assert_eq!(
        site.clerk()
            .get("/api/v1/documents?state=lost")
            .expect(400)
            .json()["code"],
        "malformed"
    );

    let figures = site.clerk().json("/api/v1/dashboard?days=7");
    assert_eq!(figures["total"]["provisional"], 5);
    assert_eq!(figures["days"].as_array().unwrap().len(), 7);
    assert_eq!(
        figures["categories"][0],
        json!({"category": "orders", "documents": 4})
    );
    assert_eq!(
        figures["people"][0],
        json!({"login": "head", "received": 4, "open": 4, "overdue": 1})
    );
}

#[test]
fn of_clerks_who_act_at_once_one_wins_and_the_others_are_told() {
    let site = Site::new();
    let (document, clerk) = (site.upload("a.pdf", order(1)), site.clerk());
    let confirm = |category| {
        clerk.act(
            &document,
            "confirm",
            json!({"revision": document["revision"], "category": category}),
        )
    };
    let answers = std::thread::scope(|scope| {
        let racers =
            ["minutes", "travel", "orders"].map(|category| scope.spawn(move || confirm(category)));
        racers.map(|racer| racer.join().unwrap())
    });
    let (won, lost): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status == 200);
    assert_eq!(won.len(), 1);
    assert_eq!(won[0].json(), site.document(&document["id"]));
    assert!(
        lost.iter()
            .all(|answer| answer.json()["code"] == "changed-meanwhile")
    );

    // A mistake in a body is refused; it never passes for "as it is".
    clerk
        .act(&document, "confirm", json!({"categroy": "travel"}))
        .expect(400);
    let untyped = clerk
        .request(Method::POST, "/api/v1/documents/1/confirm")
        .body(r#"{"category": "lost"}"#);
    assert_eq!(
        Answer::to(untyped).expect(422).json()["code"],
        "no-category"
    );

    // An undo does not take back what somebody did afterwards.
    site.with_token("head")
        .act(&document, "accept", json!({}))
        .expect(200);
    clerk.act(&document, "undo", json!({})).expect(409);
}

#[test]
fn undo_takes_back_a_whole_bulk_confirmation_and_its_lessons() {
    let site = Site::new();
    let before = [
        site.upload("a.pdf", order(1)),
        site.upload("b.txt", "Beat four eggs."),
        site.upload("c.pdf", order(2)),
    ];
    let lessons = || {
        site.office
            .sql("SELECT string_agg(category, ' ') FROM examples")
    };
    let all = json!([{"id": 1}, {"id": 2}, {"id": 3, "revision": 0}]);

    let tally = site.clerk().post(
        "/api/v1/confirm",
        json!({"documents": all, "category": "travel"}),
    );
    assert_eq!(
        tally.expect(200).json(),
        json!({"done": [1, 2], "skipped": [3]})
    );
    assert_eq!(lessons(), "travel travel");
    assert_eq!(
        site.clerk().act(&before[1], "undo", json!({})).json()["done"],
        json!([1, 2])
    );
    assert_eq!(lessons(), "");
    for document in &before {
        let mut now = site.document(&document["id"]);
        now["revision"] = document["revision"].clone();
        assert_eq!(&now, document);
    }
    assert_eq!(
        site.clerk().act(&before[1], "undo", json!({})).json()["code"],
        "nothing-to-undo"
    );
    site.office.run(&["verify"]);
}

#[test]
fn a_copy_can_be_read_but_not_worked_on() {
    let office = Office::new();
    let rule = "name = \"M\"\nassignee = \"secretary\"\ncopy_to = [\"tutor\"]\n[phrases]\n\"minutes of the meeting\" = 40\n\"agenda\" = 40";
    office.write("rules/department/minutes.toml", rule);
    let site = Site::of(office);
    let (document, tutor) = (
        site.upload("minutes.txt", minutes_text(1)),
        site.signed_in("tutor"),
    );
    assert!(tutor.page("/queue?list=copies").contains("minutes.txt"));
    assert!(!tutor.page("/queue").contains("minutes.txt"));
    assert!(!tutor.page("/documents/1").contains("/accept"));
    assert_eq!(
        tutor.act(&document, "finish", json!({})).expect(403).json()["code"],
        "not-yours"
    );

    site.clerk()
        .act(&document, "confirm", json!({"category": "orders"}))
        .expect(200);
    tutor.get("/documents/1").expect(404);
}

#[test]
fn an_upload_takes_every_file_whatever_its_name_and_refuses_too_much_at_once() {
    let site = Site::new();
    let send = |parts: &[&[u8]]| {
        let part = |name: &&[u8]| {
            [
                b"--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"",
                *name,
                b"\"\r\n\r\nText\r\n",
            ]
            .concat()
        };
        let body: Vec<_> = parts.iter().flat_map(part).chain(*b"--cut--\r\n").collect();
        let request = site.clerk().request(Method::POST, "/api/v1/documents");
        Answer::to(
            request
                .header("content-type", "multipart/form-data; boundary=cut")
                .body(body),
        )
    };
    let arrivals = send(&[b"C:\\scans\\a.txt", b"\xef\xf0\xe8\xea\xe0\xe7.txt"])
        .expect(201)
        .json();
    assert_eq!(arrivals[0]["file_name"], "a.txt");
    assert_eq!(arrivals[1]["outcome"], "duplicate");
    send(&[]).expect(422);
    assert_eq!(
        send(&[b"a.txt".as_slice(); 1001]).json()["code"],
        "too-many"
    );
    assert_eq!(site.office.json(&["arrivals"]).len(), 2);

    // Refused on its header, before any of it is sent.
    let mut connection = TcpStream::connect(site.url.trim_start_matches("http://")).unwrap();
    let token = site.office.run(&["people", "token", "secretary"]);
    let head = format!(
        "Authorization: Bearer {}\r\nContent-Length: 300000000",
        token.trim()
    );
    write!(
        connection,
        "POST /api/v1/documents HTTP/1.1\r\nHost: office\r\n{head}\r\n\r\n"
    )
    .unwrap();
    let status = BufReader::new(connection).lines().next().unwrap().unwrap();
    assert!(status.contains("413"), "{status}");
}
