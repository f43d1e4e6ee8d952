//! The web app and the API, through HTTP and a real browser.
#![allow(dead_code)]

mod access;
pub mod browser;
mod roles;
pub mod site;
