//! Signing in by password or one-time link, making the first admin, and signing out.

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Form, Router};
use maud::{Markup, html};
use serde::Deserialize;

use crate::store::Language;
use crate::web::frame::error::Problem;
use crate::web::frame::language::own_name;
use crate::web::frame::visitor::{Visitor, local_path};
use crate::web::{App, Page, Result, See, Viewer, t, ui};
use crate::workflow::access::{self, FirstAdmin, MIN_PASSWORD_CHARS, Secret, Welcome};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/login", get(ask).post(sign_in))
        .route("/welcome/{secret}", get(welcome).post(set_up))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Typed {
    login: String,
    name: String,
    password: String,
    next: Option<String>,
}

async fn ask(
    Extension(visitor): Extension<Visitor>,
    viewer: Option<Extension<Viewer>>,
    Query(typed): Query<Typed>,
) -> Response {
    match viewer {
        Some(_) => See::other("/").into_response(),
        None => login_page(&visitor, &typed, None).into_response(),
    }
}

async fn sign_in(
    State(app): State<App>,
    Extension(visitor): Extension<Visitor>,
    Form(typed): Form<Typed>,
) -> Response {
    let session = access::sign_in(
        app.store(),
        &typed.login,
        &typed.password,
        &visitor.client(),
    )
    .await;
    answer(&visitor, &typed, session, login_page)
}

async fn welcome(
    State(app): State<App>,
    Extension(visitor): Extension<Visitor>,
    Path(secret): Path<String>,
) -> Result<Response> {
    if visitor.is_preview {
        return Ok(StatusCode::OK.into_response());
    }
    let mut db = app.store().connection().await?;
    Ok(
        match access::follow_link(&mut db, &secret, &visitor.client()).await? {
            Welcome::Session(session) => enter(&visitor, &session, None),
            Welcome::SetUp => set_up_page(&visitor, &Typed::default(), None).into_response(),
        },
    )
}

async fn set_up(
    State(app): State<App>,
    Extension(visitor): Extension<Visitor>,
    Path(secret): Path<String>,
    Form(typed): Form<Typed>,
) -> Response {
    let admin = FirstAdmin {
        login: &typed.login,
        name: &typed.name,
        password: &typed.password,
    };
    let session = access::set_up(app.store(), &secret, &admin, &visitor.client()).await;
    answer(&visitor, &typed, session, set_up_page)
}

pub async fn sign_out(
    viewer: Viewer,
    Extension(visitor): Extension<Visitor>,
) -> Result<impl IntoResponse> {
    let mut db = viewer.db().await?;
    access::revoke(&mut db, &viewer.actor, &viewer.person, viewer.credential.id).await?;
    Ok((
        [(header::SET_COOKIE, visitor.cookie(None))],
        See::other("/login"),
    ))
}

/// Lets the person in, or shows the form again with what was wrong.
fn answer(
    visitor: &Visitor,
    typed: &Typed,
    session: crate::workflow::Result<Secret>,
    form: fn(&Visitor, &Typed, Option<&str>) -> Page,
) -> Response {
    match session {
        Ok(session) => enter(visitor, &session, typed.next.as_deref()),
        Err(error) => {
            let problem = Problem::of(&error.into(), visitor.language);
            (problem.status, form(visitor, typed, Some(&problem.message))).into_response()
        }
    }
}

fn enter(visitor: &Visitor, session: &Secret, next: Option<&str>) -> Response {
    let next = next.and_then(local_path).unwrap_or_else(|| "/".to_owned());
    (
        [(header::SET_COOKIE, visitor.cookie(Some(session)))],
        See::other(next),
    )
        .into_response()
}

fn login_page(visitor: &Visitor, typed: &Typed, mistake: Option<&str>) -> Page {
    let title = t!(visitor, "sign-in");
    let content = html! {
        form.card.stack method="post" {
            h1 { (title) }
            @if let Some(mistake) = mistake { p.banner.bad role="alert" { (mistake) } }
            @if let Some(next) = &typed.next { input type="hidden" name="next" value=(next); }
            (login_field(visitor, typed))
            label { (t!(visitor, "password")) input type="password" name="password" required autocomplete="current-password"; }
            button.primary { (title) }
            small { (t!(visitor, "forgot-password")) }
        }
        (languages(visitor, typed))
    };
    Page::new(title, content)
}

fn set_up_page(visitor: &Visitor, typed: &Typed, mistake: Option<&str>) -> Page {
    let title = t!(visitor, "set-up");
    let content = html! {
        form.card.stack method="post" {
            h1 { (title) }
            p.muted { (t!(visitor, "set-up-lead")) }
            @if let Some(mistake) = mistake { p.banner.bad role="alert" { (mistake) } }
            (login_field(visitor, typed))
            label { (t!(visitor, "full-name")) input name="name" value=(typed.name) autocomplete="name"; }
            label {
                (t!(visitor, "password"))
                input type="password" name="password" required minlength=(MIN_PASSWORD_CHARS) autocomplete="new-password";
                small { (t!(visitor, "password-hint", least = MIN_PASSWORD_CHARS)) }
            }
            button.primary { (t!(visitor, "set-up-submit")) }
        }
        (languages(visitor, typed))
    };
    Page::new(title, content)
}

fn login_field(visitor: &Visitor, typed: &Typed) -> Markup {
    html! {
        label {
            (t!(visitor, "login"))
            input name="login" value=(typed.login) required autofocus autocomplete="username" autocapitalize="none";
        }
    }
}

fn languages(visitor: &Visitor, typed: &Typed) -> Markup {
    html! {
        nav.languages {
            @for &language in Language::ALL {
                a href=(ui::url("", [("language", Some(language.as_str())), ("next", typed.next.as_deref())]))
                  lang=(language) aria-current=[(language == visitor.language).then_some("true")] { (own_name(language)) }
            }
        }
    }
}
