//! What text is in these bytes?
//!
//! Callers hold a [`ReaderPool`]. Everything that parses a file runs in the pool's child
//! processes, so a file that crashes or hangs a parser costs one call and nothing else.

mod bitmap;
mod completeness;
mod error;
mod format;
mod formats;
mod legibility;
mod limits;
mod native;
mod ocr;
mod page;
mod paper;
mod pool;
mod reading_order;
mod settings;

pub use completeness::looks_complete;
pub use error::{Limit, ReadError, ReaderFailure, Unavailable, Unreadable};
pub use format::Format;
pub use limits::{MAX_FILE_BYTES, MAX_PAGES, MAX_PIXELS, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES};
pub use page::{Extraction, Page, ReadMethod};
pub use pool::{Priority, ReaderPool, serve_reader};
pub use settings::{Settings, SetupError};
