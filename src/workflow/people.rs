//! Adding, changing and removing people.

use serde::Deserialize;
use utoipa::ToSchema;

use super::change::{lock, record_move};
use super::{Actor, Result, WorkflowError, absences, placement};
use crate::store::events::Cause;
use crate::store::listing::{self, Filter, Part};
use crate::store::people::{self, Person};
use crate::store::{Db, Language, Role, Scope};
use crate::support::printable;

/// What is left out stays as it is.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Details {
    pub name: Option<String>,
    /// Only an admin may change it.
    pub role: Option<Role>,
    /// Where the digest goes. An empty one stops it.
    pub email: Option<String>,
    pub language: Option<Language>,
}

pub async fn add(db: &mut Db, actor: &Actor, login: &str, details: &Details) -> Result<Person> {
    actor.require(Role::Admin)?;
    let login = login.trim().to_lowercase();
    let allowed = |c: char| c.is_alphanumeric() || ".-_@".contains(c);
    // A login of dots alone would vanish from a URL's path.
    if login.chars().count() > 64
        || !login.chars().all(allowed)
        || !login.chars().any(char::is_alphanumeric)
    {
        return Err(WorkflowError::BadLogin(printable(&login)));
    }
    // Before the insert: two that took it afterwards would wait for each other.
    people::lock_admins(db).await?;
    if people::add(db, &login, &login, Role::Member)
        .await?
        .is_none()
    {
        return Err(WorkflowError::LoginTaken(login));
    }
    change(db, actor, &login, details).await
}

pub async fn change(db: &mut Db, actor: &Actor, login: &str, details: &Details) -> Result<Person> {
    // First, so that the person is read as the last change left them.
    let admins = people::lock_admins(db).await?;
    let mut person = managed(db, actor, login, Role::Admin).await?;
    if let Some(role) = details.role.filter(|&role| role != person.role) {
        actor.require(Role::Admin)?;
        require_another_admin(&admins, &person)?;
        person.role = role;
    }
    if let Some(name) = details.name.as_ref().filter(|name| !name.trim().is_empty()) {
        person.name = printable(name);
    }
    if let Some(email) = details.email.as_deref().map(str::trim) {
        if !email.is_empty() && email.parse::<lettre::Address>().is_err() {
            return Err(WorkflowError::BadEmail(printable(email)));
        }
        person.email = Some(email.to_owned()).filter(|email| !email.is_empty());
    }
    person.language = details.language.or(person.language);
    people::update(db, &person).await?;
    Ok(person)
}

/// Hands the person's open documents to the successor or, without one, to the clerks, and returns their number.
pub async fn remove(
    db: &mut Db,
    actor: &Actor,
    login: &str,
    successor: Option<&str>,
) -> Result<usize> {
    actor.require(Role::Admin)?;
    let admins = people::lock_admins(db).await?;
    let person = find(db, login).await?;
    require_another_admin(&admins, &person)?;
    if successor.is_some_and(|other| other.trim().to_lowercase() == person.login) {
        return Err(WorkflowError::SamePerson(person.login));
    }
    people::remove(db, person.id).await?;
    let queue = Filter::queue_of(person.id);
    let open = listing::ids(db, Scope::ALL, &queue, Part::OldestAfter(None), i64::MAX).await?;
    if let Some(successor) = successor {
        let successor = find(db, successor).await?;
        for &id in &open {
            let document = lock(db, id).await?;
            if document.is_open() && document.assignee_id == Some(person.id) {
                placement::hand_over(db, &document, &successor).await?;
                record_move(db, actor, &document, Cause::Removal, None).await?;
            }
        }
    }
    absences::settle_all(db).await?;
    Ok(open.len())
}

pub async fn find(db: &mut Db, login: &str) -> Result<Person> {
    people::named(db, &[login.to_owned()])
        .await?
        .pop()
        .ok_or_else(|| WorkflowError::NoPerson(printable(login)))
}

/// The person, if the actor is that person or has the role.
pub async fn managed(db: &mut Db, actor: &Actor, login: &str, role: Role) -> Result<Person> {
    let person = find(db, login).await?;
    actor.require_self_or(&person, role)?;
    Ok(person)
}

/// Everybody, for choosing a colleague. Addresses are for admins.
pub async fn directory(db: &mut Db, actor: &Actor) -> Result<Vec<Person>> {
    let mut all = people::all(db).await?;
    for person in &mut all {
        if actor.require_self_or(person, Role::Admin).is_err() {
            person.email = None;
        }
    }
    Ok(all)
}

fn require_another_admin(admins: &[Person], leaving: &Person) -> Result<()> {
    match admins {
        [only] if only.id == leaving.id => Err(WorkflowError::LastAdmin),
        _ => Ok(()),
    }
}
