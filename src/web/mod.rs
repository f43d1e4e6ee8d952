//! How people and programs reach docroute: pages and the API. They parse, call the workflow, and show.
//!
//! The app is made of `Part`s, each with its own routes, links, assets and translations.

mod api;
mod export;
mod fields;
mod figures;
mod files;
mod frame;
mod letter;
mod narrowing;
mod operations;
mod pages;
mod search;
mod server;
mod settings;
mod ui;
mod wording;
mod workbench;

use std::sync::Arc;

use axum::Router;
use utoipa_axum::router::OpenApiRouter;

use frame::assets::Asset;
use frame::error::{Error, Result};
use frame::language::t;
use frame::layout::Link;
use frame::reply::{Page, See};
use frame::viewer::{Admin, Clerk, Viewer};
pub use server::serve;
pub use settings::Settings;

type App = Arc<crate::daemon::Node>;

#[derive(Default)]
struct Part {
    /// Routes that need no login.
    public: Router<App>,
    pages: Router<App>,
    /// Mounted under `/api/v1`.
    api: OpenApiRouter<App>,
    links: &'static [Link],
    assets: &'static [Asset],
    /// Fluent files in English, Russian and Uzbek.
    translations: [&'static str; 3],
}

fn parts() -> Vec<Part> {
    vec![
        frame::part(),
        pages::part(),
        api::part(),
        operations::part(),
        search::part(),
        workbench::part(),
    ]
}
