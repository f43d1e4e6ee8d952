//! The admin's rule editor.

use super::Part;

pub(super) fn part() -> Part {
    Part::default()
}
