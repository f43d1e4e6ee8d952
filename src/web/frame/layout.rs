//! The page around a handler's content: the menu, its counts, and the notice.

use std::sync::LazyLock;

use axum::http::Method;
use maud::{DOCTYPE, Markup, html};

use super::assets;
use super::language::own_name;
use super::reply::{Notice, Tone};
use super::visitor::Visitor;
use crate::store::listing::Filter;
use crate::store::{Language, Role, credentials};
use crate::web::ui::{self, icons};
use crate::web::{Page, Result, Viewer, parts, t};
use crate::workflow::view;

/// An entry of the menu.
pub struct Link {
    /// The menu is sorted by this.
    pub place: u8,
    pub path: &'static str,
    /// A message's key.
    pub label: &'static str,
    /// The path of a 24×24 line drawing.
    pub icon: &'static str,
    pub role: Role,
    /// The documents whose number stands beside it.
    pub counts: Option<fn(&Viewer) -> Filter>,
}

static LINKS: LazyLock<Vec<&Link>> = LazyLock::new(|| {
    let mut links: Vec<_> = parts().into_iter().flat_map(|part| part.links).collect();
    links.sort_by_key(|link| link.place);
    links
});

pub(super) async fn render(visitor: &Visitor, viewer: Option<&Viewer>, page: Page) -> String {
    let body = match viewer {
        Some(viewer) => {
            // A page that says the database is down must not need it.
            let counts = counts(viewer).await.unwrap_or_default();
            html! {
                body.app {
                    a.skip href="#content" { (t!(viewer, "skip-to-content")) }
                    (menu(visitor, viewer, &counts))
                    main #content {
                        @if !viewer.person.has_password && visitor.path != "/account" {
                            p.banner { (t!(viewer, "no-password-yet")) " " a href="/account#password" { (t!(viewer, "choose-password")) } }
                        }
                        (page.content)
                    }
                    (notice(viewer))
                }
            }
        }
        None => html! { body.gate { main { (brand()) (page.content) } } },
    };
    let document = html! {
        (DOCTYPE)
        html lang=(visitor.language) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (page.title) " · docroute" }
                link rel="icon" href=[assets::urls("logo.svg").next()];
                @for url in assets::urls(".css") { link rel="stylesheet" href=(url); }
                @for url in assets::urls(".js") { script type="module" src=(url) {} }
            }
            (body)
        }
    };
    document.into_string()
}

/// One for each of `LINKS`. It also takes the notice, which is shown once.
async fn counts(viewer: &Viewer) -> Result<Vec<i64>> {
    let mut db = viewer.db().await?;
    if viewer.credential.notice.is_some() {
        credentials::set_notice(&mut db, viewer.credential.id, None).await?;
    }
    let mut counts = Vec::new();
    for link in LINKS.iter() {
        counts.push(match link.counts.filter(|_| viewer.is(link.role)) {
            Some(filter) => {
                view::count(&mut db, &viewer.actor, &filter(viewer), ui::MOST_COUNTED).await?
            }
            None => 0,
        });
    }
    Ok(counts)
}

fn brand() -> Markup {
    html! { a.brand href="/" { img src=[assets::urls("logo.svg").next()] alt="" width="28" height="28"; "docroute" } }
}

fn menu(visitor: &Visitor, viewer: &Viewer, counts: &[i64]) -> Markup {
    let here = |path| visitor.path.starts_with(path).then_some("page");
    html! {
        header.menu {
            (brand())
            nav {
                @for (index, link) in LINKS.iter().enumerate().filter(|(_, link)| viewer.is(link.role)) {
                    a href=(link.path) aria-current=[here(link.path)] {
                        (ui::icon(link.icon))
                        span { (t!(viewer, link.label)) }
                        (ui::count(counts.get(index).copied().unwrap_or(0)))
                    }
                }
            }
            form.tongues method="post" action="/account/language" {
                @if visitor.method == Method::GET { input type="hidden" name="back" value=(visitor.path); }
                @for &language in Language::ALL {
                    button name="language" value=(language) title=(own_name(language)) aria-label=(own_name(language))
                        aria-current=[(language == viewer.language).then_some("true")] { (language) }
                }
            }
            .me {
                a href="/account" aria-current=[here("/account")] title=(t!(viewer, "account")) {
                    (ui::avatar(&viewer.person.name))
                    span.who { b { (viewer.person.name) } small { (t!(viewer, format!("role-{}", viewer.person.role))) } }
                }
                form method="post" action="/logout" {
                    button title=(t!(viewer, "sign-out")) aria-label=(t!(viewer, "sign-out")) { (ui::icon(icons::LEAVE)) }
                }
            }
        }
    }
}

fn notice(viewer: &Viewer) -> Markup {
    let notice = viewer.credential.notice.clone();
    let Some(Notice { tone, text, undo }) =
        notice.and_then(|notice| serde_json::from_value(notice).ok())
    else {
        return Markup::default();
    };
    let bad = tone == Tone::Bad;
    html! {
        .toast.bad[bad] role=(if bad { "alert" } else { "status" }) {
            (ui::icon(if bad { icons::ALERT } else { icons::CHECK }))
            p { (text) }
            @if let Some(document) = undo {
                form method="post" action={ "/documents/" (document) "/undo" } {
                    button data-key="Ctrl+KeyZ" { (t!(viewer, "undo")) kbd { "Ctrl Z" } }
                }
            }
            button.dismiss type="button" aria-label=(t!(viewer, "close")) { (ui::icon(icons::CROSS)) }
        }
    }
}
