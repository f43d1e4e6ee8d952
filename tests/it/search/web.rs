use serde_json::{Value, json};

use crate::support::files::{minutes_text, order_text, text_pdf};
use crate::web::browser::Browser;
use crate::web::site::Site;

const MARKUP: &str = "<img src=x onerror=alert(1)>";

/// Two orders and a copy of the first for `head`, minutes for `secretary`, and a ticket for `tutor`.
fn site() -> Site {
    let site = Site::new();
    let office = &site.office;
    office.route("order-41.txt", order_text(41));
    office.route("order-42.txt", order_text(42));
    office.route("order-41.pdf", text_pdf(&[&order_text(41)]));
    let appendix = "The winter timetable of the library";
    office.route("minutes.pdf", text_pdf(&[&minutes_text(1), appendix]));
    let ticket = format!("Boarding pass for the winter school {MARKUP} in Самарқанд");
    let ticket = office.route("ticket.txt", ticket);
    office.confirm(&ticket, &["--category", "travel"]);
    site
}

fn names(documents: &Value) -> Vec<&str> {
    let all = documents.as_array().unwrap().iter();
    all.map(|one| one["file_name"].as_str().unwrap()).collect()
}

#[test]
fn the_api_finds_filters_groups_and_pages_within_what_a_token_may_see() {
    let site = site();
    let (admin, member) = (site.with_token("head"), site.with_token("tutor"));
    let search = |query: &str| admin.json(&format!("/api/v1/search?{query}"));
    let all = search("q=winter&state=&from=");
    assert_eq!((&all["total"], &all["more"]), (&json!(5), &json!(false)));
    let part = search("q=winter&skip=1&limit=2");
    assert_eq!(names(&part["hits"]), names(&all["hits"])[1..3]);
    assert_eq!(part["more"], true);
    assert_eq!(search("q=winter&group=department")["total"], 2);
    assert_eq!(search("q=winter&source=%00&category=%00")["total"], 0);
    let minutes = &search("q=winter&assignee=Secretary")["hits"];
    assert_eq!(names(minutes), ["minutes.pdf"]);
    assert_eq!(minutes[0]["snippet"]["page"], 2);
    let groups = search("q=winter&grouped=true")["groups"].take();
    let orders = json!({"category": "orders", "total": 3, "shown": 3});
    assert!(groups.as_array().unwrap().contains(&orders), "{groups}");

    for (query, cause) in [
        ("q=", "at least one word"),
        ("q=w*", "more letters"),
        ("q=winter&assignee=nobody", "no person"),
        ("q=winter&group=rector&category=minutes", "no such category"),
    ] {
        let refusal = admin.get(&format!("/api/v1/search?{query}")).expect(422);
        assert!(refusal.text().contains(cause), "{query}");
    }

    let own = member.json("/api/v1/search?q=winter");
    assert_eq!(
        (names(&own["hits"]), &own["total"]),
        (vec!["ticket.txt"], &json!(1))
    );
    assert_eq!(search("q=timetabel")["suggestion"], "timetable");
    assert_eq!(
        member.json("/api/v1/search?q=timetabel")["suggestion"],
        Value::Null
    );
    member.get("/api/v1/documents/1/related").expect(404);
    let related = admin.json("/api/v1/documents/3/related");
    assert_eq!(names(&related["copy_of"]), ["order-41.txt"]);
    assert_eq!(names(&related["similar"])[0], "order-42.txt");

    let report = admin.json("/api/v1/search/queries");
    assert_eq!(report["commonest"][0]["query"], "winter");
    let typo = json!({"query": "timetabel", "times": 2, "in_vain": 2});
    assert_eq!(report["found_nothing"][0], typo);
}

#[test]
fn a_person_searches_narrows_and_follows_a_suggestion_in_a_browser() {
    let site = site();
    let browser = Browser::open(&site);
    browser.sign_in(&site, "head");
    browser.go("/search");
    browser.inspect("search-start");
    browser.fill("[name=q]", "wintre\n");
    browser.sees(".empty", "Nothing was found");
    browser.inspect("search-nothing");
    browser.click(".search-suggestion a");
    browser.sees("[role=status]", "5 documents");
    browser.sees(".search-snippet", MARKUP);
    browser.sees(".search-facts", "Likely a copy");
    browser.inspect("search-results");
    browser.click(".search-summary .tabs a:last-child");
    browser.sees("section h2", "Orders");
    browser.click(".search-form summary");
    browser.fill("[name=group]", "department");
    browser.click(".search-form details button");
    browser.sees("[role=status]", "2 documents");
    browser.sees("section h2", "Minutes");
    browser.inspect("search-grouped");

    browser.click(".search-title a[href*='page=2']");
    browser.sees("main", "The winter timetable of the library");

    browser.go("/documents/3");
    browser.sees(".search-copy", "order-41.txt");
    browser.sees("#related", "order-42.txt");
    browser.inspect("search-related");
    browser.click(".search-terms a");
    browser.sees(".search-hits", "order-41.pdf");

    site.office.write("synonyms.txt", "ticket chipta");
    browser.go("/search/queries");
    browser.sees(".search-others", "wintre");
    browser.sees("[role=alert]", "line 1 has no commas");
    browser.inspect("search-queries");

    for (language, total) in [("ru", "1 документ"), ("uz", "1 ta hujjat")] {
        site.office
            .run(&["people", "change", "head", "--language", language]);
        browser.go("/search?q=samarqand&state=assigned");
        browser.sees("[role=status]", total);
        browser.sees("mark", "Самарқанд");
        browser.inspect(&format!("search-{language}"));
    }
}
