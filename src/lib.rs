//! docroute reads incoming documents and puts each in the responsible person's queue.
//! `docs/architecture.md` says what each module answers and what it may use.

pub mod cli;
pub mod config;
pub mod daemon;
pub mod extract;
pub mod intake;
pub mod learn;
pub mod routing;
pub mod rules;
pub mod search;
pub mod store;
pub mod support;
pub mod text;
pub mod web;
pub mod workbench;
pub mod workflow;
