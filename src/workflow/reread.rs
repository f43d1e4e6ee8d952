//! Sending bytes that are already stored through reading and routing again.

use super::change::lock;
use super::{Actor, Result, WorkflowError};
use crate::store::arrivals::{self, Entry, NewDocument, Register};
use crate::store::events::{self, Event};
use crate::store::{ArrivalId, ArrivalOutcome, Db, DocumentId, Role, State, assignments, jobs};

/// Reads the document again. One that waits in review is decided anew; one in a queue stays there.
pub async fn retry(db: &mut Db, actor: &Actor, id: DocumentId) -> Result<()> {
    actor.require(Role::Clerk)?;
    let document = lock(db, id).await?;
    if document.state == State::Review && document.untouched() {
        assignments::withdraw(db, id, None, None).await?;
    }
    jobs::restart(db, id).await?;
    Ok(events::record(db, id, actor.id(), &Event::ReadAgain).await?)
}

/// Makes a document of its own out of an arrival that was taken for a duplicate.
pub async fn force_new_task(db: &mut Db, actor: &Actor, id: ArrivalId) -> Result<Entry> {
    actor.require(Role::Clerk)?;
    let mut register = Register::lock(db).await?;
    let duplicate = arrivals::find(db, id)
        .await?
        .filter(|arrival| arrival.outcome == ArrivalOutcome::Duplicate);
    let Some((arrival, sha256, first)) = duplicate
        .as_ref()
        .and_then(|arrival| Some((arrival, arrival.sha256?, arrival.entry?.document)))
    else {
        return Err(WorkflowError::NotDuplicate(id));
    };
    let document = NewDocument {
        sha256,
        size: arrival.size,
        file_name: &arrival.file_name,
        source: &arrival.source,
        forced_from: Some(first),
    };
    let entry = register.enter(db, &document).await?;
    arrivals::promote(db, id, entry.document).await?;
    events::record(
        db,
        entry.document,
        actor.id(),
        &Event::Forced {
            duplicate_of: first,
        },
    )
    .await?;
    Ok(entry)
}
