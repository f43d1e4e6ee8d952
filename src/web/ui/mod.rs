//! Small pieces that pages are made of. `assets/base.css` styles them.

pub mod charts;
pub mod documents;
pub mod icons;

use std::fmt::Display;
use std::str::FromStr;

use maud::{Markup, html};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Viewer, t};
use crate::rules::{Category, RuleSet};
use crate::store::people::Person;

/// Rows on one page of a list.
pub const ROWS: usize = 50;
/// Badges count no further.
pub const MOST_COUNTED: i64 = 1000;

/// A path with a query, from pairs or a struct. `None` values are left out.
pub fn url(path: &str, query: impl Serialize) -> String {
    match serde_urlencoded::to_string(query) {
        Ok(query) if !query.is_empty() => format!("{path}?{query}"),
        _ => path.to_owned(),
    }
}

/// For `deserialize_with`: a form sends a field that was left empty as an empty string.
pub fn blank_is_none<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    let text = String::deserialize(field)?;
    let text = Some(text.trim()).filter(|text| !text.is_empty());
    text.map(str::parse)
        .transpose()
        .map_err(serde::de::Error::custom)
}

/// Fit to stand in a path or a header.
pub fn escaped(text: &str) -> String {
    let pair = serde_urlencoded::to_string([("", text)]).unwrap_or_default();
    pair.trim_start_matches('=')
        .replace('+', "%20")
        .replace('*', "%2A")
}

pub fn icon(path: &str) -> Markup {
    html! { svg.icon viewBox="0 0 24 24" aria-hidden="true" { path d=(path) {} } }
}

pub fn count(count: i64) -> Markup {
    html! {
        @if count >= MOST_COUNTED { span.count { (MOST_COUNTED - 1) "+" } }
        @else if count > 0 { span.count { (count) } }
    }
}

pub fn avatar(name: &str) -> Markup {
    let initials: String = name
        .split_whitespace()
        .take(2)
        .filter_map(|word| word.chars().next())
        .collect();
    html! { span.avatar aria-hidden="true" { (initials.to_uppercase()) } }
}

/// The top of a page.
pub fn heading(title: &str, lead: &str, actions: Markup) -> Markup {
    html! {
        header.heading {
            div { h1 { (title) } @if !lead.is_empty() { p { (lead) } } }
            .row { (actions) }
        }
    }
}

pub fn tab(href: &str, label: &str, documents: i64, current: bool) -> Markup {
    html! { a href=(href) aria-current=[current.then_some("page")] { (label) (count(documents)) } }
}

/// What stands in place of a list with nothing in it.
pub fn empty(drawing: &str, title: &str, hint: &str) -> Markup {
    html! { .card.empty { (icon(drawing)) h2 { (title) } p { (hint) } } }
}

/// Links to the start of a list, if this is not it, and to its next part, if there is one.
pub fn pager(viewer: &Viewer, first: Option<String>, next: Option<String>) -> Markup {
    html! {
        @if first.is_some() || next.is_some() {
            nav.pager {
                @if let Some(first) = first { a.button href=(first) { (icon(icons::LEFT)) (t!(viewer, "first-page")) } }
                @if let Some(next) = next { a.button rel="next" href=(next) { (t!(viewer, "next-page")) (icon(icons::RIGHT)) } }
            }
        }
    }
}

/// The `option`s of a choice among people, by name.
pub fn people_options<'a>(
    viewer: &Viewer,
    people: impl IntoIterator<Item = &'a Person>,
    chosen: Option<&str>,
) -> Markup {
    let mut people: Vec<_> = people.into_iter().collect();
    people.sort_by_key(|person| person.name.to_lowercase());
    html! {
        @for person in people {
            option value=(person.login) selected[chosen == Some(&person.login)] {
                (person.name)
                @if person.deputy.is_some() { " (" (t!(viewer, "away")) ")" }
            }
        }
    }
}

/// The pager of a list whose other parameters are in `start`.
pub fn cursor_pager(
    viewer: &Viewer,
    start: &str,
    cursor: Option<i64>,
    next: Option<i64>,
) -> Markup {
    let joint = if start.contains('?') { '&' } else { '?' };
    let next = next.map(|next| format!("{start}{joint}cursor={next}"));
    pager(viewer, cursor.map(|_| start.to_owned()), next)
}

/// The categories that can be chosen, each with its name, in order of name.
pub fn live_categories<'a>(viewer: &Viewer, rules: &'a RuleSet) -> Vec<(&'a str, &'a Category)> {
    let live = rules
        .categories()
        .iter()
        .filter(|category| !category.retired);
    let mut named: Vec<_> = live
        .map(|category| (category.name.get(viewer.language.as_str()), category))
        .collect();
    named.sort_by_cached_key(|(name, _)| name.to_lowercase());
    named
}

pub fn category_options(viewer: &Viewer, chosen: Option<&str>) -> Markup {
    let rules = viewer.rules();
    html! {
        @for (name, category) in live_categories(viewer, &rules) {
            option value=(category.id) selected[chosen == Some(category.id.as_str())] { (name) }
        }
    }
}
