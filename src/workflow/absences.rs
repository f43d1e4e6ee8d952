//! While somebody is away, their deputy gets their new and open documents. When they are back,
//! what the deputy has not accepted returns to them.

use chrono::NaiveDate;
use serde::Deserialize;
use utoipa::ToSchema;

use super::change::{lock, record_move};
use super::{Actor, Result, WorkflowError, people, placement};
use crate::store::absences::{self, Absence};
use crate::store::events::Cause;
use crate::store::people::Person;
use crate::store::{self, AbsenceId, Db, DocumentId, Reason, Role, State, assignments, today};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAbsence {
    /// A login.
    pub deputy: String,
    pub first_day: NaiveDate,
    pub last_day: NaiveDate,
}

/// Clerks may enter anybody's absence: people who fall ill do not sign in to say so.
pub async fn add(db: &mut Db, actor: &Actor, person: &Person, new: &NewAbsence) -> Result<Absence> {
    let planned = of_person(db, actor, person).await?;
    let deputy = people::find(db, &new.deputy).await?;
    let (first_day, last_day) = (new.first_day.max(today()), new.last_day);
    if deputy.id == person.id {
        return Err(WorkflowError::SamePerson(deputy.login));
    } else if last_day < first_day {
        return Err(WorkflowError::BadDates);
    }
    let overlaps = |other: &Absence| other.first_day <= last_day && first_day <= other.last_day;
    if planned.iter().any(overlaps) {
        return Err(WorkflowError::OverlappingAbsence);
    }
    let id = absences::add(db, person.id, deputy.id, first_day, last_day).await?;
    settle_all(db).await?;
    Ok(Absence {
        id,
        deputy: deputy.login,
        first_day,
        last_day,
    })
}

pub async fn cancel(db: &mut Db, actor: &Actor, person: &Person, id: AbsenceId) -> Result<()> {
    actor.require_self_or(person, Role::Clerk)?;
    if !absences::cancel(db, person.id, id).await? {
        return Err(WorkflowError::NoSuchEntry);
    }
    settle_all(db).await
}

pub async fn of_person(db: &mut Db, actor: &Actor, person: &Person) -> Result<Vec<Absence>> {
    actor.require_self_or(person, Role::Clerk)?;
    Ok(absences::of_person(db, person.id).await?)
}

pub(super) async fn settle_all(db: &mut Db) -> Result<()> {
    for id in absences::misplaced(db).await? {
        settle(db, id).await?;
    }
    Ok(())
}

/// Puts an open document in the queue where it belongs today. Doing so twice changes nothing.
pub async fn settle(db: &mut Db, id: DocumentId) -> Result<()> {
    let document = lock(db, id).await?;
    let Some(holder) = document.assignee_id.filter(|_| document.is_open()) else {
        return Ok(());
    };
    let holder = store::people::find(db, holder).await?;
    let stays = |holder: &Person| holder.deputy.is_none() && document.state == State::Accepted;
    if holder.as_ref().is_some_and(stays) {
        return Ok(());
    }
    let covered = match document.covering_for {
        Some(id) => store::people::find(db, id).await?,
        None => None,
    };
    let Some(owner) = covered.or(holder) else {
        let login = document.assignee.clone().unwrap_or_default();
        let reason = Reason::AssigneeRemoved { login };
        placement::withdraw(db, &document, document.category.as_ref(), &reason).await?;
        return record_move(db, &Actor::Operator, &document, Cause::Removal, None).await;
    };
    let present = placement::stand_in(db, &owner).await?;
    if document.assignee_id == Some(present.id) {
        if present.id == owner.id && document.covering_for.is_some() {
            assignments::stop_covering(db, id).await?;
        }
        return Ok(());
    }
    placement::hand_over(db, &document, &owner).await?;
    let cause = if present.id == owner.id {
        Cause::AbsenceOver
    } else {
        Cause::Absence
    };
    record_move(db, &Actor::Operator, &document, cause, None).await
}
