//! What a person may look at.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::change::current;
use super::{Actor, Result, WorkflowError};
use crate::store::arrivals::{self, Arrival};
use crate::store::decisions::{self, StoredDecision};
use crate::store::documents::{self, Document};
use crate::store::events::{self, Happening};
use crate::store::listing::{self, Filter, Part};
use crate::store::{ArrivalId, ArrivalOutcome, Db, DocumentId, Role, assignments, viewings};

pub(super) async fn require_visible(db: &mut Db, actor: &Actor, id: DocumentId) -> Result<()> {
    match actor.scope().0 {
        Some(person) if !documents::is_visible_to(db, id, person).await? => {
            Err(WorkflowError::NoDocument(id))
        }
        _ => Ok(()),
    }
}

/// The way to a document's text, pages and files: whoever gets this may see them all.
pub async fn document(db: &mut Db, actor: &Actor, id: DocumentId) -> Result<Document> {
    require_visible(db, actor, id).await?;
    current(db, id).await
}

/// All that is known of a document but its text.
#[derive(Serialize, ToSchema)]
pub struct Dossier {
    pub document: Document,
    /// The logins of those who have a copy.
    pub copies: Vec<String>,
    pub arrivals: Vec<Arrival>,
    /// The machine's last decision: guesses, phrases, words, and the versions of rules and model.
    #[schema(value_type = Option<Object>)]
    pub decision: Option<StoredDecision>,
    pub history: Vec<Happening>,
}

pub async fn dossier(db: &mut Db, actor: &Actor, id: DocumentId) -> Result<Dossier> {
    let document = document(db, actor, id).await?;
    let mut decision = decisions::latest(db, &[id]).await?.pop();
    if let Some((_, stored)) = &mut decision
        && !actor.is(Role::Clerk)
    {
        // It names another document, which may be somebody else's.
        stored.made.decision.precedent = None;
    }
    Ok(Dossier {
        document,
        copies: assignments::copies(db, id).await?,
        arrivals: arrivals::of_document(db, id).await?,
        decision: decision.map(|(_, stored)| stored),
        history: events::history(db, id).await?,
    })
}

pub async fn list(
    db: &mut Db,
    actor: &Actor,
    filter: &Filter,
    part: Part,
    most: i64,
) -> Result<Vec<Document>> {
    Ok(listing::list(db, actor.scope(), filter, part, most).await?)
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    #[default]
    Newest,
    Oldest,
    /// Soonest due first.
    Due,
}

impl Order {
    fn part(self, cursor: Option<i64>) -> Part {
        match self {
            Self::Newest => Part::NewestBefore(cursor.map(DocumentId)),
            Self::Oldest => Part::OldestAfter(cursor.map(DocumentId)),
            Self::Due => Part::SoonestDue {
                skip: cursor.unwrap_or(0).clamp(0, u32::MAX.into()) as u32,
            },
        }
    }
}

/// One part of a long list.
#[derive(Serialize, ToSchema)]
pub struct Portion<T> {
    pub items: Vec<T>,
    /// The `cursor` that gives the next part, or null after the last.
    pub next: Option<i64>,
}

impl<T> Portion<T> {
    /// Of items that were fetched with one too many, to learn whether there are more.
    fn cut(mut items: Vec<T>, most: usize, cursor_after: impl Fn(&T) -> i64) -> Self {
        let more = items.len() > most;
        items.truncate(most);
        let next = items.last().filter(|_| more).map(cursor_after);
        Self { items, next }
    }
}

pub async fn portion(
    db: &mut Db,
    actor: &Actor,
    filter: &Filter,
    (order, cursor): (Order, Option<i64>),
    most: usize,
) -> Result<Portion<Document>> {
    let part = order.part(cursor);
    let documents = list(db, actor, filter, part, most as i64 + 1).await?;
    Ok(Portion::cut(documents, most, |last| match part {
        Part::SoonestDue { skip } => i64::from(skip) + most as i64,
        _ => last.id.0,
    }))
}

/// Newest first.
pub async fn arrivals(
    db: &mut Db,
    actor: &Actor,
    outcome: Option<ArrivalOutcome>,
    cursor: Option<i64>,
    most: usize,
) -> Result<Portion<Arrival>> {
    actor.require(Role::Clerk)?;
    let newest = arrivals::newest(db, outcome, cursor.map(ArrivalId), most as i64 + 1).await?;
    Ok(Portion::cut(newest, most, |last| last.id.0))
}

pub async fn count(db: &mut Db, actor: &Actor, filter: &Filter, most: i64) -> Result<i64> {
    Ok(listing::count(db, actor.scope(), filter, most).await?)
}

/// The document that a clerk should look at after `after`: the next in the list, or else the
/// first, passing over those that colleagues have open while there are others.
pub async fn next_to_review(
    db: &mut Db,
    actor: &Actor,
    filter: &Filter,
    order: Order,
    after: Option<DocumentId>,
) -> Result<Option<DocumentId>> {
    actor.require(Role::Clerk)?;
    let taken = match actor.id() {
        Some(person) => viewings::of_others(db, person).await?,
        None => Vec::new(),
    };
    let mut candidates = Vec::new();
    // A list by due date has no place after a document.
    let place = after.filter(|_| order != Order::Due);
    for start in [place, None] {
        let (part, most) = (order.part(start.map(|id| id.0)), taken.len() as i64 + 2);
        candidates.extend(listing::ids(db, actor.scope(), filter, part, most).await?);
    }
    candidates.retain(|&id| Some(id) != after);
    let is_taken = |id: &DocumentId| taken.iter().any(|viewing| viewing.document == *id);
    Ok(candidates.into_iter().min_by_key(is_taken))
}
