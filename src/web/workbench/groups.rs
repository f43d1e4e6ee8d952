//! The review backlog in groups of look-alikes, each of which a clerk can file at once.

use axum::Form;
use maud::{Markup, html};

use super::editor::{self, Buffer};
use super::{STACK, confirmed, in_force};
use crate::rules::CategoryId;
use crate::store::backlog::{self, Waiting};
use crate::store::people::Person;
use crate::store::{self, Role};
use crate::support::process::blocking;
use crate::web::fields::Fields;
use crate::web::ui::{self, documents};
use crate::web::wording::Wording;
use crate::web::{Admin, Clerk, Error, Page, Result, See, Viewer, t};
use crate::workbench::discover::{Cluster, discover};
use crate::workbench::draft::{self, Ids};
use crate::workbench::opening;
use crate::workflow::{self, Confirmation, MAX_AT_ONCE, Seen, people};

/// What a page can group in a second or two, and list.
const MOST_GROUPED: usize = 3000;

async fn waiting(viewer: &Viewer) -> Result<Vec<Waiting>> {
    Ok(backlog::oldest(&mut *viewer.db().await?, Some(MOST_GROUPED as i64)).await?)
}

pub async fn show(Clerk(viewer): Clerk) -> Result<Page> {
    let (waiting, known) = (waiting(&viewer).await?, viewer.app.knowledge());
    let (groups, waiting) = blocking(move || {
        let texts: Vec<_> = waiting.iter().map(|waiting| &*waiting.text).collect();
        let guess = |cluster: Cluster| {
            (
                cluster.likeliest(&texts, &known.rules, known.model.get()),
                cluster,
            )
        };
        (
            Vec::from_iter(discover(texts.iter().copied()).into_iter().map(guess)),
            waiting,
        )
    })
    .await;
    let mut db = viewer.db().await?;
    let wording = Wording::of(&viewer, &mut db).await?;
    let people = people::directory(&mut db, &viewer.actor).await?;
    let alone = waiting.len()
        - groups
            .iter()
            .map(|(_, cluster)| cluster.members.len())
            .sum::<usize>();
    let title = t!(viewer, "workbench-groups");
    let content = html! {
        (ui::heading(&title, &t!(viewer, "workbench-groups-lead"), html! {}))
        @if waiting.len() == MOST_GROUPED { p.banner { (t!(viewer, "workbench-only-oldest", count = MOST_GROUPED)) } }
        @if groups.is_empty() { (ui::empty(STACK, &t!(viewer, "workbench-no-groups"), &t!(viewer, "workbench-no-groups-hint"))) }
        @for (guess, cluster) in &groups {
            form.card.flush.group method="post" action="/groups" {
                (members(&viewer, &wording, cluster, &waiting))
                (choices(&viewer, guess.as_ref(), &people))
            }
        }
        @if alone > 0 { p.muted { a href="/review" { (t!(viewer, "workbench-alone", count = alone)) } } }
    };
    Ok(Page::new(title, content))
}

fn members(viewer: &Viewer, wording: &Wording, cluster: &Cluster, waiting: &[Waiting]) -> Markup {
    // The least typical first, since the others may never be scrolled to.
    let listed = cluster
        .members
        .iter()
        .take(MAX_AT_ONCE)
        .rev()
        .map(|&at| &waiting[at]);
    html! {
        header.row.apart {
            label.ticked {
                input.all type="checkbox" checked aria-label=(t!(viewer, "workbench-tick-all"));
                h2 { (cluster.key_phrases.join(" · ")) }
            }
            span.badge.info { (t!(viewer, "workbench-document-count", count = listed.len())) }
        }
        input type="hidden" name="name" value=[cluster.key_phrases.first()];
        .members tabindex="0" { table.list { tbody { @for Waiting { document, text } in listed { tr {
            td.tick { input type="checkbox" name="document" value={ (document.id) ":" (document.revision) } checked aria-label=(document.file_name); }
            td.title { (documents::title(wording, document, &documents::path(document))) }
            td.wide.muted { (opening(text)) }
        } } } } }
    }
}

fn choices(viewer: &Viewer, guess: Option<&CategoryId>, people: &[Person]) -> Markup {
    html! { footer {
        label { (t!(viewer, "category")) select name="category" required {
            option value="" { (t!(viewer, "workbench-choose")) }
            (ui::category_options(viewer, guess.map(CategoryId::as_str)))
        } }
        label { (t!(viewer, "assignee")) select name="assignee" {
            option value="" { (t!(viewer, "workbench-by-rule")) }
            (ui::people_options(viewer, people, None))
        } }
        button.primary { (t!(viewer, "workbench-file-group")) }
        @if viewer.is(Role::Admin) { button.draft formaction="/rules/draft" formnovalidate { (t!(viewer, "workbench-draft")) } }
    } }
}

fn ticked(viewer: &Viewer, fields: &Fields) -> Result<Vec<Seen>> {
    let documents = Some(fields.documents()?).filter(|all| !all.is_empty());
    documents.ok_or_else(|| Error::Refused(t!(viewer, "workbench-tick-some")))
}

pub async fn file(Clerk(viewer): Clerk, Form(fields): Form<Fields>) -> Result<See> {
    // Without one, each document would be confirmed as its own best guess, which was not shown.
    let category = fields
        .one("category")?
        .ok_or_else(|| Error::Refused(t!(viewer, "workbench-choose-category")))?;
    let confirmation = Confirmation {
        category: Some(category),
        assignee: fields.one("assignee")?,
    };
    let (documents, mut db) = (ticked(&viewer, &fields)?, viewer.begin().await?);
    let tally = workflow::confirm_all(
        &mut db,
        &viewer.rules(),
        &viewer.actor,
        &documents,
        &confirmation,
    )
    .await?;
    let filed = store::documents::find_all(&mut db, &tally.done).await?;
    store::commit(db).await?;
    let mut said = t!(viewer, "workbench-filed", count = filed.len());
    let unplaced = filed
        .iter()
        .filter(|document| document.assignee.is_none())
        .count();
    for (key, count) in [
        ("workbench-filed-unplaced", unplaced),
        ("workbench-filed-skipped", tally.skipped.len()),
    ] {
        if count > 0 {
            said = format!("{said} {}", t!(viewer, key, count = count));
        }
    }
    Ok(See::other("/groups")
        .saying(said)
        .undoing(tally.done.first().copied()))
}

/// Opens the editor on a new category, with the phrases that tell the group from all else.
pub async fn draft(Admin(viewer): Admin, Form(fields): Form<Fields>) -> Result<Page> {
    let (ticked, waiting) = (ticked(&viewer, &fields)?, waiting(&viewer).await?);
    let (examples, ids) = (
        confirmed(&viewer).await?,
        Ids::beside(&in_force(&viewer).await?.rules),
    );
    let is_ticked = |&at: &usize| ticked.iter().any(|seen| seen.id == waiting[at].document.id);
    let cluster = Cluster {
        members: (0..waiting.len()).filter(is_ticked).collect(),
        key_phrases: Vec::from_iter(fields.one("name")?),
    };
    let drafts = blocking(move || {
        let texts = waiting.iter().map(|waiting| &*waiting.text);
        let texts: Vec<_> = texts
            .chain(examples.iter().map(|example| &*example.text))
            .collect();
        draft::of_clusters(&[cluster], &texts, ids)
    });
    let draft = drafts
        .await
        .map_err(|error| Error::Internal(error.to_string()))?
        .remove(0);
    let buffer = Buffer {
        file: draft.path(),
        text: draft.contents,
        ..Buffer::default()
    };
    editor::page(&viewer, &buffer, html! {}).await
}
