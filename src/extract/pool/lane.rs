//! A bounded set of readers of one role. Work in one lane never waits for another lane.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::reader::{FileKey, Reader};
use crate::extract::Unavailable;

pub struct Lane {
    size: usize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// With the time of their last work, oldest first.
    idle: Vec<(Reader, Instant)>,
    busy: usize,
    closed: bool,
}

/// The right to run one reader. A reader left in it goes back to the lane.
pub struct Seat<'a> {
    lane: &'a Lane,
    pub reader: Option<Reader>,
}

impl Lane {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            state: Mutex::default(),
            changed: Condvar::new(),
        }
    }

    fn lock_when(&self, ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let state = self.changed.wait_while(state, |state| !ready(state));
        state.unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a seat. It comes with the reader that holds `file`, or else the warmest, or none.
    pub fn take_seat(&self, file: Option<FileKey>) -> Result<Seat<'_>, Unavailable> {
        let mut state = self.lock_when(|state| state.closed || state.busy < self.size);
        if state.closed {
            return Err(Unavailable::ShuttingDown);
        }
        state.busy += 1;
        // One that died while idle must not be charged to the next file.
        state.idle.retain_mut(|(reader, _)| reader.is_alive());
        let holder = state
            .idle
            .iter()
            .rposition(|(reader, _)| reader.holds == file);
        let index = holder.or(state.idle.len().checked_sub(1));
        let reader = index.map(|index| state.idle.remove(index).0);
        Ok(Seat { lane: self, reader })
    }

    pub fn end_idle(&self, longer_than: Duration) {
        let mut state = self.lock_when(|_| true);
        let stale = state
            .idle
            .partition_point(|(_, since)| since.elapsed() >= longer_than);
        let ended: Vec<_> = state.idle.drain(..stale).collect();
        // Waiting for them to die holds up nobody.
        drop(state);
        drop(ended);
    }

    /// Turns callers away, waits for the calls in flight, and ends every reader.
    pub fn close(&self) {
        self.lock_when(|_| true).closed = true;
        self.changed.notify_all();
        self.lock_when(|state| state.busy == 0).idle.clear();
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        let mut state = self.lane.lock_when(|_| true);
        state.busy -= 1;
        state
            .idle
            .extend(self.reader.take().map(|reader| (reader, Instant::now())));
        self.lane.changed.notify_all();
    }
}
