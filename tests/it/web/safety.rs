//! What a person must not see, and what must stay text.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use serde_json::json;

use super::browser::Browser;
use super::site::{Site, User};
use crate::support::files::{order, text_pdf};

/// The rows of an export, none of whose cells may be a formula.
fn exported(user: &User, query: &str) -> Vec<Vec<Data>> {
    let file = user
        .get(&format!("/register.xlsx?{query}"))
        .expect(200)
        .body;
    let mut workbook = Xlsx::new(Cursor::new(file)).unwrap();
    let name = workbook.sheet_names().remove(0);
    assert!(workbook.worksheet_formula(&name).unwrap().is_empty());
    workbook
        .worksheet_range(&name)
        .unwrap()
        .rows()
        .map(<[_]>::to_vec)
        .collect()
}

#[test]
fn a_member_sees_only_their_own_documents_everywhere() {
    let site = Site::new();
    site.upload("secret-order.pdf", order(1));
    let own = site.upload("ticket.pdf", text_pdf(&["A boarding pass"]));
    site.clerk()
        .act(&own, "confirm", json!({"category": "travel"}))
        .expect(200);
    let tutor = site.signed_in("tutor");

    for list in ["/queue", "/register", "/api/v1/documents"] {
        let page = tutor.page(list);
        assert!(
            page.contains("ticket.pdf") && !page.contains("secret-order"),
            "{list}"
        );
        assert!(
            !tutor
                .page(&format!("{list}?assignee=head"))
                .contains("secret-order"),
            "{list}"
        );
    }
    assert_eq!(
        tutor
            .page("/queue")
            .matches(r#"<span class="count">1<"#)
            .count(),
        2
    );
    assert_eq!(exported(&tutor, "").len(), 2);
    assert_eq!(exported(&tutor, "assignee=head").len(), 1);
    for part in ["", "/file", "/text", "/pages/1"] {
        let ask = |id| tutor.get(&format!("/api/v1/documents/{id}{part}"));
        ask(2).expect(200);
        assert_eq!(ask(1).expect(404).body, ask(99).body, "{part}");
    }

    // A picture that the browser kept is not confirmed once the document has gone to another.
    let picture = tutor.get("/documents/2/pages/1");
    let again = tutor.with("if-none-match", picture.header("etag"));
    again.get("/documents/2/pages/1").expect(304);
    tutor
        .act(&own, "forward", json!({"to": "head"}))
        .expect(200);
    again.get("/documents/2/pages/1").expect(404);
}

#[test]
fn the_export_keeps_cyrillic_holds_no_formula_and_has_no_gap() {
    let site = Site::new();
    let names = [
        "=1+1.pdf",
        "Приказ ўқув.pdf",
        "gone.pdf",
        "@SUM(A1).pdf",
        "+_x0041_.pdf",
    ];
    for (name, number) in names.into_iter().zip(1..) {
        site.upload(name, order(number));
    }
    site.with_token("head")
        .delete("/api/v1/documents/3")
        .expect(200);

    let clerk = site.signed_in("secretary").with("accept-language", "ru");
    for query in ["", "from=2000-01-01&until=2999-01-01"] {
        let rows = exported(&clerk, query);
        assert_eq!((rows.len(), &rows[0][0]), (6, &Data::from("Номер")));
        for ((row, name), number) in rows[1..].iter().zip(names).zip(1..) {
            assert!(row[0].to_string().ends_with(&format!("-00000{number}")));
            match name {
                "gone.pdf" => {
                    assert!(row[2] == Data::Empty && row[6].to_string().starts_with("Удалён"))
                }
                _ => assert!(
                    row[2] == name && matches!(row[1], Data::DateTime(_)),
                    "{row:?}"
                ),
            }
        }
    }
    assert_eq!(exported(&clerk, "category=orders").len(), 5);
    assert_eq!(exported(&clerk, "until=2000-01-01").len(), 1);
}

#[test]
fn names_notes_and_uploaded_html_stay_text() {
    let site = Site::new();
    let markup = "<img src=x class=planted>";
    let page = "<!doctype html><script>document.title = 'ran'</script><p>I hereby order &lt;img src=x class=planted&gt;";
    let document = site.upload(&format!("{markup}.html"), page);
    site.office
        .run(&["people", "change", "head", "--name", markup]);
    site.clerk()
        .act(&document, "confirm", json!({"category": "orders"}))
        .expect(200);
    site.clerk()
        .act(&document, "return", json!({"note": markup}))
        .expect(200);

    let clerk = site.signed_in("secretary");
    for path in ["/documents/1/file", "/documents/1/view"] {
        let file = clerk.get(path).expect(200);
        assert_eq!(file.text(), page);
        assert_eq!(file.header("content-type"), "application/octet-stream");
        assert!(
            file.header("content-disposition")
                .starts_with("attachment; filename*=UTF-8''%3Cimg%20src")
        );
        assert!(file.header("content-security-policy").contains("sandbox"));
    }
    let browser = Browser::open(&site);
    browser.sign_in(&site, "secretary");
    for path in [
        "/review",
        "/review/1",
        "/documents/1",
        "/arrivals",
        "/register",
        "/people",
    ] {
        browser.go(path);
        browser.sees("main", markup);
        assert_eq!(
            browser.evaluate("document.querySelectorAll('.planted').length"),
            0,
            "{path}"
        );
    }
}
