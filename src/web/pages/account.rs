//! One's own account: details, absences, password, sessions and tokens.

use axum::routing::{get, post};
use axum::{Extension, Form, Router};
use maud::{Markup, html};
use serde::Deserialize;

use super::people::sections;
use crate::store::{self, Language};
use crate::web::frame::visitor::{Visitor, local_path};
use crate::web::wording::Wording;
use crate::web::{App, Page, Result, See, Viewer, t, ui};
use crate::workflow::access::{self, MIN_PASSWORD_CHARS};
use crate::workflow::people::{self, Details};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/account", get(show))
        .route("/account/language", post(set_language))
        .route("/account/password", post(set_password))
        .route("/account/tokens", post(make_token))
}

async fn show(viewer: Viewer) -> Result<Page> {
    let (mut db, person) = (viewer.db().await?, &viewer.person);
    let wording = &Wording::of(&viewer, &mut db).await?;
    let mut others = people::directory(&mut db, &viewer.actor).await?;
    others.retain(|other| other.id != person.id);
    let absences = sections::absences(&viewer, &mut db, wording, person, &others).await?;
    let credentials = sections::credentials(&viewer, &mut db, wording, person).await?;
    let title = t!(viewer, "account");
    let content = html! {
        (ui::heading(&title, &format!("{} · {}", person.login, t!(viewer, format!("role-{}", person.role))), html! {}))
        .columns {
            .stack { (sections::details(&viewer, person)) (absences) }
            .stack {
                (password(&viewer))
                section.card.stack {
                    (credentials)
                    form #token .beside method="post" action="/account/tokens" {
                        label { (t!(viewer, "token-label")) input name="label" required autocomplete="off"; }
                        button { (t!(viewer, "token-make")) }
                    }
                }
            }
        }
    };
    Ok(Page::new(title, content))
}

fn password(viewer: &Viewer) -> Markup {
    html! {
        form #password .card.stack method="post" action="/account/password" {
            h2 { (t!(viewer, "password")) }
            // Tells a password manager whose password it is.
            input hidden autocomplete="username" value=(viewer.person.login);
            @if access::needs_old_password(&viewer.person, &viewer.credential) {
                label { (t!(viewer, "password-old")) input type="password" name="old" required autocomplete="current-password"; }
            }
            label {
                (t!(viewer, "password-new"))
                input type="password" name="new" required minlength=(MIN_PASSWORD_CHARS) autocomplete="new-password";
                small { (t!(viewer, "password-hint", least = MIN_PASSWORD_CHARS)) }
            }
            .row { button.primary { (t!(viewer, "password-set")) } }
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Typed {
    language: Option<Language>,
    back: String,
    old: String,
    new: String,
    label: String,
}

async fn set_language(
    viewer: Viewer,
    Form(Typed { language, back, .. }): Form<Typed>,
) -> Result<See> {
    let (mut db, details) = (
        viewer.begin().await?,
        Details {
            language,
            ..Details::default()
        },
    );
    people::change(&mut db, &viewer.actor, &viewer.person.login, &details).await?;
    store::commit(db).await?;
    Ok(See::other(
        local_path(&back).unwrap_or_else(|| "/".to_owned()),
    ))
}

async fn set_password(
    viewer: Viewer,
    Extension(visitor): Extension<Visitor>,
    Form(typed): Form<Typed>,
) -> Result<See> {
    let (store, client) = (viewer.app.store(), visitor.client());
    access::set_password(
        store,
        &viewer.person,
        &viewer.credential,
        (&typed.old, &typed.new),
        &client,
    )
    .await?;
    Ok(See::other("/account").saying(t!(viewer, "password-changed")))
}

async fn make_token(viewer: Viewer, Form(typed): Form<Typed>) -> Result<Page> {
    let token = access::token(
        &mut *viewer.db().await?,
        &viewer.actor,
        &viewer.person,
        &typed.label,
    )
    .await?;
    Ok(sections::secret(
        &viewer,
        t!(viewer, "token"),
        &t!(viewer, "token-hint"),
        &token.0,
        "/account",
    ))
}
