//! Tools for writing rules: what an edit would do, which phrases work, which are missing, and
//! which categories a pile of documents holds. `docs/workbench.md` describes them.

mod candidates;
mod corpus;
pub mod diff;
pub mod discover;
pub mod draft;
pub mod edit;
pub mod folder;
pub mod replay;
pub mod report;
pub mod sheet;
pub mod suggest;

#[cfg(test)]
mod tests;

/// A text's first words on one line, by which a person may know it.
pub fn opening(text: &str) -> String {
    const CHARS: usize = 80;
    let words = text
        .split_whitespace()
        .flat_map(|word| word.chars().chain([' ']));
    let line: String = words.filter(|c| !c.is_control()).take(CHARS + 2).collect();
    match line.trim_end().char_indices().nth(CHARS) {
        Some((end, _)) => format!("{}…", &line[..line[..end].rfind(' ').unwrap_or(end)]),
        None => line.trim_end().to_owned(),
    }
}
