//! Deleting a document for good. Nothing of it stays but its number in the register.

use super::change::lock;
use super::{Actor, Result};
use crate::store::arrivals::Register;
use crate::store::documents::Document;
use crate::store::{self, DocumentId, Role, Store, deletions};

pub struct Erased {
    pub document: Document,
    /// Other documents with the same file, which therefore stays.
    pub same_file: Vec<DocumentId>,
    /// False while a backup or an outage keeps the files; a daemon removes them afterwards.
    pub files_removed: bool,
}

/// Unlike other actions it makes its own transaction, because the files may go only after the commit.
pub async fn erase(store: &Store, actor: &Actor, id: DocumentId) -> Result<Erased> {
    actor.require(Role::Admin)?;
    let mut db = store.begin().await?;
    let register = Register::lock(&mut db).await?;
    let document = lock(&mut db, id).await?;
    deletions::delete(&mut db, &register, id, actor.id()).await?;
    let same_file = deletions::holders(&mut db, document.sha256).await?;
    store::commit(db).await?;
    Ok(Erased {
        document,
        same_file,
        files_removed: deletions::sweep(store).await.unwrap_or(false),
    })
}
