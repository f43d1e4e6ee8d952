//! The heading and the forms of a document's page. The review desk borrows some.

use maud::{Markup, html};

use crate::store::State;
use crate::store::documents::Document;
use crate::store::people::Person;
use crate::web::pages::review::List;
use crate::web::ui::{self, icons};
use crate::web::wording::Wording;
use crate::web::{Viewer, fields, files, t};
use crate::workflow::MAX_NOTE_CHARS;

pub fn action(document: &Document, name: &str) -> String {
    format!("/documents/{}/{name}", document.id)
}

pub fn heading(wording: &Wording, document: &Document, actions: Markup) -> Markup {
    let (source, time) = (
        wording.source(&document.source),
        wording.time(document.received_at),
    );
    ui::heading(
        &document.file_name,
        &format!("{} · {source} · {time}", document.number),
        actions,
    )
}

/// What the assignee of an open document can do.
pub fn work(viewer: &Viewer, document: &Document, people: &[Person]) -> Markup {
    let note = html! { label { (t!(viewer, "note")) textarea name="note" rows="2" maxlength=(MAX_NOTE_CHARS) {} } };
    let others = people
        .iter()
        .filter(|person| Some(person.id) != document.assignee_id);
    let is_accepted = document.state == State::Accepted;
    html! {
        section.card.flush.work {
            @if !is_accepted {
                form.row.apart method="post" action=(action(document, "accept")) {
                    (fields::revision(document))
                    small { (t!(viewer, "accept-hint")) }
                    button.primary { (t!(viewer, "accept")) }
                }
            }
            details #finish name="work" open[is_accepted] {
                summary { (ui::icon(icons::CHECK)) (t!(viewer, "finish")) }
                form.stack method="post" action=(action(document, "finish")) enctype="multipart/form-data" {
                    (fields::revision(document))
                    (note)
                    label { (t!(viewer, "reply-file")) input type="file" name="reply" data-most=(files::MOST_BYTES) data-too-large=(files::too_large(viewer)); }
                    .row { button.primary { (t!(viewer, "finish-submit")) } }
                }
            }
            details #forward name="work" {
                summary { (ui::icon(icons::FORWARD)) (t!(viewer, "forward")) }
                form.stack method="post" action=(action(document, "forward")) {
                    (fields::revision(document))
                    label {
                        (t!(viewer, "forward-to"))
                        select name="to" required { option value="" { (t!(viewer, "choose-person")) } (ui::people_options(viewer, others, None)) }
                    }
                    (note)
                    .row { button.primary { (t!(viewer, "forward")) } }
                }
            }
            details #return name="work" {
                summary { (ui::icon(icons::BACK)) (t!(viewer, "not-mine")) }
                form.stack method="post" action=(action(document, "return")) {
                    (fields::revision(document))
                    (note)
                    .row { button.primary { (t!(viewer, "not-mine-submit")) } }
                }
            }
        }
    }
}

/// With a `list`, setting the document aside opens that list's next one.
pub fn clerks_tools(
    viewer: &Viewer,
    document: &Document,
    pages: u32,
    list: Option<List>,
) -> Markup {
    let tool = |name, icon, label: String| {
        html! {
            form method="post" action=(action(document, name)) {
                (fields::revision(document))
                @if let Some(list) = list { input type="hidden" name="list" value=(list.name()); }
                button.small { (ui::icon(icon)) (label) }
            }
        }
    };
    html! {
        @if document.state == State::Done {
            (tool("return", icons::BACK, t!(viewer, "reopen")))
        } @else {
            @if pages > 1 && files::has_sheets(document) {
                a.button.small href=(action(document, "split")) { (ui::icon(icons::CUT)) (t!(viewer, "split")) }
            }
            (tool("set-aside", icons::ASIDE, t!(viewer, "set-aside")))
            (tool("retry", icons::AGAIN, t!(viewer, "read-again")))
        }
    }
}

pub fn erase(viewer: &Viewer, document: &Document) -> Markup {
    html! {
        form #erase method="post" action=(action(document, "erase"))
            data-confirm=(t!(viewer, "erase-question", name = &document.file_name)) {
            button.small.danger { (ui::icon(icons::BIN)) (t!(viewer, "erase")) }
        }
    }
}
