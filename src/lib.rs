//! docroute reads incoming documents and puts each in the responsible person's queue.
//! `docs/architecture.md` says what each module answers and what it may use.

pub mod extract;
pub mod learn;
pub mod routing;
pub mod rules;
pub mod text;
