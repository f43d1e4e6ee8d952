//! The register as an Excel workbook. Its cells are typed, so no name is taken for a formula and
//! no encoding is left to guess.

use axum::extract::Query;
use axum::response::Response;
use chrono::{Datelike, Local, NaiveDate};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use tokio::task::block_in_place;

use super::files::{self, Binary};
use super::narrowing::Narrowing;
use super::wording::Wording;
use super::{Error, Result, Viewer, t};
use crate::store::today;
use crate::workflow::register::{self, Line};
use crate::workflow::view::{self, Order};

/// Just under what a sheet holds.
const MOST_ROWS: i64 = 1_000_000;
const ROWS_AT_ONCE: usize = 2000;
/// Each heading's message, and the column's width.
const COLUMNS: [(&str, u8); 8] = [
    ("number", 14),
    ("received", 12),
    ("document", 48),
    ("source", 16),
    ("category", 40),
    ("assignee", 26),
    ("state", 18),
    ("due", 12),
];

impl From<XlsxError> for Error {
    fn from(error: XlsxError) -> Self {
        Self::Internal(error.to_string())
    }
}

/// Export the register for Excel
#[utoipa::path(get, path = "/register.xlsx", tag = "documents", params(Narrowing),
    responses((status = 200, description = "The workbook", body = Binary, content_type = "application/octet-stream")))]
pub async fn export_register(
    viewer: Viewer,
    Query(narrowing): Query<Narrowing>,
) -> Result<Response> {
    let mut db = viewer.db().await?;
    let wording = Wording::of(&viewer, &mut db).await?;
    let filter = narrowing.filter(&viewer, &mut db).await?;
    if view::count(&mut db, &viewer.actor, &filter, MOST_ROWS + 1).await? > MOST_ROWS {
        return Err(Error::Refused(t!(
            viewer,
            "register-too-long",
            most = MOST_ROWS
        )));
    }
    let mut workbook = Workbook::new();
    let mut sheet = Sheet::begin(workbook.add_worksheet_with_constant_memory()?, &wording)?;
    let mut cursor = None;
    loop {
        let place = (Order::Oldest, cursor);
        let portion =
            register::portion(&mut db, &viewer.actor, &filter, place, ROWS_AT_ONCE).await?;
        block_in_place(|| portion.items.iter().try_for_each(|line| sheet.add(line)))?;
        cursor = portion.next;
        if cursor.is_none() {
            break;
        }
    }
    drop(db);
    sheet
        .cells
        .autofilter(0, 0, sheet.row, COLUMNS.len() as u16 - 1)?;
    let bytes = block_in_place(|| workbook.save_to_buffer())?;
    Ok(files::attachment(
        &format!("register-{}.xlsx", today()),
        bytes.into(),
    ))
}

struct Sheet<'a> {
    cells: &'a mut Worksheet,
    wording: &'a Wording,
    row: u32,
    text: Format,
    date: Format,
}

impl<'a> Sheet<'a> {
    fn begin(cells: &'a mut Worksheet, wording: &'a Wording) -> Result<Self> {
        let bold = Format::new().set_bold();
        for ((key, width), column) in COLUMNS.into_iter().zip(0..) {
            cells.set_column_width(column, width)?;
            cells.write_string_with_format(0, column, t!(wording, key), &bold)?;
        }
        cells
            .set_name(t!(wording, "register"))?
            .set_freeze_panes(1, 0)?;
        Ok(Self {
            cells,
            wording,
            row: 0,
            // So that a cell stays text when somebody edits it, too.
            text: Format::new().set_quote_prefix(),
            // Excel's short date, in the reader's own spelling.
            date: Format::new().set_num_format_index(14),
        })
    }

    fn add(&mut self, line: &Line) -> Result<()> {
        let wording = self.wording;
        self.row += 1;
        let document = match line {
            Line::Kept(document) => document,
            Line::Deleted(deletion) => {
                self.text(0, &deletion.number.to_string())?;
                return self.text(6, &wording.deletion(deletion));
            }
        };
        self.text(0, &document.number.to_string())?;
        self.date(1, document.received_at.with_timezone(&Local).date_naive())?;
        self.text(2, &document.file_name)?;
        self.text(3, &wording.source(&document.source))?;
        // A guess is not for the record.
        if let Some(login) = document.assignee.as_ref().filter(|_| !document.set_aside) {
            self.text(4, &wording.category_or_none(document.category.as_ref()))?;
            self.text(5, wording.person(login))?;
        }
        self.text(6, &wording.state(document))?;
        document.due_on.map_or(Ok(()), |day| self.date(7, day))
    }

    fn text(&mut self, column: u16, text: &str) -> Result<()> {
        self.cells
            .write_string_with_format(self.row, column, text, &self.text)?;
        Ok(())
    }

    fn date(&mut self, column: u16, day: NaiveDate) -> Result<()> {
        let day = ExcelDateTime::from_ymd(day.year() as u16, day.month() as u8, day.day() as u8)?;
        self.cells
            .write_datetime_with_format(self.row, column, day, &self.date)?;
        Ok(())
    }
}
