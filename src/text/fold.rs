//! One spelling for a word: lower-case Uzbek Latin without apostrophes.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::Script;
use super::scan::{Holds, is_cyrillic, is_word_char};

/// Latin and Cyrillic letters that print alike, at least as capitals.
const LOOK_ALIKES: [(char, char); 12] = [
    ('a', 'а'),
    ('b', 'в'),
    ('c', 'с'),
    ('e', 'е'),
    ('h', 'н'),
    ('k', 'к'),
    ('m', 'м'),
    ('o', 'о'),
    ('p', 'р'),
    ('t', 'т'),
    ('x', 'х'),
    ('y', 'у'),
];

/// A lone digit among this many letters is a misread letter; among fewer it is a code, as `A4`.
const MIN_LETTERS_AROUND_DIGIT: usize = 4;

/// Appends the folded form of `run` to `out`, and says which script it was written in.
#[inline]
pub(super) fn fold(run: &str, holds: Holds, out: &mut String) -> Script {
    let start = out.len();
    match (holds.latin, holds.cyrillic, holds.digit, holds.other) {
        (true, false, false, false) | (false, false, true, false) => {
            if holds.filler {
                out.extend(run.chars().filter(char::is_ascii_alphanumeric));
            } else {
                out.push_str(run);
            }
            out[start..].make_ascii_lowercase();
            if holds.latin {
                Script::Latin
            } else {
                Script::Other
            }
        }
        (false, true, false, false) => {
            transliterate(run.chars().filter(|&c| is_cyrillic(c)).map(lower), out);
            Script::Cyrillic
        }
        (.., false) => fold_mixed(run.chars(), out),
        // The spacing accent would decompose into a space and a mark on it.
        (.., true) => fold_mixed(run.chars().filter(|&c| c != '´').nfkc(), out),
    }
}

/// Folds a word that may mix scripts, after moving look-alikes into the script of the rest.
fn fold_mixed(chars: impl Iterator<Item = char> + Clone, out: &mut String) -> Script {
    let chars = chars.filter(|&c| is_word_char(c)).map(lower);
    // Each is (letters that no other script has, all letters), so that the former decide.
    let (mut latin, mut cyrillic, mut digits) = ((0, 0), (0, 0), 0);
    for c in chars.clone() {
        let count = match c {
            '0'..='9' => {
                digits += 1;
                continue;
            }
            'a'..='z' | 'ß'..='ɏ' => &mut latin,
            _ if is_cyrillic(c) => &mut cyrillic,
            _ => continue,
        };
        count.0 += usize::from(!LOOK_ALIKES.iter().any(|&(l, k)| c == l || c == k));
        count.1 += 1;
    }
    let script = match (latin.1 + cyrillic.1, cyrillic >= latin) {
        (0, _) => Script::Other,
        (_, true) => Script::Cyrillic,
        (_, false) => Script::Latin,
    };
    let misread_digit = digits == 1 && latin.1 + cyrillic.1 >= MIN_LETTERS_AROUND_DIGIT;
    let mend = |c: char| match (script, c) {
        (Script::Latin, '0') if misread_digit => 'o',
        (Script::Cyrillic, '0') if misread_digit => 'о',
        (Script::Cyrillic, '3') if misread_digit => 'з',
        (Script::Cyrillic, '6') if misread_digit => 'б',
        (Script::Cyrillic, 'ë') => 'ё',
        (Script::Cyrillic, _) => LOOK_ALIKES.iter().find(|p| p.0 == c).map_or(c, |p| p.1),
        _ => LOOK_ALIKES.iter().find(|p| p.1 == c).map_or(c, |p| p.0),
    };
    transliterate(chars.map(mend), out);
    script
}

#[inline]
fn lower(c: char) -> char {
    match c {
        'а'..='џ' | 'қ' | 'ғ' | 'ҳ' => c,
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

/// Writes lower-case letters as the Uzbek Latin alphabet of 1995 does.
fn transliterate(letters: impl Iterator<Item = char>, out: &mut String) {
    let mut previous = ' ';
    for c in letters {
        let plain = PLAIN_LETTERS.get((c as usize).wrapping_sub('а' as usize));
        if let Some(&Some(letter)) = plain.filter(|_| previous != 'ь') {
            out.push(char::from(letter));
            previous = c;
            continue;
        }
        let after_vowel = || "аеёиоуўыэюя".contains(previous);
        let after_sign = || matches!(previous, 'ъ' | 'ь');
        match c {
            'е' if previous == ' ' || after_sign() || after_vowel() => out.push_str("ye"),
            'о' if previous == 'ь' => out.push_str("yo"),
            // Only Russian has ё here, and mostly prints it as е.
            'ё' if matches!(previous, 'ж' | 'ч' | 'ш' | 'щ') => out.push('e'),
            'ц' if after_vowel() => out.push_str("ts"),
            'ё' => out.push_str("yo"),
            'ю' => out.push_str("yu"),
            'я' => out.push_str("ya"),
            'ч' | 'ç' => out.push_str("ch"),
            'ш' | 'щ' | 'ş' | 'ș' => out.push_str("sh"),
            'ъ' | 'ь' => {}
            _ => match single_letter(c) {
                Some(letter) => out.push(letter),
                None => decompose_canonical(c, |part| {
                    if !is_combining_mark(part) {
                        out.push(part);
                    }
                }),
            },
        }
        previous = c;
    }
}

/// [`single_letter`] from а to я as a table, without the two that depend on the letter before.
const PLAIN_LETTERS: [Option<u8>; 32] = {
    let mut table = [None; 32];
    let mut index = 0;
    while index < table.len() {
        let c = char::from_u32('а' as u32 + index as u32).unwrap();
        if let (Some(letter), false) = (single_letter(c), matches!(c, 'е' | 'ц')) {
            table[index] = Some(letter as u8);
        }
        index += 1;
    }
    table
};

const fn single_letter(c: char) -> Option<char> {
    Some(match c {
        'а' => 'a',
        'б' => 'b',
        'в' => 'v',
        'г' | 'ғ' | 'ѓ' => 'g',
        'д' => 'd',
        'е' | 'э' => 'e',
        'ж' => 'j',
        'з' => 'z',
        'и' | 'ы' | 'і' | 'ı' => 'i',
        'й' => 'y',
        'к' => 'k',
        'қ' | 'ќ' | 'ӄ' => 'q',
        'л' => 'l',
        'м' => 'm',
        'н' => 'n',
        'о' | 'ў' | 'ӯ' => 'o',
        'п' => 'p',
        'р' => 'r',
        'с' | 'ц' => 's',
        'т' => 't',
        'у' => 'u',
        'ф' => 'f',
        'х' => 'x',
        'ҳ' | 'һ' | 'ӽ' => 'h',
        _ if c.is_ascii() => c,
        _ => return None,
    })
}
