//! The words of the daily digest.

use super::wording::{category_name, date};
use super::{App, t};
use crate::daemon::digest::{Digest, Letter};
use crate::store::Language;

pub fn write(app: &App, digest: &Digest) -> Letter {
    let language = digest.person.language.unwrap_or(Language::English);
    let (url, rules) = (app.config().web.url(), app.knowledge().rules.clone());
    let mut paragraphs = vec![t!(language, "digest-greeting", name = &digest.person.name)];
    if digest.open > 0 {
        paragraphs.push(format!(
            "{}\n{url}/queue",
            t!(language, "digest-open", count = digest.open)
        ));
    }
    for document in &digest.soonest {
        let category = document
            .category
            .iter()
            .map(|id| category_name(&rules, language, id));
        let due = document.due_on.map(|day| {
            let key = if document.is_overdue() {
                "due-was"
            } else {
                "due-on"
            };
            t!(language, key, date = date(language, day))
        });
        let facts: Vec<_> = [document.number.to_string()]
            .into_iter()
            .chain(category)
            .chain(due)
            .collect();
        paragraphs.push(format!(
            "* {}\n  {}\n  {url}/documents/{}",
            document.file_name,
            facts.join(" · "),
            document.id
        ));
    }
    for (count, key, path) in [
        (digest.in_review, "digest-review", "review"),
        (digest.overdue, "digest-overdue", "review?list=overdue"),
    ] {
        if count > 0 {
            paragraphs.push(format!(
                "{}\n{url}/{path}",
                t!(language, key, count = count)
            ));
        }
    }
    paragraphs.push(format!("{}\n{url}/account", t!(language, "digest-footer")));
    Letter {
        subject: t!(
            language,
            "digest-subject",
            date = date(language, crate::store::today())
        ),
        body: paragraphs.join("\n\n"),
    }
}
