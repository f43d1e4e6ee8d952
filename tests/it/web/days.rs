//! A clerk's, an assignee's and an admin's day, in a real browser.

use serde_json::{Value, json};

use super::browser::{Browser, ENTER};
use super::site::Site;
use crate::support::files::{minutes_text, order, order_text, text_pdf};
use crate::support::wait_until;

/// All three categories have a phrase in it, so it goes to review.
fn unclear(number: usize) -> Vec<u8> {
    text_pdf(&[&format!(
        "Letter {number}\nThe boarding pass, the minutes of the meeting and the order of the rector."
    )])
}

fn place(site: &Site, document: &Value) -> Value {
    let now = site.document(&document["id"]);
    json!([
        now["state"],
        now["category"],
        now["assignee"],
        now["confirmed"]
    ])
}

#[test]
fn a_clerk_reviews_by_keyboard() {
    let site = Site::new();
    let letters: Vec<_> = (1..=5)
        .map(|n| site.upload(&format!("letter-{n}.pdf"), unclear(n)))
        .collect();
    let browser = Browser::open(&site);
    browser.sign_in(&site, "secretary");
    browser.sees(".tabs [aria-current]", "5");
    browser.inspect("review");

    browser.press(ENTER);
    browser.sees("h1", "letter-1.pdf");
    browser.sees("mark", "boarding pass");
    browser.wait_for_script("document.querySelector('.picture img').naturalWidth > 0");
    browser.inspect("desk");
    let offered =
        browser.evaluate("[...document.querySelectorAll('.choice')].map(choice => choice.value)");
    assert_eq!(offered.as_array().unwrap().len(), 3);

    browser.press(ENTER);
    browser.sees("h1", "letter-2.pdf");
    assert_eq!(place(&site, &letters[0])[1], offered[0]);
    browser.press_with_control('z');
    browser.sees("h1", "letter-1.pdf");
    assert_eq!(
        place(&site, &letters[0]),
        json!(["review", offered[0], null, false])
    );
    browser.press("3");
    browser.sees("h1", "letter-2.pdf");
    assert_eq!(place(&site, &letters[0])[1], offered[2]);

    browser.press(&format!("trav{ENTER}"));
    browser.sees("h1", "letter-3.pdf");
    assert_eq!(
        place(&site, &letters[1]),
        json!(["assigned", "travel", "tutor", true])
    );

    // A colleague is quicker, and nothing of theirs is overwritten.
    let colleague = site.with_token("head");
    colleague
        .act(&letters[2], "confirm", json!({"category": "travel"}))
        .expect(200);
    browser.press("2");
    browser.sees(".toast.bad", "head changed this document meanwhile");
    assert_eq!(
        place(&site, &letters[2]),
        json!(["assigned", "travel", "tutor", true])
    );

    // Right category, other person.
    browser.fill("#decision [name=assignee]", "head");
    browser.click(".give");
    browser.sees("h1", "letter-4.pdf");
    assert_eq!(
        place(&site, &letters[2]),
        json!(["assigned", "travel", "head", true])
    );

    browser.go("/review");
    browser.click("[data-tick-all]");
    browser.fill("#ticked [name=category]", "Minutes");
    browser.inspect("review-ticked");
    browser.click("#ticked .primary");
    browser.sees(".toast", "confirmed: 2");
    browser.inspect("review-empty");
    assert_eq!(
        place(&site, &letters[4]),
        json!(["assigned", "minutes", "secretary", true])
    );
    browser.click(".toast [data-key]");
    browser.sees(".tabs [aria-current]", "2");
}

#[test]
fn a_clerk_uploads_splits_and_joins() {
    let site = Site::new();
    let browser = Browser::open(&site);
    browser.sign_in(&site, "secretary");
    browser.go("/arrivals");
    browser.inspect("arrivals-empty");

    let pages = [
        order_text(1),
        "The order goes on.".to_owned(),
        minutes_text(2),
    ];
    site.office
        .write("stack.pdf", text_pdf(&pages.each_ref().map(String::as_str)));
    browser.fill(
        ".drop input",
        site.office.path("stack.pdf").to_str().unwrap(),
    );
    browser.sees(".toast", "Files uploaded: 1");
    site.placed(&json!(1));
    browser.go("/documents/1/split");
    browser.click("[name=start][value='3']");
    browser.inspect("split");
    browser.click("button[form=split]");
    // The list fills in by itself as the parts are read.
    browser.sees("#arrivals", "Orders → head");
    browser.sees("#arrivals", "Minutes → secretary");

    browser.click("[aria-label='stack (1-2).pdf']");
    browser.click("[aria-label='stack (3).pdf']");
    browser.click(".join");
    browser.click(".leaf:first-child [data-shift=later]");
    browser.inspect("join");
    browser.click("button[form=join]");
    browser.sees(".toast", "Joined");
    site.placed(&json!(4));
    let text = site.clerk().json("/api/v1/documents/4/text");
    assert!(
        text["pages"][0]["text"]
            .as_str()
            .unwrap()
            .starts_with("MINUTES")
    );

    browser.evaluate(
        "(files => {
            for (const [name, text] of [['a.txt', 'Same'], ['b.txt', 'Same'], ['c.pdf', '']]) files.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer: files, bubbles: true, cancelable: true}));
        })(new DataTransfer())",
    );
    browser.sees(".toast", "Duplicates among them: 1");
    browser.sees("#arrivals", "The file is empty. Ask the sender");
    browser.wait_for_script("!document.querySelector('[data-live]')");
    browser.inspect("arrivals");
    browser.click("[action$=force] button");
    browser.sees("h1", "b.txt");

    browser.go("/register");
    browser.fill("[name=source]", "upload");
    browser.fill("[name=state]", "Done");
    browser.click("main form .primary");
    browser.wait_for_script("document.querySelectorAll('tbody tr').length == 3");
    browser.inspect("register");
}

#[test]
fn an_assignee_works_through_the_queue() {
    let site = Site::new();
    site.office
        .run(&["people", "change", "tutor", "--role", "admin"]);
    site.office
        .run(&["people", "change", "head", "--role", "member"]);
    let orders: Vec<_> = (1..=4)
        .map(|n| site.upload(&format!("order-{n}.pdf"), order(n)))
        .collect();
    site.office
        .sql("UPDATE documents SET due_on = current_date - 3 WHERE id = 2");
    let browser = Browser::open(&site);
    browser.sign_in(&site, "head");
    browser.sees("tbody tr:first-child", "days late");
    browser.inspect("queue");

    browser.click("a.name");
    browser.sees("h1", "order-2.pdf");
    browser.sees("#reasons", "I hereby order");
    browser.inspect("document");
    browser.click("[action$=accept] button");
    browser.sees(".facts", "In progress");
    assert_eq!(
        place(&site, &orders[1]),
        json!(["accepted", "orders", "head", true])
    );
    site.office.write("жавоб.txt", "Done as ordered.");
    browser.fill("#finish [name=note]", "Published.");
    browser.fill(
        "#finish [name=reply]",
        site.office.path("жавоб.txt").to_str().unwrap(),
    );
    browser.click("#finish button");
    browser.sees(".toast", "order-2.pdf is done");
    browser.go("/documents/2");
    browser.sees("#history", "Published.");
    browser.inspect("document-done");
    let reply = browser.evaluate("document.querySelector('#history a').pathname");
    assert_eq!(
        site.signed_in("head").page(reply.as_str().unwrap()),
        "Done as ordered."
    );

    browser.go("/documents/1");
    browser.click("#forward summary");
    browser.fill("#forward [name=to]", "tutor");
    browser.click("#forward button");
    browser.sees(".toast", "went to tutor");
    assert_eq!(
        place(&site, &orders[0]),
        json!(["assigned", "orders", "tutor", false])
    );

    browser.go("/documents/3");
    browser.click("#return summary");
    browser.fill("#return [name=note]", "It is for the dean.");
    browser.click("#return button");
    browser.sees(".toast", "went back to the clerks");
    assert!(
        site.signed_in("secretary")
            .page("/review")
            .contains("It is for the dean.")
    );

    browser.go("/account");
    browser.evaluate("document.querySelector('[name=last_day]').value = '2999-01-01'");
    browser.fill("[name=deputy]", "secretary");
    browser.click("#absences .primary");
    browser.sees("#absences", "Deputy: secretary");
    browser.inspect("account");
    assert_eq!(place(&site, &orders[3])[2], "secretary");

    browser.go("/queue");
    for (language, title) in [("ru", "Моя очередь"), ("uz", "Navbatim")] {
        browser.click(&format!(".tongues [value={language}]"));
        browser.sees("h1", title);
        browser.inspect(&format!("queue-{language}"));
    }
}

#[test]
fn an_admin_manages_people_and_watches_the_office() {
    let site = Site::new();
    let browser = Browser::open(&site);
    browser.sign_in(&site, "head");
    browser.go("/dashboard");
    browser.inspect("dashboard-empty");

    browser.go("/people");
    browser.fill("#add [name=login]", "Каримова");
    browser.fill("#add [name=name]", "Nodira Karimova");
    browser.click("#add button");
    browser.sees("h1", "A sign-in link for Nodira Karimova");
    browser.inspect("link");
    let link = browser.evaluate("new URL(document.querySelector('#secret').value).pathname");
    let newcomer = site.in_session(&site.stranger().get(link.as_str().unwrap()));
    newcomer.get("/review").expect(403);

    let document = site.upload("order.pdf", order(1));
    site.upload("minutes.txt", minutes_text(1));
    site.clerk()
        .act(&document, "confirm", json!({"assignee": "каримова"}))
        .expect(200);
    site.office
        .sql("UPDATE documents SET due_on = current_date - 2 WHERE id = 1");
    browser.go("/people");
    browser.sees("tbody", "1 overdue");
    browser.inspect("people");
    browser.click("a[href^='/people/%']");
    browser.fill("#details [name=role]", "Clerk");
    browser.click("#details button");
    browser.sees(".toast", "Saved");
    browser.inspect("person");
    assert!(newcomer.page("/review").contains("past their due date"));

    browser.fill("[name=successor]", "tutor");
    browser.click("#remove button");
    browser.sees(".toast", "handed over: 1");
    newcomer.get("/queue").expect(303);
    browser.go("/documents/1");
    browser.sees("#history", "Corrected: Orders → Nodira Karimova");
    browser.sees(
        "#history",
        "Handed over from a removed person: Orders → tutor",
    );

    std::fs::remove_dir_all(site.office.path("inbox")).unwrap();
    site.office.write("inbox", "not a folder");
    wait_until("the source's problem", || {
        site.clerk().json("/api/v1/dashboard")["sources"][0]["problems"][0].is_string()
    });
    browser.go("/dashboard");
    browser.sees(".tiles .bad", "1");
    browser.sees(".bars", "Minutes");
    browser.sees("#sources", "Has a problem");
    browser.inspect("dashboard");

    browser.go("/documents/1");
    browser.click("#erase button");
    browser.sees("tbody", "Deleted on");
    browser.go("/documents/1");
    browser.sees("h1", "Nothing here");
    browser.inspect("not-found");
}
