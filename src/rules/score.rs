//! From the phrases found to a score for each category and group.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::matcher::Occurrence;
use super::{Category, CategoryId, Clause, GroupId, Role, RuleSet, Weight};
use crate::text::{Word, Words};

/// What a phrase in the title adds, as a multiple of its weight.
const TITLE_BONUS: f32 = 1.0;
/// Occurrences past this many add nothing.
const MAX_COUNTED: u32 = 4;
/// What each doubling of a phrase's count adds, as a multiple of its weight.
const REPEAT_BONUS: f32 = 0.5;
/// A title starts within this many words, which leaves room for a letterhead.
const HEAD_WORDS: usize = 60;
/// A longer line is running text, unless it opens the document.
const MAX_TITLE_LINE_WORDS: usize = 8;
const OPENING_WORDS: usize = 12;
/// Groups of digits that add up to this many are an account or card number.
const MIN_ACCOUNT_DIGITS: usize = 12;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleScores {
    /// Those with a phrase in the text, best first. Excluded ones score 0.
    pub categories: Vec<CategoryScore>,
    /// Those that score, best first.
    pub groups: Vec<GroupScore>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CategoryScore {
    pub category: CategoryId,
    pub score: f32,
    /// Those that add most come first.
    pub hits: Vec<PhraseHit>,
    pub excluded_by: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupScore {
    pub group: GroupId,
    /// The Euclidean length of its categories' scores.
    pub score: f32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PhraseHit {
    /// As the rule file spells it.
    pub phrase: String,
    pub weight: Weight,
    pub count: u32,
    pub in_title: bool,
    /// The line of its first occurrence, from 1.
    pub line: u32,
    /// The bytes of its first occurrence.
    pub span: Range<usize>,
}

impl PhraseHit {
    /// What it adds to its category's score.
    pub fn points(&self) -> f32 {
        f32::from(self.weight.get()) * emphasis(self.count, self.in_title)
    }
}

/// What a phrase's weight is multiplied by in a text that holds it `count` times.
pub fn emphasis(count: u32, in_title: bool) -> f32 {
    let repeats = REPEAT_BONUS * (count.clamp(1, MAX_COUNTED) as f32).log2();
    1.0 + repeats + if in_title { TITLE_BONUS } else { 0.0 }
}

impl RuleSet {
    /// Scores a text. `words` must be [`crate::text::words`] of that text.
    pub fn score(&self, text: &str, words: &Words) -> RuleScores {
        let mut found = self.matcher.find(words);
        found.retain(|found| !is_in_account_number(text, words, &found.words));
        let mut found = without_overlaps(found);
        found.sort_by_key(|found| found.label);

        let mut categories = Vec::new();
        let mut squares: BTreeMap<&GroupId, f32> = BTreeMap::new();
        for found in found.chunk_by(|a, b| a.label.category == b.label.category) {
            let category = &self.categories[found[0].label.category];
            let Some(scored) = score_category(category, found, words) else {
                continue;
            };
            if let Some(group) = category.group.as_ref().filter(|_| scored.score > 0.0) {
                *squares.entry(group).or_default() += scored.score.powi(2);
            }
            categories.push(scored);
        }
        let groups = squares.into_iter().map(|(group, square)| GroupScore {
            group: group.clone(),
            score: square.sqrt(),
        });
        let mut groups: Vec<_> = groups.collect();
        groups.sort_by(|a, b| b.score.total_cmp(&a.score));
        categories.sort_by(|a, b| b.score.total_cmp(&a.score));
        RuleScores { categories, groups }
    }
}

/// Lets each stretch of text count once. It goes to the longer phrase where two categories want
/// it, and to the heavier where one file spells the same phrase twice.
fn without_overlaps(mut found: Vec<Occurrence<Clause>>) -> Vec<Occurrence<Clause>> {
    found.sort_unstable_by_key(|found| (found.words.start, Reverse(found.words.end), found.label));
    let mut open: Vec<Occurrence<Clause>> = Vec::new();
    found.retain(|inner| {
        if matches!(inner.label.role, Role::Exclusion(_)) {
            return true;
        }
        open.retain(|outer| outer.words.end > inner.words.start);
        let mut around = open
            .iter()
            .filter(|outer| outer.words.end >= inner.words.end);
        let is_taken = around.any(|outer| {
            if outer.label.category == inner.label.category {
                outer.words == inner.words || outer.label == inner.label
            } else {
                outer.words != inner.words
            }
        });
        if !is_taken {
            open.push(inner.clone());
        }
        !is_taken
    });
    found
}

/// None if only exclusions were found. `found` is in order of clause, then of place.
fn score_category(
    category: &Category,
    found: &[Occurrence<Clause>],
    words: &Words,
) -> Option<CategoryScore> {
    let (mut hits, mut excluded_by) = (Vec::new(), None);
    for found in found.chunk_by(|a, b| a.label == b.label) {
        match found[0].label.role {
            Role::Exclusion(index) => {
                excluded_by.get_or_insert_with(|| category.exclude[index].clone());
            }
            Role::Phrase(index) => {
                let phrase = &category.phrases[index];
                let first = words.get(found[0].words.start)?;
                let last = words.get(found[0].words.end - 1)?;
                hits.push(PhraseHit {
                    phrase: phrase.text.clone(),
                    weight: phrase.weight,
                    count: found.len().try_into().unwrap_or(u32::MAX),
                    in_title: found
                        .iter()
                        .any(|found| is_in_title(words, found.words.start)),
                    line: first.line,
                    span: first.span.start..last.span.end,
                });
            }
        }
    }
    hits.sort_by(|a, b| b.points().total_cmp(&a.points()));
    let score = match excluded_by {
        Some(_) => 0.0,
        None => hits.iter().map(PhraseHit::points).sum(),
    };
    (!hits.is_empty()).then(|| CategoryScore {
        category: category.id.clone(),
        score,
        hits,
        excluded_by,
    })
}

/// The title is the opening words and the short lines near the top.
pub fn is_in_title(words: &Words, at: usize) -> bool {
    if at < OPENING_WORDS {
        return true;
    }
    let first = words.get(at).filter(|_| at < HEAD_WORDS);
    first.is_some_and(|first| {
        let head = words.iter().take(HEAD_WORDS + MAX_TITLE_LINE_WORDS + 1);
        head.filter(|word| word.line == first.line).count() <= MAX_TITLE_LINE_WORDS
    })
}

/// Whether a phrase of digits is only a part of a long number, as `2002` in `8600 2002 1234 5678`.
fn is_in_account_number(text: &str, words: &Words, phrase: &Range<usize>) -> bool {
    let number = |at: usize| {
        let is_number = |word: &Word<'_>| word.folded.bytes().all(|byte| byte.is_ascii_digit());
        words.get(at).filter(is_number)
    };
    if !phrase.clone().all(|at| number(at).is_some()) {
        return false;
    }
    let joins_next = |at: usize| {
        let gap = number(at).zip(number(at + 1));
        let gap = gap.and_then(|(left, right)| text.get(left.span.end..right.span.start));
        matches!(gap, Some(" " | "\u{a0}" | "-" | "." | "/"))
    };
    let before = (0..phrase.start).rev().take_while(|&at| joins_next(at));
    let after = (phrase.end..).take_while(|&at| joins_next(at - 1));
    let digits = |at: usize| number(at).map_or(0, |word| word.folded.len());
    let around: usize = before
        .chain(after)
        .take(MIN_ACCOUNT_DIGITS)
        .map(digits)
        .sum();
    around > 0 && around + phrase.clone().map(digits).sum::<usize>() >= MIN_ACCOUNT_DIGITS
}
