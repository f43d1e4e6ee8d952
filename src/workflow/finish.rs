//! The end of a document's way.

use super::{Result, WorkflowError, lock};
use crate::store::events::{self, Event};
use crate::store::{Db, DocumentId, PersonId, State, documents, examples};

/// Marks the work as done, which also vouches for the category. Needs a transaction.
pub async fn finish(db: &mut Db, actor: Option<PersonId>, id: DocumentId) -> Result<()> {
    let document = lock(db, id).await?;
    if !matches!(document.state, State::Assigned | State::Accepted) {
        return Err(WorkflowError::NotInQueue {
            id,
            state: document.state,
        });
    }
    if let Some(category) = &document.category {
        examples::confirm(db, id, category).await?;
    }
    documents::mark_done(db, id).await?;
    Ok(events::record(
        db,
        id,
        actor,
        &Event::Done {
            category: document.category,
            assignee: document.assignee,
        },
    )
    .await?)
}
