//! A person confirms or corrects a routing. This is the only way that a document teaches the model.

use super::{Result, WorkflowError, lock, people, placement};
use crate::rules::{Category, CategoryId, RuleSet};
use crate::store::documents::{self, Document};
use crate::store::events::{self, Event};
use crate::store::{Db, DocumentId, PersonId, RoutedBy, State, examples};

/// What is left out stays as it is, or follows from the category's rule.
#[derive(Debug, Default)]
pub struct Confirmation {
    pub category: Option<String>,
    pub assignee: Option<String>,
}

/// Returns the document as it then stands. Needs a transaction.
pub async fn confirm(
    db: &mut Db,
    rules: &RuleSet,
    actor: Option<PersonId>,
    id: DocumentId,
    confirmation: &Confirmation,
) -> Result<Document> {
    let before = lock(db, id).await?;
    if before.state == State::Received {
        return Err(WorkflowError::StillBeingRead(id));
    }
    let current = before.category.as_ref().and_then(|id| rules.resolve(id));
    let category = match &confirmation.category {
        Some(name) => Some(category_named(rules, name)?),
        None => current,
    };
    let named = match &confirmation.assignee {
        Some(login) => Some(people::find(db, login).await?),
        None => None,
    };
    let same_category =
        category.map(|category| &category.id) == current.map(|category| &category.id);

    if let Some(category) = category {
        examples::confirm(db, id, &category.id).await?;
        events::record(
            db,
            id,
            actor,
            &Event::Confirmed {
                category: category.id.clone(),
            },
        )
        .await?;
    }
    let keeps_queue = match &named {
        Some(person) => {
            before.assignee_id == Some(person.id) && (same_category || before.state == State::Done)
        }
        // Relabelling finished work does not reopen it.
        None => before.assignee_id.is_some() && (same_category || before.state == State::Done),
    };
    match (named, category) {
        (None, None) => return Err(WorkflowError::NothingToConfirm(id)),
        (_, None) if keeps_queue => {}
        (_, Some(category)) if keeps_queue => {
            documents::set_category(db, id, Some(&category.id)).await?
        }
        (Some(person), category) => {
            placement::assign(db, &before, category, &person, RoutedBy::Person).await?
        }
        (None, Some(category)) => match placement::choose(db, category, &before.source).await? {
            Ok(person) => {
                placement::assign(db, &before, Some(category), &person, RoutedBy::Person).await?
            }
            Err(reason) => {
                placement::send_to_review(db, &before, Some(&category.id), &reason, actor).await?
            }
        },
    }

    let after = lock(db, id).await?;
    if let Some(event) = movement(&before, &after, same_category) {
        events::record(db, id, actor, &event).await?;
    }
    Ok(after)
}

/// What other systems need to hear of the change.
fn movement(before: &Document, after: &Document, same_category: bool) -> Option<Event> {
    let (category, assignee) = (after.category.clone(), after.assignee.clone());
    if before.assignee.is_none() {
        return Some(Event::Routed {
            category,
            assignee: assignee?,
            routed_by: RoutedBy::Person,
        });
    }
    (!same_category || before.assignee != assignee).then(|| Event::Corrected {
        category,
        assignee,
        previous_category: before.category.clone(),
        previous_assignee: before.assignee.clone(),
    })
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
            name: name.to_owned(),
            similar: similar.map(|(_, category)| category.id.to_string()),
        }
    })
}
