//! `docroute extract`: prints the text of files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use crate::extract::{self, Extraction, MAX_FILE_BYTES, Page, ReadMethod, ReaderPool};

/// Files are read side by side, and printed in order after this many for each reader.
const BATCH: usize = 16;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Documents or scans. Their format is known by content, not by name
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one object a file: file, format, text, pages, error
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    format: Option<extract::Format>,
    text: &'a str,
    pages: &'a [Page],
    error: Option<String>,
}

/// Fails if any file could not be read, after printing the others.
pub fn run(args: Args, settings: &extract::Settings) -> anyhow::Result<ExitCode> {
    let pool = ReaderPool::new(settings)?;
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut status = ExitCode::SUCCESS;
    for batch in args.files.chunks(BATCH * pool.ocr_readers()) {
        let results = pool.spread(batch, |file| anyhow::Ok(read(&pool, file)))?;
        for (file, result) in batch.iter().zip(results) {
            if result.is_err() {
                status = ExitCode::FAILURE;
            }
            match print(&mut out, &args, &file.to_string_lossy(), &result) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(status),
                printed => printed?,
            }
        }
    }
    Ok(status)
}

/// All the text of a file on disk.
pub fn read(pool: &ReaderPool, path: &Path) -> anyhow::Result<Extraction> {
    Ok(pool.read_all(&load(path)?)?)
}

/// A file's bytes, unless there are too many.
pub fn load(path: &Path) -> anyhow::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        return Err(extract::Unreadable::PastLimit(extract::Limit::Bytes).into());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    // A pipe states no length.
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn print(
    out: &mut impl Write,
    args: &Args,
    file: &str,
    result: &anyhow::Result<Extraction>,
) -> io::Result<()> {
    let extraction = result.as_ref().ok();
    let text = &extraction.map(Extraction::text).unwrap_or_default();
    let pages = extraction.map_or(&[][..], |extraction| &extraction.pages);
    let error = result.as_ref().err().map(ToString::to_string);
    if args.json {
        let format = extraction.map(|extraction| extraction.format);
        serde_json::to_writer(
            &mut *out,
            &Report {
                file,
                format,
                text,
                pages,
                error,
            },
        )?;
        writeln!(out)?;
    } else if let Some(error) = error {
        eprintln!("{file}: {error}");
    } else {
        if args.files.len() > 1 {
            writeln!(out, "==> {file} <==")?;
        }
        writeln!(out, "{text}")?;
        for page in pages
            .iter()
            .filter(|page| page.method == ReadMethod::Failed)
        {
            eprintln!("{file}: page {} is damaged and was not read", page.number);
        }
        if extraction.is_some_and(Extraction::poorly_read) {
            eprintln!("{file}: poorly read; some of the text may be wrong or missing");
        }
    }
    out.flush()
}
