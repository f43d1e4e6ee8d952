//! What every action on a document begins and ends with: the lock, the checks, and the way back.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Actor, Result, WorkflowError, view};
use crate::store::documents::{self, Document};
use crate::store::events::{self, Cause, Event};
use crate::store::undo_points::{self, Standing};
use crate::store::{Db, DocumentId, Revision};

pub const MAX_NOTE_CHARS: usize = 2000;

/// A document as somebody saw it. If it has changed since, their action is refused.
#[derive(Debug, Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Seen {
    pub id: DocumentId,
    pub revision: Option<Revision>,
}

impl Seen {
    /// The document as it is now, whatever has happened to it.
    pub fn any(id: DocumentId) -> Self {
        Self { id, revision: None }
    }

    /// Each once, by id, so that two actions on many documents cannot wait for each other.
    pub(super) fn in_locking_order(all: &[Self]) -> Vec<Self> {
        let mut all = all.to_vec();
        all.sort_by_key(|seen| seen.id);
        all.dedup_by_key(|seen| seen.id);
        all
    }
}

impl From<&Document> for Seen {
    fn from(document: &Document) -> Self {
        Self {
            id: document.id,
            revision: Some(document.revision),
        }
    }
}

pub(super) struct Change<'a> {
    pub actor: &'a Actor,
    pub before: Document,
    standing: Standing,
}

impl<'a> Change<'a> {
    pub async fn begin(db: &mut Db, actor: &'a Actor, seen: Seen) -> Result<Self> {
        let before = lock(db, seen.id).await?;
        view::require_visible(db, actor, seen.id).await?;
        if !actor.may_work_on(&before) {
            return Err(WorkflowError::NotYours(seen.id));
        }
        if seen.revision.is_some_and(|seen| seen != before.revision) {
            return Err(changed_meanwhile(db, seen.id).await?);
        }
        Ok(Self {
            actor,
            standing: undo_points::standing(db, &before).await?,
            before,
        })
    }

    pub async fn record(&self, db: &mut Db, event: &Event) -> Result<()> {
        Ok(events::record(db, self.before.id, self.actor.id(), event).await?)
    }

    /// Records how its category and assignee differ from what they were.
    pub async fn record_move(&self, db: &mut Db, cause: Cause, note: Option<String>) -> Result<()> {
        record_move(db, self.actor, &self.before, cause, note).await
    }

    /// Makes the change undoable, and returns the document as it now stands.
    pub async fn end(self, db: &mut Db) -> Result<Document> {
        if let Some(person) = self.actor.id() {
            undo_points::keep(db, self.before.id, person, &self.standing).await?;
        }
        current(db, self.before.id).await
    }
}

pub(super) async fn lock(db: &mut Db, id: DocumentId) -> Result<Document> {
    let document = documents::lock(db, id).await?;
    document.ok_or(WorkflowError::NoDocument(id))
}

pub(super) async fn current(db: &mut Db, id: DocumentId) -> Result<Document> {
    let document = documents::find(db, id).await?;
    document.ok_or(WorkflowError::NoDocument(id))
}

pub(super) async fn changed_meanwhile(db: &mut Db, id: DocumentId) -> Result<WorkflowError> {
    let last = events::history(db, id).await?.pop();
    Ok(WorkflowError::ChangedMeanwhile {
        id,
        by: last.and_then(|happening| happening.actor),
    })
}

pub(super) async fn record_move(
    db: &mut Db,
    actor: &Actor,
    before: &Document,
    cause: Cause,
    note: Option<String>,
) -> Result<()> {
    let after = current(db, before.id).await?;
    // The clerk who sets a document aside holds it only so that it has a place.
    let holder = |document: &Document| document.assignee.clone().filter(|_| !document.set_aside);
    let event = Event::Corrected {
        assignee: holder(&after),
        category: after.category,
        previous_category: before.category.clone(),
        previous_assignee: holder(before),
        cause,
        note,
    };
    Ok(events::record(db, before.id, actor.id(), &event).await?)
}

/// What a person typed, fit to store. An empty note is none.
pub(super) fn note(typed: Option<&str>) -> Result<Option<String>> {
    let typed = typed.unwrap_or_default().trim().chars();
    let kept: String = typed.filter(|&c| c == '\n' || !c.is_control()).collect();
    if kept.chars().count() > MAX_NOTE_CHARS {
        return Err(WorkflowError::NoteTooLong);
    }
    Ok(Some(kept).filter(|note| !note.is_empty()))
}
