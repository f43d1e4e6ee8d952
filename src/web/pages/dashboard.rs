//! The head of department's view: volumes, how much goes by itself and how well, and what is stuck.

use axum::extract::Query;
use maud::{Markup, html};

use crate::web::figures::{Figures, Period};
use crate::web::ui::charts::{self, Column};
use crate::web::wording::Wording;
use crate::web::{Clerk, Page, Result, t, ui};
use crate::workflow::overview::{Day, Overview, Ways};

const PERIODS: [usize; 3] = [7, 30, 90];
const MOST_CATEGORIES: usize = 12;

pub async fn show(Clerk(viewer): Clerk, Query(period): Query<Period>) -> Result<Page> {
    let mut db = viewer.db().await?;
    let wording = &Wording::of(&viewer, &mut db).await?;
    let figures = Figures::of(&viewer, &mut db, &period).await?;
    let (overview, title) = (&figures.overview, t!(viewer, "dashboard"));
    let content = html! {
        (ui::heading(&title, &t!(viewer, "dashboard-lead"), html! {}))
        nav.tabs {
            @for days in PERIODS {
                (ui::tab(&ui::url("/dashboard", [("days", days)]), &t!(viewer, "last-days", days = days), 0, days == overview.days.len()))
            }
        }
        @for alert in &overview.alerts { p.banner.bad { (alert) } }
        (tiles(wording, &figures))
        (by_day(wording, overview))
        .columns {
            (by_category(wording, overview))
            .stack { (by_person(wording, overview)) (sources(wording, overview)) }
        }
    };
    Ok(Page::new(title, content))
}

fn tiles(wording: &Wording, figures: &Figures) -> Markup {
    let (total, measured) = (figures.overview.total, &figures.precision);
    let share = |share: Option<f64>| share.map_or("—".to_owned(), |share| wording.percent(share));
    let of_total = |part: i64| share((total.sum() > 0).then(|| part as f64 / total.sum() as f64));
    let people = &figures.overview.people;
    let overdue: i64 = people.iter().map(|person| person.overdue).sum();
    let open: i64 = people.iter().map(|person| person.open).sum();
    let checks = &measured.spot_checks;
    let slipped = checks
        .precision
        .is_some_and(|precision| precision < figures.target_precision);
    html! {
        .tiles {
            a.card href="/register" {
                h3 { (t!(wording, "received")) } b { (total.sum()) }
                small { (t!(wording, "tile-waiting", count = total.waiting)) }
            }
            a.card href="/review?list=automatic" {
                h3 { (t!(wording, "tile-automatic")) } b { (of_total(total.automatic)) }
                small { (t!(wording, "tile-provisional", share = of_total(total.provisional))) }
            }
            .card.bad[slipped] {
                h3 { (t!(wording, "tile-precision")) } b { (share(checks.precision)) }
                small { (t!(wording, "tile-spot-checks", count = checks.documents, target = wording.percent(figures.target_precision))) }
                @if measured.automatic.documents > 0 {
                    small { (t!(wording, "tile-corrected", corrected = measured.automatic.corrected, count = measured.automatic.documents)) }
                }
            }
            a.card.bad[overdue > 0] href="/review?list=overdue" {
                h3 { (t!(wording, "review-overdue")) } b { (overdue) }
                small { (t!(wording, "tile-open", count = open)) }
            }
        }
    }
}

fn parts(ways: Ways) -> Vec<(&'static str, i64)> {
    vec![
        ("automatic", ways.automatic),
        ("provisional", ways.provisional),
        ("person", ways.person),
        ("waiting", ways.waiting),
    ]
}

fn by_day(wording: &Wording, overview: &Overview) -> Markup {
    let name = |way: &str| t!(wording, format!("way-{way}"));
    let column = |Day { day, documents }: &Day| {
        let parts = parts(*documents);
        let lines: String = parts
            .iter()
            .map(|(way, count)| format!("\n{}: {count}", name(way)))
            .collect();
        Column {
            label: day.format("%d.%m").to_string(),
            title: wording.date(*day) + &lines,
            parts,
        }
    };
    let (title, columns): (_, Vec<_>) = (
        t!(wording, "by-day"),
        overview.days.iter().map(column).collect(),
    );
    html! {
        section.card.stack {
            .row.apart {
                h2 { (title) }
                ul.legend { @for (way, count) in parts(overview.total) { li class=(way) { (name(way)) " " b { (count) } } } }
            }
            (charts::columns(&title, &columns))
        }
    }
}

fn by_category(wording: &Wording, overview: &Overview) -> Markup {
    let (shown, rest) = overview
        .categories
        .split_at(overview.categories.len().min(MOST_CATEGORIES));
    let rest: i64 = rest.iter().map(|volume| volume.documents).sum();
    html! {
        section.card.stack {
            h2 { (t!(wording, "by-category")) }
            @if let Some(largest) = shown.first() {
                table.bars {
                    @for volume in shown {
                        tr {
                            td { a href=(ui::url("/register", [("category", volume.category.as_str())])) { (wording.category(&volume.category)) } }
                            td.bar { (charts::bar(volume.documents as f64, largest.documents as f64)) }
                            td { (volume.documents) }
                        }
                    }
                    @if rest > 0 { tr.muted { td colspan="2" { (t!(wording, "all-others")) } td { (rest) } } }
                }
            } @else { p.muted { (t!(wording, "nothing-routed")) } }
        }
    }
}

fn by_person(wording: &Wording, overview: &Overview) -> Markup {
    html! {
        section.card.stack {
            h2 { (t!(wording, "by-person")) }
            @if let Some(busiest) = overview.people.first() {
                table.bars {
                    tr { th {} th colspan="2" { (t!(wording, "received")) } th { (t!(wording, "only-open")) } th { (t!(wording, "only-overdue")) } }
                    @for person in &overview.people {
                        tr {
                            td { (wording.person(&person.login)) }
                            td.bar { (charts::bar(person.received as f64, busiest.received.max(1) as f64)) }
                            td { (person.received) }
                            td { (person.open) }
                            td { span.badge.bad[person.overdue > 0] { (person.overdue) } }
                        }
                    }
                }
            } @else { p.muted { (t!(wording, "nothing-routed")) } }
        }
    }
}

fn sources(wording: &Wording, overview: &Overview) -> Markup {
    html! {
        section #sources .card.stack {
            h2 { (t!(wording, "sources")) }
            @for source in &overview.sources {
                .stack.tight {
                    .row.apart {
                        div {
                            b { (source.name) } " "
                            small { @match source.last_delivery {
                                Some(time) => (t!(wording, "source-last", time = wording.time(time))),
                                None => (t!(wording, "source-quiet")),
                            } }
                        }
                        @if source.problems.is_empty() { span.badge.good { (t!(wording, "source-well")) } }
                        @else { span.badge.bad { (t!(wording, "source-failing")) } }
                    }
                    @for problem in &source.problems { p.banner.bad { (problem) } }
                }
            }
        }
    }
}
