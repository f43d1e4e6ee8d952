//! The office's people. Admins manage them; clerks may enter absences.

mod actions;
pub mod sections;

use std::collections::HashMap;

use axum::Router;
use axum::extract::Path;
use axum::routing::{get, post};
use maud::html;

use crate::store::people::Person;
use crate::store::{Role, figures};
use crate::web::wording::Wording;
use crate::web::{App, Clerk, Page, Result, t, ui};
use crate::workflow::people;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/people", get(list).post(actions::add))
        .route("/people/{login}", get(show).post(actions::change))
        .route("/people/{login}/link", post(actions::link))
        .route("/people/{login}/remove", post(actions::remove))
        .route("/people/{login}/absences", post(actions::add_absence))
        .route(
            "/people/{login}/absences/{absence}/cancel",
            post(actions::cancel_absence),
        )
        .route(
            "/people/{login}/credentials/{credential}/revoke",
            post(actions::revoke),
        )
}

fn path(person: &Person) -> String {
    format!("/people/{}", ui::escaped(&person.login))
}

async fn list(Clerk(viewer): Clerk) -> Result<Page> {
    let mut db = viewer.db().await?;
    let wording = Wording::of(&viewer, &mut db).await?;
    let mut people = people::directory(&mut db, &viewer.actor).await?;
    people.sort_by_cached_key(|person| person.name.to_lowercase());
    let loads = figures::loads(&mut db).await?.into_iter();
    let loads: HashMap<_, _> = loads
        .map(|load| (load.login, (load.open, load.overdue)))
        .collect();

    let (title, is_admin) = (t!(viewer, "people"), viewer.is(Role::Admin));
    let content = html! {
        (ui::heading(&title, &t!(viewer, if is_admin { "people-lead" } else { "people-clerk-lead" }), html! {}))
        .card.flush { table.list {
            thead { tr { th { (t!(viewer, "full-name")) } th { (t!(viewer, "role")) } th { (t!(viewer, "open-documents")) } th {} } }
            tbody { @for person in &people { tr {
                @let (open, overdue) = loads.get(&person.login).copied().unwrap_or_default();
                td.title { .named {
                    (ui::avatar(&person.name))
                    div {
                        a.name href=(path(person)) { (person.name) }
                        small { (person.login) @if let Some(email) = &person.email { " · " (email) } }
                    }
                } }
                td { (t!(viewer, format!("role-{}", person.role))) }
                td {
                    @if open > 0 { a href=(ui::url("/register", [("assignee", person.login.as_str()), ("open", "true")])) { (t!(viewer, "open-count", count = open)) } }
                    @if overdue > 0 { " " span.badge.bad { (t!(viewer, "overdue-count", count = overdue)) } }
                }
                td.end { .row {
                    @if let Some(deputy) = &person.deputy { span.badge.warn { (t!(viewer, "away-with", deputy = wording.person(deputy))) } }
                    @if is_admin && !person.has_password { span.badge.quiet { (t!(viewer, "no-password")) } }
                } }
            } } }
        } }
        @if is_admin {
            form #add .card.stack method="post" action="/people" autocomplete="off" {
                h2 { (t!(viewer, "add-person")) }
                .fields {
                    label { (t!(viewer, "login")) input name="login" required maxlength="64" autocapitalize="none"; }
                    label { (t!(viewer, "full-name")) input name="name"; }
                    label { (t!(viewer, "email")) input type="email" name="email"; }
                    (sections::role_field(&viewer, Role::Member))
                    button.primary { (t!(viewer, "add")) }
                }
                small { (t!(viewer, "roles-hint")) }
            }
        }
    };
    Ok(Page::new(title, content))
}

async fn show(Clerk(viewer): Clerk, Path(login): Path<String>) -> Result<Page> {
    let mut db = viewer.db().await?;
    let person = &people::find(&mut db, &login).await?;
    let mut others = people::directory(&mut db, &viewer.actor).await?;
    others.retain(|other| other.id != person.id);
    let wording = &Wording::of(&viewer, &mut db).await?;
    let absences = sections::absences(&viewer, &mut db, wording, person, &others).await?;
    let lead = format!(
        "{} · {}",
        person.login,
        t!(viewer, format!("role-{}", person.role))
    );
    if !viewer.is(Role::Admin) {
        let content =
            html! { (ui::heading(&person.name, &lead, html! {})) .columns { (absences) } };
        return Ok(Page::new(&person.name, content));
    }
    let credentials = sections::credentials(&viewer, &mut db, wording, person).await?;
    let content = html! {
        (ui::heading(&person.name, &lead, html! {
            form method="post" action={ (path(person)) "/link" } { button { (t!(viewer, "make-link")) } }
        }))
        .columns {
            .stack { (sections::details(&viewer, person)) (absences) }
            .stack {
                section.card.stack { (credentials) }
                form #remove .card.stack method="post" action={ (path(person)) "/remove" }
                    data-confirm=(t!(viewer, "remove-question", name = &person.name)) {
                    h2 { (t!(viewer, "remove-person")) }
                    small { (t!(viewer, "remove-hint")) }
                    .beside {
                        label {
                            (t!(viewer, "successor"))
                            select name="successor" { option value="" { (t!(viewer, "successor-none")) } (ui::people_options(&viewer, &others, None)) }
                        }
                        button.danger { (t!(viewer, "remove")) }
                    }
                }
            }
        }
    };
    Ok(Page::new(&person.name, content))
}
