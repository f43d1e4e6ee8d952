//! Adding and finding people.

use super::{Result, WorkflowError};
use crate::store::people::{self, Person};
use crate::store::{Db, Role};
use crate::support::printable;

pub async fn add(db: &mut Db, login: &str, name: Option<&str>, role: Role) -> Result<Person> {
    let login = login.trim().to_lowercase();
    let allowed = |c: char| c.is_alphanumeric() || ".-_@".contains(c);
    if !(1..=64).contains(&login.chars().count()) || !login.chars().all(allowed) {
        return Err(WorkflowError::BadLogin(printable(&login)));
    }
    let name = printable(name.unwrap_or(&login));
    match people::add(db, &login, &name, role).await? {
        Some(id) => Ok(Person {
            id,
            login,
            name,
            role,
        }),
        None => Err(WorkflowError::LoginTaken(login)),
    }
}

pub async fn find(db: &mut Db, login: &str) -> Result<Person> {
    people::named(db, &[login.to_owned()])
        .await?
        .pop()
        .ok_or_else(|| WorkflowError::NoPerson(login.to_owned()))
}
