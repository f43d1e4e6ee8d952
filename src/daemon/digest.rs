//! One letter a day to each person who has an address and something waiting.

use std::time::Duration;

use chrono::{Local, Timelike};
use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use serde::Deserialize;

use super::Node;
use crate::store::documents::Document;
use crate::store::listing::{Filter, Part};
use crate::store::people::{self, Person};
use crate::store::{Db, Role, State, StoreError, today};
use crate::workflow::{Actor, WorkflowError, view};

const EVERY: Duration = Duration::from_secs(60);
/// For one letter, from connecting to the server's last word.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_LISTED: i64 = 30;

type Transport = AsyncSmtpTransport<Tokio1Executor>;

/// The `[mail]` table of the configuration.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    url: Server,
    from: Sender,
    #[serde(default)]
    hour: Hour,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
struct Server(Transport);

impl TryFrom<String> for Server {
    type Error = &'static str;

    fn try_from(url: String) -> Result<Self, Self::Error> {
        if url.starts_with("smtp:") && url.contains('@') && !url.contains("tls=required") {
            return Err(
                "this would send the password unencrypted; use smtps://, or add ?tls=required",
            );
        }
        crate::support::use_ring();
        Transport::from_url(&url)
            .map(|transport| Self(transport.build()))
            .map_err(|_| "expected a URL such as smtps://user:password@mail.example.org")
    }
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
struct Sender(Mailbox);

impl TryFrom<String> for Sender {
    type Error = &'static str;

    fn try_from(address: String) -> Result<Self, Self::Error> {
        let mailbox = address.parse().map(Self);
        mailbox.map_err(|_| "expected an address such as docroute@example.org")
    }
}

/// The local hour from which the day's digests go out.
#[derive(Clone, Deserialize)]
#[serde(try_from = "u32")]
struct Hour(u32);

impl Default for Hour {
    fn default() -> Self {
        Self(8)
    }
}

impl TryFrom<u32> for Hour {
    type Error = &'static str;

    fn try_from(hour: u32) -> Result<Self, Self::Error> {
        (hour < 24)
            .then_some(Self(hour))
            .ok_or("expected an hour from 0 to 23")
    }
}

/// What waits for one person.
pub struct Digest {
    pub person: Person,
    pub open: i64,
    /// The first of the open documents, by due date.
    pub soonest: Vec<Document>,
    /// These two count the whole office's, and are zero for members.
    pub in_review: i64,
    pub overdue: i64,
}

pub struct Letter {
    pub subject: String,
    pub body: String,
}

#[derive(Debug, thiserror::Error)]
enum DigestError {
    #[error("the mail server did not take the digest: {0}")]
    Smtp(#[from] lettre::transport::smtp::Error),
    #[error("the mail server did not answer in time")]
    Silent,
    #[error("the address cannot be written to")]
    Address,
    #[error(transparent)]
    Workflow(#[from] WorkflowError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl DigestError {
    /// Whether the letter surely did not go out, and may if it is tried again today.
    fn is_worth_retrying(&self) -> bool {
        match self {
            Self::Smtp(error) => !error.is_permanent(),
            Self::Silent | Self::Address => false,
            Self::Workflow(_) | Self::Store(_) => true,
        }
    }
}

/// Runs until the node stops. `write` puts a digest into words.
pub async fn send_daily(node: &Node, settings: &Settings, write: impl Fn(&Digest) -> Letter) {
    let health = node.health.part("mail");
    loop {
        if Local::now().hour() >= settings.hour.0 {
            // A round with nobody to write to says nothing about the server.
            match round(node, settings, &write).await {
                Ok(Some(problems)) => health.report(problems),
                Ok(None) => {}
                Err(error) => tracing::debug!("digests wait because {error}"),
            }
        }
        if !node.pause(EVERY).await {
            return;
        }
    }
}

async fn round(
    node: &Node,
    settings: &Settings,
    write: &impl Fn(&Digest) -> Letter,
) -> Result<Option<Vec<String>>, StoreError> {
    let (store, day) = (node.store(), today());
    let awaiting = people::awaiting_digest(&mut *store.connection().await?, day).await?;
    let mut problems = None;
    for person in awaiting {
        if node.stop.is_cancelled() {
            break;
        }
        // Claimed before sending: a crash may cost a digest, but two nodes never send two.
        if !people::claim_digest(&mut *store.connection().await?, person.id, day).await? {
            continue;
        }
        let problems: &mut Vec<_> = problems.get_or_insert_default();
        if let Err(error) = send(node, settings, &person, write).await {
            problems.push(format!("{}: {error}", person.login));
            if error.is_worth_retrying() {
                people::release_digest(&mut *store.connection().await?, person.id).await?;
            }
        }
    }
    Ok(problems)
}

async fn send(
    node: &Node,
    settings: &Settings,
    person: &Person,
    write: &impl Fn(&Digest) -> Letter,
) -> Result<(), DigestError> {
    let digest = gather(&mut *node.store().connection().await?, person).await?;
    if digest.open + digest.in_review + digest.overdue == 0 || person.deputy.is_some() {
        return Ok(());
    }
    let address = person.email.as_ref().and_then(|email| email.parse().ok());
    let Letter { subject, body } = write(&digest);
    let message = Message::builder()
        .from(settings.from.0.clone())
        .to(Mailbox::new(
            Some(person.name.clone()),
            address.ok_or(DigestError::Address)?,
        ))
        .subject(subject)
        .message_id(Some(format!(
            "<{:032x}@{}>",
            fastrand::u128(..),
            settings.from.0.email.domain()
        )))
        .header(ContentType::TEXT_PLAIN)
        .body(body)
        .map_err(|_| DigestError::Address)?;
    let sent = tokio::time::timeout(PATIENCE, settings.url.0.send(message)).await;
    sent.map_err(|_| DigestError::Silent)??;
    Ok(())
}

async fn gather(db: &mut Db, person: &Person) -> Result<Digest, WorkflowError> {
    let actor = &Actor::Person(person.clone());
    let queue = Filter::queue_of(person.id);
    let mut digest = Digest {
        person: person.clone(),
        open: view::count(db, actor, &queue, i64::MAX).await?,
        soonest: view::list(db, actor, &queue, Part::SoonestDue { skip: 0 }, MOST_LISTED).await?,
        in_review: 0,
        overdue: 0,
    };
    if actor.is(Role::Clerk) {
        let overdue = Filter {
            overdue: true,
            ..Filter::default()
        };
        digest.in_review =
            view::count(db, actor, &Filter::in_state(State::Review), i64::MAX).await?;
        digest.overdue = view::count(db, actor, &overdue, i64::MAX).await?;
    }
    Ok(digest)
}
