//! The people who have queues.

use chrono::NaiveDate;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Db, Language, PersonId, Result, Role, today};

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Person {
    pub id: PersonId,
    pub login: String,
    pub name: String,
    pub role: Role,
    pub email: Option<String>,
    /// Null follows the browser.
    pub language: Option<Language>,
    /// The login of whoever stands in today.
    pub deputy: Option<String>,
    #[serde(skip)]
    pub has_password: bool,
}

/// Selects people `p` who are not removed by the given rest of the query, whose arguments start at `$2`.
macro_rules! select_people {
    ($db:expr, $rest:literal $(, $argument:expr)* $(,)?) => {
        sqlx::query_as!(
            Person,
            r#"SELECT p.id, p.login, p.name, p.role AS "role: Role", p.email, p.language AS "language: Language",
                      p.password_hash IS NOT NULL AS "has_password!",
                      (SELECT deputy.login FROM absences a JOIN people deputy ON deputy.id = a.deputy_id
                       WHERE a.person_id = p.id AND $1 BETWEEN a.first_day AND a.last_day LIMIT 1) AS deputy
               FROM people p WHERE p.removed_at IS NULL "# + $rest,
            today(),
            $($argument),*
        )
        .fetch_all($db)
        .await?
    };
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
    Ok(select_people!(db, "ORDER BY p.login"))
}

pub async fn find(db: &mut Db, id: PersonId) -> Result<Option<Person>> {
    Ok(select_people!(db, "AND p.id = $2", id.0).pop())
}

/// Those of the logins who exist, in the order given, whatever the letter case.
pub async fn named(db: &mut Db, logins: &[String]) -> Result<Vec<Person>> {
    let logins: Vec<_> = logins
        .iter()
        .filter(|login| !login.contains('\0'))
        .map(|login| login.trim().to_lowercase())
        .collect();
    Ok(select_people!(
        db,
        "AND p.login = ANY($2) ORDER BY array_position($2, p.login)",
        &logins
    ))
}

/// The admins. Until the transaction ends nobody else can take this lock, so two cannot remove each other.
pub async fn lock_admins(db: &mut Db) -> Result<Vec<Person>> {
    sqlx::query!("LOCK people IN SHARE ROW EXCLUSIVE MODE")
        .execute(&mut *db)
        .await?;
    Ok(select_people!(db, "AND p.role = 'admin' ORDER BY p.id"))
}

pub async fn update(db: &mut Db, person: &Person) -> Result<()> {
    sqlx::query!(
        "UPDATE people SET name = $2, role = $3, email = $4, language = $5 WHERE id = $1",
        person.id.0,
        person.name,
        person.role.as_str(),
        person.email,
        person.language.map(Language::as_str),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Keeps the name for the history, and nothing that signs in or receives documents.
pub async fn remove(db: &mut Db, id: PersonId) -> Result<()> {
    sqlx::query!(
        "WITH revoked AS (DELETE FROM credentials WHERE person_id = $1),
         cancelled AS (DELETE FROM absences WHERE $1 IN (person_id, deputy_id)),
         uncopied AS (UPDATE assignments SET ended_at = now() WHERE person_id = $1 AND is_copy AND ended_at IS NULL)
         UPDATE people SET removed_at = now(), password_hash = NULL, email = NULL WHERE id = $1",
        id.0
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn password_hash(db: &mut Db, id: PersonId) -> Result<Option<String>> {
    let hash = sqlx::query_scalar!("SELECT password_hash FROM people WHERE id = $1", id.0);
    Ok(hash.fetch_one(db).await?)
}

pub async fn set_password_hash(db: &mut Db, id: PersonId, hash: &str) -> Result<()> {
    sqlx::query!(
        "UPDATE people SET password_hash = $2 WHERE id = $1",
        id.0,
        hash
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Every login there has been, with its name.
pub async fn names(db: &mut Db) -> Result<Vec<(String, String)>> {
    let rows = sqlx::query!("SELECT login, name FROM people").map(|row| (row.login, row.name));
    Ok(rows.fetch_all(db).await?)
}

pub async fn open_documents(db: &mut Db, person: PersonId) -> Result<i64> {
    let count = sqlx::query_scalar!(
        r#"SELECT count(*) AS "count!" FROM documents WHERE assignee_id = $1 AND state IN ('assigned', 'accepted')"#,
        person.0,
    );
    Ok(count.fetch_one(db).await?)
}

/// Those with an address who have had no digest on `day`.
pub async fn awaiting_digest(db: &mut Db, day: NaiveDate) -> Result<Vec<Person>> {
    Ok(select_people!(
        db,
        "AND p.email IS NOT NULL AND (p.digest_sent_on IS NULL OR p.digest_sent_on < $2) ORDER BY p.id",
        day
    ))
}

/// True for the one node that is to send this person's digest on `day`.
pub async fn claim_digest(db: &mut Db, id: PersonId, day: NaiveDate) -> Result<bool> {
    let claim = sqlx::query!(
        "UPDATE people SET digest_sent_on = $2 WHERE id = $1 AND (digest_sent_on IS NULL OR digest_sent_on < $2)",
        id.0,
        day
    );
    Ok(claim.execute(db).await?.rows_affected() > 0)
}

pub async fn release_digest(db: &mut Db, id: PersonId) -> Result<()> {
    sqlx::query!(
        "UPDATE people SET digest_sent_on = NULL WHERE id = $1",
        id.0
    )
    .execute(db)
    .await?;
    Ok(())
}
