//! The pool of reader processes.

mod lane;
mod paper;
mod protocol;
mod reader;
mod serve;

use std::hash::BuildHasher;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde::de::DeserializeOwned;

use self::lane::{Lane, Seat};
use self::protocol::{OcrRequest, Role, Setup, receive, send, send_bytes};
use self::reader::{FileKey, Line, Patience, Reader};
pub use self::serve::serve_reader;
use super::{
    Extraction, Limit, MAX_FILE_BYTES, Page, ReadError, ReadMethod, Settings, SetupError,
    Unavailable, Unreadable,
};

/// An idle reader gives its memory back after this long. A new one takes 0.2 s at most.
const IDLE_LIFE: Duration = Duration::from_secs(4);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// Somebody waits for this page.
    Routing,
    /// Runs in readers of its own, on CPU time that nothing else wants.
    Background,
}

/// Reads files in child processes, which it starts when needed and ends when they are idle.
pub struct ReaderPool {
    shared: Arc<Shared>,
    janitor: Mutex<Option<JoinHandle<()>>>,
    program: PathBuf,
    settings: Settings,
    tessdata: PathBuf,
    size: usize,
    hasher: foldhash::quality::RandomState,
}

struct Shared {
    /// Indexed by [`Role`].
    lanes: [Lane; 4],
    stopping: AtomicBool,
}

impl ReaderPool {
    /// Readers are this very program, even once an upgrade has replaced its file.
    pub fn new(settings: &Settings) -> Result<Self, SetupError> {
        Self::with_program(settings, "/proc/self/exe")
    }

    /// For programs other than docroute, such as its tests: readers are `program reader`.
    pub fn with_program(
        settings: &Settings,
        program: impl Into<PathBuf>,
    ) -> Result<Self, SetupError> {
        let tessdata = settings.tessdata()?;
        let size = settings
            .readers
            .or_else(|| thread::available_parallelism().ok());
        let size = size.map_or(1, NonZeroUsize::get);
        let shared = Arc::new(Shared {
            lanes: [size; 4].map(Lane::new),
            stopping: AtomicBool::new(false),
        });
        let watched = Arc::clone(&shared);
        let janitor = thread::Builder::new()
            .name("idle-readers".into())
            .spawn(move || {
                while !watched.stopping.load(Ordering::Relaxed) {
                    watched
                        .lanes
                        .iter()
                        .for_each(|lane| lane.end_idle(IDLE_LIFE));
                    thread::park_timeout(IDLE_LIFE / 2);
                }
            })?;
        Ok(Self {
            shared,
            janitor: Mutex::new(Some(janitor)),
            program: program.into(),
            settings: settings.clone(),
            tessdata,
            size,
            hasher: Default::default(),
        })
    }

    /// How many calls of one kind (text, routing OCR, background OCR) run at once.
    pub fn ocr_readers(&self) -> usize {
        self.size
    }

    /// Starts an OCR reader, to learn before the first scan whether Tesseract loads.
    pub fn check_ocr(&self) -> Result<(), Unavailable> {
        self.seat(Role::Ocr, None)
            .map(|(mut seat, reader)| seat.reader = Some(reader))
    }

    /// The file's own text. Pages that need OCR come back [`ReadMethod::Pending`].
    pub fn read_text(&self, bytes: &[u8]) -> Result<Extraction, ReadError> {
        check_size(bytes)?;
        self.ask(Role::Text, None, |line, _| send_bytes(line, bytes))
    }

    /// Reads a pending page. A page whose picture is damaged comes back [`ReadMethod::Failed`].
    pub fn ocr_page(
        &self,
        bytes: &[u8],
        page: &Page,
        priority: Priority,
    ) -> Result<Page, ReadError> {
        check_size(bytes)?;
        self.ocr(bytes, self.key(bytes), page.number, priority)
    }

    /// The whole text, with the pages that need OCR spread over the cores.
    pub fn read_all(&self, bytes: &[u8]) -> Result<Extraction, ReadError> {
        let mut extraction = self.read_text(bytes)?;
        let pending = extraction.pending();
        if !pending.is_empty() {
            let key = self.key(bytes);
            let read = |&number: &u32| self.ocr(bytes, key, number, Priority::Routing);
            let read = self.spread(&pending, read)?;
            let slots = extraction
                .pages
                .iter_mut()
                .filter(|page| page.method == ReadMethod::Pending);
            slots.zip(read).for_each(|(slot, page)| *slot = page);
        }
        Ok(extraction.unless_undecodable()?)
    }

    /// The file's own text, with OCR only until `chars` characters are known. Later scans stay
    /// [`ReadMethod::Pending`].
    pub fn read_opening(
        &self,
        bytes: &[u8],
        chars: usize,
        priority: Priority,
    ) -> Result<Extraction, ReadError> {
        let (mut extraction, mut known) = (self.read_text(bytes)?, 0);
        for page in &mut extraction.pages {
            if known >= chars {
                break;
            }
            if page.method == ReadMethod::Pending {
                *page = self.ocr_page(bytes, page, priority)?;
            }
            known += page.text.chars().count();
        }
        Ok(extraction.unless_undecodable()?)
    }

    /// Runs `work` on as many items at once as there are readers, and keeps their order. It starts
    /// no more after an error.
    pub fn spread<T: Sync, R: Send, E: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        let next = AtomicUsize::new(0);
        let worker = || {
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else {
                    return done;
                };
                done.push((
                    index,
                    work(item).inspect_err(|_| next.store(items.len(), Ordering::Relaxed)),
                ));
            }
        };
        let mut done = thread::scope(|scope| {
            let others: Vec<_> = (1..self.size.min(items.len()))
                .map(|_| scope.spawn(worker))
                .collect();
            let mut done = worker();
            for other in others {
                done.extend(
                    other
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            done
        });
        done.sort_by_key(|&(index, _)| index);
        done.into_iter().map(|(_, result)| result).collect()
    }

    /// Ends the readers and waits for them. Calls in flight, and later ones, are `Unavailable`.
    pub fn shutdown(&self) {
        self.shared.stopping.store(true, Ordering::Relaxed);
        self.shared.lanes.iter().for_each(Lane::close);
        let janitor = self
            .janitor
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        if let Some(janitor) = janitor {
            janitor.thread().unpark();
            let _ = janitor.join();
        }
    }

    fn key(&self, bytes: &[u8]) -> FileKey {
        (bytes.len(), self.hasher.hash_one(bytes))
    }

    fn ocr(
        &self,
        bytes: &[u8],
        key: FileKey,
        page: u32,
        priority: Priority,
    ) -> Result<Page, ReadError> {
        let role = match priority {
            Priority::Routing => Role::Ocr,
            Priority::Background => Role::BackgroundOcr,
        };
        self.ask(role, Some(key), |line, file_follows| {
            send(line, &OcrRequest { page, file_follows })?;
            if file_follows {
                send_bytes(line, bytes)
            } else {
                Ok(())
            }
        })
    }

    /// `request` is told whether the reader lacks the file.
    fn ask<T: DeserializeOwned>(
        &self,
        role: Role,
        file: Option<FileKey>,
        request: impl FnOnce(&mut Line, bool) -> io::Result<()>,
    ) -> Result<T, ReadError> {
        let (mut seat, mut reader) = self.seat(role, file)?;
        let lacks_file = std::mem::replace(&mut reader.holds, file) != file;
        let answer = reader.call(self.patience(), |line| {
            request(line, lacks_file)?;
            receive(line)
        })?;
        seat.reader = Some(reader);
        answer
    }

    fn seat(&self, role: Role, file: Option<FileKey>) -> Result<(Seat<'_>, Reader), Unavailable> {
        let mut seat = self.shared.lanes[role as usize].take_seat(file)?;
        if let Some(reader) = seat.reader.take() {
            return Ok((seat, reader));
        }
        let setup = Setup {
            role,
            tessdata: self.tessdata.clone(),
            languages: self.settings.languages.clone(),
            memory_limit_mb: self.settings.memory_limit_mb,
        };
        Ok((seat, Reader::start(&self.program, &setup, self.patience())?))
    }

    fn patience(&self) -> Patience<'_> {
        Patience {
            time_limit: Duration::from_secs(self.settings.time_limit_seconds.get()),
            stopping: &self.shared.stopping,
        }
    }
}

impl Drop for ReaderPool {
    fn drop(&mut self) {
        self.shutdown();
    }
}

fn check_size(bytes: &[u8]) -> Result<(), Unreadable> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Unreadable::PastLimit(Limit::Bytes));
    }
    Ok(())
}
