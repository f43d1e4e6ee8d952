//! The web app and the API, through HTTP and a real browser.

mod access;
mod api;
pub mod browser;
mod days;
mod paper;
mod people;
mod roles;
mod safety;
pub mod site;
