use super::*;
use crate::web::site::{Answer, User};

/// The values of a page's fields of that name, where they hold no markup.
fn values<'a>(page: &'a str, name: &str) -> Vec<&'a str> {
    let start = format!("name=\"{name}\" value=\"");
    let rests = page
        .match_indices(&start)
        .map(|(at, _)| &page[at + start.len()..]);
    rests.map(|rest| rest.split('"').next().unwrap()).collect()
}

fn seen(admin: &User) -> String {
    values(&admin.page(&format!("/rules/edit?file={TRAVEL}")), "seen")[0].to_owned()
}

fn save(admin: &User, file: &str, seen: &str, text: &str) -> Answer {
    admin.form(
        "/rules/edit",
        &[("file", file), ("seen", seen), ("text", text)],
    )
}

#[test]
fn a_save_never_overwrites_what_the_admin_has_not_seen() {
    let site = Site::new();
    let (admin, office) = (site.signed_in("head"), &site.office);
    let opened = seen(&admin);
    let theirs = "\u{feff}name = \"Theirs\"\r\n";
    office.write(&format!("rules/{TRAVEL}"), theirs);

    let refused = save(&admin, TRAVEL, &opened, "name = 'Mine'\n")
        .expect(409)
        .text();
    assert!(refused.contains("Theirs") && refused.contains("name = 'Mine'\n</textarea>"));
    save(&admin, TRAVEL, "", "name = 'Mine'\n").expect(409);
    assert_eq!(rule_file(office, TRAVEL), theirs);

    let agreed = [
        ("file", TRAVEL),
        ("seen", &opened),
        ("text", "name = 'Mine'\n"),
        ("replace", values(&refused, "replace")[0]),
    ];
    admin.form("/rules/edit", &agreed).expect(303);
    assert_eq!(rule_file(office, TRAVEL), "\u{feff}name = 'Mine'\r\n");
    assert_eq!(office.json(&["rules", "versions"])[0]["author"], "head");
    admin.form("/rules/edit", &agreed).expect(409);
}

#[test]
fn a_faulty_or_misplaced_file_is_not_written_and_its_text_is_kept() {
    let site = Site::new();
    let (admin, before) = (site.signed_in("head"), rule_file(&site.office, TRAVEL));
    let refused = save(
        &admin,
        TRAVEL,
        &seen(&admin),
        "[phrases]\n'</textarea><b>' = 99",
    )
    .expect(422)
    .text();
    assert!(refused.contains("Line 2") && !refused.contains("</textarea><b>"));
    assert_eq!(rule_file(&site.office, TRAVEL), before);

    for path in ["../escaped.toml", "notes.txt", "Travel.toml"] {
        assert!(
            save(&admin, path, "", "name = 'Kept'")
                .expect(422)
                .text()
                .contains("name = 'Kept'")
        );
        assert!(!site.office.path("rules").join(path).exists());
    }
    admin.get("/rules/edit?file=../docroute.toml").expect(404);
    assert_eq!(site.office.json(&["rules", "versions"]).len(), 1);

    let russian = admin.with("accept-language", "ru");
    let checked = russian.form(
        "/rules/check",
        &[("file", TRAVEL), ("text", "asignee = 'x'")],
    );
    assert!(checked.expect(200).text().contains("Возможно, assignee?"));
}

#[test]
fn a_broken_folder_is_shown_and_can_be_reset() {
    let site = Site::new();
    let (admin, before) = (site.signed_in("head"), rule_file(&site.office, TRAVEL));
    site.office
        .write(&format!("rules/{TRAVEL}"), "name = 'T'\ndue_days = 'five'");
    let page = admin.page("/rules");
    assert!(page.contains("routed by version 1") && page.contains("travel.toml#line-2"));
    admin.form("/rules/versions/1", &[]).expect(303);
    assert_eq!(rule_file(&site.office, TRAVEL), before);
    assert!(!admin.page("/rules").contains("not in force"));
}

#[test]
fn filing_a_group_passes_over_what_a_colleague_has_dealt_with() {
    let site = site_with_backlog();
    let clerk = site.signed_in("secretary");
    let page = clerk.page("/groups");
    assert!(!page.contains("/rules/draft") && !page.contains("cake.pdf"));
    let mut form: Vec<_> = values(&page, "document")[..4]
        .iter()
        .map(|&seen| ("document", seen))
        .collect();
    clerk.form("/groups", &form).expect(422);

    site.office.confirm(
        &site.office.placed("claim-2.pdf"),
        &["--category", "orders"],
    );
    form.push(("category", "travel"));
    clerk.form("/groups", &form).expect(303);
    assert!(
        clerk
            .page("/groups")
            .contains("filed: 3. Left as they are, because they changed meanwhile: 1.")
    );
    assert_eq!(
        queue(&site.office, "tutor"),
        ["claim-1.pdf", "claim-3.pdf", "claim-4.pdf"]
    );
    assert_eq!(queue(&site.office, "head"), ["claim-2.pdf"]);
}
