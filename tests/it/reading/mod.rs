//! Reading files, through real reader processes and real Tesseract.

mod command;
mod containment;
mod damage;
mod limits;
mod make;
mod office_files;
mod paper;
mod pdfs;
mod pictures;
mod scans;

use std::path::Path;
use std::sync::LazyLock;

use docroute::extract::{Extraction, ReadError, ReadMethod, ReaderPool, Settings, Unreadable};

use crate::support::PROGRAM;

/// The cells of the table in the files named `memo`, row by row. Most take several lines.
const CELLS: &str = "Prepare the annual report on research for the Academic Council \
    Head of the Department of Applied Mathematics and Computer Science \
    Before the end of the Winter Term \
    Publish the timetable \
    Deans of all faculties together with the Student Union \
    Within ten working days after the First Monday of March";

/// One of the files that `files/make.py` makes, or their sources.
fn file(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/reading/files");
    std::fs::read(folder.join(name)).unwrap()
}

/// What the picture `make::slip(language)` says.
fn wording(language: &str) -> String {
    String::from_utf8(file(&format!("{language}.txt"))).unwrap()
}

fn pool_with(settings: &Settings) -> ReaderPool {
    ReaderPool::with_program(settings, PROGRAM).unwrap()
}

/// Shared, so that the OCR engines load once.
fn pool() -> &'static ReaderPool {
    static POOL: LazyLock<ReaderPool> = LazyLock::new(|| pool_with(&Settings::default()));
    &POOL
}

#[track_caller]
fn read(bytes: &[u8]) -> Extraction {
    pool().read_all(bytes).unwrap()
}

#[track_caller]
fn refusal(bytes: &[u8]) -> Unreadable {
    match pool().read_all(bytes) {
        Err(ReadError::Unreadable(reason)) => reason,
        other => panic!("not refused: {other:?}"),
    }
}

fn methods(extraction: &Extraction) -> Vec<ReadMethod> {
    extraction.pages.iter().map(|page| page.method).collect()
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Nine in ten of the expected words are there in their order, and few others. Exact text would
/// tie the tests to one release of the language packs.
#[track_caller]
fn assert_reads_as(text: &str, expected: &str) {
    let [found, wanted] = [text, expected].map(|t| t.split_whitespace().collect::<Vec<_>>());
    let slips = strsim::generic_levenshtein(&found, &wanted);
    assert!(
        slips * 10 <= wanted.len(),
        "read:\n{text}\nexpected:\n{expected}"
    );
}
