//! Finds the table of phrases among titles, notes and totals, and reads its rows.

use std::collections::HashSet;

use super::cells::{Row, Table};
use super::{Place, RowError, RowFault, SheetError};
use crate::rules::Weight;
use crate::text;

// How the words of headings start, in English, Russian and Uzbek, folded to Latin letters.
// Where two headings fit, the earlier word here wins.
const CATEGORY: &[&str] = &[
    "categor", "kategori", "toifa", "turkum", "class", "klass", "sinf", "rubri", "label", "type",
    "tip", "vid", "tur", "group", "grupp", "guruh",
];
const PHRASE: &[&str] = &[
    "phrase", "fraz", "ibora", "keyword", "birikma", "slov", "word", "soz", "kalit", "term",
];
const WEIGHT: &[&str] = &["weight", "ves", "vazn", "ogirli", "score", "point", "ball"];
const TOTAL: &[&str] = &["total", "sum", "itog", "vsego", "jami"];
const UNNAMED_SHEET: &[&str] = &["sheet", "list", "varaq"];
/// A longer cell is a sentence about the table.
const MAX_HEADING_WORDS: usize = 6;

pub struct Entry {
    pub place: Place,
    pub category: String,
    pub phrase: String,
    pub weight: Weight,
}

type Rows = Vec<Result<Entry, RowError>>;

#[derive(Clone, Copy)]
struct Columns {
    /// None where each category has a worksheet of its own.
    category: Option<usize>,
    phrase: usize,
    weight: usize,
}

/// How much a table looks like one of phrases.
pub fn promise(table: &Table) -> usize {
    let rows = table.rows.values().filter(|row| row.0.len() > 1);
    rows.filter(|row| has_weight(row) || headings(row).is_some())
        .count()
}

/// The rows of all tables, and the names of the worksheets that hold something else.
pub fn find(tables: &[Table]) -> Result<(Rows, Vec<String>), SheetError> {
    let headed = |table: &Table| {
        table
            .rows
            .iter()
            .find_map(|(&at, row)| Some((at, headings(row)?)))
    };
    let mut starts: Vec<_> = tables.iter().map(headed).collect();
    if starts.iter().all(Option::is_none) {
        starts = tables.iter().map(unheaded).collect();
    }
    let (mut rows, mut passed_over) = (Vec::new(), Vec::new());
    for (table, start) in tables.iter().zip(starts) {
        match start {
            Some((first, columns)) => rows.extend(read(table, first, columns)),
            None if table.rows.is_empty() => {}
            None => passed_over.extend(table.name.clone()),
        }
    }
    match rows.is_empty() {
        true => Err(SheetError::NoTable),
        false => Ok((rows, passed_over)),
    }
}

fn headings(row: &Row) -> Option<Columns> {
    if has_weight(row) {
        return None;
    }
    let column = |starts: &[&str], taken: &[usize]| {
        let free = row.0.iter().filter(|(at, _)| !taken.contains(at));
        let ranked = free.filter_map(|(at, cell)| Some((rank(&cell.text, starts)?, *at)));
        ranked.min().map(|(_, at)| at)
    };
    // In this order, because of `weight of the phrase` and `phrases of the category`.
    let weight = column(WEIGHT, &[])?;
    let phrase = column(PHRASE, &[weight])?;
    Some(Columns {
        category: column(CATEGORY, &[weight, phrase]),
        phrase,
        weight,
    })
}

/// The first of `starts` with which a word of the heading begins, and the heading's length.
fn rank(heading: &str, starts: &[&str]) -> Option<(usize, usize)> {
    let words = Some(text::words(heading)).filter(|words| words.len() <= MAX_HEADING_WORDS)?;
    let begins = |start: &&str| words.iter().any(|word| word.folded.starts_with(start));
    Some((starts.iter().position(begins)?, words.len()))
}

/// Without headings there must be just a category, a phrase and a weight, in that order. Categories
/// repeat and phrases do not, which tells when they are the other way round.
fn unheaded(table: &Table) -> Option<(u64, Columns)> {
    let (&first, row) = table
        .rows
        .iter()
        .find(|(_, row)| row.0.len() > 1 && has_weight(row))?;
    let [(category, _), (phrase, _), (weight, _)] = row.0[..] else {
        return None;
    };
    let distinct = |column| {
        let rows = table.rows.range(first..).map(|(_, row)| row.text(column));
        rows.filter(|text| !text.is_empty())
            .collect::<HashSet<_>>()
            .len()
    };
    // What stands just above may be headings that we do not know, or a row with a mistake.
    let is_topmost = table.rows.range(..first).all(|(_, row)| row.0.len() < 3);
    let is_plain = number(row.text(phrase)).is_none() && number(row.text(category)).is_none();
    let columns = Columns {
        category: Some(category),
        phrase,
        weight,
    };
    (is_topmost && is_plain && distinct(category) <= distinct(phrase)).then_some((first, columns))
}

fn read(table: &Table, first: u64, mut columns: Columns) -> Rows {
    let name = table
        .name
        .as_deref()
        .filter(|name| !is_one_of(name, UNNAMED_SHEET));
    let mut category = name.filter(|_| columns.category.is_none());
    let mut rows = Vec::new();
    for (&number, row) in table.rows.range(first..) {
        let (phrase, weight) = (row.text(columns.phrase), row.text(columns.weight));
        let is_remark = row.0.len() == 1 && row.0[0].1.text.starts_with('#');
        let is_total = is_one_of(&row.0[0].1.text, TOTAL)
            && (!phrase.contains(char::is_alphabetic) || as_weight(weight).is_none());
        if let Some(repeated) = headings(row) {
            columns = repeated;
        } else if !is_remark && !is_total {
            // A merged cell, or a category that is written once, holds for the rows below.
            let own = columns.category.and_then(|column| row.cell(column));
            category = own.map(|cell| cell.text.as_str()).or(category);
            if !phrase.is_empty() || !weight.is_empty() {
                let place = Place {
                    sheet: table.name.clone(),
                    row: number,
                };
                let entry = entry(row, columns, category, place.clone());
                rows.push(entry.map_err(|fault| RowError { place, fault }));
            }
        }
    }
    rows
}

fn entry(
    row: &Row,
    columns: Columns,
    category: Option<&str>,
    place: Place,
) -> Result<Entry, RowFault> {
    let cell = row.cell(columns.phrase).ok_or(RowFault::NoPhrase)?;
    let (phrase, weight) = (cell.text.clone(), row.text(columns.weight).to_owned());
    if cell.is_converted {
        return Err(RowFault::NotText(phrase));
    }
    let Some(category) = category.map(str::to_owned) else {
        return Err(RowFault::NoCategory(phrase));
    };
    match as_weight(&weight) {
        Some(weight) => Ok(Entry {
            place,
            category,
            phrase,
            weight,
        }),
        None => Err(RowFault::BadWeight { phrase, weight }),
    }
}

/// Whether the text is such a word, but for an ending of one letter or a number.
fn is_one_of(text: &str, starts: &[&str]) -> bool {
    let words = text::words(text);
    let letters = words.iter().flat_map(|word| word.folded.chars());
    let letters: String = letters.filter(|c| !c.is_numeric()).collect();
    starts.iter().any(|start| {
        letters
            .strip_prefix(start)
            .is_some_and(|rest| rest.len() <= 1)
    })
}

fn has_weight(row: &Row) -> bool {
    row.0
        .iter()
        .any(|(_, cell)| as_weight(&cell.text).is_some())
}

fn number(text: &str) -> Option<f64> {
    text.trim_start_matches('\'').replace(',', ".").parse().ok()
}

fn as_weight(text: &str) -> Option<Weight> {
    Weight::new(number(text).filter(|number| number.fract() == 0.0)? as u8)
}
