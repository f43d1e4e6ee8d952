//! What each stage does with one document: route first, finish later.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::future::join_all;

use super::Node;
use super::knowledge::Knowledge;
use crate::extract::{Extraction, Page, Priority, ReadError, ReadMethod};
use crate::routing::{DECIDING_CHARS, Verdict};
use crate::store::decisions::Versioned;
use crate::store::jobs::{self, Claim};
use crate::store::{self, Reason, Stage, StoreError, documents, examples, pages};
use crate::support::process::blocking;
use crate::workflow::route;

/// Less text than this may be a mere cover or stamp.
const MORE_THAN_A_COVER: usize = 1500;
/// If two full pages, or this many sparse ones, leave a scan unclear, a clerk should see it now.
const MOST_PAGES_BEFORE_ROUTING: usize = 4;

pub enum Failure {
    /// The file cannot be read, and another try would change nothing.
    Final(Reason),
    Attempt(String),
    /// Not the file's fault.
    Outage(String),
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Unreadable(fault) => Self::Final(Reason::Unreadable(fault)),
            ReadError::ReaderFailed(_) => Self::Attempt(error.to_string()),
            ReadError::Unavailable(_) => Self::Outage(error.to_string()),
        }
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        if error.is_outage() {
            Self::Outage(error.to_string())
        } else {
            Self::Attempt(error.to_string())
        }
    }
}

/// Does the claimed stage and commits its result.
pub async fn advance(node: Arc<Node>, claim: Claim, last_try: bool) -> Result<(), Failure> {
    let bytes = node.store().originals.get(claim.sha256).await?;
    let job = Job { node, claim, bytes };
    match job.claim.stage {
        Stage::Text => job.read_text().await,
        Stage::Ocr => job.read_first_pages().await,
        Stage::Finish => job.read_the_rest(last_try).await,
    }
}

pub async fn give_up(node: &Node, claim: &Claim, reason: &Reason) -> store::Result<()> {
    let mut db = node.store().begin().await?;
    if let Some(document) = documents::lock(&mut db, claim.document).await?
        && jobs::complete(&mut db, claim, None).await?
    {
        route::unreadable(&mut db, &document, reason).await?;
        store::commit(db).await?;
        tracing::warn!(
            "document {} ({}) cannot be read: {reason}",
            document.id,
            document.file_name
        );
    }
    Ok(())
}

struct Job {
    node: Arc<Node>,
    claim: Claim,
    bytes: Bytes,
}

/// The text so far, and what would be decided on it.
struct Reading {
    extraction: Extraction,
    made: Versioned,
    knowledge: Arc<Knowledge>,
}

impl Reading {
    fn of(extraction: Extraction, node: &Node) -> Self {
        let knowledge = node.knowledge.borrow().clone();
        Self {
            made: knowledge.decide(&extraction),
            extraction,
            knowledge,
        }
    }

    /// Whether the pages that still need OCR can wait until after routing.
    fn settles(&self) -> bool {
        let all = &self.extraction.pages;
        let read: Vec<_> = all
            .iter()
            .take_while(|page| page.method != ReadMethod::Pending)
            .collect();
        let chars: usize = read.iter().map(|page| page.text.chars().count()).sum();
        let scanned = read
            .iter()
            .filter(|page| matches!(page.method, ReadMethod::Ocr | ReadMethod::Both))
            .count();
        let sure = !matches!(self.made.decision.verdict, Verdict::Review(_));
        read.len() == all.len()
            || chars >= DECIDING_CHARS
            || scanned >= MOST_PAGES_BEFORE_ROUTING
            || scanned >= 2 && chars >= MORE_THAN_A_COVER
            || sure && (scanned > 0 || chars >= MORE_THAN_A_COVER)
    }
}

impl Job {
    async fn read_text(&self) -> Result<(), Failure> {
        let (node, bytes) = (self.node.clone(), self.bytes.clone());
        let reading = blocking(move || {
            node.readers
                .read_text(&bytes)
                .map(|read| Reading::of(read, &node))
        })
        .await?;
        self.conclude(&reading, &reading.extraction.pages).await
    }

    async fn read_first_pages(&self) -> Result<(), Failure> {
        let (mut extraction, mut fresh) = (self.stored_text().await?, Vec::new());
        loop {
            for (_, page) in self.next_pages(&extraction, Priority::Routing).await {
                fresh.push(replace_page(&mut extraction, page?));
            }
            let reading = self.decide(extraction).await;
            if reading.settles() {
                return self.conclude(&reading, &fresh).await;
            }
            extraction = reading.extraction;
        }
    }

    /// Commits every few pages, so that a restart does not cost a long scan's hour.
    async fn read_the_rest(&self, mut last_try: bool) -> Result<(), Failure> {
        let mut extraction = self.stored_text().await?;
        while !extraction.pending().is_empty() {
            let mut fresh = Vec::new();
            for (unread, page) in self.next_pages(&extraction, Priority::Background).await {
                // One bad page must not keep the others from being found.
                let page = page.or_else(|error| match error {
                    ReadError::Unavailable(_) => Err(error),
                    ReadError::ReaderFailed(_) if !last_try => Err(error),
                    _ => Ok(Page {
                        method: ReadMethod::Failed,
                        ..unread
                    }),
                });
                fresh.push(replace_page(&mut extraction, page?));
            }
            let mut db = self.node.store().begin().await?;
            if !jobs::progress(&mut db, &self.claim).await? {
                return Ok(());
            }
            pages::save(&mut db, self.claim.document, &fresh).await?;
            store::commit(db).await?;
            last_try = false;
        }
        self.conclude(&self.decide(extraction).await, &[]).await
    }

    async fn stored_text(&self) -> Result<Extraction, Failure> {
        let stored = pages::load(
            &mut *self.node.store().connection().await?,
            self.claim.document,
        )
        .await?;
        stored.ok_or_else(|| {
            Failure::Attempt("its text was removed while it was being read".to_owned())
        })
    }

    /// OCR of as many pending pages as there are readers, each beside the page as it was.
    async fn next_pages(
        &self,
        extraction: &Extraction,
        priority: Priority,
    ) -> Vec<(Page, Result<Page, ReadError>)> {
        let at_once = match priority {
            Priority::Routing => self
                .node
                .readers
                .ocr_readers()
                .min(MOST_PAGES_BEFORE_ROUTING),
            Priority::Background => self.node.readers.ocr_readers(),
        };
        let pending = extraction
            .pages
            .iter()
            .filter(|page| page.method == ReadMethod::Pending);
        join_all(pending.take(at_once).cloned().map(|page| {
            let (node, bytes) = (self.node.clone(), self.bytes.clone());
            blocking(move || {
                let read = node.readers.ocr_page(&bytes, &page, priority);
                (page, read)
            })
        }))
        .await
    }

    async fn decide(&self, extraction: Extraction) -> Reading {
        let node = self.node.clone();
        blocking(move || Reading::of(extraction, &node)).await
    }

    /// Stores the fresh pages, the routing and the job's next stage together, or nothing if the
    /// claim has passed to another node.
    async fn conclude(&self, reading: &Reading, fresh: &[Page]) -> Result<(), Failure> {
        let (id, settled) = (self.claim.document, reading.settles());
        let unread = !reading.extraction.pending().is_empty();
        let next = unread.then_some(if settled { Stage::Finish } else { Stage::Ocr });

        let mut db = self.node.store().begin().await?;
        let Some(document) = documents::lock(&mut db, id).await? else {
            return Ok(());
        };
        if !jobs::complete(&mut db, &self.claim, next).await? {
            tracing::info!("document {id} was taken over meanwhile, so this reading is dropped");
            return Ok(());
        }
        if self.claim.stage == Stage::Text {
            pages::start_over(&mut db, id, reading.extraction.format).await?;
        }
        pages::save(&mut db, id, fresh).await?;
        if settled {
            let share = self.node.config().spot_check_share;
            route::follow(
                &mut db,
                &document,
                &reading.made,
                &reading.knowledge.rules,
                share,
            )
            .await?;
        }
        if document.confirmed {
            examples::note_change(&mut db).await?;
        }
        store::commit(db).await?;

        tracing::debug!(
            "document {id} ({}) passed the {} stage",
            document.file_name,
            self.claim.stage
        );
        if let Some(stage) = next {
            self.node.work(stage).notify_one();
        }
        Ok(())
    }
}

fn replace_page(extraction: &mut Extraction, page: Page) -> Page {
    if let Some(old) = extraction
        .pages
        .iter_mut()
        .find(|old| old.number == page.number)
    {
        old.clone_from(&page);
    }
    page
}
