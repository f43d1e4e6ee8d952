//! The answers to the forms about a person.

use axum::Form;
use axum::extract::Path;
use serde::Deserialize;

use super::{path, sections};
use crate::store::people::Person;
use crate::store::{self, AbsenceId, CredentialId, Language, Role};
use crate::web::ui::blank_is_none;
use crate::web::{Admin, Page, Result, See, Viewer, t};
use crate::workflow::absences::{self, NewAbsence};
use crate::workflow::access::{self, LINK_LASTS, Secret};
use crate::workflow::people::{self, Details};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Typed {
    login: String,
    name: Option<String>,
    email: Option<String>,
    role: Option<Role>,
    #[serde(deserialize_with = "blank_is_none")]
    language: Option<Language>,
    #[serde(deserialize_with = "blank_is_none")]
    successor: Option<String>,
}

impl Typed {
    fn details(&self) -> Details {
        Details {
            name: self.name.clone(),
            role: self.role,
            email: self.email.clone(),
            language: self.language,
        }
    }
}

fn back(viewer: &Viewer, person: &Person) -> See {
    See::other(if person.id == viewer.person.id {
        "/account".to_owned()
    } else {
        path(person)
    })
}

fn show_link(viewer: &Viewer, person: &Person, secret: &Secret) -> Page {
    let (title, link) = (
        t!(viewer, "link-title", name = &person.name),
        viewer.app.config().web.link(secret),
    );
    sections::secret(
        viewer,
        title,
        &t!(viewer, "link-hint", days = LINK_LASTS.num_days()),
        &link,
        "/people",
    )
}

pub async fn add(Admin(viewer): Admin, Form(typed): Form<Typed>) -> Result<Page> {
    let mut db = viewer.begin().await?;
    let person = people::add(&mut db, &viewer.actor, &typed.login, &typed.details()).await?;
    let secret = access::link(&mut db, &viewer.actor, &person).await?;
    store::commit(db).await?;
    Ok(show_link(&viewer, &person, &secret))
}

pub async fn link(Admin(viewer): Admin, Path(login): Path<String>) -> Result<Page> {
    let mut db = viewer.db().await?;
    let person = people::find(&mut db, &login).await?;
    let secret = access::link(&mut db, &viewer.actor, &person).await?;
    Ok(show_link(&viewer, &person, &secret))
}

pub async fn change(
    viewer: Viewer,
    Path(login): Path<String>,
    Form(typed): Form<Typed>,
) -> Result<See> {
    let mut db = viewer.begin().await?;
    let person = people::change(&mut db, &viewer.actor, &login, &typed.details()).await?;
    store::commit(db).await?;
    let own = person.language.filter(|_| person.id == viewer.person.id);
    Ok(back(&viewer, &person).saying(t!(own.unwrap_or(viewer.language), "saved")))
}

pub async fn remove(
    Admin(viewer): Admin,
    Path(login): Path<String>,
    Form(typed): Form<Typed>,
) -> Result<See> {
    let mut db = viewer.begin().await?;
    let open = people::remove(&mut db, &viewer.actor, &login, typed.successor.as_deref()).await?;
    store::commit(db).await?;
    Ok(See::other("/people").saying(t!(viewer, "removed", login = login, count = open)))
}

pub async fn add_absence(
    viewer: Viewer,
    Path(login): Path<String>,
    Form(new): Form<NewAbsence>,
) -> Result<See> {
    let mut db = viewer.begin().await?;
    let person = people::find(&mut db, &login).await?;
    absences::add(&mut db, &viewer.actor, &person, &new).await?;
    store::commit(db).await?;
    Ok(back(&viewer, &person).saying(t!(viewer, "saved")))
}

pub async fn cancel_absence(
    viewer: Viewer,
    Path((login, id)): Path<(String, AbsenceId)>,
) -> Result<See> {
    let mut db = viewer.begin().await?;
    let person = people::find(&mut db, &login).await?;
    absences::cancel(&mut db, &viewer.actor, &person, id).await?;
    store::commit(db).await?;
    Ok(back(&viewer, &person).saying(t!(viewer, "absence-over")))
}

pub async fn revoke(
    viewer: Viewer,
    Path((login, id)): Path<(String, CredentialId)>,
) -> Result<See> {
    let mut db = viewer.db().await?;
    let person = people::find(&mut db, &login).await?;
    access::revoke(&mut db, &viewer.actor, &person, id).await?;
    Ok(back(&viewer, &person).saying(t!(viewer, "revoked")))
}
