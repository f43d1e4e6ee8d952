//! Splitting a stack scan and joining loose pages. The originals stay, set aside; what is made of
//! them arrives as new documents.

use super::queue::{begin_setting_aside, close};
use super::{Actor, MAX_AT_ONCE, Result, Seen, WorkflowError};
use crate::store::arrivals::{self, Entry, NewArrival, NewDocument, Register};
use crate::store::events::{self, Event};
use crate::store::{ArrivalOutcome, Db, Sha256};

/// A file that was made of the originals, and is already in the store.
pub struct Made {
    pub file_name: String,
    pub sha256: Sha256,
    pub size: i64,
}

pub async fn replace(
    db: &mut Db,
    actor: &Actor,
    originals: &[Seen],
    made: &[Made],
) -> Result<Vec<Entry>> {
    if originals.len().max(made.len()) > MAX_AT_ONCE {
        return Err(WorkflowError::TooMany);
    }
    // Intake takes the register before any document, and so must we.
    let mut register = Register::lock(db).await?;
    let mut changes = Vec::new();
    for seen in Seen::in_locking_order(originals) {
        changes.push(begin_setting_aside(db, actor, seen).await?);
    }
    let Some(first) = changes.first() else {
        return Ok(Vec::new());
    };
    let origin = Event::MadeFrom {
        originals: changes.iter().map(|change| change.before.id).collect(),
    };
    let mut entries = Vec::new();
    for file in made {
        let entry = enter(db, &mut register, file, &first.before.source).await?;
        events::record(db, entry.document, actor.id(), &origin).await?;
        entries.push(entry);
    }
    for change in changes {
        let replaced_by = entries.iter().map(|entry| entry.document).collect();
        close(db, actor, &change.before, None, replaced_by).await?;
        change.end(db).await?;
    }
    Ok(entries)
}

/// Never a duplicate: the same bytes may be those of a split that was undone, which is no task.
async fn enter(db: &mut Db, register: &mut Register, file: &Made, source: &str) -> Result<Entry> {
    let known = arrivals::document_with_content(db, file.sha256).await?;
    let document = NewDocument {
        sha256: file.sha256,
        size: file.size,
        file_name: &file.file_name,
        source,
        forced_from: known.map(|entry| entry.document),
    };
    let entry = register.enter(db, &document).await?;
    let arrival = NewArrival {
        delivery_key: None,
        source,
        file_name: &file.file_name,
        size: file.size,
        sha256: Some(file.sha256),
        outcome: ArrivalOutcome::Document,
        entry: Some(entry),
        refusal: None,
    };
    arrivals::record(db, arrival).await?;
    Ok(entry)
}
