//! One-time links, sessions and API tokens, by the hashes of their secrets; and attempts to sign in.

use chrono::{DateTime, TimeDelta, Utc};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{CredentialId, CredentialKind, Db, PersonId, Result, Sha256};

pub struct NewCredential<'a> {
    pub person: Option<PersonId>,
    pub kind: CredentialKind,
    pub secret_hash: Sha256,
    pub label: &'a str,
    pub lasts: Option<TimeDelta>,
    /// For how long it may set a password without the old one.
    pub resets_for: Option<TimeDelta>,
}

pub async fn add(db: &mut Db, new: &NewCredential<'_>) -> Result<()> {
    sqlx::query!(
        "WITH expired AS (DELETE FROM credentials WHERE expires_at < now())
         INSERT INTO credentials (person_id, kind, secret_hash, label, expires_at, resets_until)
         VALUES ($1, $2, $3, $4, now() + make_interval(secs => $5), now() + make_interval(secs => $6))",
        new.person.map(|id| id.0),
        new.kind.as_str(),
        &new.secret_hash.0,
        new.label,
        new.lasts.map(TimeDelta::as_seconds_f64),
        new.resets_for.map(TimeDelta::as_seconds_f64),
    )
    .execute(db)
    .await?;
    Ok(())
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Credential {
    pub id: CredentialId,
    #[serde(skip)]
    pub person: Option<PersonId>,
    pub kind: CredentialKind,
    pub label: String,
    pub created_at: DateTime<Utc>,
    #[serde(skip)]
    pub may_reset_password: bool,
    #[serde(skip)]
    pub notice: Option<Value>,
}

/// Selects the credentials in force by the given rest of the query.
macro_rules! select_credentials {
    ($db:expr, $rest:literal, $($argument:expr),* $(,)?) => {
        sqlx::query_as!(
            Credential,
            r#"SELECT id, person_id AS "person: PersonId", kind AS "kind: CredentialKind", label, created_at, notice,
                      coalesce(resets_until > now(), false) AS "may_reset_password!"
               FROM credentials WHERE (expires_at IS NULL OR expires_at > now()) "# + $rest,
            $($argument),*
        )
        .fetch_all($db)
        .await?
    };
}

pub async fn find(
    db: &mut Db,
    kind: CredentialKind,
    secret_hash: Sha256,
) -> Result<Option<Credential>> {
    Ok(select_credentials!(
        db,
        "AND kind = $1 AND secret_hash = $2",
        kind.as_str(),
        &secret_hash.0
    )
    .pop())
}

/// Sessions and tokens, newest first.
pub async fn of_person(db: &mut Db, person: PersonId) -> Result<Vec<Credential>> {
    Ok(select_credentials!(
        db,
        "AND person_id = $1 AND kind <> 'link' ORDER BY id DESC",
        person.0
    ))
}

/// False if the person has no such credential, as when another request spent the link first.
pub async fn revoke(db: &mut Db, person: Option<PersonId>, id: CredentialId) -> Result<bool> {
    let deleted = sqlx::query!(
        "DELETE FROM credentials WHERE id = $1 AND person_id IS NOT DISTINCT FROM $2",
        id.0,
        person.map(|id| id.0)
    );
    Ok(deleted.execute(db).await?.rows_affected() > 0)
}

/// After a change of password: ends the person's links and other sessions.
pub async fn keep_only_session(db: &mut Db, person: PersonId, kept: CredentialId) -> Result<()> {
    sqlx::query!(
        "WITH ended AS (DELETE FROM credentials WHERE person_id = $1 AND kind <> 'token' AND id <> $2)
         UPDATE credentials SET resets_until = NULL WHERE id = $2",
        person.0,
        kept.0
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn set_notice(db: &mut Db, session: CredentialId, notice: Option<Value>) -> Result<()> {
    // A notice is not worth waiting for the disk.
    sqlx::query!(
        "UPDATE credentials SET notice = $2 WHERE id = $1 AND set_config('synchronous_commit', 'off', true) = 'off'",
        session.0,
        notice
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Counts an attempt under the key, and returns how many there are in the window that the first one opened.
pub async fn count_attempt(db: &mut Db, key: Sha256, window: TimeDelta) -> Result<i32> {
    sqlx::query!("DELETE FROM sign_in_attempts WHERE ends_at < now()")
        .execute(&mut *db)
        .await?;
    let attempts = sqlx::query_scalar!(
        "INSERT INTO sign_in_attempts VALUES ($1, 1, now() + make_interval(secs => $2))
         ON CONFLICT (key) DO UPDATE SET attempts = sign_in_attempts.attempts + 1 RETURNING attempts",
        &key.0,
        window.as_seconds_f64(),
    );
    Ok(attempts.fetch_one(db).await?)
}

pub async fn refund_attempt(db: &mut Db, key: Sha256) -> Result<()> {
    sqlx::query!(
        "UPDATE sign_in_attempts SET attempts = attempts - 1 WHERE key = $1",
        &key.0
    )
    .execute(db)
    .await?;
    Ok(())
}
