//! Changes the phrases of a rule file, and leaves its comments, order and line endings as they are.

use std::collections::{HashMap, HashSet};

use toml_edit::{DocumentMut, Item, Key, RawString, TableLike, Value};

use crate::rules::{RuleFiles, Weight};

const BOM: &str = "\u{feff}";

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0} has a fault; `docroute rules check` says where")]
pub struct Uneditable(pub String);

/// Gives a phrase a weight, adding it at the end if it is new, or without one removes it.
#[derive(Debug, Clone, Copy)]
pub struct Change<'a> {
    pub phrase: &'a str,
    pub weight: Option<Weight>,
}

/// `contents` with the changes made. `path` is for the error.
pub fn apply(path: &str, contents: &str, changes: &[Change<'_>]) -> Result<String, Uneditable> {
    let broken = || Uneditable(path.to_owned());
    let plain = contents.trim_start_matches(BOM).replace("\r\n", "\n");
    let parse = |text: &str| text.parse::<DocumentMut>().map_err(|_| broken());
    let mut document = parse(&plain)?;
    if !document.contains_key("phrases") {
        // Below the last comment, which may be a key that waits to be filled in.
        document = parse(&format!("{}\n\n[phrases]\n", plain.trim_end()))?;
    }
    let table = document["phrases"].as_table_like_mut().ok_or_else(broken)?;

    // By the text that the parser gives, in which a tab is a space.
    let as_parsed = |(key, _): (&str, _)| (key.replace(char::is_control, " "), key.to_owned());
    let keys: HashMap<String, String> = table.iter().map(as_parsed).collect();
    let mut removed = HashSet::new();
    for &Change { phrase, weight } in changes {
        let key = keys.get(phrase).map_or(phrase, String::as_str);
        let Some(weight) = weight else {
            removed.insert(key);
            continue;
        };
        let mut value = Value::from(i64::from(weight.get()));
        if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        } else {
            let key: Key = quoted(phrase).parse().map_err(|_| broken())?;
            table.entry_format(&key).or_insert(Item::Value(value));
        }
    }
    let orphaned = remove(table, &removed);
    let trailing = orphaned + document.trailing().as_str().unwrap_or("");
    document.set_trailing(trailing);
    Ok(in_the_style_of(contents, &document.to_string()))
}

/// The comment above a phrase often heads those after it too, so it moves on to the next.
/// Returns the comments that had no next phrase.
fn remove(table: &mut dyn TableLike, keys: &HashSet<&str>) -> String {
    let mut carried = String::new();
    for (mut key, item) in table.iter_mut() {
        let prefix = key.leaf_decor().prefix().and_then(RawString::as_str);
        let prefix = prefix.unwrap_or("").to_owned();
        if keys.contains(key.get()) {
            carried += prefix.trim_end_matches([' ', '\t']);
            *item = Item::None;
        } else if !carried.is_empty() {
            key.leaf_decor_mut()
                .set_prefix(std::mem::take(&mut carried) + &prefix);
        }
    }
    carried
}

/// Gives a file, new or old, this text.
pub fn replace(files: &mut RuleFiles, path: &str, text: &str) {
    let contents = files.0.entry(path.to_owned()).or_default();
    *contents = in_the_style_of(contents, text);
}

/// `text` with the byte order mark and the line endings of `original`.
fn in_the_style_of(original: &str, text: &str) -> String {
    let text = text.trim_start_matches(BOM).replace("\r\n", "\n");
    let bom = if original.starts_with(BOM) { BOM } else { "" };
    let ending = if original.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    format!("{bom}{}", text.replace('\n', ending))
}

/// As a TOML string in double quotes, even where TOML needs none, since admins copy what they see.
pub fn quoted(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
