//! The endings of Uzbek, Russian and English words, in their folded spelling.
//!
//! Each function offers every stem that a word could have, as a base and letters to add to it.
//! Only inflection is undone: `vazirlik` is not `vazir`, nor `importance` `import`.

const MIN_STEM: usize = 3;

const UZBEK_CASES: [&str; 11] = [
    "ning", "ni", "ga", "ka", "qa", "da", "dan", "dagi", "gacha", "dek", "day",
];
/// "My" and "your" are left out: papers hardly use them, and `taʼlim` is no form of `tal`.
const UZBEK_POSSESSIVES: [(&str, After); 6] = [
    ("i", After::Consonant),
    ("si", After::Vowel),
    ("imiz", After::Consonant),
    ("miz", After::Vowel),
    ("ingiz", After::Consonant),
    ("ngiz", After::Vowel),
];
/// Stems that lose a vowel before a possessive, as `shahar` does in `shahri`.
const UZBEK_SHORTENED: [(&str, &str); 4] = [
    ("shahr", "shahar"),
    ("orn", "orin"),
    ("ogl", "ogil"),
    ("singl", "singil"),
];
const UZBEK_VERBS: [&str; 9] = [
    "di", "adi", "ydi", "dilar", "gan", "sin", "moqda", "yapti", "ish",
];

const RUSSIAN_NOUNS: [&str; 19] = [
    "a", "ya", "u", "yu", "e", "o", "i", "om", "em", "ov", "ev", "ey", "oy", "am", "yam", "ami",
    "yami", "ax", "yax",
];
const RUSSIAN_NOUNS_AFTER_VOWEL: [&str; 11] = [
    "y", "ya", "yu", "ye", "i", "yem", "yey", "yev", "yam", "yami", "yax",
];
const RUSSIAN_ADJECTIVES: [&str; 19] = [
    "iy", "oy", "ey", "aya", "yaya", "oye", "eye", "iye", "ogo", "ego", "omu", "emu", "im", "imi",
    "om", "em", "ix", "uyu", "yuyu",
];
const RUSSIAN_VERBS: [&str; 14] = [
    "it", "il", "ila", "ili", "yat", "at", "al", "ala", "ali", "ayu", "ayet", "ayem", "ayut",
    "yayet",
];

/// English words whose last letters only look like an ending.
const ENGLISH_UNINFLECTED: [&str; 5] = ["news", "goods", "means", "evening", "united"];

#[derive(Clone, Copy, PartialEq)]
enum After {
    Vowel,
    Consonant,
}

/// A noun is its stem, then plural, possessive and case, each optional and in that order.
pub(super) fn uzbek_noun(word: &str, offer: &mut impl FnMut(&str, &str)) {
    let mut without_case = |word: &str| {
        offer(word, "");
        if let Some(stem) = strip(word, "lar") {
            offer(stem, "");
        }
        for (possessive, after) in UZBEK_POSSESSIVES {
            let Some(stem) = strip(word, possessive).filter(|stem| last(stem) == after) else {
                continue;
            };
            offer(stem, "");
            if let Some(singular) = strip(stem, "lar") {
                offer(singular, "");
            } else if let Some(base) = strip(stem, "g") {
                // A final k or q softens before a vowel: buyruq, buyrugʻi.
                offer(base, "k");
                offer(base, "q");
            } else if let Some((_, full)) = UZBEK_SHORTENED.iter().find(|pair| pair.0 == stem) {
                offer(full, "");
            }
        }
    };
    without_case(word);
    for case in UZBEK_CASES {
        // -ka and -qa are what -ga becomes after the same letter.
        let fits = |stem: &&str| !matches!(case, "ka" | "qa") || stem.ends_with(&case[..1]);
        if let Some(stem) = strip(word, case).filter(fits) {
            without_case(stem);
        }
    }
}

pub(super) fn uzbek_verb(word: &str, offer: &mut impl FnMut(&str, &str)) {
    strip_each(word, &UZBEK_VERBS, |stem| offer(stem, ""));
}

pub(super) fn russian_noun(word: &str, offer: &mut impl FnMut(&str, &str)) {
    if takes_russian_ending(word) {
        offer(word, "");
        // The vowel that other forms drop: список, списка; образец, образца.
        for (ending, rest) in [("ok", "k"), ("ek", "k"), ("ets", "s")] {
            if let Some(base) = strip(word, ending) {
                offer(base, rest);
            }
        }
    }
    strip_each(word, &RUSSIAN_NOUNS, |stem| {
        if takes_russian_ending(stem) {
            offer(stem, "");
        }
    });
    strip_each(word, &RUSSIAN_NOUNS_AFTER_VOWEL, |stem| {
        if last(stem) == After::Vowel {
            offer(stem, "");
        }
    });
}

pub(super) fn russian_adjective(word: &str, offer: &mut impl FnMut(&str, &str)) {
    strip_each(word, &RUSSIAN_ADJECTIVES, |stem| offer(stem, ""));
}

pub(super) fn russian_verb(word: &str, offer: &mut impl FnMut(&str, &str)) {
    strip_each(word, &RUSSIAN_VERBS, |stem| offer(stem, ""));
}

pub(super) fn english(word: &str, offer: &mut impl FnMut(&str, &str)) {
    offer(word, "");
    if ENGLISH_UNINFLECTED.contains(&word) {
        return;
    }
    if let Some(stem) = strip(word, "ies").or_else(|| strip(word, "ied")) {
        offer(stem, "y");
    }
    if let Some(stem) = strip(word, "s").filter(|stem| !stem.ends_with('s')) {
        offer(stem, "");
    }
    if let Some(stem) = strip(word, "es").filter(|stem| stem.ends_with(['s', 'x', 'z', 'h', 'o'])) {
        offer(stem, "");
    }
    for (singular, plural) in [("um", "a"), ("us", "i"), ("is", "es")] {
        if let Some(base) = word.strip_suffix(singular).filter(|base| base.len() >= 4) {
            offer(base, plural);
        }
    }
    if let Some(stem) = strip(word, "ed").or_else(|| strip(word, "ing")) {
        offer(stem, "e");
        match stem.as_bytes() {
            [.., a, b] if a == b && a.is_ascii() && stem.len() > MIN_STEM => {
                offer(stem, "");
                offer(&stem[..stem.len() - 1], "");
            }
            // One short syllable would have doubled its consonant: `noted` is not from `not`.
            [onset @ .., vowel, end]
                if is_vowel(*vowel)
                    && !is_vowel(*end)
                    && !b"wxy".contains(end)
                    && !onset.iter().copied().any(is_vowel) => {}
            _ => offer(stem, ""),
        }
    }
}

#[inline]
fn strip<'a>(word: &'a str, ending: &str) -> Option<&'a str> {
    // Most endings fail on their last letter, which is far cheaper to compare than the whole.
    if word.as_bytes().last() != ending.as_bytes().last() {
        return None;
    }
    word.strip_suffix(ending)
        .filter(|stem| stem.len() >= MIN_STEM)
}

#[inline]
fn strip_each(word: &str, endings: &[&str], found: impl FnMut(&str)) {
    let stems = endings.iter().filter_map(|ending| strip(word, ending));
    stems.for_each(found);
}

fn takes_russian_ending(stem: &str) -> bool {
    last(stem) == After::Consonant && !stem.ends_with('y')
}

fn last(stem: &str) -> After {
    match stem.bytes().last() {
        Some(letter) if is_vowel(letter) => After::Vowel,
        _ => After::Consonant,
    }
}

pub(super) fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u')
}
