use super::*;
use crate::web::browser::Browser;

#[test]
fn an_admin_edits_tries_replays_saves_and_restores_a_rule() {
    let site = Site::new();
    let (office, before) = (&site.office, rule_file(&site.office, TRAVEL));
    teach(office);
    let browser = Browser::open(&site);
    browser.sign_in(&site, "head");
    browser.click("nav a[href='/rules']");
    browser.sees("td", "Travel");
    browser.inspect("rules");

    browser.click("a[href*='travel.toml']");
    browser.sees("#faults", "No faults");
    browser.fill("[name=text]", "agenda = 10\n\"expense claim\" = 4");
    browser.sees("#faults .bad", "Line 6 The weight of “expense claim”");
    browser.sees("#faults .warn", "also a phrase of department/minutes.toml");
    browser.sees(".gutter .bad", "6");
    browser.fill("[name=text]", "0");
    browser.wait_for_script("!document.querySelector('#faults .bad')");

    office.write("sample.pdf", text_pdf(&[&claim_text(9)]));
    browser.fill("#sample-file", office.path("sample.pdf").to_str().unwrap());
    browser.sees("#trial", "routed as “Travel”");
    browser.sees("#trial mark", "EXPENSE CLAIM");
    browser.click("#run-replay");
    browser.sees("#replay", "Fixes 3, breaks 0.");
    browser.inspect("rules-editor");
    assert_eq!(rule_file(office, TRAVEL), before);

    office.write(&format!("rules/{TRAVEL}"), format!("{before}visa = 10\n"));
    browser.click("#save");
    browser.sees(".diff del", "visa = 10");
    browser.inspect("rules-conflict");
    browser.click("[name=replace]");
    browser.click("#save");
    browser.sees(".toast", "of the rules is in force");
    assert_eq!(
        rule_file(office, TRAVEL),
        format!("{before}agenda = 10\n\"expense claim\" = 40")
    );

    browser.go("/rules/report");
    browser.sees("details[open] .badge.bad", "misleads");
    browser.inspect("rules-report");
    browser.click("tr:has(.badge.bad) [name=remove]");
    browser.sees("td .badge", "Removed");
    assert!(!rule_file(office, TRAVEL).contains("agenda"));

    browser.go("/rules/versions");
    browser.sees("tbody tr:first-child", "head");
    browser.inspect("rules-versions");
    browser.click("a[href='/rules/versions/1']");
    browser.sees(".banner", "Fixes 0, breaks 3.");
    browser.inspect("rules-version");
    browser.click("#restore");
    browser.sees(".toast", "of the rules is in force");
    assert_eq!(rule_file(office, TRAVEL), before);

    browser.go("/rules/suggestions");
    let first = "document.querySelector('form.phrase').elements";
    let [file, phrase] =
        ["file", "phrase"].map(|name| browser.evaluate(&format!("{first}.{name}.value")));
    browser.click("form.phrase button");
    browser.sees("td .badge", "In force");
    browser.inspect("rules-suggestions");
    assert!(rule_file(office, file.as_str().unwrap()).contains(&format!("{phrase} = ")));

    office.write(
        "expert.csv",
        "Toifa;Ibora;Vazn\ntravel;xizmat safari;30\ninvoices;hisob-faktura;40\n",
    );
    browser.go("/rules/sheet");
    browser.inspect("rules-sheet");
    browser.fill("[name=file]", office.path("expert.csv").to_str().unwrap());
    browser.click("#preview");
    browser.sees(".diff ins", "xizmat safari");
    browser.inspect("rules-import");
    browser.click("#save");
    browser.sees("td", "invoices.toml");
    assert!(rule_file(office, TRAVEL).contains("\"xizmat safari\" = 30"));
}

#[test]
fn groups_are_filed_at_once_and_become_categories() {
    let site = site_with_backlog();
    let browser = Browser::open(&site);
    browser.sign_in(&site, "head");
    browser.click("nav a[href='/groups']");
    browser.sees(".group", "4 documents");
    browser.click("[aria-label='claim-3.pdf']");
    browser.fill(".group [name=category]", "Travel");
    browser.inspect("groups");
    browser.click(".group .primary");
    browser.sees(".toast", "Documents filed: 3.");
    assert_eq!(
        queue(&site.office, "tutor"),
        ["claim-1.pdf", "claim-2.pdf", "claim-4.pdf"]
    );

    browser.click(".group .draft");
    browser.sees("#faults", "No faults");
    browser.evaluate("document.forms.editor.file.value = 'finance/invoices.toml'");
    browser.click("#save");
    browser.sees("h1", "finance/invoices.toml");
    assert!(rule_file(&site.office, "finance/invoices.toml").contains("Drafted from 3 documents"));
    site.daemon.wait_for_log("rules 2 are in force");

    for language in ["ru", "uz"] {
        site.office
            .sql(&format!("UPDATE people SET language = '{language}'"));
        for (name, path) in [
            ("groups", "/groups"),
            ("rules-editor", "/rules/edit?file=finance/invoices.toml"),
            ("rules-report", "/rules/report"),
        ] {
            browser.go(path);
            assert_eq!(
                browser.evaluate("document.body.textContent.includes('workbench-')"),
                false
            );
            browser.inspect(&format!("{name}-{language}"));
        }
    }
    browser.go("/groups");
    assert_eq!(
        browser.evaluate("document.querySelector('[name=category]').value"),
        "invoices"
    );
}
