//! Which queue a category's documents go to, and putting them there.

use chrono::{Days, Local};

use crate::rules::{Category, CategoryId};
use crate::store::assignments::{self, Assignment};
use crate::store::documents::Document;
use crate::store::events::{self, Event};
use crate::store::people::{self, Person};
use crate::store::{Db, PersonId, Reason, Result, RoutedBy};

/// The least loaded of the people whom the rule names, those who are in first; or why there is nobody.
pub async fn choose(
    db: &mut Db,
    category: &Category,
    source: &str,
) -> Result<std::result::Result<Person, Reason>> {
    let logins = category
        .assignee_by_source
        .get(source)
        .unwrap_or(&category.assignees);
    let candidates = people::named(db, logins).await?;
    let several = candidates.len() > 1;
    let mut ranked = Vec::new();
    for person in candidates {
        let load = if several {
            people::open_documents(db, person.id).await?
        } else {
            0
        };
        ranked.push(((person.deputy.is_some(), load), person));
    }
    let best = ranked.into_iter().min_by_key(|(rank, _)| *rank);
    Ok(best
        .map(|(_, person)| person)
        .ok_or_else(|| Reason::NoAssignee {
            category: category.id.clone(),
            logins: logins.clone(),
        }))
}

/// Who does the person's work today: they, their deputy, or the deputy's deputy. Where people
/// who are all away name each other, the work stays with its owner.
pub async fn stand_in(db: &mut Db, owner: &Person) -> Result<Person> {
    let (mut person, mut passed) = (owner.clone(), Vec::new());
    while let Some(deputy) = person.deputy.take() {
        passed.push(person.id);
        match people::named(db, &[deputy]).await?.pop() {
            Some(deputy) if !passed.contains(&deputy.id) => person = deputy,
            _ => return Ok(owner.clone()),
        }
    }
    Ok(person)
}

/// In whose queue the document would be if it were confirmed as this category now.
pub async fn would_go_to(
    db: &mut Db,
    document: &Document,
    category: &Category,
) -> Result<Option<String>> {
    if document.is_open() && document.category.as_ref() == Some(&category.id) {
        return Ok(document.assignee.clone());
    }
    Ok(match choose(db, category, &document.source).await? {
        Ok(owner) => Some(stand_in(db, &owner).await?.login),
        Err(_) => None,
    })
}

/// Returns who got it: the owner, or their deputy.
pub async fn assign(
    db: &mut Db,
    document: &Document,
    category: Option<&Category>,
    owner: &Person,
    routed_by: RoutedBy,
) -> Result<Person> {
    let assignee = stand_in(db, owner).await?;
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
        covering_for: Some(owner.id).filter(|&id| id != assignee.id),
        copies: copies.iter().map(|person| person.id).collect(),
        routed_by,
        due_on: category
            .and_then(|category| received.checked_add_days(Days::new(category.due_days?.into()))),
    };
    leave_queue(db, document).await?;
    assignments::assign(db, document.id, &assignment).await?;
    Ok(assignee)
}

/// Changes only whose queue it is in.
pub async fn hand_over(db: &mut Db, document: &Document, owner: &Person) -> Result<()> {
    let assignee = stand_in(db, owner).await?;
    let covering_for = Some(owner.id).filter(|&id| id != assignee.id);
    assignments::hand_over(db, document.id, assignee.id, covering_for).await
}

pub async fn withdraw(
    db: &mut Db,
    document: &Document,
    category: Option<&CategoryId>,
    reason: &Reason,
) -> Result<()> {
    leave_queue(db, document).await?;
    assignments::withdraw(db, document.id, category, Some(reason)).await
}

pub async fn send_to_review(
    db: &mut Db,
    document: &Document,
    category: Option<&CategoryId>,
    reason: &Reason,
    actor: Option<PersonId>,
) -> Result<()> {
    withdraw(db, document, category, reason).await?;
    let event = Event::SentToReview {
        category: category.cloned(),
        reason: reason.clone(),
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
