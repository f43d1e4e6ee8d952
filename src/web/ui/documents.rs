//! How a document looks in a list.

use maud::{Markup, html};

use crate::store::documents::Document;
use crate::store::{RoutedBy, State, today};
use crate::web::t;
use crate::web::wording::Wording;

/// Its name as a link, over its register number, source and day of arrival.
pub fn title(wording: &Wording, document: &Document, href: &str) -> Markup {
    html! {
        a.name href=(href) { (document.file_name) }
        small { (document.number) " · " (wording.source(&document.source)) " · " (wording.day_of(document.received_at)) }
    }
}

pub fn path(document: &Document) -> String {
    format!("/documents/{}", document.id)
}

pub fn state(wording: &Wording, document: &Document) -> Markup {
    let tone = match document.state {
        _ if document.set_aside => "",
        State::Received => "",
        State::Review => "warn",
        State::Assigned | State::Accepted => "info",
        State::Done => "good",
    };
    html! { span.badge.(tone) { (wording.state(document)) } }
}

/// With a mark where nobody has vouched for a mere rule match.
pub fn category(wording: &Wording, document: &Document) -> Markup {
    html! {
        @match &document.category {
            Some(id) => span.muted[document.state == State::Review] { (wording.category(id)) },
            None => span.muted { (t!(wording, "no-category")) },
        }
        @if document.routed_by == Some(RoutedBy::Provisional) && !document.confirmed {
            " " span.badge.quiet { (t!(wording, "routed-provisional")) }
        }
    }
}

pub fn assignee(wording: &Wording, document: &Document) -> Markup {
    html! { @if let Some(login) = &document.assignee && !document.set_aside { (wording.person(login)) } }
}

pub fn due(wording: &Wording, document: &Document) -> Markup {
    let Some(day) = document.due_on else {
        return Markup::default();
    };
    let (days, date) = ((day - today()).num_days(), wording.date(day));
    html! {
        @match days {
            _ if !document.is_open() => span.muted data-label=(t!(wording, "due")) { (date) },
            ..0 => span.badge.bad title=(date) { (t!(wording, "days-late", days = -days)) },
            0 => span.badge.warn title=(date) { (t!(wording, "due-today")) },
            _ => span data-label=(t!(wording, "due")) { (date) },
        }
    }
}
