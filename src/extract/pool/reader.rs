//! One reader process, as its parent sees it.

use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use nix::time::ClockId;
use nix::unistd::Pid;

use super::protocol::{Setup, receive, send};
use crate::extract::{ReadError, ReaderFailure, Unavailable};

/// How often a waiting call looks at the clocks, and at whether the pool is shutting down.
const GLANCE: Duration = Duration::from_millis(50);

/// Tells one file from another: its length and a hash of all its bytes.
pub type FileKey = (usize, u64);

pub struct Reader {
    process: Child,
    socket: UnixStream,
    /// The file that it has parsed and kept.
    pub holds: Option<FileKey>,
}

/// When a call is given up.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    pub time_limit: Duration,
    pub stopping: &'a AtomicBool,
}

impl Reader {
    pub fn start(program: &Path, setup: &Setup, patience: Patience) -> Result<Self, Unavailable> {
        let cannot_start = |cause: &dyn ToString| Unavailable::CannotStart(cause.to_string());
        let mut reader = Self::spawn(program).map_err(|error| cannot_start(&error))?;
        let greeting = reader.call(patience, |line| {
            send(line, setup).and_then(|()| receive(line))
        });
        match greeting {
            Ok(started) => Result::map(started, |()| reader),
            Err(ReadError::Unavailable(reason)) => Err(reason),
            Err(ReadError::ReaderFailed(ReaderFailure::Crashed(how))) => Err(cannot_start(&how)),
            Err(_) => Err(cannot_start(&"it does not answer")),
        }
    }

    fn spawn(program: &Path) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(GLANCE))?;
        socket.set_write_timeout(Some(GLANCE))?;
        let process = Command::new(program)
            .arg0("docroute")
            .arg("reader")
            // It parses strangers' files, so it is not shown the passwords in our environment.
            .env_clear()
            .envs(std::env::var_os("LD_LIBRARY_PATH").map(|path| ("LD_LIBRARY_PATH", path)))
            // Tesseract's own threads spend more time than they save.
            .env("OMP_THREAD_LIMIT", "1")
            // Or malloc hands its buffers back to the kernel after every line.
            .env(
                "GLIBC_TUNABLES",
                "glibc.malloc.trim_threshold=8388608:glibc.malloc.mmap_threshold=2097152",
            )
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            // Parsers' complaints and panics quote the document.
            .stderr(Stdio::null())
            // Out of reach of the terminal's Ctrl-C: the parent decides when it ends.
            .process_group(0)
            .spawn()?;
        Ok(Self {
            process,
            socket,
            holds: None,
        })
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }

    /// Runs one exchange. After an error the process is gone.
    pub fn call<T>(
        &mut self,
        patience: Patience,
        exchange: impl FnOnce(&mut Line) -> io::Result<T>,
    ) -> Result<T, ReadError> {
        let clock = ClockId::pid_cpu_clock_id(Pid::from_raw(self.process.id() as i32)).ok();
        let spent = cpu_time(clock);
        let mut line = Line {
            socket: &self.socket,
            patience,
            clock,
            cpu_deadline: spent.saturating_add(patience.time_limit),
            progress: (spent, Instant::now()),
        };
        exchange(&mut line).map_err(|error| self.failure(&error, patience))
    }

    fn failure(&mut self, error: &io::Error, patience: Patience) -> ReadError {
        // A process that is already dying keeps its own exit status.
        let _ = self.process.kill();
        let status = self.process.wait();
        let signal = status.as_ref().ok().and_then(ExitStatusExt::signal);
        // A service manager that stops us signals our children too.
        let told_to_stop = [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP]
            .into_iter()
            .any(|stop| signal == Some(stop as i32));
        if told_to_stop || patience.stopping.load(Ordering::Relaxed) {
            Unavailable::ShuttingDown.into()
        } else if error.kind() == io::ErrorKind::TimedOut {
            ReaderFailure::TimedOut(patience.time_limit.as_secs()).into()
        } else {
            ReaderFailure::Crashed(status.map_or_else(|e| e.to_string(), |s| s.to_string())).into()
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn cpu_time(clock: Option<ClockId>) -> Duration {
    let now = clock.and_then(|clock| clock.now().ok());
    now.map(Duration::from).unwrap_or_default()
}

/// The socket during one call. The limit is on the reader's CPU time and on time without any
/// progress, so that a busy machine does not count against a file.
pub struct Line<'a> {
    socket: &'a UnixStream,
    patience: Patience<'a>,
    clock: Option<ClockId>,
    cpu_deadline: Duration,
    /// The reader's CPU time, and when it was first seen there.
    progress: (Duration, Instant),
}

impl Line<'_> {
    fn persist(
        &mut self,
        mut io: impl FnMut(&UnixStream) -> io::Result<usize>,
    ) -> io::Result<usize> {
        loop {
            match io(self.socket) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                done => return done,
            }
            let spent = cpu_time(self.clock);
            if spent > self.progress.0 {
                self.progress = (spent, Instant::now());
            }
            if spent > self.cpu_deadline
                || self.progress.1.elapsed() > self.patience.time_limit
                || self.patience.stopping.load(Ordering::Relaxed)
            {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
    }
}

impl Read for Line<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.persist(|mut socket| socket.read(buffer))
    }
}

impl Write for Line<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.persist(|mut socket| socket.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
