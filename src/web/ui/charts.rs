//! Charts as plain elements: sizes are attributes, which the content security policy allows.

use maud::{Markup, html};

const HEIGHT: f64 = 170.0;
/// Room above the columns, for the top line's label.
const TOP: f64 = 18.0;
/// The share of the width that is left to the scale, in percent.
const MARGIN: f64 = 5.0;
const MOST_LABELS: usize = 6;

pub fn bar(value: f64, most: f64) -> Markup {
    html! { progress value=(value) max=(most) aria-hidden="true" {} }
}

pub struct Column {
    pub label: String,
    /// What pointing at it says.
    pub title: String,
    /// Each part's class and size, from the bottom.
    pub parts: Vec<(&'static str, i64)>,
}

/// Stacked columns, as wide as the page leaves them.
pub fn columns(name: &str, columns: &[Column]) -> Markup {
    let sum = |column: &Column| column.parts.iter().map(|(_, size)| size).sum::<i64>();
    let top = round_up(columns.iter().map(sum).max().unwrap_or(0));
    let level = |value: i64| TOP + HEIGHT * (1.0 - value as f64 / top as f64);
    let slot = (100.0 - MARGIN) / columns.len() as f64;
    let across = |slots: f64| format!("{:.2}%", MARGIN + slots * slot);
    let every = columns.len().div_ceil(MOST_LABELS);
    html! {
        svg.chart role="img" aria-label=(name) width="100%" height=(TOP + HEIGHT + 24.0) {
            @for value in [0, top / 2, top] {
                line x1="0" x2="100%" y1=(level(value)) y2=(level(value)) {}
                text x="0" y=(level(value) - 5.0) { (value) }
            }
            @for (index, column) in columns.iter().enumerate() {
                g {
                    title { (column.title) }
                    @let stacked = column.parts.iter().scan(0, |below, &(class, size)| { *below += size; Some((class, size, *below)) });
                    @for (class, size, reach) in stacked.filter(|&(_, size, _)| size > 0) {
                        rect class=(class) x=(across(index as f64 + 0.15)) width=(format!("{:.2}%", 0.7 * slot))
                            y=(format!("{:.1}", level(reach))) height=(format!("{:.1}", level(0) - level(size))) {}
                    }
                }
                @if (columns.len() - 1 - index).is_multiple_of(every) {
                    text x=(across(index as f64 + 0.5)) y=(level(0) + 18.0) text-anchor="middle" { (column.label) }
                }
            }
        }
    }
}

/// The top of a scale: a round number whose half is whole.
fn round_up(largest: i64) -> i64 {
    let unit = 10_i64.pow(largest.max(1).ilog10());
    let mut tops = [2, 4, 6, 8].into_iter().map(|times| times * unit);
    tops.find(|&top| top >= largest).unwrap_or(10 * unit)
}
