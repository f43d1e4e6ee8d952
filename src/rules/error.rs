//! What can be wrong with rule files, and how to mend it.

use std::fmt;

use super::files::{MAX_FILE_BYTES, MAX_FILES};
use super::parse::MAX_PHRASE_WORDS;
use super::{CategoryId, Weight};

/// Every fault found, one `file:line: cause; remedy` a line.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct RuleErrors(pub Vec<RuleError>);

impl RuleErrors {
    pub(super) fn check(mut errors: Vec<RuleError>) -> Result<(), Self> {
        if errors.is_empty() {
            return Ok(());
        }
        errors.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        Err(Self(errors))
    }
}

impl fmt::Display for RuleErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(RuleError::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct RuleError {
    pub file: String,
    /// From 1. None where the file could not be read at all.
    pub line: Option<usize>,
    pub fault: Fault,
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.fault.is_warning() {
            "warning: "
        } else {
            ""
        };
        match self.line {
            Some(line) => write!(f, "{}:{line}: {level}{}", self.file, self.fault),
            None => write!(f, "{}: {level}{}", self.file, self.fault),
        }
    }
}

/// Each reads "cause; remedy".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("cannot be read: {0}; check that it exists and that docroute may read it")]
    Unreadable(String),
    #[error("is not a folder; name the folder that holds the rule files")]
    NotAFolder,
    #[error("is not an ordinary file; remove it from the rules folder")]
    NotAFile,
    #[error("is larger than {} MiB; keep only the phrases that matter", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("holds more than {MAX_FILES} rule files; check that this is the rules folder")]
    TooManyFiles,
    #[error("the file is not UTF-8; save it again with the encoding UTF-8")]
    NotUtf8,
    #[error("the name cannot serve as an id; rename it, using letters, digits and hyphens")]
    BadFileName,
    #[error("the editor added .txt to the name; rename the file to end in .toml")]
    SavedAsText,
    #[error("the file is empty; give it at least a name = \"…\" line, or delete it")]
    Empty,
    #[error("{cause}; {remedy}")]
    Syntax { cause: String, remedy: SyntaxRemedy },
    #[error("unknown key {key:?}; did you mean `{meant}`?")]
    MisspeltKey { key: String, meant: &'static str },
    #[error("unknown key {0:?}; the keys are {keys}", keys = super::parse::KEYS.join(", "))]
    UnknownKey(String),
    #[error("the phrase {0:?} is outside the table of phrases; put a [phrases] line above it")]
    StrayPhrase(String),
    #[error("`{key}` is below [{table}], so it is read as a part of that table; move it above")]
    StrayKey { key: String, table: &'static str },
    #[error("`{key}` has a value that it cannot take; write it as {example}")]
    BadValue { key: String, example: &'static str },
    #[error(
        "the weight of {0:?} is not a whole number from {min} to {max}; write {min} for a hint, \
         {max} for a sure sign",
        min = Weight::MIN,
        max = Weight::MAX
    )]
    BadWeight(String),
    #[error("the phrase that starts {0:?} has a dot but no quotes; put it in \"double quotes\"")]
    UnquotedPhrase(String),
    #[error("the phrase {0:?} has no letters or digits; write words, or remove it")]
    WordlessPhrase(String),
    #[error("the phrase has more than {MAX_PHRASE_WORDS} words; split it into shorter ones")]
    LongPhrase,
    #[error("the phrase {0:?} is also in `exclude`, so it can never count; remove one of the two")]
    ExcludedPhrase(String),
    #[error("the id `{id}` is also that of {other}; rename one of the two files")]
    RepeatedId { id: CategoryId, other: String },
    #[error(
        "`formerly` lists `{id}`, which is still the id of {other}; remove it from the list, or \
         delete that file to merge the two"
    )]
    FormerIdInUse { id: CategoryId, other: String },
    #[error("`formerly` lists `{id}`, and so does {other}; keep it in only one of them")]
    FormerIdClaimed { id: CategoryId, other: String },
    #[error("there is no person `{0}`; correct the login, or add it with `docroute people add`")]
    UnknownPerson(String),
    #[error("{phrase:?} matches the same words as {other:?} on line {line}; keep one of the two")]
    RepeatedPhrase {
        phrase: String,
        other: String,
        line: usize,
    },
    #[error(
        "{phrase:?} is also a phrase of {other}:{line}, so it cannot tell the two apart; write a \
         longer phrase that only this category has"
    )]
    SharedPhrase {
        phrase: String,
        other: String,
        line: usize,
    },
    #[error(
        "the word {word:?} mixes Latin and Cyrillic letters (the odd ones: {odd}); retype it in \
         one alphabet"
    )]
    MixedScripts { word: String, odd: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxRemedy {
    #[error("keep only one of the two")]
    Duplicate,
    #[error("save the file again with Windows or Unix line endings")]
    LineEndings,
    #[error("check the quotes, and retype the line's no-break spaces as ordinary ones")]
    NoBreakSpaces,
    #[error("use straight \"double quotes\", not a word processor's")]
    CurlyQuotes,
    #[error("write key = value, with text and phrases in \"double quotes\"")]
    Form,
}

impl Fault {
    /// Whether the rules do what they say in spite of it.
    pub fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::RepeatedPhrase { .. } | Self::SharedPhrase { .. } | Self::MixedScripts { .. }
        )
    }

    pub(super) fn at(self, file: &str, line: impl Into<Option<usize>>) -> RuleError {
        RuleError {
            file: file.to_owned(),
            line: line.into(),
            fault: self,
        }
    }
}
