//! The cards that a person's page and one's own account share.

use maud::{Markup, html};

use super::path;
use crate::store::people::Person;
use crate::store::{CredentialKind, Db, Language, Role, today};
use crate::web::frame::language::own_name;
use crate::web::wording::Wording;
use crate::web::{Page, Result, Viewer, t, ui};
use crate::workflow::{self, access};

pub fn role_field(viewer: &Viewer, chosen: Role) -> Markup {
    html! {
        label {
            (t!(viewer, "role"))
            select name="role" { @for &role in Role::ALL { option value=(role) selected[role == chosen] { (t!(viewer, format!("role-{role}"))) } } }
        }
    }
}

pub fn details(viewer: &Viewer, person: &Person) -> Markup {
    // Saving fixes one's own language, because a digest has no browser to follow.
    let own = (person.id == viewer.person.id).then_some(viewer.language);
    let chosen = person.language.or(own);
    html! {
        form #details .card.stack method="post" action=(path(person)) {
            h2 { (t!(viewer, "details")) }
            label { (t!(viewer, "full-name")) input name="name" value=(person.name) required; }
            label {
                (t!(viewer, "email"))
                input type="email" name="email" value=[&person.email];
                small { (t!(viewer, if viewer.app.config().mail.is_some() { "email-hint" } else { "email-unused" })) }
            }
            .fields {
                label {
                    (t!(viewer, "language"))
                    select name="language" {
                        @if chosen.is_none() { option value="" { (t!(viewer, "language-of-browser")) } }
                        @for &language in Language::ALL { option value=(language) selected[chosen == Some(language)] { (own_name(language)) } }
                    }
                }
                @if viewer.is(Role::Admin) { (role_field(viewer, person.role)) }
            }
            .row { button.primary { (t!(viewer, "save")) } }
        }
    }
}

pub async fn absences(
    viewer: &Viewer,
    db: &mut Db,
    wording: &Wording,
    person: &Person,
    others: &[Person],
) -> Result<Markup> {
    let planned = workflow::absences::of_person(db, &viewer.actor, person).await?;
    Ok(html! {
        section #absences .card.stack {
            h2 { (t!(viewer, "absences")) }
            small { (t!(viewer, "absences-hint")) }
            @for absence in planned {
                form.entry method="post" action={ (path(person)) "/absences/" (absence.id) "/cancel" } {
                    div {
                        (wording.date(absence.first_day)) " – " (wording.date(absence.last_day))
                        small { (t!(viewer, "deputy")) ": " (wording.person(&absence.deputy)) }
                    }
                    button.small { (t!(viewer, if absence.first_day <= today() { "absence-end" } else { "cancel" })) }
                }
            }
            form.stack method="post" action={ (path(person)) "/absences" } {
                .fields {
                    label { (t!(viewer, "first-day")) input type="date" name="first_day" value=(today()) min=(today()) required; }
                    label { (t!(viewer, "last-day")) input type="date" name="last_day" min=(today()) required; }
                    label {
                        (t!(viewer, "deputy"))
                        select name="deputy" required { option value="" { (t!(viewer, "choose-person")) } (ui::people_options(viewer, others, None)) }
                    }
                }
                .row { button.primary { (t!(viewer, "plan-absence")) } }
            }
        }
    })
}

/// The inside of a card.
pub async fn credentials(
    viewer: &Viewer,
    db: &mut Db,
    wording: &Wording,
    person: &Person,
) -> Result<Markup> {
    let credentials = access::credentials(db, &viewer.actor, person).await?;
    Ok(html! {
        h2 #credentials { (t!(viewer, "credentials")) }
        @if credentials.is_empty() { p.muted { (t!(viewer, "credentials-none")) } }
        @for credential in credentials {
            form.entry method="post" action={ (path(person)) "/credentials/" (credential.id) "/revoke" } {
                div {
                    (credential.label)
                    small {
                        (t!(viewer, if credential.kind == CredentialKind::Token { "token" } else { "session" }))
                        " · " (wording.time(credential.created_at))
                    }
                }
                @if credential.id == viewer.credential.id { span.badge.good { (t!(viewer, "this-session")) } }
                @else { button.small.danger { (t!(viewer, "revoke")) } }
            }
        }
    })
}

/// A link or a token. It is stored nowhere, so this is the only time that it is shown.
pub fn secret(viewer: &Viewer, title: String, hint: &str, secret: &str, back: &str) -> Page {
    let content = html! {
        (ui::heading(&title, hint, html! {}))
        .card.stack {
            .beside {
                input #secret readonly value=(secret) aria-label=(title);
                button type="button" data-copy=(t!(viewer, "copied")) { (t!(viewer, "copy")) }
            }
            .row { a.button.primary href=(back) { (t!(viewer, "close")) } }
        }
    };
    Page::new(title, content)
}
