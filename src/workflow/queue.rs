//! What an assignee does with a document, or a clerk in their place.

use bytes::Bytes;

use super::change::{self, Change};
use super::{Actor, Result, Seen, WorkflowError, people, placement};
use crate::store::arrivals::Register;
use crate::store::documents::{self, Document};
use crate::store::events::{self, Cause, Event};
use crate::store::replies::{self, Reply};
use crate::store::{self, assignments, deletions, examples, originals};
use crate::store::{Db, DocumentId, Reason, Role, RoutedBy, State, Store};
use crate::support::printable;

/// Takes the work on, which vouches for the category.
pub async fn accept(db: &mut Db, actor: &Actor, seen: Seen) -> Result<Document> {
    let change = begin_in_queue(db, actor, seen).await?;
    if change.before.state == State::Accepted {
        return Ok(change.before);
    }
    advance(db, &change.before, State::Accepted).await?;
    change.record(db, &Event::Accepted).await?;
    change.end(db).await
}

/// Marks the work as done, which vouches for the category.
pub async fn finish(
    db: &mut Db,
    actor: &Actor,
    seen: Seen,
    note: Option<&str>,
) -> Result<Document> {
    complete(db, actor, seen, note, None).await
}

/// It makes its own transaction, because the file must be stored before that begins.
pub async fn finish_with_reply(
    store: &Store,
    actor: &Actor,
    seen: Seen,
    note: Option<&str>,
    (file_name, bytes): (&str, &Bytes),
) -> Result<Document> {
    // So that a refusal leaves no file behind.
    begin_in_queue(&mut *store.begin().await?, actor, seen).await?;
    change::note(note)?;
    let sha256 = originals::hash(bytes.clone()).await;
    store.originals.check_present().await?;
    store.originals.put(sha256, bytes.clone()).await?;

    let mut db = store.begin().await?;
    let register = Register::lock(&mut db).await?;
    deletions::spare(&mut db, &register, &store.originals, &[(sha256, bytes)]).await?;
    let file_name = printable(file_name);
    let document = complete(
        &mut db,
        actor,
        seen,
        note,
        Some(Reply { sha256, file_name }),
    )
    .await?;
    store::commit(db).await?;
    Ok(document)
}

async fn complete(
    db: &mut Db,
    actor: &Actor,
    seen: Seen,
    note: Option<&str>,
    reply: Option<Reply>,
) -> Result<Document> {
    let change = begin_in_queue(db, actor, seen).await?;
    advance(db, &change.before, State::Done).await?;
    if let Some(reply) = &reply {
        replies::add(db, seen.id, reply).await?;
    }
    let event = Event::Done {
        category: change.before.category.clone(),
        assignee: change.before.assignee.clone(),
        note: change::note(note)?,
        reply,
    };
    change.record(db, &event).await?;
    change.end(db).await
}

/// Passes it to a colleague. That says nothing about the category, so nothing is taught.
pub async fn forward(
    db: &mut Db,
    actor: &Actor,
    seen: Seen,
    to: &str,
    note: Option<&str>,
) -> Result<Document> {
    let change = begin_in_queue(db, actor, seen).await?;
    let person = people::find(db, to).await?;
    if change.before.assignee_id == Some(person.id) {
        return Err(WorkflowError::SamePerson(person.login));
    }
    placement::hand_over(db, &change.before, &person).await?;
    documents::set_routed_by(db, seen.id, RoutedBy::Person).await?;
    change
        .record_move(db, Cause::Forward, change::note(note)?)
        .await?;
    change.end(db).await
}

/// "Not mine": returns it to the clerks. A clerk can reopen a closed document this way too.
pub async fn send_back(
    db: &mut Db,
    actor: &Actor,
    seen: Seen,
    note: Option<&str>,
) -> Result<Document> {
    let change = Change::begin(db, actor, seen).await?;
    let before = &change.before;
    if !(before.state == State::Done && actor.is(Role::Clerk)) {
        require_open(before)?;
    }
    let note = change::note(note)?;
    let reason = Reason::Returned { note: note.clone() };
    placement::withdraw(db, before, before.category.as_ref(), &reason).await?;
    change.record_move(db, Cause::Return, note).await?;
    change.end(db).await
}

/// Closes a document that is no task, such as junk. It stays in the register and teaches nothing.
pub async fn set_aside(
    db: &mut Db,
    actor: &Actor,
    seen: Seen,
    note: Option<&str>,
) -> Result<Document> {
    let change = begin_setting_aside(db, actor, seen).await?;
    close(db, actor, &change.before, change::note(note)?, Vec::new()).await?;
    change.end(db).await
}

pub(super) async fn begin_setting_aside<'a>(
    db: &mut Db,
    actor: &'a Actor,
    seen: Seen,
) -> Result<Change<'a>> {
    actor.require(Role::Clerk)?;
    let change = Change::begin(db, actor, seen).await?;
    match change.before.state {
        State::Received => Err(WorkflowError::StillBeingRead(seen.id)),
        State::Done => Err(WorkflowError::Closed(seen.id)),
        _ => Ok(change),
    }
}

/// The clerk answers for a document that is set aside, so it is closed under their name.
pub(super) async fn close(
    db: &mut Db,
    actor: &Actor,
    document: &Document,
    note: Option<String>,
    replaced_by: Vec<DocumentId>,
) -> Result<()> {
    let assignment = assignments::Assignment {
        category: None,
        assignee: actor.id().ok_or(WorkflowError::NeedsRole(Role::Clerk))?,
        covering_for: None,
        copies: Vec::new(),
        routed_by: RoutedBy::Person,
        due_on: None,
    };
    assignments::end(db, document.id).await?;
    assignments::assign(db, document.id, &assignment).await?;
    documents::set_aside(db, document.id).await?;
    examples::forget(db, document.id).await?;
    if document.assignee.is_some() {
        change::record_move(db, actor, document, Cause::SetAside, None).await?;
    }
    let event = Event::SetAside { note, replaced_by };
    Ok(events::record(db, document.id, actor.id(), &event).await?)
}

async fn begin_in_queue<'a>(db: &mut Db, actor: &'a Actor, seen: Seen) -> Result<Change<'a>> {
    let change = Change::begin(db, actor, seen).await?;
    require_open(&change.before)?;
    Ok(change)
}

fn require_open(document: &Document) -> Result<()> {
    if document.is_open() {
        Ok(())
    } else {
        Err(WorkflowError::NotInQueue {
            id: document.id,
            state: document.state,
        })
    }
}

async fn advance(db: &mut Db, document: &Document, state: State) -> Result<()> {
    if let Some(category) = &document.category {
        examples::confirm(db, document.id, category).await?;
    }
    Ok(documents::advance(db, document.id, state).await?)
}
