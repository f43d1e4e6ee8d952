//! Every route against every role. The files in `routes/` say who may use each, one a line:
//! `METHOD PATH WHO [BODY]`, where WHO is `anyone`, `member`, `holder` (the document's assignee,
//! and clerks), `clerk` or `admin`. A route that needs fields before it can refuse has a BODY.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::site::{Answer, Site, User};
use crate::support::files::text_pdf;

const RANKS: [&str; 5] = ["anyone", "member", "holder", "clerk", "admin"];

struct Route {
    method: String,
    path: String,
    rank: usize,
    body: Option<String>,
}

fn files(folder: &str) -> impl Iterator<Item = String> {
    let all = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).into_iter();
    all.filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok())
}

fn declared() -> Vec<Route> {
    let text: String = files("tests/it/web/routes").collect();
    let route = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] => None,
        [method, path, who, ref body @ ..] => Some(Route {
            method: method.to_owned(),
            path: path.to_owned(),
            rank: RANKS.iter().position(|rank| *rank == who).unwrap(),
            body: body.first().map(ToString::to_string),
        }),
        _ => panic!("not a route: {line}"),
    };
    text.lines().filter_map(route).collect()
}

/// What the source gives to a router, and what the API says of itself.
fn served(site: &Site) -> BTreeSet<String> {
    let mut served = BTreeSet::new();
    for code in files("src/web") {
        for call in code.split(".route(").skip(1) {
            let (path, rest) = call.trim_start()[1..].split_once('"').unwrap();
            let mut depth = 1;
            let handlers = rest.split(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth == 0
            });
            let handlers = handlers.into_iter().next().unwrap();
            for method in ["get", "post", "put", "patch", "delete"] {
                if handlers.contains(&format!(" {method}("))
                    || handlers.contains(&format!(".{method}("))
                {
                    served.insert(format!("{} {path}", method.to_uppercase()));
                }
            }
        }
    }
    let description = site.stranger().json("/api/v1/openapi.json");
    for (path, operations) in description["paths"].as_object().unwrap() {
        let methods = operations.as_object().unwrap().keys();
        served.extend(methods.map(|method| format!("{} {path}", method.to_uppercase())));
    }
    served
}

/// With a body that the route can parse where it needs no fields, and ids that exist where they can.
fn ask(user: &User, route: &Route, id: &str) -> Answer {
    let filled = route.path.split('/').map(|part| match part {
        "{login}" => "bystander",
        "{name}" => "app.js",
        "{sha256}" => "0000000000000000000000000000000000000000000000000000000000000000",
        "{credential}" => "0",
        "{id}" => id,
        _ if part.starts_with('{') => "1",
        _ => part,
    });
    let request = user.request(
        route.method.parse().unwrap(),
        &filled.collect::<Vec<_>>().join("/"),
    );
    Answer::to(match route.method.as_str() {
        "GET" => request,
        _ if route.path.ends_with("/finish-with-reply")
            || route.path == "/documents/{id}/finish" =>
        {
            request.multipart(reqwest::blocking::multipart::Form::new().text("note", ""))
        }
        _ if route.path.starts_with("/api/") => request
            .header("content-type", "application/json")
            .body(route.body.clone().unwrap_or("{}".to_owned())),
        _ => request
            .header("content-type", "application/x-www-form-urlencoded")
            .body(route.body.clone().unwrap_or("to=nobody".to_owned())),
    })
}

#[test]
fn every_route_admits_the_roles_that_it_should_and_no_others() {
    let site = Site::new();
    let mut routes = declared();
    let names = routes
        .iter()
        .map(|route| format!("{} {}", route.method, route.path));
    let (names, served): (BTreeSet<_>, _) = (names.collect(), served(&site));
    let differing: Vec<_> = names.symmetric_difference(&served).collect();
    assert!(
        differing.is_empty(),
        "served or declared in routes/, but not both: {differing:#?}"
    );

    for login in ["outsider", "bystander"] {
        site.office.run(&["people", "add", login]);
    }
    let logins = ["outsider", "tutor", "secretary", "head"];
    let sessions = logins.map(|login| site.signed_in(login));
    let tokens = logins.map(|login| site.with_token(login));
    let (admin, mut document) = (&tokens[3], Value::Null);

    // Reading before changing, and last what ends a session.
    routes.sort_by_key(|route| (route.path == "/logout", route.method != "GET"));
    for route in &routes {
        let users = if route.path.starts_with("/api/") {
            &tokens
        } else {
            &sessions
        };
        for (rank, user) in [&site.stranger()].into_iter().chain(users).enumerate() {
            // Puts back what an earlier request may have moved, closed or removed.
            if document.is_null() || (route.method != "GET" && rank > 0) {
                if admin
                    .get(&format!("/api/v1/documents/{}", document["id"]))
                    .status
                    != 200
                {
                    document = site.upload(
                        "a.pdf",
                        text_pdf(&["A letter about the weather", "Its second page"]),
                    );
                }
                let to_tutor = json!({"category": "travel", "assignee": "tutor"});
                admin
                    .post(
                        &format!("/api/v1/documents/{}/confirm", document["id"]),
                        to_tutor,
                    )
                    .expect(200);
                if route.path.contains("{login}") {
                    admin.post("/api/v1/people", json!({"login": "bystander"}));
                }
            }
            let answer = ask(user, route, &document["id"].to_string());
            let who = format!(
                "{} {} as {}: {}",
                route.method, route.path, RANKS[rank], answer.status
            );
            let to_login = answer.header("location").starts_with("/login")
                && answer.header("set-cookie").is_empty();
            let hidden = answer.status == 404 && answer.text().contains("no such document");
            let refused = to_login || matches!(answer.status, 401 | 403) || hidden;
            assert_eq!(refused, rank < route.rank, "{who}");
            assert!(answer.status < 500, "{who}");
            assert!(
                answer
                    .header("content-security-policy")
                    .contains("default-src 'none'"),
                "{who}"
            );
        }
    }
}
