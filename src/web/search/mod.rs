//! The search page, and what a document's page says of its likes.

use maud::Markup;

use super::{Part, Result, Viewer};
use crate::store::Db;
use crate::store::documents::Document;

pub(super) fn part() -> Part {
    Part::default()
}

/// Cards for the document's page and the review desk.
pub(super) async fn panel(_: &Viewer, _: &mut Db, _: &Document) -> Result<Markup> {
    Ok(Markup::default())
}
