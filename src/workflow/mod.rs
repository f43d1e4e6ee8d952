//! What a person may do with a document, and what follows. Pages, the API, the command line and
//! the daemon all act through here, so every permission is checked here.
//!
//! Functions that change something need a transaction.

pub mod absences;
pub mod access;
mod actor;
mod change;
mod confirm;
mod erase;
mod error;
pub mod overview;
pub mod people;
mod placement;
mod queue;
pub mod rearrange;
pub mod register;
mod reread;
pub mod route;
mod undo;
pub mod view;

pub use actor::Actor;
pub use change::{MAX_NOTE_CHARS, Seen};
pub use confirm::{Confirmation, MAX_AT_ONCE, Tally, confirm, confirm_all};
pub use erase::{Erased, erase};
pub use error::{Result, WorkflowError};
pub use placement::would_go_to;
pub use queue::{accept, finish, finish_with_reply, forward, send_back, set_aside};
pub use reread::{force_new_task, retry};
pub use undo::undo;
