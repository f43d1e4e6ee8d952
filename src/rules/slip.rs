//! What OCR does to a word.

/// Pairs that stand for one printed letter: a Cyrillic one in its Latin spelling, or one that OCR
/// took apart, as `m` into `rn`.
const ONE_LETTER: [&str; 12] = [
    "sh", "ch", "ya", "ye", "yo", "yu", "ts", "rn", "cl", "li", "ii", "vv",
];

/// Whether one folded word becomes the other by misreading, dropping or adding a single letter.
pub(super) fn one_slip_apart(a: &str, b: &str) -> bool {
    if a.len().abs_diff(b.len()) > 3 {
        return false;
    }
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    // The first half of a pair may be the same in both.
    (same.saturating_sub(1)..=same)
        .any(|start| after_letter(&a[start..]).any(|a| after_letter(&b[start..]).any(|b| a == b)))
}

/// A quick test that two words of five letters or more pass if their starts are one slip apart:
/// the slip spares either the first two letters or the fourth and fifth.
pub(super) fn start_alike(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    a.get(..2) == b.get(..2) || a.windows(2).take(7).any(|pair| b.get(3..5) == Some(pair))
}

/// What may be left of `word` once no letter or one letter is taken off its front.
fn after_letter(word: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts_with_pair = ONE_LETTER
        .iter()
        .any(|pair| word.starts_with(pair.as_bytes()));
    let longest = word.len().min(1 + usize::from(starts_with_pair));
    (0..=longest).flat_map(|length| {
        // Cyrillic е folds to `ye` or `e`, as the letter before it decides.
        let rest = &word[length..];
        let bare = (length > 0 && rest.starts_with(b"ye")).then(|| &rest[1..]);
        [rest].into_iter().chain(bare)
    })
}
