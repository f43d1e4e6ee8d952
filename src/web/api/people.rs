//! People, their absences, and their sessions and tokens. Nothing here makes a secret, so a
//! leaked token cannot outlive its revocation.

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::body::Body;
use super::committed;
use crate::store::absences::Absence;
use crate::store::credentials::Credential;
use crate::store::people::Person;
use crate::store::{self, AbsenceId, CredentialId, Language, Role};
use crate::web::{Admin, App, Result, Viewer};
use crate::workflow::absences::{self, NewAbsence};
use crate::workflow::access;
use crate::workflow::people::{self, Details};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get_me))
        .routes(routes!(list_people, add_person))
        .routes(routes!(change_person, remove_person))
        .routes(routes!(list_absences, add_absence))
        .routes(routes!(cancel_absence))
        .routes(routes!(list_credentials))
        .routes(routes!(revoke_credential))
}

/// Get the person as whom the token acts
#[utoipa::path(get, path = "/me", tag = "people", responses((status = 200, description = "You", body = Person)))]
async fn get_me(viewer: Viewer) -> Json<Person> {
    Json(viewer.person)
}

/// List people; others' addresses are for admins
#[utoipa::path(get, path = "/people", tag = "people",
    responses((status = 200, description = "By login", body = Vec<Person>)))]
async fn list_people(viewer: Viewer) -> Result<Json<Vec<Person>>> {
    Ok(Json(
        people::directory(&mut *viewer.db().await?, &viewer.actor).await?,
    ))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPerson {
    login: String,
    name: Option<String>,
    /// A member by default.
    role: Option<Role>,
    email: Option<String>,
    language: Option<Language>,
}

/// Add a person (admins)
#[utoipa::path(post, path = "/people", tag = "people", request_body = NewPerson,
    responses((status = 201, description = "The person", body = Person)))]
async fn add_person(
    Admin(viewer): Admin,
    Body(NewPerson {
        login,
        name,
        role,
        email,
        language,
    }): Body<NewPerson>,
) -> Result<(StatusCode, Json<Person>)> {
    let (mut db, details) = (
        viewer.begin().await?,
        Details {
            name,
            role,
            email,
            language,
        },
    );
    let person = people::add(&mut db, &viewer.actor, &login, &details).await?;
    Ok((StatusCode::CREATED, committed(db, person).await?))
}

/// Change yourself or, as an admin, anybody
#[utoipa::path(patch, path = "/people/{login}", tag = "people", params(("login" = String, Path)),
    request_body = Details, responses((status = 200, description = "The person", body = Person)))]
async fn change_person(
    viewer: Viewer,
    Path(login): Path<String>,
    Body(details): Body<Details>,
) -> Result<Json<Person>> {
    let mut db = viewer.begin().await?;
    let person = people::change(&mut db, &viewer.actor, &login, &details).await?;
    committed(db, person).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct Succession {
    /// Who gets the open documents. Without one they go to review.
    successor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Removal {
    handed_over: usize,
}

/// Remove a person and hand over their queue (admins)
#[utoipa::path(delete, path = "/people/{login}", tag = "people", params(("login" = String, Path), Succession),
    responses((status = 200, description = "How many documents were open", body = Removal)))]
async fn remove_person(
    Admin(viewer): Admin,
    Path(login): Path<String>,
    Query(Succession { successor }): Query<Succession>,
) -> Result<Json<Removal>> {
    let mut db = viewer.begin().await?;
    let handed_over = people::remove(&mut db, &viewer.actor, &login, successor.as_deref()).await?;
    committed(db, Removal { handed_over }).await
}

/// List your absences or, as a clerk, anybody's
#[utoipa::path(get, path = "/people/{login}/absences", tag = "people", params(("login" = String, Path)),
    responses((status = 200, description = "Those that are not over", body = Vec<Absence>)))]
async fn list_absences(viewer: Viewer, Path(login): Path<String>) -> Result<Json<Vec<Absence>>> {
    let mut db = viewer.db().await?;
    let person = people::find(&mut db, &login).await?;
    Ok(Json(
        absences::of_person(&mut db, &viewer.actor, &person).await?,
    ))
}

/// Hand new and open documents to a deputy for some days
#[utoipa::path(post, path = "/people/{login}/absences", tag = "people", params(("login" = String, Path)),
    request_body = NewAbsence, responses((status = 201, description = "The absence", body = Absence)))]
async fn add_absence(
    viewer: Viewer,
    Path(login): Path<String>,
    Body(new): Body<NewAbsence>,
) -> Result<(StatusCode, Json<Absence>)> {
    let mut db = viewer.begin().await?;
    let person = people::find(&mut db, &login).await?;
    let absence = absences::add(&mut db, &viewer.actor, &person, &new).await?;
    Ok((StatusCode::CREATED, committed(db, absence).await?))
}

/// Cancel an absence
#[utoipa::path(delete, path = "/people/{login}/absences/{absence}", tag = "people",
    params(("login" = String, Path), ("absence" = i32, Path)), responses((status = 204, description = "Cancelled")))]
async fn cancel_absence(
    viewer: Viewer,
    Path((login, id)): Path<(String, AbsenceId)>,
) -> Result<StatusCode> {
    let mut db = viewer.begin().await?;
    let person = people::find(&mut db, &login).await?;
    absences::cancel(&mut db, &viewer.actor, &person, id).await?;
    store::commit(db).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List your sessions and tokens or, as an admin, anybody's
#[utoipa::path(get, path = "/people/{login}/credentials", tag = "people", params(("login" = String, Path)),
    responses((status = 200, description = "Newest first, without their secrets", body = Vec<Credential>)))]
async fn list_credentials(
    viewer: Viewer,
    Path(login): Path<String>,
) -> Result<Json<Vec<Credential>>> {
    let mut db = viewer.db().await?;
    let person = people::find(&mut db, &login).await?;
    Ok(Json(
        access::credentials(&mut db, &viewer.actor, &person).await?,
    ))
}

/// Revoke a session or a token
#[utoipa::path(delete, path = "/people/{login}/credentials/{credential}", tag = "people",
    params(("login" = String, Path), ("credential" = i64, Path)), responses((status = 204, description = "Revoked")))]
async fn revoke_credential(
    viewer: Viewer,
    Path((login, id)): Path<(String, CredentialId)>,
) -> Result<StatusCode> {
    let mut db = viewer.db().await?;
    let person = people::find(&mut db, &login).await?;
    access::revoke(&mut db, &viewer.actor, &person, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
