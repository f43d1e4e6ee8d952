//! Signing in: one-time links, passwords, sessions and API tokens.

mod password;

use std::net::IpAddr;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use chrono::TimeDelta;

pub use password::{MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS, THROTTLE_MINUTES};

use super::people::Details;
use super::{Actor, Result, WorkflowError};
use crate::store::credentials::{self, Credential, NewCredential};
use crate::store::people::{self, Person};
use crate::store::{self, CredentialId, CredentialKind, Db, PersonId, Role, Sha256, Store};
use crate::support::printable;

pub const LINK_LASTS: TimeDelta = TimeDelta::days(3);
pub const SESSION_LASTS: TimeDelta = TimeDelta::days(30);
/// For this long after following a link, a person may set a password without knowing the old one.
const RESET_LASTS: TimeDelta = TimeDelta::hours(1);

/// Shown once and stored nowhere. It has no `Debug`, so it cannot slip into a log.
pub struct Secret(pub String);

/// Where a request to sign in comes from.
pub struct Client {
    pub address: IpAddr,
    /// What the list of sessions calls it.
    pub device: String,
}

async fn issue(
    db: &mut Db,
    person: Option<PersonId>,
    kind: CredentialKind,
    label: &str,
    resets_for: Option<TimeDelta>,
) -> Result<Secret> {
    let mut random = [0; 24];
    getrandom::fill(&mut random).expect("the system gives random bytes");
    let secret = BASE64_URL_SAFE_NO_PAD.encode(random);
    let new = NewCredential {
        person,
        kind,
        secret_hash: Sha256::of(secret.as_bytes()),
        label: &printable(label),
        lasts: match kind {
            CredentialKind::Link => Some(LINK_LASTS),
            CredentialKind::Session => Some(SESSION_LASTS),
            CredentialKind::Token => None,
        },
        resets_for,
    };
    credentials::add(db, &new).await?;
    Ok(Secret(secret))
}

async fn find(db: &mut Db, kind: CredentialKind, secret: &str) -> Result<Option<Credential>> {
    Ok(credentials::find(db, kind, Sha256::of(secret.as_bytes())).await?)
}

/// Whose session or token this is.
pub async fn identify(
    db: &mut Db,
    kind: CredentialKind,
    secret: &str,
) -> Result<Option<(Person, Credential)>> {
    let credential = find(db, kind, secret).await?;
    let person = match credential.as_ref().and_then(|credential| credential.person) {
        Some(id) => people::find(db, id).await?,
        None => None,
    };
    Ok(person.zip(credential))
}

/// Returns the new session.
pub async fn sign_in(
    store: &Store,
    login: &str,
    password: &str,
    client: &Client,
) -> Result<Secret> {
    let person = password::check(store, login, password, client.address).await?;
    let db = &mut store.connection().await?;
    issue(
        db,
        Some(person.id),
        CredentialKind::Session,
        &client.device,
        None,
    )
    .await
}

/// A link that signs the person in once, and lets them set a password.
pub async fn link(db: &mut Db, actor: &Actor, person: &Person) -> Result<Secret> {
    actor.require(Role::Admin)?;
    issue(db, Some(person.id), CredentialKind::Link, "link", None).await
}

/// While no admin has a password: a link for the first admin, or for making one if there is none.
pub async fn first_admin_link(db: &mut Db) -> Result<Option<Secret>> {
    let mut admins = people::all(db).await?;
    admins.retain(|person| person.role == Role::Admin);
    if admins.iter().any(|admin| admin.has_password) {
        return Ok(None);
    }
    let first = admins.iter().map(|admin| admin.id).min();
    Ok(Some(
        issue(db, first, CredentialKind::Link, "link", None).await?,
    ))
}

pub enum Welcome {
    Session(Secret),
    /// The link is for `set_up`, and is not spent yet.
    SetUp,
}

pub async fn follow_link(db: &mut Db, secret: &str, client: &Client) -> Result<Welcome> {
    let link = find(db, CredentialKind::Link, secret).await?;
    let link = link.ok_or(WorkflowError::SpentLink)?;
    if link.person.is_none() {
        return Ok(Welcome::SetUp);
    }
    if !credentials::revoke(db, link.person, link.id).await? {
        return Err(WorkflowError::SpentLink);
    }
    let session = issue(
        db,
        link.person,
        CredentialKind::Session,
        &client.device,
        Some(RESET_LASTS),
    );
    Ok(Welcome::Session(session.await?))
}

pub struct FirstAdmin<'a> {
    pub login: &'a str,
    pub name: &'a str,
    pub password: &'a str,
}

/// Makes the first admin, of a new person or one who is there already, and returns their session.
pub async fn set_up(
    store: &Store,
    secret: &str,
    admin: &FirstAdmin<'_>,
    client: &Client,
) -> Result<Secret> {
    let link = find(
        &mut *store.connection().await?,
        CredentialKind::Link,
        secret,
    )
    .await?;
    let link = link.ok_or(WorkflowError::SpentLink)?;
    let hash = password::hash(admin.password).await?;
    let mut db = store.begin().await?;
    if !people::lock_admins(&mut db).await?.is_empty()
        || !credentials::revoke(&mut db, None, link.id).await?
    {
        return Err(WorkflowError::SpentLink);
    }
    let details = Details {
        name: Some(admin.name.to_owned()),
        role: Some(Role::Admin),
        ..Details::default()
    };
    let person = match super::people::add(&mut db, &Actor::Operator, admin.login, &details).await {
        Err(WorkflowError::LoginTaken(login)) => {
            super::people::change(&mut db, &Actor::Operator, &login, &details).await?
        }
        added => added?,
    };
    people::set_password_hash(&mut db, person.id, &hash).await?;
    let session = issue(
        &mut db,
        Some(person.id),
        CredentialKind::Session,
        &client.device,
        None,
    )
    .await?;
    store::commit(db).await?;
    Ok(session)
}

pub fn needs_old_password(person: &Person, session: &Credential) -> bool {
    person.has_password && !session.may_reset_password
}

/// Also ends the person's other sessions.
pub async fn set_password(
    store: &Store,
    person: &Person,
    session: &Credential,
    (old, new): (&str, &str),
    client: &Client,
) -> Result<()> {
    if needs_old_password(person, session) {
        password::check(store, &person.login, old, client.address).await?;
    }
    let hash = password::hash(new).await?;
    let mut db = store.begin().await?;
    people::set_password_hash(&mut db, person.id, &hash).await?;
    credentials::keep_only_session(&mut db, person.id, session.id).await?;
    Ok(store::commit(db).await?)
}

/// A token for the API, which acts as the person until it is revoked.
pub async fn token(db: &mut Db, actor: &Actor, person: &Person, label: &str) -> Result<Secret> {
    actor.require_self_or(person, Role::Admin)?;
    issue(db, Some(person.id), CredentialKind::Token, label, None).await
}

/// The person's sessions and tokens.
pub async fn credentials(db: &mut Db, actor: &Actor, person: &Person) -> Result<Vec<Credential>> {
    actor.require_self_or(person, Role::Admin)?;
    Ok(credentials::of_person(db, person.id).await?)
}

pub async fn revoke(db: &mut Db, actor: &Actor, person: &Person, id: CredentialId) -> Result<()> {
    actor.require_self_or(person, Role::Admin)?;
    let revoked = credentials::revoke(db, Some(person.id), id).await?;
    revoked.then_some(()).ok_or(WorkflowError::NoSuchEntry)
}
