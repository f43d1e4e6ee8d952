//! What is known of the files in one inbox, and when each is due. The caller brings the clock.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::dir::{Dir, Stamp};
use super::names::SHELF;
use super::scan::{self, problem};
use super::shelf::{self, Label};
use super::take::{self, Failure, Place, Taking};
use super::{Settings, receipt};
use crate::intake::{Delivery, Intake};
use crate::store::StoreError;
use crate::store::arrivals::Arrival;

const BATCH_FILES: usize = 64;
const BATCH_BYTES: u64 = 32 << 20;
const RETRY: Duration = Duration::from_secs(1);
const PRUNE_RECEIPTS_EVERY: Duration = Duration::from_secs(3600);
const MAX_PROBLEMS: usize = 20;

struct Tracked {
    stamp: Stamp,
    unchanged_since: Instant,
    due: Instant,
    phase: Phase,
    problem: Option<String>,
}

enum Phase {
    Waiting,
    /// Durable, but it could not be moved yet.
    Stored(Box<Label>),
    Refused,
}

/// Its methods block on the file system, the async ones too: give it a thread of its own.
pub struct Inbox {
    settings: Settings,
    intake: Intake,
    /// The wall time of an instant, so that one clock drives both.
    epoch: (Instant, SystemTime),
    files: HashMap<PathBuf, Tracked>,
    /// The files in the order in which they fall due, last first.
    agenda: Vec<(Instant, PathBuf)>,
    folders_with_shelf: Vec<PathBuf>,
    prune_receipts_at: Instant,
    scan_problems: Vec<String>,
    shelf_problems: Vec<String>,
    receipt_problems: Vec<String>,
}

impl Inbox {
    pub fn new(settings: Settings, intake: Intake) -> Self {
        let now = Instant::now();
        Self {
            settings,
            intake,
            epoch: (now, SystemTime::now()),
            files: HashMap::new(),
            agenda: Vec::new(),
            folders_with_shelf: Vec::new(),
            prune_receipts_at: now,
            scan_problems: Vec::new(),
            shelf_problems: Vec::new(),
            receipt_problems: Vec::new(),
        }
    }

    fn wall_time(&self, now: Instant) -> SystemTime {
        self.epoch.1 + now.duration_since(self.epoch.0)
    }

    pub fn scan(&mut self, now: Instant) {
        let (root, wall_time) = (&self.settings.path, self.wall_time(now));
        let listing = scan::scan(root, wall_time).unwrap_or_else(|error| {
            let problem = format!(
                "{} cannot be listed: {error}; work resumes when it is back",
                root.display()
            );
            scan::Listing {
                problems: vec![problem],
                ..Default::default()
            }
        });
        if now >= self.prune_receipts_at {
            self.prune_receipts_at = now + PRUNE_RECEIPTS_EVERY;
            let strays = listing
                .folders_with_receipts
                .iter()
                .flat_map(|folder| receipt::prune(root, folder, wall_time));
            self.receipt_problems = strays.flatten().collect();
        }
        self.scan_problems = listing.problems;
        self.folders_with_shelf = listing.folders_with_shelf;
        self.track(listing.files, false, now);
    }

    /// Looks after the shelves that the last scan found.
    pub fn tend_shelves(&mut self, now: Instant) {
        let (mut changed, wall_time) = (Vec::new(), self.wall_time(now));
        self.shelf_problems.clear();
        for folder in &self.folders_with_shelf {
            let shelf = folder.join(SHELF);
            match Dir::open(&self.settings.path, folder)
                .and_then(|folder| shelf::tend(&folder, wall_time))
            {
                Ok(files) => changed.extend(
                    files
                        .into_iter()
                        .map(|(name, stamp)| (shelf.join(name), stamp)),
                ),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => self
                    .shelf_problems
                    .push(problem(&shelf, format!("cannot be listed: {error}"))),
            }
        }
        self.track(changed, true, now);
    }

    /// Replaces what is known of the files on, or off, the shelves.
    fn track(&mut self, seen: Vec<(PathBuf, Stamp)>, shelved: bool, now: Instant) {
        let mut known: HashMap<_, _> = self
            .files
            .extract_if(|path, _| take::is_shelved(path) == shelved)
            .collect();
        for (path, stamp) in seen {
            let file = match known.remove(&path) {
                Some(file) if file.stamp == stamp => file,
                // Whoever lets us remove it at last may touch it in doing so.
                Some(file)
                    if matches!(file.phase, Phase::Stored(_))
                        && file.stamp.same_content(&stamp) =>
                {
                    Tracked { stamp, ..file }
                }
                _ => {
                    let due = now + self.settings.settle;
                    Tracked {
                        stamp,
                        unchanged_since: now,
                        due,
                        phase: Phase::Waiting,
                        problem: None,
                    }
                }
            };
            self.files.insert(path, file);
        }
        let mut open: Vec<_> = self
            .files
            .iter()
            .filter(|(_, file)| !matches!(file.phase, Phase::Refused))
            .collect();
        open.sort_unstable_by_key(|(_, file)| std::cmp::Reverse((file.due, file.stamp.touched)));
        self.agenda = open
            .into_iter()
            .map(|(path, file)| (file.due, path.clone()))
            .collect();
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.agenda.last().map(|(due, _)| *due)
    }

    /// Takes one batch of the files that are due. On an error they all stay where they are, and
    /// the next scan brings them up again.
    pub async fn take_due(&mut self, now: Instant) -> Result<(), StoreError> {
        let (mut takings, mut deliveries, mut bytes) = (Vec::new(), Vec::new(), 0);
        while deliveries.len() < BATCH_FILES
            && bytes < BATCH_BYTES
            && let Some((_, path)) = self.agenda.pop_if(|(due, _)| *due <= now)
        {
            if let Some((taking, delivery)) = self.visit(&path, now).await? {
                bytes += delivery.content.size();
                takings.push(taking);
                deliveries.push(delivery);
            }
        }
        if !deliveries.is_empty() {
            let arrivals = self.intake.accept(&self.settings.name, &deliveries).await?;
            takings
                .iter()
                .zip(&arrivals)
                .for_each(|(taking, arrival)| self.let_go(taking, arrival, now));
        }
        Ok(())
    }

    async fn visit(
        &mut self,
        path: &Path,
        now: Instant,
    ) -> Result<Option<(Taking, Delivery)>, StoreError> {
        let Some(file) = self.files.get_mut(path) else {
            return Ok(None);
        };
        if let Phase::Stored(label) = &file.phase {
            let shelved = Place::open(&self.settings.path, path)
                .and_then(|place| place.shelve(&file.stamp, **label));
            self.note_shelving(path, shelved, now);
            return Ok(None);
        }
        file.problem = None;
        let patience_ends = file.unchanged_since + self.settings.patience;
        match Taking::read(&self.intake, &self.settings.path, path, file.stamp).await {
            Ok(Some((taking, _))) if !taking.whole && now < patience_ends => {
                file.due = patience_ends
            }
            Ok(read) => return Ok(read),
            Err(Failure::Store(error)) => return Err(error),
            Err(Failure::File(error)) if error.kind() == ErrorKind::NotFound => {}
            Err(Failure::File(error)) => {
                file.problem = Some(problem(
                    path,
                    format!("cannot be read: {error}; it is taken when it can be"),
                ));
                file.due = now + RETRY;
            }
        }
        Ok(None)
    }

    fn let_go(&mut self, taking: &Taking, arrival: &Arrival, now: Instant) {
        let label = taking.label(arrival, self.wall_time(now));
        let place = Place::open(&self.settings.path, &taking.path);
        if self.settings.receipts
            && let Ok(place) = &place
            && let Err(error) = receipt::write(&place.folder, arrival)
        {
            tracing::warn!(
                "inbox {}: no receipt for {}: {error}",
                self.settings.name,
                arrival.file_name
            );
        }
        let Some(file) = self.files.get_mut(&taking.path) else {
            return;
        };
        let Some(label) = label else {
            file.phase = Phase::Refused;
            file.problem = arrival
                .refusal
                .as_ref()
                .map(|reason| problem(&taking.path, format!("refused: {reason}")));
            return;
        };
        file.phase = Phase::Stored(Box::new(label));
        self.note_shelving(
            &taking.path,
            place.and_then(|place| place.shelve(&taking.stamp, label)),
            now,
        );
    }

    fn note_shelving(&mut self, path: &Path, shelved: io::Result<()>, now: Instant) {
        match (shelved, self.files.get_mut(path)) {
            (Err(error), Some(file)) if error.kind() != ErrorKind::NotFound => {
                file.problem = Some(problem(
                    path,
                    format!("is stored, but cannot be removed: {error}"),
                ));
                file.due = now + RETRY;
            }
            _ => drop(self.files.remove(path)),
        }
    }

    pub fn problems(&self) -> Vec<String> {
        let of_files = self.files.values().filter_map(|file| file.problem.as_ref());
        let of_folders = [
            &self.scan_problems,
            &self.shelf_problems,
            &self.receipt_problems,
        ]
        .into_iter()
        .flatten();
        let mut problems: Vec<_> = of_folders.chain(of_files).collect();
        problems.sort();
        let more = (problems.len() > MAX_PROBLEMS)
            .then(|| format!("and {} more", problems.len() - MAX_PROBLEMS));
        problems
            .into_iter()
            .take(MAX_PROBLEMS)
            .cloned()
            .chain(more)
            .collect()
    }
}
