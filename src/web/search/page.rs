//! The search page.

use axum::extract::Query;
use maud::{Markup, html};

use super::LENS;
use super::asked::{Asked, HITS_A_PAGE};
use super::form::form;
use crate::search::{Hit, Results};
use crate::store::Role;
use crate::web::ui::{self, documents};
use crate::web::wording::Wording;
use crate::web::{Error, Page, Result, Viewer, t};
use crate::workflow::people;

const GROUPS_A_PAGE: usize = 8;
const TIPS: [&str; 5] = ["words", "phrase", "prefix", "without", "number"];

pub async fn show(viewer: Viewer, Query(asked): Query<Asked>) -> Result<Page> {
    let mut db = viewer.db().await?;
    let wording = &Wording::of(&viewer, &mut db).await?;
    let people = people::directory(&mut db, &viewer.actor).await?;
    drop(db);

    let (name, query) = (t!(viewer, "search"), asked.q.trim());
    let limit = if asked.grouped {
        GROUPS_A_PAGE
    } else {
        HITS_A_PAGE
    };
    let (title, answer) = if query.is_empty() {
        (name.clone(), tips(&viewer))
    } else {
        let answer = match asked.answer(&viewer, limit).await {
            Ok(results) => found(&viewer, wording, &asked, &results, limit),
            Err(Error::Refused(why)) => {
                html! { p.banner.warn role="alert" { (why) } (tips(&viewer)) }
            }
            Err(error) => return Err(error),
        };
        (format!("{query} · {name}"), answer)
    };
    let lead = if viewer.is(Role::Clerk) {
        "search-lead"
    } else {
        "search-lead-member"
    };
    let content = html! {
        (ui::heading(&name, &t!(viewer, lead), html! {
            @if viewer.is(Role::Admin) { a.button href="/search/queries" { (t!(viewer, "search-report")) } }
        }))
        (form(&viewer, wording, &people, &asked))
        (answer)
    };
    Ok(Page::new(title, content))
}

fn tips(viewer: &Viewer) -> Markup {
    html! {
        section.card.stack {
            h2 { (t!(viewer, "search-tips")) }
            dl.search-tips { @for tip in TIPS {
                dt { code { (t!(viewer, format!("search-example-{tip}"))) } }
                dd { (t!(viewer, format!("search-tip-{tip}"))) }
            } }
        }
    }
}

fn found(
    viewer: &Viewer,
    wording: &Wording,
    asked: &Asked,
    results: &Results,
    limit: usize,
) -> Markup {
    let skipped = asked.skip.unwrap_or(0);
    let first = (skipped > 0).then(|| asked.url_with(|_| ()));
    let next = results
        .more
        .then(|| asked.url_with(|asked| asked.skip = Some(skipped + limit)));
    let mut hits = results.hits.iter();
    html! {
        @if results.rebuilding { p.banner { (t!(viewer, "search-rebuilding")) } }
        @if let Some(suggestion) = &results.suggestion {
            p.search-suggestion {
                (t!(viewer, "search-did-you-mean")) " "
                a href=(asked.url_with(|asked| asked.q.clone_from(suggestion))) { (suggestion) }
            }
        }
        @if results.total == 0 {
            (ui::empty(LENS, &t!(viewer, "search-nothing"), &match asked.criteria().is_empty() {
                true => t!(viewer, "search-nothing-hint"),
                false => t!(viewer, "search-nothing-filtered"),
            }))
        } @else {
            @if results.partial { p.banner.warn { (t!(viewer, "search-partial")) } }
            .search-summary {
                nav.tabs { @for (grouped, label) in [(false, "search-best-first"), (true, "search-by-category")] {
                    (ui::tab(&asked.url_with(|asked| asked.grouped = grouped), &t!(viewer, label), 0, asked.grouped == grouped))
                } }
                p.muted role="status" { (t!(viewer, "search-total", count = results.total)) }
            }
            @for group in &results.groups {
                section.stack.tight {
                    .row.apart {
                        h2 { (wording.category_or_none(group.category.as_ref())) " " span.count { (group.total) } }
                        @if let Some(category) = group.category.as_ref().filter(|_| group.total > group.shown) {
                            a href=(asked.url_with(|asked| (asked.grouped, asked.category) = (false, Some(category.to_string())))) {
                                (t!(viewer, "search-whole-group"))
                            }
                        }
                    }
                    (list(wording, hits.by_ref().take(group.shown)))
                }
            }
            @if hits.len() > 0 { (list(wording, hits)) }
            (ui::pager(viewer, first, next))
        }
    }
}

fn list<'a>(wording: &Wording, hits: impl Iterator<Item = &'a Hit>) -> Markup {
    html! { ol.card.flush.search-hits { @for hit in hits { (item(wording, hit)) } } }
}

fn item(wording: &Wording, hit: &Hit) -> Markup {
    let Hit {
        document, snippet, ..
    } = hit;
    let page = snippet.as_ref().map(|s| s.page).filter(|&page| page > 1);
    let href = ui::url(&documents::path(document), [("page", page)]);
    html! {
        li {
            .search-title { (documents::title(wording, document, &href)) }
            @if let Some(snippet) = snippet {
                p.search-snippet {
                    span.badge.quiet { (t!(wording, "search-page", page = snippet.page)) } " "
                    @for part in &snippet.fragments {
                        @if part.hit { mark { (part.text) } } @else { (part.text) }
                    }
                }
            }
            .row.search-facts {
                (documents::state(wording, document))
                span { (documents::category(wording, document)) }
                span.muted { (documents::assignee(wording, document)) }
                @if let Some(original) = hit.copy_of {
                    a.badge.warn href={ "/documents/" (original) } { (t!(wording, "search-likely-copy")) }
                }
            }
        }
    }
}
