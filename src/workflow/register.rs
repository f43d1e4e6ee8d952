//! The incoming register, in which a deleted document keeps its line.

use super::view::{self, Order, Portion};
use super::{Actor, Result};
use crate::store::deletions::{self, Deletion};
use crate::store::documents::Document;
use crate::store::listing::Filter;
use crate::store::{Db, DocumentId, Role};

pub enum Line {
    Kept(Box<Document>),
    Deleted(Deletion),
}

impl Line {
    fn id(&self) -> DocumentId {
        match self {
            Self::Kept(document) => document.id,
            Self::Deleted(deletion) => deletion.document,
        }
    }
}

/// Deleted documents are there wherever the numbers are meant to run on: in a clerk's register,
/// whole or for a period.
pub async fn portion(
    db: &mut Db,
    actor: &Actor,
    filter: &Filter,
    (order, cursor): (Order, Option<i64>),
    most: usize,
) -> Result<Portion<Line>> {
    let Portion { items, next } = view::portion(db, actor, filter, (order, cursor), most).await?;
    let mut lines: Vec<_> = items.into_iter().map(Box::new).map(Line::Kept).collect();
    let period = Filter {
        first_day: filter.first_day,
        last_day: filter.last_day,
        ..Filter::default()
    };
    if actor.is(Role::Clerk) && *filter == period && order != Order::Due {
        let (low, high) = if order == Order::Oldest {
            (cursor, next)
        } else {
            (next, cursor)
        };
        // They have no date left, so a period holds those between its first and its last document.
        let ids = || lines.iter().map(|line| line.id().0);
        let low = low.or(filter.first_day.map(|_| ids().min().unwrap_or(i64::MAX)));
        let high = high.or(filter.last_day.map(|_| ids().max().unwrap_or(0)));
        let between = low.unwrap_or(0)..high.unwrap_or(i64::MAX);
        let deleted = deletions::all(db).await?.into_iter();
        lines.extend(
            deleted
                .filter(|deletion| between.contains(&deletion.document.0))
                .map(Line::Deleted),
        );
        lines.sort_by_key(Line::id);
        if order == Order::Newest {
            lines.reverse();
        }
    }
    Ok(Portion { items: lines, next })
}
