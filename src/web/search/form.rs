//! The query field and the filters.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::LENS;
use super::asked::Asked;
use crate::search::MOST_CHARACTERS;
use crate::store::State;
use crate::store::people::Person;
use crate::web::wording::{UPLOAD, Wording};
use crate::web::{Viewer, t, ui};

/// Each value with its label.
type Options = Vec<(String, String)>;

pub fn form(viewer: &Viewer, wording: &Wording, people: &[Person], asked: &Asked) -> Markup {
    let is_filtered = !asked.criteria().is_empty();
    let choice = |name: &str, label: String, options: Options, chosen: Option<&str>| {
        // A link may name what is no longer on offer, and sending the form must not drop it.
        let unlisted = chosen.filter(|chosen| options.iter().all(|(value, _)| value != chosen));
        html! {
            label { (label) select name=(name) {
                option value="" { (t!(viewer, "any")) }
                @if let Some(value) = unlisted { option value=(value) selected { (value) } }
                @for (value, label) in &options { option value=(value) selected[chosen == Some(value)] { (label) } }
            } }
        }
    };
    let people = people.iter().map(|p| (p.login.clone(), p.name.clone()));
    let states = State::ALL.iter();
    let states = states.map(|state| (state.to_string(), t!(viewer, format!("state-{state}"))));
    html! {
        form.card.stack.search-form action="/search" role="search" {
            .search-field {
                input type="search" name="q" value=(asked.q) maxlength=(MOST_CHARACTERS) autofocus[asked.q.is_empty()]
                    aria-label=(t!(viewer, "search")) placeholder=(t!(viewer, "search-placeholder"));
                button.primary { (ui::icon(LENS)) span { (t!(viewer, "search-submit")) } }
            }
            @if asked.grouped { input type="hidden" name="grouped" value="true"; }
            details open[is_filtered] {
                summary { (t!(viewer, "search-filters")) }
                .fields {
                    (choice("category", t!(viewer, "category"), categories(wording), asked.category.as_deref()))
                    (choice("group", t!(viewer, "search-group"), groups(wording), asked.group.as_deref()))
                    (choice("assignee", t!(viewer, "assignee"), by_label(people), asked.assignee.as_deref()))
                    (choice("state", t!(viewer, "state"), states.collect(), asked.state.map(State::as_str)))
                    (choice("source", t!(viewer, "source"), sources(viewer, wording), asked.source.as_deref()))
                    label { (t!(viewer, "received-from")) input type="date" name="from" value=[asked.from]; }
                    label { (t!(viewer, "received-until")) input type="date" name="until" value=[asked.until]; }
                }
                .row {
                    button { (t!(viewer, "filter-apply")) }
                    @if is_filtered { a href=(ui::url("/search", [("q", &asked.q)])) { (t!(viewer, "filter-clear")) } }
                }
            }
        }
    }
}

fn by_label(options: impl Iterator<Item = (String, String)>) -> Options {
    let mut options: Options = options.collect();
    options.sort_by_cached_key(|(_, label)| label.to_lowercase());
    options
}

fn categories(wording: &Wording) -> Options {
    let all = wording.rules.categories().iter();
    by_label(all.map(|category| (category.id.to_string(), wording.category(&category.id))))
}

fn groups(wording: &Wording) -> Options {
    let all = wording.rules.categories().iter();
    let groups: BTreeSet<_> = all.filter_map(|category| category.group.as_ref()).collect();
    by_label(groups.iter().map(|id| (id.to_string(), id.to_string())))
}

fn sources(viewer: &Viewer, wording: &Wording) -> Options {
    let config = viewer.app.config();
    let inboxes = config.inboxes().iter().map(|inbox| inbox.name.as_str());
    let queues = config.amqp.iter().map(|queue| queue.name.as_str());
    let names = inboxes.chain(queues).chain([UPLOAD]);
    by_label(names.map(|name| (name.to_owned(), wording.source(name))))
}
