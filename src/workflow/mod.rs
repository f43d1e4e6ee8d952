//! What may be done with a document, and what follows. The command line and the daemon change
//! documents only through here.

mod confirm;
mod error;
mod finish;
pub mod people;
mod placement;
mod reread;
pub mod route;

pub use confirm::{Confirmation, confirm};
pub use error::{Result, WorkflowError};
pub use finish::finish;
pub use reread::{force_new_task, retry};

use crate::store::documents::{self, Document};
use crate::store::{Db, DocumentId};

async fn lock(db: &mut Db, id: DocumentId) -> Result<Document> {
    documents::lock(db, id)
        .await?
        .ok_or(WorkflowError::NoDocument(id))
}
