//! Real, throwaway parts for tests to work with.

pub mod files;
mod office;
mod postgres;
mod rabbit;

use std::net::TcpListener;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

pub use office::{Daemon, Office, PROGRAM};
pub use postgres::Postgres;
pub use rabbit::Rabbit;

/// Generous, because it is only ever used up by a failing test.
const PATIENCE: Duration = Duration::from_secs(180);

#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(
            (began.elapsed() / 5).clamp(Duration::from_millis(20), Duration::from_millis(500)),
        );
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

/// Below the range of outgoing connections, so that none takes it while its server restarts.
pub fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| fastrand::u16(12_000..32_000));
    ports
        .find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok())
        .unwrap()
}

pub fn signal(pid: u32, signal: Signal) {
    kill(Pid::from_raw(pid as i32), signal).unwrap();
}
