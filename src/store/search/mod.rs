//! The tables of the search index. What their bytes mean is known only to `search`.

pub mod copies;
pub mod queries;
pub mod queue;
pub mod scope;
pub mod segments;
pub mod texts;

use super::DocumentId;

fn numbers(documents: &[DocumentId]) -> Vec<i64> {
    documents.iter().map(|id| id.0).collect()
}
