//! Reads documents with their categories: from JSON Lines, or from a folder for each category.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use flate2::bufread::MultiGzDecoder;
use serde::Deserialize;
use serde_json::Value;
use walkdir::WalkDir;

use super::output::progress_bar;
use crate::extract::{self, Priority, ReadError, ReaderPool};
use crate::routing::{DECIDING_CHARS, deciding_part};
use crate::rules::{CategoryId, RuleSet};

/// The most that a JSON Lines file may hold, once unpacked.
const MAX_BYTES: u64 = 2 << 30;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub struct Labelled {
    /// As the input gave it; otherwise the line's number, or the file's path within the folder.
    pub id: Value,
    /// The part that decides. Empty for a file that could not be read.
    pub text: String,
    pub poorly_read: bool,
    pub category: Option<CategoryId>,
}

/// A file in an archive.
pub struct Filed {
    pub path: PathBuf,
    /// `None` for a file that lies in no category's folder.
    pub category: Option<CategoryId>,
}

/// Finds the category that a label or a folder's name means, whatever its letter case.
pub struct Labels<'a> {
    rules: &'a RuleSet,
    /// By label in lower case.
    meanings: HashMap<String, CategoryId>,
}

impl<'a> Labels<'a> {
    /// Knows the ids of the categories in `rules`, present and former.
    pub fn new(rules: &'a RuleSet) -> Self {
        let spellings = rules.categories().iter().flat_map(|category| {
            let ids = category.formerly.iter().chain([&category.id]);
            ids.map(|id| (id.as_str().to_lowercase(), category.id.clone()))
        });
        Self {
            rules,
            meanings: spellings.collect(),
        }
    }

    /// A label that the rules lack stands for itself, as it was first spelled.
    fn category(&mut self, label: &str) -> Option<CategoryId> {
        let label = Some(label.trim()).filter(|label| !label.is_empty())?;
        let known = self.meanings.entry(label.to_lowercase());
        Some(known.or_insert_with(|| CategoryId::new(label)).clone())
    }

    /// The category of a file that lies in `folders`, outermost first. An archive may be laid out
    /// like the rules, with a group's folder around its categories'.
    fn of_folders(&mut self, folders: &[&OsStr]) -> Option<CategoryId> {
        let outer = folders.first()?.to_string_lossy();
        let inner = folders
            .get(1)
            .and_then(|inner| self.meanings.get(&inner.to_string_lossy().to_lowercase()));
        let is_in_group = |id: &&CategoryId| {
            let group = self
                .rules
                .category(id)
                .and_then(|category| category.group.as_ref());
            group.is_some_and(|group| group.as_str().to_lowercase() == outer.to_lowercase())
        };
        inner
            .filter(is_in_group)
            .cloned()
            .or_else(|| self.category(&outer))
    }
}

/// The files in and below `dir`, in order of path. Folders inside a category's folder, such as one
/// for each year, belong to that category.
pub fn list_folder(dir: &Path, labels: &mut Labels<'_>) -> anyhow::Result<Vec<Filed>> {
    let walk = WalkDir::new(dir)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name())) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.depth() == 0 => bail!("{error}"),
            Err(error) => {
                eprintln!("passed over: {error}");
                continue;
            }
        };
        ensure!(
            entry.depth() > 0 || entry.file_type().is_dir(),
            "{} is not a folder",
            dir.display()
        );
        if entry.file_type().is_file() {
            let inside: Vec<&OsStr> = entry.path().strip_prefix(dir)?.iter().collect();
            let category = labels.of_folders(&inside[..inside.len() - 1]);
            files.push(Filed {
                path: entry.into_path(),
                category,
            });
        }
    }
    Ok(files)
}

/// Hidden files, editors' locks and backups, and what file managers and servers leave about.
fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    name.starts_with(['.', '~'])
        || name.ends_with('~')
        || [
            "thumbs.db",
            "desktop.ini",
            "@eadir",
            "__macosx",
            "#recycle",
            "$recycle.bin",
            "lost+found",
        ]
        .contains(&&*name)
}

/// The documents of a JSON Lines file, plain or gzipped, or of a folder.
pub fn read(
    path: &Path,
    labels: &mut Labels<'_>,
    reading: &extract::Settings,
) -> anyhow::Result<Vec<Labelled>> {
    let documents = if path.is_dir() {
        read_folder(path, labels, reading)
    } else {
        read_lines(path, labels)
    };
    let documents = documents.with_context(|| path.display().to_string())?;
    ensure!(
        !documents.is_empty(),
        "{}: there are no documents in it",
        path.display()
    );
    Ok(documents)
}

fn read_folder(
    dir: &Path,
    labels: &mut Labels<'_>,
    reading: &extract::Settings,
) -> anyhow::Result<Vec<Labelled>> {
    let files = list_folder(dir, labels)?;
    let pool = ReaderPool::new(reading)?;
    let progress = progress_bar(files.len() as u64);
    let documents = pool.spread(&files, |Filed { path, category }| {
        let read =
            |bytes: Vec<u8>| Ok(pool.read_opening(&bytes, DECIDING_CHARS, Priority::Routing)?);
        let extraction = match super::extract::load(path).and_then(read) {
            Ok(extraction) => Some(extraction),
            // Not this file's fault, so the figures would be wrong for all.
            Err(error) if matches!(error.downcast_ref(), Some(ReadError::Unavailable(_))) => {
                return Err(error);
            }
            Err(error) => {
                progress.suspend(|| eprintln!("{}: {error}", path.display()));
                None
            }
        };
        progress.inc(1);
        Ok(Labelled {
            id: path.strip_prefix(dir)?.to_string_lossy().into(),
            text: extraction
                .as_ref()
                .map_or_else(String::new, |read| deciding_part(&read.text()).to_owned()),
            poorly_read: extraction.is_some_and(|read| read.poorly_read()),
            category: category.clone(),
        })
    });
    progress.finish_and_clear();
    documents
}

#[derive(Deserialize)]
struct Line {
    id: Option<Value>,
    #[serde(alias = "Text", alias = "TEXT")]
    text: String,
    #[serde(default, alias = "Label", alias = "LABEL")]
    label: Value,
}

fn read_lines(path: &Path, labels: &mut Labels<'_>) -> anyhow::Result<Vec<Labelled>> {
    let mut file = BufReader::new(File::open(path)?);
    let source: Box<dyn Read> = if file.fill_buf()?.starts_with(&GZIP_MAGIC) {
        Box::new(MultiGzDecoder::new(file))
    } else {
        Box::new(file)
    };
    let mut bytes = Vec::new();
    source
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .context("it cannot be read to its end")?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "it holds more than {} GiB; use a sample of it",
        MAX_BYTES >> 30
    );
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !is_malformed,
        "it is not UTF-8 text; give JSON Lines saved as UTF-8, or a folder"
    );

    let lines = text
        .lines()
        .zip(1u64..)
        .filter(|(line, _)| !line.trim().is_empty());
    let document = |(line, number): (&str, u64)| {
        let Line { id, text, label } = parse(line).map_err(|cause| {
            anyhow!(r#"line {number}: {cause}; each line must be like {{"id": "1", "text": "…", "label": "…"}}"#)
        })?;
        let category = match label {
            Value::Null => None,
            Value::String(label) => labels.category(&label),
            Value::Number(label) => labels.category(&label.to_string()),
            _ => bail!("line {number}: the label must be one name or number"),
        };
        Ok(Labelled {
            id: id.unwrap_or(number.into()),
            text: deciding_part(&text).to_owned(),
            poorly_read: false,
            category,
        })
    };
    lines.map(document).collect()
}

fn parse(line: &str) -> Result<Line, String> {
    // serde would take an array for the fields in order.
    if !line.trim_start().starts_with('{') {
        return Err("it is not a JSON object".to_owned());
    }
    serde_json::from_str(line).map_err(|error| {
        error
            .to_string()
            .replace(" at line 1 column ", " at column ")
    })
}
