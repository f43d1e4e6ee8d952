//! What OCR does to a word.

/// Pairs that stand for one printed letter: a Cyrillic one in its Latin spelling, or one that OCR
/// took apart, as `m` into `rn`.
const ONE_LETTER: [&str; 12] = [
    "sh", "ch", "ya", "ye", "yo", "yu", "ts", "rn", "cl", "li", "ii", "vv",
];

/// Whether one folded word becomes the other by misreading, dropping or adding a single letter.
pub(super) fn one_slip_apart(a: &str, b: &str) -> bool {
    if a.len().abs_diff(b.len()) > 2 {
        return false;
    }
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[start..], &b[start..]);
    let backwards = a.iter().rev().zip(b.iter().rev());
    let end = backwards.take_while(|(a, b)| a == b).count();
    [a, b].iter().all(|rest| {
        let differing = &rest[..rest.len() - end];
        differing.len() <= 1 || ONE_LETTER.iter().any(|pair| pair.as_bytes() == differing)
    })
}
