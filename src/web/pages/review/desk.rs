//! One document beside its likeliest categories. One key confirms it and opens the next.

use axum::Form;
use axum::extract::{Path, Query};
use maud::{Markup, html};
use serde::Deserialize;

use super::List;
use crate::routing::Decision;
use crate::rules::{Category, RuleSet};
use crate::store::documents::Document;
use crate::store::people::Person;
use crate::store::{self, Db, DocumentId, Revision, State, decisions, viewings};
use crate::web::pages::document::panels;
use crate::web::pages::sheet::{self, Sheet};
use crate::web::ui::{self, blank_is_none, charts, documents};
use crate::web::wording::Wording;
use crate::web::{Clerk, Page, Result, See, Viewer, fields, files, search, t};
use crate::workflow::{self, Confirmation, Seen, people, view};

const CHOICES: usize = 3;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    list: List,
    page: Option<u32>,
    after: Option<DocumentId>,
}

pub async fn next(
    Clerk(viewer): Clerk,
    Query(Asked { list, after, .. }): Query<Asked>,
) -> Result<See> {
    list.onward(&viewer, after).await
}

pub async fn show(
    Clerk(viewer): Clerk,
    Path(id): Path<DocumentId>,
    Query(Asked { list, page, .. }): Query<Asked>,
) -> Result<Page> {
    let (mut db, actor) = (viewer.db().await?, &viewer.actor);
    let document = &view::document(&mut db, actor, id).await?;
    let wording = &Wording::of(&viewer, &mut db).await?;
    let decided = decisions::latest(&mut db, &[id]).await?.pop();
    let decision = decided.as_ref().map(|(_, stored)| &stored.made.decision);
    let sheet = Sheet::load(&mut db, wording, document, decision, page).await?;
    let choices = Choice::best(&mut db, &wording.rules, document, decision).await?;
    let people = people::directory(&mut db, actor).await?;
    viewings::note(&mut db, viewer.person.id, id).await?;
    let mut colleagues = viewings::of_others(&mut db, viewer.person.id).await?;
    colleagues.retain(|viewing| viewing.document == id);
    let left = view::count(&mut db, actor, &list.filter(), ui::MOST_COUNTED).await?;
    let coming =
        match view::next_to_review(&mut db, actor, &list.filter(), list.order(), Some(id)).await? {
            Some(next) => store::documents::find(&mut db, next).await?,
            None => None,
        };
    let likes = search::panel(&viewer, &mut db, document).await?;

    let content = html! {
        (panels::heading(wording, document, html! {
            a.button href=(list.url()) { (t!(viewer, format!("review-{}", list.name()))) (ui::count(left)) }
            a.button href={ "/review/next?list=" (list.name()) "&after=" (id) } data-key="ArrowRight" { (t!(viewer, "skip")) kbd { "→" } }
        }))
        @for colleague in colleagues { p.banner.warn { (t!(viewer, "colleague-has-it-open", name = colleague.name)) } }
        .desk {
            (sheet.pane(|page| format!("{}&page={page}", list.desk(id))))
            .stack {
                form #decision .card.stack method="post" action=(list.desk(id)) autocomplete="off" {
                    (fields::revision(document))
                    // What Enter in a field presses, which would otherwise be the finder's first category.
                    button hidden {}
                    (standing(wording, document))
                    @if !choices.is_empty() {
                        .stack.tight { @for (choice, key) in choices.iter().zip(1..) { (choice.button(wording, decision, key)) } }
                    }
                    (finder(&viewer, wording, choices.is_empty()))
                    (other_person(&viewer, &people, choices.first(), document))
                }
                .row {
                    (panels::clerks_tools(&viewer, document, sheet.pages, Some(list)))
                    a.button.small href=(documents::path(document)) { (t!(viewer, "history")) }
                }
                (likes)
            }
        }
        // Drawn while the clerk reads this one.
        @if let Some(coming) = coming.filter(files::has_sheets) {
            img hidden src=(sheet::picture_url(coming.id, 1)) alt="" fetchpriority="low";
        }
    };
    Ok(Page::new(&document.file_name, content))
}

/// Why it waits, or where it is.
fn standing(wording: &Wording, document: &Document) -> Markup {
    html! {
        @match &document.review_reason {
            Some(reason) => p.banner.warn { (wording.reason(reason)) },
            None => p.banner {
                @match (&document.assignee, document.routed_by) {
                    (Some(login), Some(by)) if document.is_open() => (t!(wording, format!("standing-{by}"), person = wording.person(login))),
                    _ => (wording.state(document)),
                }
            },
        }
    }
}

struct Choice<'a> {
    category: &'a Category,
    confidence: Option<f32>,
    goes_to: Option<String>,
}

impl<'a> Choice<'a> {
    /// The present category first, which a person may have chosen, and then the machine's guesses.
    async fn best(
        db: &mut Db,
        rules: &'a RuleSet,
        document: &Document,
        decision: Option<&Decision>,
    ) -> Result<Vec<Self>> {
        let guesses = decision.map_or(&[][..], |decision| &decision.guesses);
        let ids = document
            .category
            .iter()
            .chain(guesses.iter().map(|guess| &guess.category));
        let live: Vec<_> = ids.filter_map(|id| rules.resolve(id)).collect();
        let mut choices: Vec<Self> = Vec::new();
        for category in live {
            if choices.len() < CHOICES
                && choices.iter().all(|other| other.category.id != category.id)
            {
                let guess = guesses.iter().find(|guess| guess.category == category.id);
                choices.push(Self {
                    category,
                    confidence: guess.map(|guess| guess.confidence),
                    goes_to: workflow::would_go_to(db, document, category).await?,
                });
            }
        }
        Ok(choices)
    }

    fn button(&self, wording: &Wording, decision: Option<&Decision>, key: u8) -> Markup {
        let (id, first) = (&self.category.id, key == 1);
        let person = match &self.goes_to {
            Some(login) => wording.person(login).to_owned(),
            None => t!(wording, "choose-the-person"),
        };
        html! {
            button.choice.first[first] name="category" value=(id) data-key={ "Digit" (key) @if first { " Enter" } } {
                span.what { b { (wording.category(id)) } small { "→ " span data-goes-to=(person) { (person) } } }
                span.sure {
                    @if let Some(confidence) = self.confidence {
                        (wording.percent(confidence.into())) (charts::bar(confidence.into(), 1.0))
                    }
                }
                kbd { @if first { "Enter" } @else { (key) } }
                @if let Some(decision) = decision { (sheet::phrases(decision, id, if first { 4 } else { 2 })) }
            }
        }
    }
}

/// Every category, found by any of its names.
fn finder(viewer: &Viewer, wording: &Wording, no_guess: bool) -> Markup {
    html! {
        .finder {
            label {
                (t!(viewer, if no_guess { "category" } else { "wrong-category" }))
                // Of no form, so that Enter in it never confirms the first choice.
                input type="search" form="none" autocomplete="off" placeholder=(t!(viewer, "type-to-find"));
            }
            .found {
                @for (name, category) in ui::live_categories(viewer, &wording.rules) {
                    button name="category" value=(category.id)
                        data-names={ (category.id) @for name in category.name.all() { " " (name) } } { (name) }
                }
                p.muted { (t!(viewer, "nothing-found")) }
            }
        }
    }
}

fn other_person(
    viewer: &Viewer,
    people: &[Person],
    first: Option<&Choice>,
    document: &Document,
) -> Markup {
    let needs_person =
        document.state == State::Review && first.is_some_and(|first| first.goes_to.is_none());
    html! {
        .beside {
            label {
                (t!(viewer, if first.is_some() { "other-person" } else { "give-to-person" }))
                select name="assignee" {
                    option value="" { (t!(viewer, if needs_person { "choose-person" } else { "as-the-rule-says" })) }
                    (ui::people_options(viewer, people, None))
                }
            }
            button.give name="category" value=[first.map(|first| &first.category.id)] { (t!(viewer, "give")) }
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Chosen {
    revision: Option<Revision>,
    #[serde(deserialize_with = "blank_is_none")]
    category: Option<String>,
    #[serde(deserialize_with = "blank_is_none")]
    assignee: Option<String>,
}

pub async fn confirm(
    Clerk(viewer): Clerk,
    Path(id): Path<DocumentId>,
    Query(Asked { list, .. }): Query<Asked>,
    Form(Chosen {
        revision,
        category,
        assignee,
    }): Form<Chosen>,
) -> Result<See> {
    let (seen, confirmation) = (Seen { id, revision }, Confirmation { category, assignee });
    let mut db = viewer.begin().await?;
    let wording = Wording::of(&viewer, &mut db).await?;
    let document =
        workflow::confirm(&mut db, &wording.rules, &viewer.actor, seen, &confirmation).await?;
    store::commit(db).await?;
    let see = if document.state == State::Review {
        See::other(list.desk(id)).saying(t!(viewer, "confirmed-needs-person"))
    } else {
        let place = wording.place(document.category.as_ref(), document.assignee.as_ref());
        list.onward(&viewer, Some(id))
            .await?
            .saying(format!("{}: {place}", document.file_name))
    };
    Ok(see.undoing(Some(id)))
}
