//! The reader process: answers its parent until the parent goes away.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use super::protocol::{OcrRequest, PaperRequest, Role, Setup, receive, receive_bytes, send};
use crate::extract::formats::Document;
use crate::extract::ocr::Ocr;
use crate::extract::{ReadError, Unreadable, native, paper};

/// The `main` of `docroute reader`, whose standard input is a socket to its pool.
pub fn serve_reader() -> ExitCode {
    match serve() {
        Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
            eprintln!("a reader is started by docroute itself, not by hand: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn serve() -> io::Result<()> {
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let setup: Setup = receive(&mut socket)?;
    confine(&setup)?;
    exit_with_parent(socket.try_clone()?)?;
    let does_ocr = matches!(setup.role, Role::Ocr | Role::BackgroundOcr);
    let started = if does_ocr { native::check() } else { Ok(()) };
    send(&mut socket, &started)?;
    match setup.role {
        Role::Text => serve_text(socket),
        Role::Ocr | Role::BackgroundOcr => {
            serve_ocr(socket, Ocr::new(setup.tessdata, setup.languages))
        }
        Role::Paper => serve_paper(socket),
    }
}

fn serve_text(mut socket: UnixStream) -> io::Result<()> {
    loop {
        let document = Document::open(receive_bytes(&mut socket)?);
        let extraction = document.and_then(|document| document.extraction());
        send(&mut socket, &extraction.map_err(ReadError::from))?;
    }
}

/// The file last sent, parsed once for all the pages that are asked of it.
#[derive(Default)]
struct Held(Option<Result<Document, Unreadable>>);

impl Held {
    fn get(
        &mut self,
        socket: &mut UnixStream,
        file_follows: bool,
    ) -> io::Result<Result<&Document, ReadError>> {
        if file_follows {
            self.0 = None;
            self.0 = Some(Document::open(receive_bytes(socket)?));
        }
        let held = self.0.as_ref().ok_or(io::ErrorKind::InvalidData)?;
        Ok(held
            .as_ref()
            .map_err(|unreadable| unreadable.clone().into()))
    }
}

fn serve_ocr(mut socket: UnixStream, mut ocr: Ocr) -> io::Result<()> {
    let mut held = Held::default();
    loop {
        let OcrRequest { page, file_follows } = receive(&mut socket)?;
        let document = held.get(&mut socket, file_follows)?;
        send(
            &mut socket,
            &document.and_then(|document| document.ocr_page(page, &mut ocr)),
        )?;
    }
}

fn serve_paper(mut socket: UnixStream) -> io::Result<()> {
    let mut held = Held::default();
    loop {
        let files: Result<Vec<Vec<u8>>, ReadError> = match receive(&mut socket)? {
            PaperRequest::Image {
                page,
                width,
                file_follows,
            } => {
                let document = held.get(&mut socket, file_follows)?;
                document.and_then(|document| Ok(vec![paper::page_image(document, page, width)?]))
            }
            PaperRequest::Split(ranges) => {
                let document = held.get(&mut socket, true)?;
                document.and_then(|document| paper::split(document, &ranges))
            }
            PaperRequest::Join(count) => {
                let files = (0..count).map(|_| receive_bytes(&mut socket));
                paper::join(files.collect::<io::Result<_>>()?).map(|file| vec![file])
            }
        };
        send(&mut socket, &files)?;
    }
}

fn confine(setup: &Setup) -> io::Result<()> {
    nix::sys::prctl::set_name(c"docroute-reader")?;
    let (inherited, _) = getrlimit(Resource::RLIMIT_DATA)?;
    let memory = setup.memory_limit_mb.saturating_mul(1 << 20).min(inherited);
    setrlimit(Resource::RLIMIT_DATA, memory, memory)?;
    // A core dump would hold the document.
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    // OCR fills every core, and must not slow text, the database or the web app.
    match setup.role {
        Role::Ocr => native::yield_to_others(10),
        Role::BackgroundOcr => native::yield_to_others(19),
        Role::Text | Role::Paper => {}
    }
    Ok(())
}

/// Ends the process in mid-page when the parent's end of the socket closes. The kernel's own
/// parent-death signal will not do: it also fires when the thread that started us ends.
fn exit_with_parent(socket: UnixStream) -> io::Result<()> {
    let watch = move || {
        let mut hang_up = [PollFd::new(socket.as_fd(), PollFlags::empty())];
        while poll(&mut hang_up, PollTimeout::NONE) == Err(Errno::EINTR) {}
        let _ = nix::sys::signal::raise(nix::sys::signal::Signal::SIGKILL);
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
