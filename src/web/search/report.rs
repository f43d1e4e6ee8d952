//! What people look for, for the admin who keeps the synonyms.

use maud::{Markup, html};

use crate::store::search::queries::{self, AskedQuery, DAYS_KEPT};
use crate::store::search::queue;
use crate::web::{Admin, Page, Result, t, ui};

pub async fn show(Admin(viewer): Admin) -> Result<Page> {
    let mut db = viewer.db().await?;
    let report = queries::report(&mut db).await?;
    let waiting = queue::length(&mut db).await?;
    let file = viewer.app.config().synonyms_file.display().to_string();
    let table = |heading: String, rows: &[AskedQuery], times: fn(&AskedQuery) -> i64| -> Markup {
        html! {
            section.card.stack.tight {
                h2 { (heading) }
                @if rows.is_empty() { p.muted { (t!(viewer, "search-no-queries")) } }
                @else { ol.search-others { @for asked in rows { li {
                    a href=(ui::url("/search", [("q", &asked.query)])) { (asked.query) }
                    span.count { (times(asked)) }
                } } } }
            }
        }
    };
    let title = t!(viewer, "search-report");
    let content = html! {
        (ui::heading(&title, &t!(viewer, "search-report-lead", days = DAYS_KEPT), html! {}))
        @if waiting > 0 { p.banner { (t!(viewer, "search-waiting", count = waiting)) } }
        .columns {
            (table(t!(viewer, "search-commonest"), &report.commonest, |asked| asked.times))
            (table(t!(viewer, "search-in-vain"), &report.found_nothing, |asked| asked.in_vain))
        }
        section.card.stack.tight {
            h2 { (t!(viewer, "search-synonyms")) }
            p.search-snippet { (t!(viewer, "search-synonyms-hint", file = file)) }
            p { code { "buyruq, приказ, order" } }
            @match viewer.app.installation.search.synonym_groups() {
                Ok(groups) => p.muted { (t!(viewer, "search-synonym-groups", count = groups)) },
                Err(problem) => p.banner.bad role="alert" { (problem) },
            }
        }
    };
    Ok(Page::new(title, content))
}
