//! The reader process: answers its parent until the parent goes away.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use super::protocol::{OcrRequest, Role, Setup, receive, receive_bytes, send};
use crate::extract::formats::Document;
use crate::extract::ocr::Ocr;
use crate::extract::{ReadError, Unavailable, native};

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
    let ocr = (setup.role != Role::Text).then(|| Ocr::new(setup.tessdata, &setup.languages));
    let ocr = ocr.transpose();
    let started: Result<(), &Unavailable> = ocr.as_ref().map(drop);
    send(&mut socket, &started)?;
    match ocr {
        Ok(None) => serve_text(socket),
        Ok(Some(ocr)) => serve_ocr(socket, ocr),
        Err(_) => Ok(()),
    }
}

fn serve_text(mut socket: UnixStream) -> io::Result<()> {
    loop {
        let document = Document::open(receive_bytes(&mut socket)?);
        let extraction = document.and_then(|document| document.extraction());
        send(&mut socket, &extraction.map_err(ReadError::from))?;
    }
}

fn serve_ocr(mut socket: UnixStream, mut ocr: Ocr) -> io::Result<()> {
    let mut held = None;
    loop {
        let request: OcrRequest = receive(&mut socket)?;
        if request.file_follows {
            drop(held.take());
            held = Some(Document::open(receive_bytes(&mut socket)?));
        }
        let page = match held.as_ref().ok_or(io::ErrorKind::InvalidData)? {
            Ok(document) => document.ocr_page(request.page, &mut ocr),
            Err(unreadable) => Err(unreadable.clone().into()),
        };
        send(&mut socket, &page)?;
    }
}

fn confine(setup: &Setup) -> io::Result<()> {
    nix::sys::prctl::set_name(c"docroute-reader")?;
    let (inherited, _) = getrlimit(Resource::RLIMIT_DATA)?;
    let memory = setup.memory_limit_mb.saturating_mul(1 << 20).min(inherited);
    setrlimit(Resource::RLIMIT_DATA, memory, memory)?;
    // A core dump would hold the document.
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    if setup.role == Role::BackgroundOcr {
        native::yield_to_others();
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
