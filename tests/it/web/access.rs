//! Signing in, and what keeps others out.

use std::net::TcpListener;

use super::browser::Browser;
use super::site::{Site, client};
use crate::support::files::order;
use crate::support::{Office, wait_until};

const PASSWORD: &str = "длинный parol 1";

#[test]
fn the_first_start_prints_a_link_that_makes_the_first_admin_once() {
    let site = Site::start(Office::new());
    site.daemon.wait_for_log("/welcome/");
    let log = site.daemon.log();
    let link = log[log.find("/welcome/").unwrap()..]
        .lines()
        .next()
        .unwrap();

    let browser = Browser::open(&site);
    browser.go(link);
    browser.inspect("set-up");
    browser.fill("[name=login]", "Karimova");
    browser.fill("[name=password]", PASSWORD);
    browser.click("button.primary");
    browser.sees(".me", "Admin");
    browser.go("/queue");
    browser.inspect("queue-empty");
    site.stranger().get(link).expect(410);

    browser.click(".me button");
    browser.sees("h1", "Sign in");
    browser.go("/queue?list=done");
    browser.inspect("sign-in");
    browser.fill("[name=login]", "karimova");
    browser.fill("[name=password]", PASSWORD);
    browser.click("button.primary");
    browser.sees(".tabs [aria-current]", "Done");

    let Site { daemon, office, .. } = site;
    assert!(daemon.ctrl_c());
    let site = Site::start(office);
    site.stranger().page("/login");
    assert!(!site.daemon.log().contains("/welcome/"));
}

#[test]
fn a_link_signs_in_once_and_a_scanner_does_not_spend_it() {
    let site = Site::new();
    let link = site.link("tutor");
    client().head(format!("{}{link}", site.url)).send().unwrap();
    let messenger = site
        .stranger()
        .with("user-agent", "TelegramBot (like TwitterBot)");
    assert_eq!(messenger.get(&link).header("set-cookie"), "");
    let welcome = site.stranger().get(&link).expect(303);
    assert!(
        welcome
            .header("set-cookie")
            .ends_with("HttpOnly; SameSite=Lax")
    );
    site.in_session(&welcome).page("/queue");
    site.stranger().get(&link).expect(410);

    let link = site.link("tutor");
    site.office.sql("UPDATE credentials SET expires_at = now()");
    site.stranger().get(&link).expect(410);
    site.in_session(&welcome).get("/queue").expect(303);
}

#[test]
fn a_change_asked_for_by_another_sites_page_is_refused() {
    let site = Site::new();
    let tutor = site.signed_in("tutor");
    for foreign in [
        tutor.with("origin", "http://other.example"),
        tutor.with("origin", "null"),
        tutor.with("sec-fetch-site", "same-site"),
    ] {
        foreign.form("/logout", &[]).expect(403);
    }
    tutor.page("/queue");
    tutor.form("/logout", &[]).expect(303);
    tutor.get("/queue").expect(303);
}

#[test]
fn guessing_is_limited_and_a_new_password_ends_other_sessions() {
    let site = Site::new();
    let (tutor, elsewhere) = (site.signed_in("tutor"), site.signed_in("tutor"));
    tutor
        .form("/account/password", &[("new", "short")])
        .expect(422);
    tutor
        .form("/account/password", &[("new", PASSWORD)])
        .expect(303);
    elsewhere.get("/queue").expect(303);
    tutor
        .form("/account/password", &[("new", "without the old one")])
        .expect(422);
    assert!(
        site.office
            .sql("SELECT password_hash FROM people WHERE login = 'tutor'")
            .starts_with("$argon2id$")
    );

    let sign_in = |address, password| {
        let visitor = site.stranger().with("x-forwarded-for", address);
        visitor.form("/login", &[("login", "tutor"), ("password", password)])
    };
    for _ in 0..5 {
        sign_in("192.0.2.1", "a wrong guess").expect(422);
    }
    sign_in("192.0.2.1", PASSWORD).expect(429);
    site.in_session(&sign_in("192.0.2.2", PASSWORD))
        .page("/queue");
}

#[test]
fn a_token_opens_only_the_api_until_it_is_revoked() {
    let site = Site::new();
    let tutor = site.signed_in("tutor");
    let page = tutor
        .form("/account/tokens", &[("label", "scanner")])
        .text();
    let token = page
        .split("readonly value=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    let program = site
        .stranger()
        .with("authorization", &format!("Bearer {token}"));
    assert_eq!(program.json("/api/v1/me")["login"], "tutor");
    program.get("/account").expect(303);

    let listed = program.json("/api/v1/people/tutor/credentials");
    assert_eq!(listed[0]["label"], "scanner");
    tutor
        .form(
            &format!("/people/tutor/credentials/{}/revoke", listed[0]["id"]),
            &[],
        )
        .expect(303);
    program.get("/api/v1/me").expect(401);

    tutor
        .form("/people/tutor", &[("role", "admin")])
        .expect(403);
}

#[test]
fn routing_goes_on_while_the_port_is_taken() {
    let office = Office::new();
    let squatter = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = squatter.local_addr().unwrap();
    office.write(
        "docroute.toml",
        format!("[web]\nlisten = \"{address}\"\n[[inbox]]\nsettle_seconds = 0.1"),
    );
    let daemon = office.start();
    assert_eq!(office.route("a.pdf", order(1))["assignee"], "head");
    wait_until("the problem in the status", || {
        office
            .run(&["status"])
            .contains(&format!("cannot listen on {address}"))
    });
    assert!(!daemon.log().contains("/welcome/"));

    drop(squatter);
    daemon.wait_for_log("/welcome/");
    assert!(
        client()
            .get(format!("http://{address}/health"))
            .send()
            .unwrap()
            .status()
            .is_success()
    );
}
