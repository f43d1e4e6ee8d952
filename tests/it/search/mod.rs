//! Search, through the real program and through the library on a real database.

mod archive;
mod commands;
mod ranking;
mod upkeep;
mod visibility;
mod web;
