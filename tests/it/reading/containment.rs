//! A reader that hangs, swells or dies costs one call.

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::{fs, thread};

use docroute::extract::{Priority, ReadError, ReaderFailure, ReaderPool, Settings, Unavailable};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use nix::sys::signal::Signal;
use tempfile::TempDir;

use super::{assert_reads_as, file, pool_with, wording};
use crate::support::files::{endless_pdf, order, pdf_of, stream};
use crate::support::{PROGRAM, signal, wait_for, wait_until};

/// A pool of one reader to a lane, whose readers note their process ids.
struct Watched {
    pool: ReaderPool,
    folder: TempDir,
}

impl Watched {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let (script, pids) = (folder.path().join("reader"), folder.path().join("pids"));
        let text = format!("#!/bin/sh\necho $$ >>{pids:?}\nexec {PROGRAM:?} \"$@\"\n");
        fs::write(&script, text).unwrap();
        fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
        // A process that another test forked meanwhile may still hold the script open for writing.
        let run = || {
            std::process::Command::new(&script)
                .arg("--version")
                .output()
        };
        wait_until("the script to run", || run().is_ok());
        fs::write(pids, "").unwrap();
        let settings = Settings {
            readers: NonZeroUsize::new(1),
            ..Settings::default()
        };
        let pool = ReaderPool::with_program(&settings, script).unwrap();
        Self { pool, folder }
    }

    fn pids(&self) -> Vec<u32> {
        let pids = fs::read_to_string(self.folder.path().join("pids")).unwrap();
        pids.lines().map(|pid| pid.parse().unwrap()).collect()
    }

    /// The first reader, once it has spent longer on a file than starting takes.
    fn busy_reader(&self) -> u32 {
        let pid = wait_for("a reader", || self.pids().first().copied());
        wait_until("it to be busy", || stat(pid, USER_TICKS) > 20);
        pid
    }
}

const USER_TICKS: usize = 13;
const NICENESS: usize = 18;

fn process(pid: u32) -> PathBuf {
    format!("/proc/{pid}").into()
}

fn stat(pid: u32, field: usize) -> i64 {
    let fields = fs::read_to_string(process(pid).join("stat")).unwrap();
    fields.split(' ').nth(field).unwrap().parse().unwrap()
}

#[test]
fn a_hang_is_cut_off_and_the_next_file_is_read() {
    let pool = pool_with(&Settings {
        time_limit_seconds: NonZeroU64::new(2).unwrap(),
        ..Settings::default()
    });
    assert_eq!(
        pool.read_text(&endless_pdf()),
        Err(ReaderFailure::TimedOut(2).into())
    );
    assert!(pool.read_text(&order(1)).is_ok());
}

#[test]
fn a_file_that_swells_past_the_memory_limit_is_never_an_empty_success() {
    // A flushed block stands alone, so one of a mebibyte can be repeated.
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer
        .write_all(&[b' '; 1 << 20])
        .and_then(|()| packer.flush())
        .unwrap();
    let packed = packer.get_ref();
    let bomb = [&packed[..2], &packed[2..].repeat(1024), b"\x03\0"].concat();
    let bytes = pdf_of(&[
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        "<</Type/Pages/Kids[3 0 R]/Count 1>>".into(),
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R>>".into(),
        stream("/Filter/FlateDecode", &bomb),
    ]);
    let pool = pool_with(&Settings {
        memory_limit_mb: 256,
        ..Settings::default()
    });
    let outcome = pool.read_text(&bytes);
    assert!(
        matches!(
            outcome,
            Err(ReadError::ReaderFailed(ReaderFailure::Crashed(_)) | ReadError::Unreadable(_))
        ),
        "{outcome:?}"
    );
    assert!(pool.read_text(&order(1)).is_ok());
}

#[test]
fn a_crash_costs_one_call_and_a_death_while_idle_none() {
    let watched = Watched::new();
    let outcome = thread::scope(|scope| {
        let call = scope.spawn(|| watched.pool.read_text(&endless_pdf()));
        signal(watched.busy_reader(), Signal::SIGKILL);
        call.join().unwrap()
    });
    assert!(
        matches!(
            outcome,
            Err(ReadError::ReaderFailed(ReaderFailure::Crashed(_)))
        ),
        "{outcome:?}"
    );
    assert!(watched.pool.read_text(&order(1)).is_ok());

    let idle = watched.pids()[1];
    signal(idle, Signal::SIGKILL);
    let threads = || fs::read_dir(process(idle).join("task")).map_or(0, Iterator::count);
    let state = || fs::read_to_string(process(idle).join("stat")).unwrap_or_default();
    wait_until("it to die", || {
        threads() == 0 || threads() == 1 && state().contains(") Z ")
    });
    assert!(watched.pool.read_text(&order(2)).is_ok());
}

#[test]
fn lanes_do_not_wait_for_each_other_and_shutdown_blames_no_file() {
    let watched = Watched::new();
    let scan = file("eng.png");
    let page = &super::pool().read_text(&scan).unwrap().pages[0];
    let outcome = thread::scope(|scope| {
        let call = scope.spawn(|| watched.pool.read_text(&endless_pdf()));
        watched.busy_reader();
        let read = watched.pool.ocr_page(&scan, page, Priority::Background);
        assert_eq!(stat(watched.pids()[1], NICENESS), 19);
        assert_reads_as(&read.unwrap().text, &wording("eng"));
        watched.pool.shutdown();
        call.join().unwrap()
    });
    assert_eq!(outcome, Err(Unavailable::ShuttingDown.into()));
    assert!(watched.pids().into_iter().all(|pid| !process(pid).exists()));
}
