//! A clerk confirms or corrects a routing, which teaches the model.

use serde::Serialize;
use utoipa::ToSchema;

use super::change::{Change, current};
use super::{Actor, Result, Seen, WorkflowError, people, placement};
use crate::rules::{Category, CategoryId, RuleSet};
use crate::store::documents::{self, Document};
use crate::store::events::{Cause, Event};
use crate::store::{Db, DocumentId, Role, RoutedBy, State, examples};

pub const MAX_AT_ONCE: usize = 1000;

/// What is left out stays as it is, or follows from the category's rule.
#[derive(Debug, Default)]
pub struct Confirmation {
    pub category: Option<String>,
    pub assignee: Option<String>,
}

/// Returns the document as it then stands.
pub async fn confirm(
    db: &mut Db,
    rules: &RuleSet,
    actor: &Actor,
    seen: Seen,
    confirmation: &Confirmation,
) -> Result<Document> {
    actor.require(Role::Clerk)?;
    let change = Change::begin(db, actor, seen).await?;
    let (before, id) = (&change.before, seen.id);
    if before.state == State::Received {
        return Err(WorkflowError::StillBeingRead(id));
    }
    let present = before.category.as_ref().and_then(|id| rules.resolve(id));
    let category = match &confirmation.category {
        Some(name) => Some(category_named(rules, name)?),
        None => present,
    };
    let named = match &confirmation.assignee {
        Some(login) => Some(people::find(db, login).await?),
        None => None,
    };
    let same_category =
        category.map(|category| &category.id) == present.map(|category| &category.id);

    if let Some(category) = category {
        examples::confirm(db, id, &category.id).await?;
        let category = category.id.clone();
        change.record(db, &Event::Confirmed { category }).await?;
    }
    let in_a_queue = before.assignee_id.is_some() && !before.set_aside;
    let same_person = named
        .as_ref()
        .is_none_or(|person| before.assignee_id == Some(person.id));
    // Relabelling finished work does not reopen it.
    let keeps_queue = in_a_queue && same_person && (same_category || before.state == State::Done);
    match (named, category) {
        (None, None) => return Err(WorkflowError::NothingToConfirm(id)),
        (_, None) if keeps_queue => return Ok(change.before),
        (_, Some(category)) if keeps_queue => {
            documents::set_category(db, id, Some(&category.id)).await?
        }
        (Some(person), category) => {
            placement::assign(db, before, category, &person, RoutedBy::Person).await?;
        }
        (None, Some(category)) => match placement::choose(db, category, &before.source).await? {
            Ok(person) => {
                placement::assign(db, before, Some(category), &person, RoutedBy::Person).await?;
            }
            Err(reason) => {
                placement::send_to_review(db, before, Some(&category.id), &reason, actor.id())
                    .await?
            }
        },
    }

    let after = current(db, id).await?;
    if in_a_queue {
        if !same_category || before.assignee != after.assignee {
            change.record_move(db, Cause::Correction, None).await?;
        }
    } else if let Some(assignee) = after.assignee {
        let routed = Event::Routed {
            category: after.category,
            assignee,
            routed_by: RoutedBy::Person,
        };
        change.record(db, &routed).await?;
    }
    change.end(db).await
}

/// What came of an action on several documents.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Tally {
    pub done: Vec<DocumentId>,
    /// Left as they are, because they changed meanwhile or there was nothing to confirm.
    pub skipped: Vec<DocumentId>,
}

/// One action, which one undo takes back.
pub async fn confirm_all(
    db: &mut Db,
    rules: &RuleSet,
    actor: &Actor,
    documents: &[Seen],
    confirmation: &Confirmation,
) -> Result<Tally> {
    actor.require(Role::Clerk)?;
    if documents.len() > MAX_AT_ONCE {
        return Err(WorkflowError::TooMany);
    }
    let (documents, mut tally) = (Seen::in_locking_order(documents), Tally::default());
    // All before the first lesson, whose counter another clerk may wait for with one of them in hand.
    for seen in &documents {
        documents::lock(db, seen.id).await?;
    }
    for seen in documents {
        match confirm(db, rules, actor, seen, confirmation).await {
            Ok(_) => tally.done.push(seen.id),
            // Each of these is found before anything is written.
            Err(
                WorkflowError::NoDocument(_)
                | WorkflowError::ChangedMeanwhile { .. }
                | WorkflowError::StillBeingRead(_)
                | WorkflowError::NothingToConfirm(_),
            ) => tally.skipped.push(seen.id),
            Err(error) => return Err(error),
        }
    }
    Ok(tally)
}

/// The live category with this id, in any letter case.
fn category_named<'a>(rules: &'a RuleSet, name: &str) -> Result<&'a Category> {
    let wanted = name.trim().to_lowercase();
    let live = || {
        rules
            .categories()
            .iter()
            .filter(|category| !category.retired)
    };
    let lowered = |category: &Category| category.id.as_str().to_lowercase();
    let found = rules
        .resolve(&CategoryId::new(name))
        .or_else(|| live().find(|category| lowered(category) == wanted));
    found.ok_or_else(|| {
        let similar = live()
            .map(|category| (strsim::jaro_winkler(&lowered(category), &wanted), category))
            .filter(|(likeness, _)| *likeness > 0.8)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        WorkflowError::NoCategory {
            name: crate::support::printable(name),
            similar: similar.map(|(_, category)| category.id.to_string()),
        }
    })
}
