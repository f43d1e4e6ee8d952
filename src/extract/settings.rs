//! The `[reading]` table of `docroute.toml`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use thiserror::Error;

/// Where Debian, Arch and Alpine, Fedora and a build from source keep the language packs.
const TESSDATA_FOLDERS: [&str; 4] = [
    "/usr/share/tesseract-ocr/5/tessdata",
    "/usr/share/tessdata",
    "/usr/share/tesseract/tessdata",
    "/usr/local/share/tessdata",
];
/// Less than this does not hold the engines and one A4 page.
const LEAST_MEMORY_MB: u64 = 256;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Tesseract's names of the languages that scans come in.
    pub languages: Vec<String>,
    /// How many pages are read at once. Without it, one for each core.
    pub readers: Option<NonZeroUsize>,
    /// For one file's own text, or for the OCR of one page.
    pub time_limit_seconds: NonZeroU64,
    /// For each reader process.
    pub memory_limit_mb: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            languages: ["eng", "rus", "uzb", "uzb_cyrl"].map(String::from).into(),
            readers: None,
            time_limit_seconds: const { NonZeroU64::new(60).unwrap() },
            memory_limit_mb: 2048,
        }
    }
}

#[derive(Debug, Error)]
pub enum SetupError {
    #[error("`languages` under [reading] is empty; name at least one, such as \"eng\"")]
    NoLanguages,
    #[error("`memory_limit_mb` under [reading] is too low; give it {LEAST_MEMORY_MB} or more")]
    TooLittleMemory,
    #[error(
        "no OCR language pack for {} in {}; run `apt install {}`, or change `languages` under [reading]",
        .languages.join(", "), .folder.display(), packages(.languages)
    )]
    MissingLanguages {
        languages: Vec<String>,
        folder: PathBuf,
    },
    #[error("cannot start the thread that ends idle readers: {0}")]
    Thread(#[from] std::io::Error),
}

fn packages(languages: &[String]) -> String {
    let package = |language: &String| format!("tesseract-ocr-{}", language.replace('_', "-"));
    languages.iter().map(package).collect::<Vec<_>>().join(" ")
}

impl Settings {
    /// Checks the settings, and finds the folder that holds their language packs.
    pub(super) fn tessdata(&self) -> Result<PathBuf, SetupError> {
        if self.languages.is_empty() {
            return Err(SetupError::NoLanguages);
        }
        if self.memory_limit_mb < LEAST_MEMORY_MB {
            return Err(SetupError::TooLittleMemory);
        }
        let folder = std::env::var_os("TESSDATA_PREFIX").map_or_else(
            || {
                let found = TESSDATA_FOLDERS.iter().find(|f| Path::new(f).is_dir());
                PathBuf::from(found.unwrap_or(&TESSDATA_FOLDERS[0]))
            },
            PathBuf::from,
        );
        let missing = |name: &&String| !folder.join(format!("{name}.traineddata")).is_file();
        let languages: Vec<_> = self.languages.iter().filter(missing).cloned().collect();
        if languages.is_empty() {
            Ok(folder)
        } else {
            Err(SetupError::MissingLanguages { languages, folder })
        }
    }
}
