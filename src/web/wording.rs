//! The office's facts in the viewer's language: names, dates, reasons and history.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::{DateTime, Local, NaiveDate, Utc};

use super::frame::language::Speaks;
use super::{Result, Viewer, t};
use crate::extract::Unreadable;
use crate::rules::{CategoryId, RuleSet};
use crate::store::deletions::Deletion;
use crate::store::documents::Document;
use crate::store::events::{Cause, Event};
use crate::store::{Db, Language, Reason, people};

/// The source of files that come through the pages or the API.
pub const UPLOAD: &str = "upload";

pub struct Wording {
    language: Language,
    pub rules: Arc<RuleSet>,
    /// By login.
    names: HashMap<String, String>,
}

impl Speaks for Wording {
    fn language(&self) -> Language {
        self.language
    }
}

impl Wording {
    pub async fn of(viewer: &Viewer, db: &mut Db) -> Result<Self> {
        Ok(Self {
            language: viewer.language,
            rules: viewer.rules(),
            names: people::names(db).await?.into_iter().collect(),
        })
    }

    pub fn category(&self, id: &CategoryId) -> String {
        category_name(&self.rules, self.language, id)
    }

    pub fn category_or_none(&self, id: Option<&CategoryId>) -> String {
        id.map_or_else(|| t!(self, "no-category"), |id| self.category(id))
    }

    pub fn person<'a>(&'a self, login: &'a str) -> &'a str {
        self.names.get(login).map_or(login, String::as_str)
    }

    pub fn source(&self, name: &str) -> String {
        match name {
            UPLOAD => t!(self, "source-upload"),
            _ => name.to_owned(),
        }
    }

    pub fn date(&self, day: NaiveDate) -> String {
        date(self.language, day)
    }

    pub fn day_of(&self, time: DateTime<Utc>) -> String {
        self.date(time.with_timezone(&Local).date_naive())
    }

    pub fn time(&self, time: DateTime<Utc>) -> String {
        format!(
            "{}, {}",
            self.day_of(time),
            time.with_timezone(&Local).format("%H:%M")
        )
    }

    pub fn size(&self, bytes: i64) -> String {
        match bytes {
            ..1_048_576 => t!(self, "size-kb", size = (bytes + 1023) / 1024),
            _ => t!(
                self,
                "size-mb",
                size = self.decimal(bytes as f64 / 1_048_576.0)
            ),
        }
    }

    /// With one digit after the point.
    pub fn decimal(&self, number: f64) -> String {
        let text = format!("{number:.1}");
        match self.language {
            Language::English => text,
            Language::Russian | Language::Uzbek => text.replace('.', ","),
        }
    }

    /// A share from 0 to 1. Only all of it is 100%.
    pub fn percent(&self, share: f64) -> String {
        match share {
            0.95..1.0 => format!("{}%", self.decimal((100.0 * share).min(99.9))),
            _ => format!("{:.0}%", 100.0 * share),
        }
    }

    /// A category, and whose queue the document is in.
    pub fn place(&self, category: Option<&CategoryId>, assignee: Option<&String>) -> String {
        let person = assignee.map_or_else(
            || t!(self, "the-clerks"),
            |login| self.person(login).to_owned(),
        );
        format!("{} → {person}", self.category_or_none(category))
    }

    pub fn state(&self, document: &Document) -> String {
        if document.set_aside {
            t!(self, "state-set-aside")
        } else {
            t!(self, format!("state-{}", document.state))
        }
    }

    pub fn deletion(&self, deletion: &Deletion) -> String {
        let by = deletion
            .actor
            .as_deref()
            .map_or("docroute", |login| self.person(login));
        t!(
            self,
            "state-deleted",
            date = self.day_of(deletion.deleted_at),
            by = by
        )
    }

    pub fn reason(&self, reason: &Reason) -> String {
        match reason {
            Reason::Decided(reason) => {
                // A reason that routing has gained since is better said in English than not at all.
                let key = format!("reason-{}", variant(reason));
                Some(t!(self, &key))
                    .filter(|text| *text != key)
                    .unwrap_or_else(|| reason.to_string())
            }
            Reason::SpotCheck => t!(self, "reason-spot-check"),
            Reason::NoRuleFile => t!(self, "reason-no-rule-file"),
            Reason::NoAssignee { logins, .. } if logins.is_empty() => {
                t!(self, "reason-no-assignee")
            }
            Reason::NoAssignee { logins, .. } => {
                t!(self, "reason-missing-assignee", logins = logins.join(", "))
            }
            Reason::Unreadable(fault) => unreadable(self.language, fault),
            Reason::Failed(cause) => t!(self, "reason-failed", cause = cause),
            Reason::Returned { note: None } => t!(self, "reason-returned"),
            Reason::Returned { note: Some(note) } => {
                t!(self, "reason-returned-with-note", note = note)
            }
            Reason::AssigneeRemoved { login } => {
                t!(self, "reason-assignee-removed", name = self.person(login))
            }
        }
    }

    /// One line of a history, without the note, the reply and the other documents that the event may name.
    pub fn event(&self, event: &Event) -> String {
        let place =
            |category: &Option<CategoryId>, assignee| self.place(category.as_ref(), assignee);
        match event {
            Event::Routed {
                category,
                assignee,
                routed_by,
            } => {
                t!(
                    self,
                    format!("event-routed-{routed_by}"),
                    place = place(category, Some(assignee))
                )
            }
            Event::SentToReview { reason, .. } => {
                t!(self, "event-sent-to-review", reason = self.reason(reason))
            }
            Event::Confirmed { category } => {
                t!(self, "event-confirmed", category = self.category(category))
            }
            Event::Corrected {
                cause: cause @ (Cause::Return | Cause::SetAside),
                ..
            } => {
                t!(self, format!("event-moved-{}", variant(cause)))
            }
            Event::Corrected {
                category,
                assignee,
                cause,
                ..
            } => {
                t!(
                    self,
                    format!("event-moved-{}", variant(cause)),
                    place = place(category, assignee.as_ref())
                )
            }
            Event::Accepted => t!(self, "event-accepted"),
            Event::Done { .. } => t!(self, "event-done"),
            Event::SetAside { replaced_by, .. } if replaced_by.is_empty() => {
                t!(self, "event-set-aside")
            }
            Event::SetAside { .. } => t!(self, "event-replaced"),
            Event::MadeFrom { .. } => t!(self, "event-made-from"),
            Event::ReadAgain => t!(self, "event-read-again"),
            Event::Forced { .. } => t!(self, "event-forced"),
        }
    }
}

/// What is wrong with a file, and what to do about it.
pub fn unreadable(language: Language, fault: &Unreadable) -> String {
    match fault {
        Unreadable::Empty => t!(language, "unreadable-empty"),
        Unreadable::NeedsPassword => t!(language, "unreadable-needs-password"),
        Unreadable::CutShort => t!(language, "unreadable-cut-short"),
        Unreadable::Damaged { format, .. } => {
            t!(language, "unreadable-damaged", format = format.name())
        }
        Unreadable::Unsupported(what) => t!(language, "unreadable-unsupported", what = what),
        Unreadable::NoPages(format) => t!(language, "unreadable-no-pages", format = format.name()),
        Unreadable::NoSuchPage(page) => t!(language, "unreadable-no-such-page", page = page),
        Unreadable::PastLimit(limit) => t!(language, format!("unreadable-past-{}", variant(limit))),
    }
}

/// A variant's stored name, as a part of a message's key.
fn variant(value: &impl serde::Serialize) -> String {
    let name = serde_json::to_value(value).unwrap_or_default();
    name.as_str().unwrap_or_default().replace('_', "-")
}

/// A category whose rule file is gone keeps its id for a name.
pub fn category_name(rules: &RuleSet, language: Language, id: &CategoryId) -> String {
    let category = rules.resolve(id).or_else(|| rules.category(id));
    category
        .map_or(id.as_str(), |category| category.name.get(language.as_str()))
        .to_owned()
}

pub fn date(language: Language, day: NaiveDate) -> String {
    let pattern = match language {
        Language::English => "%-d %b %Y",
        Language::Russian | Language::Uzbek => "%d.%m.%Y",
    };
    day.format(pattern).to_string()
}
