//! The inverted index, as a log of segments that never change.
//!
//! Each batch of documents becomes a segment, and segments are merged in the background. A segment
//! is a sorted dictionary cut into blocks. An entry holds the postings of the word that is its key,
//! and names the words of which its key is a stem. So the index knows exact forms, while a query
//! still reaches every other form.

mod build;
mod catalogue;
mod merge;
mod packing;
mod plan;
mod postings;
mod reader;
mod segment;
mod update;
mod upkeep;

pub use catalogue::{Catalogue, LastCatalogue, Slot};
pub use postings::Zone;
pub use reader::{Found, List, Reader};
pub use update::{Progress, index_next, is_behind, rebuild};
pub use upkeep::{erase_deleted, tidy};

use crate::store::search::segments::Version;
use crate::text::{ANALYSER_VERSION, Words};

/// Raise `format` whenever stored bytes change their meaning.
const VERSION: Version = Version {
    format: 1,
    analyser: ANALYSER_VERSION as i32,
};

/// The key of a whole file name or register number, which no word can have.
pub fn label_key(label: &Words) -> String {
    label.iter().flat_map(|word| [" ", word.folded]).collect()
}
