//! Which group a text belongs to, which is often clear when its category is not.

use std::collections::BTreeMap;

use super::decision::GroupGuess;
use crate::rules::{GroupId, GroupScore};

const SHOWN: usize = 3;

/// How one category stands.
pub struct Standing<'a> {
    pub group: Option<&'a GroupId>,
    pub confidence: f32,
    pub score: f32,
}

/// The best groups, and the first of them unless a category outside all groups beats it alone.
/// They are ranked by phrase score until the model has something to add.
pub fn rank(
    categories: &[Standing<'_>],
    scores: &[GroupScore],
    by_confidence: bool,
) -> (Vec<GroupGuess>, Option<GroupId>) {
    let mut sums: BTreeMap<&GroupId, f32> = BTreeMap::new();
    for category in categories {
        if let Some(group) = category.group {
            *sums.entry(group).or_default() += category.confidence;
        }
    }
    let guess = |(group, sum): (&GroupId, f32)| GroupGuess {
        group: group.clone(),
        confidence: sum.min(1.0),
        score: scores
            .iter()
            .find(|scored| scored.group == *group)
            .map_or(0.0, |scored| scored.score),
    };
    let merit = |confidence: f32, score: f32| if by_confidence { confidence } else { score };
    let mut groups: Vec<GroupGuess> = sums.into_iter().map(guess).collect();
    groups.sort_by(|a, b| merit(b.confidence, b.score).total_cmp(&merit(a.confidence, a.score)));
    groups.truncate(SHOWN);

    let loners = categories
        .iter()
        .filter(|category| category.group.is_none());
    let to_beat = loners
        .map(|loner| merit(loner.confidence, loner.score))
        .fold(0.0, f32::max);
    let best = groups
        .first()
        .filter(|best| merit(best.confidence, best.score) >= to_beat);
    let best = best.map(|best| best.group.clone());
    (groups, best)
}
