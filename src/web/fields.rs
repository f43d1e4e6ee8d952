//! Forms in which a name may come several times, such as a list's ticked rows.

use std::fmt::Display;
use std::str::FromStr;

use maud::{Markup, html};
use serde::Deserialize;

use super::{Error, Result};
use crate::store::documents::Document;
use crate::workflow::Seen;

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Fields(pub Vec<(String, String)>);

impl Fields {
    /// In the form's order, without those that were left empty.
    pub fn all<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Vec<T>> {
        let given = self
            .0
            .iter()
            .filter(|(key, value)| key == name && !value.is_empty());
        let parsed = given
            .map(|(_, value)| value.parse())
            .collect::<std::result::Result<_, _>>();
        parsed.map_err(|error| Error::Malformed(format!("{name}: {error}")))
    }

    pub fn one<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.all(name)?.pop())
    }

    /// The documents that `tick` or `carry` named.
    pub fn documents(&self) -> Result<Vec<Seen>> {
        let seen = |named: &String| {
            let (id, revision) = named.split_once(':')?;
            let (id, revision) = (id.parse().ok()?, Some(revision.parse().ok()?));
            Some(Seen { id, revision })
        };
        let all = self
            .all::<String>("document")?
            .iter()
            .map(seen)
            .collect::<Option<_>>();
        all.ok_or_else(|| Error::Malformed("document: expected ID:REVISION".to_owned()))
    }
}

fn as_seen(document: &Document) -> String {
    format!("{}:{}", document.id, document.revision)
}

/// A checkbox of the form `#ticked`, wherever on the page that is.
pub fn tick(document: &Document) -> Markup {
    html! {
        input type="checkbox" form="ticked" name="document" value=(as_seen(document)) aria-label=(document.file_name);
    }
}

pub fn carry(document: &Document) -> Markup {
    html! { input type="hidden" name="document" value=(as_seen(document)); }
}

/// Has the form refused if the document changes before it is sent.
pub fn revision(document: &Document) -> Markup {
    html! { input type="hidden" name="revision" value=(document.revision); }
}
