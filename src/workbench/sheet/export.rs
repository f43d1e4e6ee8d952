//! All phrases as a spreadsheet, which `import` takes back unchanged.

use std::io;

use rust_xlsxwriter::{Workbook, XlsxError};

use crate::rules::{Phrase, RuleSet};

const HEADINGS: [&str; 3] = ["category", "phrase", "weight"];
const WIDTHS: [u8; 3] = [28, 56, 10];
/// A spreadsheet runs a CSV field that starts so.
pub(super) const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// With a byte order mark, without which Excel does not take it for UTF-8.
    Csv,
    Xlsx,
}

pub fn export(rules: &RuleSet, format: Format) -> io::Result<Vec<u8>> {
    let rows = rules.categories().iter().flat_map(|category| {
        let phrases = category.phrases.iter();
        phrases.map(|phrase| (category.id.as_str(), phrase))
    });
    match format {
        Format::Csv => csv(rows),
        Format::Xlsx => xlsx(rows).map_err(io::Error::other),
    }
}

fn csv<'a>(rows: impl Iterator<Item = (&'a str, &'a Phrase)>) -> io::Result<Vec<u8>> {
    let as_text = |field: &str| match field.trim_start().starts_with(FORMULA_STARTS) {
        true => format!("'{}", field.trim_start()),
        false => field.to_owned(),
    };
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    writer.write_record(HEADINGS)?;
    for (category, Phrase { text, weight }) in rows {
        writer.write_record([as_text(category), as_text(text), weight.to_string()])?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

fn xlsx<'a>(rows: impl Iterator<Item = (&'a str, &'a Phrase)>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let bold = rust_xlsxwriter::Format::new().set_bold();
    sheet
        .write_row_with_format(0, 0, HEADINGS, &bold)?
        .set_freeze_panes(1, 0)?;
    for (column, width) in (0..).zip(WIDTHS) {
        sheet.set_column_width(column, width)?;
    }
    // So that a phrase which is typed in later does not become a date.
    sheet.set_column_format(1, &rust_xlsxwriter::Format::new().set_num_format("@"))?;
    for (row, (category, Phrase { text, weight })) in (1..).zip(rows) {
        sheet
            .write_string(row, 0, category)?
            .write_string(row, 1, text)?;
        sheet.write_number(row, 2, weight.get())?;
    }
    workbook.save_to_buffer()
}
