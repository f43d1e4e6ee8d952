//! Which queue a category's documents go to, and putting them there.

use chrono::{Days, Local};

use crate::rules::{Category, CategoryId};
use crate::store::assignments::{self, Assignment};
use crate::store::documents::Document;
use crate::store::events::{self, Event};
use crate::store::people::{self, Person};
use crate::store::{Db, PersonId, Result, RoutedBy};

/// The least loaded of the people whom the rule names, or why there is nobody.
pub async fn choose(
    db: &mut Db,
    category: &Category,
    source: &str,
) -> Result<std::result::Result<Person, String>> {
    let logins = category
        .assignee_by_source
        .get(source)
        .unwrap_or(&category.assignees);
    let mut candidates = people::named(db, logins).await?;
    if candidates.len() > 1 {
        let mut loads = Vec::new();
        for person in &candidates {
            loads.push((person.id, people::open_documents(db, person.id).await?));
        }
        candidates.sort_by_key(|person| {
            loads
                .iter()
                .find(|(id, _)| *id == person.id)
                .map(|(_, load)| *load)
        });
    }
    Ok(candidates
        .into_iter()
        .next()
        .ok_or_else(|| match logins.as_slice() {
            [] => format!(
                "the rule for {} names no assignee, so a clerk picks the person",
                category.id
            ),
            _ => format!(
                "the assignee of {}, {}, does not exist; add the person or pick another",
                category.id,
                logins.join(" or ")
            ),
        }))
}

pub async fn assign(
    db: &mut Db,
    document: &Document,
    category: Option<&Category>,
    assignee: &Person,
    routed_by: RoutedBy,
) -> Result<()> {
    let copies = match category {
        Some(category) if !category.copy_to.is_empty() => {
            people::named(db, &category.copy_to).await?
        }
        _ => Vec::new(),
    };
    // The days run from arrival: waiting in review does not move a deadline.
    let received = document.received_at.with_timezone(&Local).date_naive();
    let assignment = Assignment {
        category: category.map(|category| &category.id),
        assignee: assignee.id,
        copies: copies.iter().map(|person| person.id).collect(),
        routed_by,
        due_on: category
            .and_then(|category| received.checked_add_days(Days::new(category.due_days?.into()))),
    };
    leave_queue(db, document).await?;
    assignments::assign(db, document.id, &assignment).await
}

pub async fn send_to_review(
    db: &mut Db,
    document: &Document,
    category: Option<&CategoryId>,
    reason: &str,
    actor: Option<PersonId>,
) -> Result<()> {
    leave_queue(db, document).await?;
    assignments::withdraw(db, document.id, category, Some(reason)).await?;
    let event = Event::SentToReview {
        category: category.cloned(),
        reason: reason.to_owned(),
    };
    events::record(db, document.id, actor, &event).await
}

async fn leave_queue(db: &mut Db, document: &Document) -> Result<()> {
    if document.assignee_id.is_some() {
        assignments::end(db, document.id).await
    } else {
        Ok(())
    }
}
