//! The admin's workbench for rules, and the clerk's page for filing look-alikes at once.

mod categories;
mod editor;
mod effects;
mod faults;
mod groups;
mod phrases;
mod sheet;
mod trial;
mod versions;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use maud::{Markup, html};

use super::frame::assets::asset;
use super::frame::language::translations;
use super::frame::reply::Tone;
use super::{Link, Page, Part, Result, See, Viewer, t, ui};
use crate::daemon::rules_folder::{self, InForce, RulesError};
use crate::routing::Example;
use crate::rules::RuleFiles;
use crate::store::{Role, RulesVersion, examples, people};

/// Room for the rule files that a spreadsheet changes.
const MAX_BODY_BYTES: usize = 64 << 20;
const SLIDERS: &str = "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 .01 0M9 15a2 2 0 1 0 .01 0";
const STACK: &str = "m12 3 9 5-9 5-9-5zM3 12l9 5 9-5M3 16l9 5 9-5";

const LINKS: &[Link] = &[
    Link {
        place: 12,
        path: "/groups",
        label: "workbench-groups",
        icon: STACK,
        role: Role::Clerk,
        counts: None,
    },
    Link {
        place: 80,
        path: "/rules",
        label: "workbench-rules",
        icon: SLIDERS,
        role: Role::Admin,
        counts: None,
    },
];

pub(super) fn part() -> Part {
    Part {
        pages: Router::new()
            .route("/groups", get(groups::show).post(groups::file))
            .route("/rules", get(categories::show))
            .route("/rules/new", get(editor::new))
            .route("/rules/draft", post(groups::draft))
            .route("/rules/edit", get(editor::open).post(editor::save))
            .route("/rules/check", post(editor::check))
            .route("/rules/replay", post(editor::replay))
            .route("/rules/sample", post(trial::read_sample))
            .route("/rules/report", get(phrases::report))
            .route("/rules/suggestions", get(phrases::suggestions))
            .route("/rules/phrase", post(phrases::change))
            .route("/rules/sheet", get(sheet::show).post(sheet::preview))
            .route("/rules/import", post(sheet::apply))
            .route("/rules/export", get(sheet::export))
            .route("/rules/versions", get(versions::list))
            .route(
                "/rules/versions/{version}",
                get(versions::show).post(versions::restore),
            )
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES)),
        links: LINKS,
        assets: &[asset!("workbench.css"), asset!("workbench.js")],
        translations: translations!("workbench"),
        ..Part::default()
    }
}

const TABS: [(&str, &str); 5] = [
    ("categories", "/rules"),
    ("report", "/rules/report"),
    ("suggestions", "/rules/suggestions"),
    ("sheet", "/rules/sheet"),
    ("versions", "/rules/versions"),
];

/// One of the `TABS`.
fn tabbed(viewer: &Viewer, current: &str, content: Markup) -> Page {
    let label = |tab: &str| t!(viewer, format!("workbench-{tab}"));
    let lead = t!(viewer, format!("workbench-{current}-lead"));
    let content = html! {
        (ui::heading(&t!(viewer, "workbench-rules"), &lead, html! {}))
        nav.tabs { @for (tab, path) in TABS { (ui::tab(path, &label(tab), 0, tab == current)) } }
        (content)
    };
    Page::new(label(current), content)
}

/// With any edit of the folder published first, so that a page never lags behind a save.
async fn in_force(viewer: &Viewer) -> Result<InForce> {
    let found = rules_folder::in_force(&viewer.app.installation).await;
    found.map_err(|error| faults::refusal(viewer, error))
}

async fn folder(viewer: &Viewer) -> Result<RuleFiles> {
    let files = rules_folder::read(&viewer.app.config().rules_dir).await;
    files.map_err(|errors| faults::refusal(viewer, errors.into()))
}

async fn confirmed(viewer: &Viewer) -> Result<Vec<Example>> {
    Ok(examples::all(&mut *viewer.db().await?).await?)
}

async fn logins(viewer: &Viewer) -> Result<Vec<String>> {
    let people = people::all(&mut *viewer.db().await?).await?;
    Ok(people.into_iter().map(|person| person.login).collect())
}

/// Goes on to `path`, and says there what came of a save.
fn saved(
    viewer: &Viewer,
    path: &str,
    outcome: std::result::Result<Option<RulesVersion>, RulesError>,
) -> Result<See> {
    Ok(
        match outcome.map_err(|error| faults::refusal(viewer, error))? {
            Some(version) => {
                See::other(path).saying(t!(viewer, "workbench-published", version = version.0))
            }
            None => {
                See::other("/rules").with(Tone::Bad, t!(viewer, "workbench-saved-not-published"))
            }
        },
    )
}
