//! The web app and the API, through HTTP and a real browser.

mod access;
pub mod browser;
mod roles;
pub mod site;
