//! Plumbing that several layers share. It knows nothing of documents.

mod backoff;
pub mod health;
mod printable;
pub mod process;

pub use backoff::Backoff;
pub use printable::printable;
