//! The people who have queues.

use serde::Serialize;

use super::{Db, PersonId, Result, Role};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Person {
    pub id: PersonId,
    pub login: String,
    pub name: String,
    pub role: Role,
}

/// Adds a person, or brings back a removed one. `None` if the login is in use.
pub async fn add(db: &mut Db, login: &str, name: &str, role: Role) -> Result<Option<PersonId>> {
    let id = sqlx::query_scalar!(
        "INSERT INTO people (login, name, role) VALUES ($1, $2, $3)
         ON CONFLICT (login) DO UPDATE SET name = $2, role = $3, removed_at = NULL
             WHERE people.removed_at IS NOT NULL
         RETURNING id",
        login,
        name,
        role.as_str(),
    );
    Ok(id.fetch_optional(db).await?.map(PersonId))
}

pub async fn all(db: &mut Db) -> Result<Vec<Person>> {
    let people = sqlx::query_as!(
        Person,
        r#"SELECT id, login, name, role AS "role: Role" FROM people WHERE removed_at IS NULL ORDER BY login"#
    );
    Ok(people.fetch_all(db).await?)
}

/// Those of the logins who exist, in the order given, whatever the letter case.
pub async fn named(db: &mut Db, logins: &[String]) -> Result<Vec<Person>> {
    let logins: Vec<_> = logins
        .iter()
        .map(|login| login.trim().to_lowercase())
        .collect();
    let people = sqlx::query_as!(
        Person,
        r#"SELECT id, login, name, role AS "role: Role" FROM people
           WHERE login = ANY($1) AND removed_at IS NULL ORDER BY array_position($1, login)"#,
        &logins,
    );
    Ok(people.fetch_all(db).await?)
}

pub async fn open_documents(db: &mut Db, person: PersonId) -> Result<i64> {
    let count = sqlx::query_scalar!(
        r#"SELECT count(*) AS "count!" FROM documents WHERE assignee_id = $1 AND state IN ('assigned', 'accepted')"#,
        person.0,
    );
    Ok(count.fetch_one(db).await?)
}
