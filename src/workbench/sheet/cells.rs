//! From the bytes of a CSV or XLSX file to rows of text.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use super::{MAX_BYTES, SheetError};

const MAX_UNPACKED_BYTES: u64 = 16 * MAX_BYTES as u64;
/// About what a cell costs beside its text.
const CELL_BYTES: usize = 64;
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const OLE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
/// Of two that do equally well the later wins, since `40,0` has a comma in any file.
const SEPARATORS: [u8; 4] = *b",|;\t";

pub struct Table {
    /// None for a CSV file.
    pub name: Option<String>,
    /// By number, from 1. Empty rows are left out.
    pub rows: BTreeMap<u64, Row>,
}

/// The cells that are not empty, by column.
#[derive(Default)]
pub struct Row(pub Vec<(usize, Cell)>);

pub struct Cell {
    pub text: String,
    /// A date or an error, into which a spreadsheet turns `3-4` or `-tion`.
    pub is_converted: bool,
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        let found = self.0.iter().find(|(at, _)| *at == column);
        found.map(|(_, cell)| cell)
    }

    pub fn text(&self, column: usize) -> &str {
        self.cell(column).map_or("", |cell| &cell.text)
    }
}

impl Table {
    fn new(name: Option<String>) -> Self {
        let rows = BTreeMap::new();
        Self { name, rows }
    }

    fn put(&mut self, row: u64, column: usize, text: &str, is_converted: bool) {
        let is_blank = |c: char| c.is_whitespace() || c.is_control();
        let text = text.replace(['\u{feff}', '\u{200b}'], "");
        let words = text.split(is_blank).filter(|word| !word.is_empty());
        let text = Vec::from_iter(words).join(" ");
        if !text.is_empty() {
            let cell = Cell { text, is_converted };
            self.rows.entry(row).or_default().0.push((column, cell));
        }
    }
}

/// A CSV file is split at the separator that gives the table of most `promise`.
pub fn read(bytes: &[u8], promise: fn(&Table) -> usize) -> Result<Vec<Table>, SheetError> {
    if bytes.len() > MAX_BYTES {
        Err(SheetError::TooLarge)
    } else if bytes.starts_with(OLE_SIGNATURE) {
        Err(SheetError::OldOrLocked)
    } else if bytes.starts_with(ZIP_SIGNATURE) {
        worksheets(bytes)
    } else {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            return Err(SheetError::NotUtf8);
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let tables = SEPARATORS.iter().map(|&separator| split(&text, separator));
        Ok(Vec::from_iter(tables.max_by_key(promise)))
    }
}

fn split(text: &str, separator: u8) -> Table {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    let mut table = Table::new(None);
    // Rows of any length, of text in memory, leave nothing that could fail.
    for record in reader.from_reader(text.as_bytes()).into_records().flatten() {
        // A record's position is that of the empty lines before it.
        let row = record.position().map_or(0, |start| {
            let rest = text.bytes().skip(start.byte() as usize);
            start.line() + rest.take_while(|&byte| byte == b'\n').count() as u64
        });
        for (column, field) in record.iter().enumerate() {
            table.put(row, column, unquoted(field), false);
        }
    }
    table
}

/// Without the quotes that follow a space, or the apostrophe that keeps a formula text.
fn unquoted(field: &str) -> &str {
    let spaced = field
        .strip_prefix(" \"")
        .and_then(|rest| rest.trim_end().strip_suffix('"'));
    let field = spaced.unwrap_or(field);
    let guarded = field
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(super::export::FORMULA_STARTS));
    guarded.unwrap_or(field)
}

fn worksheets(bytes: &[u8]) -> Result<Vec<Table>, SheetError> {
    if unpacks_to_too_much(bytes).map_err(damaged)? {
        return Err(SheetError::TooLarge);
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut tables, mut held) = (Vec::new(), 0);
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        // Cell by cell, because a range would fill the whole rectangle up to one stray cell.
        let mut cells = workbook
            .worksheet_cells_reader(&sheet.name)
            .map_err(damaged)?;
        let mut table = Table::new(Some(sheet.name.clone()));
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let ((row, column), value) =
                (cell.get_position(), Data::from(cell.get_value().clone()));
            let is_converted = matches!(
                value,
                Data::DateTime(_) | Data::DateTimeIso(_) | Data::Error(_)
            );
            let text = value.to_string();
            held += if text.is_empty() {
                0
            } else {
                (text.len() + CELL_BYTES) as u64
            };
            if held > MAX_UNPACKED_BYTES {
                return Err(SheetError::TooLarge);
            }
            table.put(u64::from(row) + 1, column as usize, &text, is_converted);
        }
        tables.push(table);
    }
    Ok(tables)
}

/// By unpacking it, since the sizes that an archive states may be false.
fn unpacks_to_too_much(bytes: &[u8]) -> zip::result::ZipResult<bool> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        left -= io::copy(&mut archive.by_index(index)?.take(left), &mut io::sink())?;
    }
    Ok(left == 0)
}

fn damaged(cause: impl ToString) -> SheetError {
    SheetError::NotWorkbook(cause.to_string())
}
