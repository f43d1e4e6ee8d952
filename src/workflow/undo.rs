//! Taking an action back, with all that it taught the model.

use super::change::{self, changed_meanwhile, lock};
use super::{Actor, Result, Tally, WorkflowError, queue};
use crate::store::events::{self, Cause, Event};
use crate::store::{Db, DocumentId, assignments, undo_points};

/// Undoes the actor's action that last touched the document, on all the documents that it
/// touched. Those that have changed since are left as they are. A split or a join is undone whole
/// or not at all.
pub async fn undo(db: &mut Db, actor: &Actor, id: DocumentId) -> Result<Tally> {
    let points = match actor.id() {
        Some(person) => undo_points::of_action(db, person, id).await?,
        None => Vec::new(),
    };
    let (mut tally, mut made) = (Tally::default(), Vec::new());
    for point in points {
        let document = lock(db, point.document).await?;
        if document.revision != point.revision {
            tally.skipped.push(document.id);
            continue;
        }
        let last = events::history(db, document.id).await?.pop();
        if let Some(Event::SetAside { replaced_by, .. }) = last.map(|last| last.event) {
            made.extend(replaced_by);
        }
        assignments::end(db, document.id).await?;
        undo_points::restore(db, document.id, &point.before).await?;
        change::record_move(db, actor, &document, Cause::Undo, None).await?;
        tally.done.push(document.id);
    }
    match tally.skipped.first() {
        Some(&changed) if tally.done.is_empty() || !made.is_empty() => {
            return Err(changed_meanwhile(db, changed).await?);
        }
        None if tally.done.is_empty() => return Err(WorkflowError::NothingToUndo(id)),
        _ => {}
    }

    // The register has no gaps, so what a split or a join made is set aside, not deleted.
    made.sort();
    made.dedup();
    for id in made {
        let document = lock(db, id).await?;
        if document.untouched() {
            queue::close(db, actor, &document, None, tally.done.clone()).await?;
        } else if !document.set_aside {
            return Err(changed_meanwhile(db, id).await?);
        }
    }
    Ok(tally)
}
