//! When to look at an inbox: on events where there are any, and every second regardless.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use notify::event::{EventKind, EventKindMask, ModifyKind, RenameMode};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::time::sleep_until;
use tokio_util::sync::CancellationToken;

use super::names::{RECEIPTS, SHELF};
use super::{Inbox, Settings};
use crate::intake::Intake;
use crate::support::Backoff;
use crate::support::health::Part;

const POLL: Duration = Duration::from_secs(1);
/// The events of one copy come in a burst; one scan serves them all.
const AFTER_EVENT: Duration = Duration::from_millis(20);
const TEND_SHELVES: Duration = Duration::from_secs(2);

/// Serves the inbox until `stop`. It blocks on the file system: give it a thread of its own.
pub async fn watch(settings: Settings, intake: Intake, health: Part, stop: CancellationToken) {
    let root = settings.path.clone();
    let mut inbox = Inbox::new(settings, intake);
    let mut mount = Mount::default();
    let (mut scans, mut tendings) = (Pace::new(), Pace::new());
    let (mut backoff, mut outage, mut stirred) = (Backoff::default(), None, false);

    while !stop.is_cancelled() {
        let next_scan = |scans: &Pace, stirred| {
            if stirred {
                scans.next(AFTER_EVENT, 20)
            } else {
                scans.next(POLL, 50)
            }
        };
        if Instant::now() >= next_scan(&scans, stirred) {
            stirred = false;
            mount.check(&root);
            scans.time(|now| inbox.scan(now));
            if Instant::now() >= tendings.next(TEND_SHELVES, 200) {
                tendings.time(|now| inbox.tend_shelves(now));
            }
            if inbox.next_due().is_none() {
                outage = None;
            }
            health.report(
                mount
                    .problem(&root)
                    .into_iter()
                    .chain(outage.clone())
                    .chain(inbox.problems())
                    .collect(),
            );
        }
        if inbox.next_due().is_some_and(|due| due <= Instant::now()) {
            outage = inbox
                .take_due(Instant::now())
                .await
                .err()
                .map(|error| format!("files wait because {error}"));
            if outage.is_some() {
                backoff.wait(&stop).await;
            } else {
                backoff.reset();
            }
        }
        let wake_at = inbox
            .next_due()
            .into_iter()
            .fold(next_scan(&scans, stirred), Instant::min);
        tokio::select! {
            biased;
            () = stop.cancelled() => {}
            () = mount.events.notified(), if !stirred => stirred = true,
            () = sleep_until(wake_at.into()) => {}
        }
    }
}

/// Spaces out a chore by what it costs, so that a huge or slow folder does not eat a core.
struct Pace {
    last: Option<(Instant, Duration)>,
    began: Instant,
}

impl Pace {
    const LONGEST: Duration = Duration::from_secs(30);

    fn new() -> Self {
        Self {
            last: None,
            began: Instant::now(),
        }
    }

    fn time(&mut self, chore: impl FnOnce(Instant)) {
        let start = Instant::now();
        chore(start);
        self.last = Some((Instant::now(), start.elapsed()));
    }

    fn next(&self, at_least: Duration, times_its_cost: u32) -> Instant {
        self.last.map_or(self.began, |(end, cost)| {
            end + (cost * times_its_cost).clamp(at_least, Self::LONGEST)
        })
    }
}

/// Follows the folder that the inbox's path stands for, as it is deleted, made again or mounted.
#[derive(Default)]
struct Mount {
    events: Arc<Notify>,
    /// Device, inode and birth: a folder that is made again often gets the old inode.
    watched: Option<(u64, u64, Option<std::time::SystemTime>)>,
    watcher: Option<RecommendedWatcher>,
    /// How many file systems the path crossed at most, and crosses now. One fewer means an unmount.
    most_devices: usize,
    devices: usize,
}

impl Mount {
    fn check(&mut self, root: &Path) {
        let folder = fs::metadata(root)
            .ok()
            .map(|folder| (folder.dev(), folder.ino(), folder.created().ok()));
        if folder == self.watched {
            return;
        }
        self.watched = folder;
        // Without a watcher, for want of inotify handles say, polling does the job a little later.
        self.watcher = folder.and_then(|_| self.watch(root).ok());
        let real = fs::canonicalize(root).unwrap_or_else(|_| root.to_owned());
        let mut devices: Vec<_> = real
            .ancestors()
            .flat_map(fs::metadata)
            .map(|folder| folder.dev())
            .collect();
        devices.dedup();
        self.devices = devices.len();
        self.most_devices = self.most_devices.max(self.devices);
    }

    fn problem(&self, root: &Path) -> Option<String> {
        (self.devices < self.most_devices).then(|| {
            format!(
                "the share at {} is no longer mounted; work resumes when it is back",
                root.display()
            )
        })
    }

    fn watch(&self, root: &Path) -> notify::Result<RecommendedWatcher> {
        let events = self.events.clone();
        let wake = move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| is_our_doing(&event)) {
                events.notify_one();
            }
        };
        let config = notify::Config::default()
            .with_follow_symlinks(false)
            .with_event_kinds(EventKindMask::CREATE | EventKindMask::ALL_MODIFY);
        let mut watcher = RecommendedWatcher::new(wake, config)?;
        watcher.watch(&fs::canonicalize(root)?, RecursiveMode::Recursive)?;
        Ok(watcher)
    }
}

fn is_our_doing(event: &Event) -> bool {
    let ours = |path: &std::path::PathBuf| {
        path.iter()
            .rev()
            .take(2)
            .any(|name| name == SHELF || name == RECEIPTS)
    };
    event.kind == EventKind::Modify(ModifyKind::Name(RenameMode::From))
        || event.paths.last().is_some_and(ours)
}
