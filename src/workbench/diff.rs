//! The lines in which two versions of a rule file differ.

use std::collections::HashMap;

/// A rule file's lines each stand by themselves, so one that only moved is no difference.
#[derive(Debug, PartialEq)]
pub struct Diff<'a> {
    pub removed: Vec<&'a str>,
    pub added: Vec<&'a str>,
}

impl<'a> Diff<'a> {
    pub fn new(before: &'a str, after: &'a str) -> Self {
        Self {
            removed: only_in(before, after),
            added: only_in(after, before),
        }
    }
}

fn only_in<'a>(text: &'a str, other: &'a str) -> Vec<&'a str> {
    let lines = |text: &'a str| {
        text.trim_start_matches('\u{feff}')
            .lines()
            .map(str::trim_end)
    };
    let mut unmatched: HashMap<&str, isize> = HashMap::new();
    for line in lines(other) {
        *unmatched.entry(line).or_default() += 1;
    }
    let is_own = |line: &&'a str| {
        let left = unmatched.entry(line).or_default();
        *left -= 1;
        *left < 0 && !line.is_empty()
    };
    lines(text).filter(is_own).collect()
}
