//! What is wrong with rule files or a spreadsheet, in the viewer's language.

use maud::{Markup, html};

use super::editor;
use crate::daemon::rules_folder::RulesError;
use crate::rules::{
    Fault, KEYS, MAX_FILE_BYTES, MAX_FILES, MAX_PHRASE_WORDS, RuleError, SyntaxRemedy,
};
use crate::web::{Error, Viewer, t};
use crate::workbench::folder::FolderError;
use crate::workbench::sheet::{self, RowError, RowFault, SheetError};

/// Of a file with more faults than this, the first say enough.
const MOST_LISTED: usize = 50;

/// Each leads to its line in the editor. Those of the file that is `open` there name only the line.
pub fn list(viewer: &Viewer, faults: &[RuleError], open: Option<&str>) -> Markup {
    html! {
        ul.faults {
            @for found in faults.iter().take(MOST_LISTED) {
                @let line = found.line.unwrap_or(1);
                li.banner.(if is_tolerated(&found.fault) { "warn" } else { "bad" }) {
                    @if open == Some(&found.file) {
                        a href={ "#line-" (line) } data-line=(line) { (t!(viewer, "workbench-line", line = line)) }
                    } @else if found.line.is_some() {
                        a href={ (editor::path(&found.file)) "#line-" (line) } { (found.file) ":" (line) }
                    } @else {
                        b { (found.file) }
                    }
                    " " (sentence(viewer, &found.fault))
                }
            }
            @if faults.len() > MOST_LISTED { li.muted { (t!(viewer, "workbench-more", count = faults.len() - MOST_LISTED)) } }
        }
    }
}

/// Whether the file can be saved with it. A rule may be written before its assignee is added.
pub fn is_tolerated(fault: &Fault) -> bool {
    fault.is_warning() || matches!(fault, Fault::UnknownPerson(_))
}

fn sentence(v: &Viewer, fault: &Fault) -> String {
    match fault {
        Fault::Unreadable(cause) => t!(v, "workbench-fault-unreadable", cause = cause),
        Fault::NotAFolder => t!(v, "workbench-fault-not-a-folder"),
        Fault::NotAFile => t!(v, "workbench-fault-not-a-file"),
        Fault::TooLarge => t!(v, "workbench-too-large", most = MAX_FILE_BYTES >> 20),
        Fault::TooManyFiles => t!(v, "workbench-fault-too-many-files", most = MAX_FILES),
        Fault::NotUtf8 => t!(v, "workbench-fault-not-utf8"),
        Fault::BadFileName => t!(v, "workbench-fault-bad-file-name"),
        Fault::SavedAsText => t!(v, "workbench-fault-saved-as-text"),
        Fault::Empty => t!(v, "workbench-fault-empty"),
        Fault::Syntax { remedy, .. } => match remedy {
            SyntaxRemedy::Duplicate => t!(v, "workbench-fault-duplicate"),
            SyntaxRemedy::LineEndings => t!(v, "workbench-fault-line-endings"),
            SyntaxRemedy::NoBreakSpaces => t!(v, "workbench-fault-no-break-spaces"),
            SyntaxRemedy::CurlyQuotes => t!(v, "workbench-fault-curly-quotes"),
            SyntaxRemedy::Form => t!(v, "workbench-fault-form"),
        },
        Fault::MisspeltKey { key, meant } => {
            t!(v, "workbench-fault-misspelt-key", key = key, meant = *meant)
        }
        Fault::UnknownKey(key) => t!(
            v,
            "workbench-fault-unknown-key",
            key = key,
            keys = KEYS.join(", ")
        ),
        Fault::StrayPhrase(phrase) => t!(v, "workbench-fault-stray-phrase", phrase = phrase),
        Fault::StrayKey { key, table } => {
            t!(v, "workbench-fault-stray-key", key = key, table = *table)
        }
        Fault::BadValue { key, .. } => t!(
            v,
            "workbench-fault-bad-value",
            key = key,
            example = editor::example(key)
        ),
        Fault::BadWeight(phrase) => t!(v, "workbench-fault-bad-weight", phrase = phrase),
        Fault::UnquotedPhrase(phrase) => t!(v, "workbench-fault-unquoted-phrase", phrase = phrase),
        Fault::WordlessPhrase(phrase) => t!(v, "workbench-fault-wordless-phrase", phrase = phrase),
        Fault::LongPhrase => t!(v, "workbench-fault-long-phrase", most = MAX_PHRASE_WORDS),
        Fault::ExcludedPhrase(phrase) => t!(v, "workbench-fault-excluded-phrase", phrase = phrase),
        Fault::RepeatedId { id, other } => t!(
            v,
            "workbench-fault-repeated-id",
            id = id.as_str(),
            other = other
        ),
        Fault::FormerIdInUse { id, other } => t!(
            v,
            "workbench-fault-former-id-in-use",
            id = id.as_str(),
            other = other
        ),
        Fault::FormerIdClaimed { id, other } => t!(
            v,
            "workbench-fault-former-id-claimed",
            id = id.as_str(),
            other = other
        ),
        Fault::UnknownPerson(login) => t!(v, "workbench-fault-unknown-person", login = login),
        Fault::RepeatedPhrase {
            phrase,
            other,
            line,
        } => {
            t!(
                v,
                "workbench-fault-repeated-phrase",
                phrase = phrase,
                other = other,
                line = *line
            )
        }
        Fault::SharedPhrase {
            phrase,
            other,
            line,
        } => {
            t!(
                v,
                "workbench-fault-shared-phrase",
                phrase = phrase,
                other = other,
                line = *line
            )
        }
        Fault::MixedScripts { word, odd } => {
            t!(v, "workbench-fault-mixed-scripts", word = word, odd = odd)
        }
    }
}

/// Why the folder was not saved, or is not in force.
pub fn cause(v: &Viewer, error: &RulesError) -> String {
    match error {
        RulesError::Broken(errors) => {
            let first = errors.0.iter().take(1);
            first
                .map(|found| format!("{}: {}", found.file, sentence(v, &found.fault)))
                .collect()
        }
        RulesError::Uneditable(file) => t!(v, "workbench-uneditable", file = &file.0),
        RulesError::Emptied(_) => t!(v, "workbench-emptied"),
        RulesError::Stale(_) => t!(v, "workbench-stale"),
        RulesError::NoVersion(_) => t!(v, "error-not-found"),
        RulesError::Folder(FolderError::ChangedMeanwhile(file)) => {
            t!(v, "workbench-changed-meanwhile", file = file)
        }
        RulesError::Folder(FolderError::BadPath(_)) => t!(v, "workbench-bad-path"),
        RulesError::Folder(FolderError::TooLarge(_)) => sentence(v, &Fault::TooLarge),
        RulesError::Folder(FolderError::TooManyFiles) => sentence(v, &Fault::TooManyFiles),
        RulesError::Folder(_) | RulesError::Note { .. } | RulesError::Store(_) => {
            t!(v, "workbench-cannot-write", cause = error.to_string())
        }
    }
}

pub fn refusal(viewer: &Viewer, error: RulesError) -> Error {
    match error {
        RulesError::Store(error) => error.into(),
        RulesError::NoVersion(_) => Error::NotFound,
        error => Error::Refused(cause(viewer, &error)),
    }
}

pub fn of_sheet(v: &Viewer, error: SheetError) -> Markup {
    let cause = match error {
        SheetError::TooLarge => t!(v, "workbench-too-large", most = sheet::MAX_BYTES >> 20),
        SheetError::OldOrLocked => t!(v, "workbench-sheet-old-or-locked"),
        SheetError::NotWorkbook(_) => t!(v, "workbench-sheet-not-workbook"),
        SheetError::NotUtf8 => t!(v, "workbench-sheet-not-utf8"),
        SheetError::NoTable => t!(v, "workbench-sheet-no-table"),
        SheetError::Uneditable(error) => cause(v, &error.into()),
        SheetError::Rules(errors) => return list(v, &errors.0, None),
        SheetError::Rows { named, more } => {
            return html! { ul.faults {
                @for RowError { place, fault } in &named { li.banner.bad {
                    b { @if let Some(sheet) = &place.sheet { (sheet) " · " } (t!(v, "workbench-row", row = place.row)) }
                    " " (of_row(v, fault))
                } }
                @if more > 0 { li.muted { (t!(v, "workbench-more", count = more)) } }
            } };
        }
    };
    html! { p.banner.bad { (cause) } }
}

fn of_row(v: &Viewer, fault: &RowFault) -> String {
    match fault {
        RowFault::NoCategory(phrase) => t!(v, "workbench-row-no-category", phrase = phrase),
        RowFault::NoPhrase => t!(v, "workbench-row-no-phrase"),
        RowFault::BadWeight { phrase, .. } => t!(v, "workbench-fault-bad-weight", phrase = phrase),
        RowFault::LostLetters(text) => t!(v, "workbench-row-lost-letters", text = text),
        RowFault::NotText(text) => t!(v, "workbench-row-not-text", text = text),
        RowFault::Phrase(fault) => sentence(v, fault),
        RowFault::TwoWeights { phrase, row } => {
            t!(v, "workbench-row-two-weights", phrase = phrase, row = *row)
        }
        RowFault::AmbiguousCategory(name) => t!(v, "workbench-row-ambiguous", name = name),
        RowFault::MisspeltCategory { name, meant } => t!(
            v,
            "workbench-row-misspelt",
            name = name,
            meant = meant.as_str()
        ),
    }
}
