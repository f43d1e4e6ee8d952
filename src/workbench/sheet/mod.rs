//! The spreadsheet in which an expert keeps category, phrase and weight.

mod cells;
mod entries;
mod error;
mod export;
mod merge;

pub use error::{Place, RowError, RowFault, SheetError};
pub use export::{Format, export};

use crate::rules::{CategoryId, RuleFiles, Weight};

pub const MAX_BYTES: usize = 8 << 20;

/// What a spreadsheet makes of the rule files.
#[derive(Debug, Default, PartialEq)]
pub struct Import {
    pub files: RuleFiles,
    pub changes: Vec<PhraseChange>,
    /// The paths of the files of new categories.
    pub new_files: Vec<String>,
    /// How many phrases of the spreadsheet's categories it lacks, and stay.
    pub unlisted: usize,
    /// The worksheets that hold something, but no table of phrases.
    pub passed_over: Vec<String>,
}

impl Import {
    /// The phrases added, reweighted and removed.
    pub fn counts(&self) -> [usize; 3] {
        [(false, true), (true, true), (true, false)].map(|kind| {
            let kinds = self
                .changes
                .iter()
                .map(|c| (c.before.is_some(), c.after.is_some()));
            kinds.filter(|&other| other == kind).count()
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct PhraseChange {
    pub category: CategoryId,
    pub phrase: String,
    pub before: Option<Weight>,
    pub after: Option<Weight>,
}

/// Takes all rows of a CSV or XLSX file into `files`, or none. With `prune`, the categories that it
/// names lose the phrases that it lacks.
pub fn import(bytes: &[u8], files: &RuleFiles, prune: bool) -> Result<Import, SheetError> {
    let tables = cells::read(bytes, entries::promise)?;
    let (rows, passed_over) = entries::find(&tables)?;
    Ok(Import {
        passed_over,
        ..merge::merge(rows, files, prune)?
    })
}
