//! Why a spreadsheet was not taken.

use std::fmt;

use super::MAX_BYTES;
use crate::rules::{CategoryId, Fault, RuleErrors, Weight};
use crate::workbench::edit::Uneditable;

/// Beyond this many faulty rows, the columns are wrong rather than the rows.
const ROWS_NAMED: usize = 30;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SheetError {
    #[error(
        "it is larger than {} MiB, or unpacks to far more; keep only the table of phrases in it",
        MAX_BYTES >> 20
    )]
    TooLarge,
    #[error("it is an old Excel file, or has a password; save it as .xlsx with no password")]
    OldOrLocked,
    #[error("it is neither a workbook nor UTF-8 text; save it as .xlsx, or as CSV UTF-8")]
    NotUtf8,
    #[error("it cannot be read as a workbook ({0}); save it as .xlsx or .csv")]
    NotWorkbook(String),
    #[error(
        "it has no table of phrases; put a row with the headings category, phrase and weight above \
         the phrases"
    )]
    NoTable,
    #[error("nothing was taken, because of these rows:{}", listed(.named, *.more))]
    Rows { named: Vec<RowError>, more: usize },
    #[error("nothing was taken, because the rule files have faults or would have:\n{0}")]
    Rules(RuleErrors),
    #[error(transparent)]
    Uneditable(#[from] Uneditable),
}

impl SheetError {
    pub(super) fn check_rows(mut named: Vec<RowError>) -> Result<(), Self> {
        let more = named.len().saturating_sub(ROWS_NAMED);
        named.truncate(ROWS_NAMED);
        match named.is_empty() {
            true => Ok(()),
            false => Err(Self::Rows { named, more }),
        }
    }
}

fn listed(named: &[RowError], more: usize) -> String {
    let lines = named
        .iter()
        .map(|row| format!("\n{}: {}", row.place, row.fault));
    let rest = (more > 0).then(|| format!("\nand {more} more"));
    lines.chain(rest).collect()
}

#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    /// None in a CSV file.
    pub sheet: Option<String>,
    /// From 1.
    pub row: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.sheet {
            Some(sheet) => write!(f, "sheet {sheet:?}, row {}", self.row),
            None => write!(f, "row {}", self.row),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct RowError {
    pub place: Place,
    pub fault: RowFault,
}

/// Each reads "cause; remedy".
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum RowFault {
    #[error("{0:?} has no category; write one in a column headed category")]
    NoCategory(String),
    #[error("there is a weight but no phrase; write the phrase, or delete the row")]
    NoPhrase,
    #[error(
        "the weight of {phrase:?} is {weight:?}; write a whole number from {min} to {max}",
        min = Weight::MIN,
        max = Weight::MAX
    )]
    BadWeight { phrase: String, weight: String },
    #[error("{0:?} lost letters when the file was saved; save it as .xlsx, or as CSV UTF-8")]
    LostLetters(String),
    #[error("{0:?} is a date or an error, not a phrase; format the cell as text, and retype it")]
    NotText(String),
    #[error(transparent)]
    Phrase(Fault),
    #[error("{phrase:?} has another weight in row {row}; keep one of the two")]
    TwoWeights { phrase: String, row: u64 },
    #[error("{0:?} is the name of several categories; write the id of one")]
    AmbiguousCategory(String),
    #[error(
        "there is no category {name:?}; write `{meant}` if you meant that, or else make the new \
         category's rule file first"
    )]
    MisspeltCategory { name: String, meant: CategoryId },
}
