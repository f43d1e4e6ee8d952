//! Sizes past which a file is refused. `docs/reading.md` states them for users.

pub const MAX_FILE_BYTES: u64 = 256 << 20;
pub const MAX_PAGES: usize = 5_000;
/// Of one picture. An A0 sheet at 300 dpi has 139 million.
pub const MAX_PIXELS: u64 = 150_000_000;
/// Of all the parts of a zip-based office file.
pub const MAX_UNPACKED_BYTES: u64 = 512 << 20;
/// Of one document's text. It bounds what a reader can make its parent hold.
pub const MAX_TEXT_BYTES: usize = 64 << 20;
