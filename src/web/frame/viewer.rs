//! The signed-in person. `Clerk` and `Admin` turn others away before a request's body is read;
//! the workflow checks again, because it serves the command line too.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::request::Parts;
use sqlx::Postgres;
use sqlx::pool::PoolConnection;

use super::language::Speaks;
use super::visitor::{Visitor, header_text, session_secret};
use crate::rules::RuleSet;
use crate::store::credentials::Credential;
use crate::store::people::Person;
use crate::store::{CredentialKind, Language, Role, Transaction};
use crate::web::{App, Error, Result};
use crate::workflow::{Actor, access};

#[derive(Clone)]
pub struct Viewer {
    pub app: App,
    pub person: Person,
    pub actor: Actor,
    pub language: Language,
    pub credential: Credential,
}

impl Viewer {
    /// Tokens open only the API, so a leaked one cannot change a password.
    pub(super) async fn identify(
        app: &App,
        visitor: &Visitor,
        headers: &HeaderMap,
    ) -> Result<Option<Self>> {
        let token = header_text(headers, "authorization").and_then(bearer);
        let (kind, secret) = match (token, session_secret(headers)) {
            _ if visitor.path.starts_with("/assets/") => return Ok(None),
            (Some(token), _) if visitor.is_api => (CredentialKind::Token, token),
            (None, Some(session)) => (CredentialKind::Session, session),
            _ => return Ok(None),
        };
        let found = access::identify(&mut *app.store().connection().await?, kind, secret).await?;
        Ok(found.map(|(person, credential)| Self {
            app: app.clone(),
            actor: Actor::Person(person.clone()),
            language: person.language.unwrap_or(visitor.language),
            person,
            credential,
        }))
    }

    /// Hold one connection at a time: requests that each wait for a second would starve the pool.
    pub async fn db(&self) -> Result<PoolConnection<Postgres>> {
        Ok(self.app.store().connection().await?)
    }

    pub async fn begin(&self) -> Result<Transaction> {
        Ok(self.app.store().begin().await?)
    }

    pub fn rules(&self) -> Arc<RuleSet> {
        self.app.knowledge().rules.clone()
    }

    pub fn is(&self, role: Role) -> bool {
        self.actor.is(role)
    }
}

pub fn bearer(authorization: &str) -> Option<&str> {
    let (scheme, token) = authorization.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

impl Speaks for Viewer {
    fn language(&self) -> Language {
        self.language
    }
}

fn viewer_with(role: Role, parts: &Parts) -> Result<Viewer> {
    let viewer = parts.extensions.get::<Viewer>().ok_or(Error::SignedOut)?;
    viewer.actor.require(role)?;
    Ok(viewer.clone())
}

impl FromRequestParts<App> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        viewer_with(Role::Member, parts)
    }
}

/// A clerk or an admin.
pub struct Clerk(pub Viewer);

impl FromRequestParts<App> for Clerk {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        viewer_with(Role::Clerk, parts).map(Self)
    }
}

pub struct Admin(pub Viewer);

impl FromRequestParts<App> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        viewer_with(Role::Admin, parts).map(Self)
    }
}
