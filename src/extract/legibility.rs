//! Whether a text layer reads like language, and like which.
//!
//! A broken font map gives shifted or accented letters, and OCR in the wrong language gives words
//! such as `yTBepxk1eHun`. Neither needs a dictionary to spot.

/// The statistics settle long before this many characters.
const SAMPLE_CHARS: usize = 3000;
/// These make up 60–70% of real text in their script, and under 45% of a shifted alphabet.
const fn is_common(letter: char) -> bool {
    matches!(letter, 'a' | 'e' | 'i' | 'l' | 'n' | 'o' | 'r' | 's' | 't')
        || matches!(
            letter,
            'а' | 'е' | 'и' | 'л' | 'н' | 'о' | 'р' | 'с' | 'т' | 'в'
        )
}

fn sample(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLE_CHARS)]
}

fn lower(letter: char) -> char {
    match letter {
        'A'..='Z' | 'А'..='Я' => char::from_u32(letter as u32 + 32).unwrap_or(letter),
        _ => letter,
    }
}

pub fn is_cyrillic(letter: char) -> bool {
    ('\u{400}'..='\u{52f}').contains(&letter)
}

fn is_latin(letter: char) -> bool {
    letter.is_ascii_alphabetic() || ('\u{c0}'..='\u{24f}').contains(&letter)
}

fn is_letter(letter: char) -> bool {
    is_latin(letter) || is_cyrillic(letter)
}

/// Judges Latin and Cyrillic only: text in other scripts passes. `from_ocr` marks a layer that
/// another program guessed, which gets less benefit of the doubt.
pub fn is_garbled(text: &str, from_ocr: bool) -> bool {
    let (mut words, mut odd, mut letters, mut common) = (0, 0, 0, 0);
    let mut seen = foldhash::HashSet::default();
    for token in sample(text).split_whitespace() {
        let word = token.trim_matches(|c| !is_letter(c));
        let length = word.chars().filter(|&c| is_letter(c)).count();
        // A table repeats a few words, which would skew the letter counts.
        if length < 3 || is_filler(word) || !seen.insert(word) {
            continue;
        }
        words += 1;
        odd += usize::from(is_odd(word));
        letters += length;
        common += word.chars().filter(|&c| is_common(lower(c))).count();
    }
    let odd_percent = if from_ocr { 15 } else { 45 };
    let common_percent = if letters < 100 { 35 } else { 46 };
    (words >= 6 && odd * 100 > words * odd_percent)
        || (letters >= 30 && common * 100 < letters * common_percent)
        || reads_better_shifted(seen.into_iter())
}

/// Some shifts map common letters onto common ones, but undoing them still makes a far likelier text.
fn reads_better_shifted<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    /// Each alphabet's first letter, and all its letters from the commonest to the rarest.
    const ALPHABETS: [(char, &str); 2] = [
        ('a', "aeitnorslhdumcgypbkfvqwzxj"),
        ('а', "аоиентрслвкдмуяпгыбзчшйхьжцюфэщъ"),
    ];
    /// How many places in that order the undoing must gain, by letter, as a share of the alphabet.
    const GAIN: f32 = 0.08;
    let mut counts = [[0.0; 32]; 2];
    for letter in words.flat_map(str::chars).map(lower) {
        for ((first, _), counts) in ALPHABETS.iter().zip(&mut counts) {
            if let Some(count) = counts.get_mut((letter as usize).wrapping_sub(*first as usize)) {
                *count += 1.0;
            }
        }
    }
    ALPHABETS
        .iter()
        .zip(counts)
        .any(|(&(first, order), counts)| {
            let size = order.chars().count();
            let places = |shift: usize| -> f32 {
                let count =
                    |letter: char| counts[(letter as usize - first as usize + shift) % size];
                order
                    .chars()
                    .zip(0u8..)
                    .map(|(letter, place)| count(letter) * f32::from(place))
                    .sum()
            };
            let letters: f32 = counts.iter().sum();
            let best = (1..size).map(places).fold(f32::MAX, f32::min);
            letters >= 50.0 && places(0) - best > GAIN * letters * size as f32
        })
}

/// Such as the XXXXX of a blank form.
fn is_filler(word: &str) -> bool {
    word.chars().all(|c| word.starts_with(c))
}

/// A capital after a small letter, or a digit or symbol between letters.
fn is_odd(word: &str) -> bool {
    let mut previous = ' ';
    word.chars().any(|c| {
        let odd = (previous.is_lowercase() && c.is_uppercase())
            || (is_letter(previous) && (c.is_ascii_digit() || "|{}[]<>\\^~$#%*!?".contains(c)));
        previous = c;
        odd
    })
}

/// Which of Uzbek, Russian and English a text is in, if that is plain.
pub fn language(text: &str) -> Option<&'static str> {
    let (mut latin, mut cyrillic) = (0, 0);
    let (mut english, mut uzbek, mut russian, mut uzbek_cyrillic) = (0, 0, 0, 0);
    let mut last = [' '; 2];
    for letter in sample(text).chars().map(lower) {
        latin += usize::from(is_latin(letter));
        cyrillic += usize::from(is_cyrillic(letter));
        match (last, letter) {
            (_, 'ў' | 'қ' | 'ғ' | 'ҳ' | 'Ў' | 'Қ' | 'Ғ' | 'Ҳ') => uzbek_cyrillic += 1,
            (_, 'ы' | 'щ' | 'ь') | ([_, 'и' | 'а'], 'я') => russian += 1,
            ([_, 't'], 'h') | ([' ', 'o'], 'f') | (_, 'w') => english += 1,
            ([_, 'q'], 'a' | 'i' | 'o' | ' ') | ([_, 'o' | 'g'], 'ʻ' | '‘') => uzbek += 1,
            (['s', 'h'], 'i') | (['a', 'r'], 'i') | (['i', 'y'], _) => uzbek += 1,
            _ => {}
        }
        last = [last[1], letter];
    }
    let (letters, (marks, name)) = if cyrillic > latin {
        (cyrillic, (russian, "rus").max((uzbek_cyrillic, "uzb_cyrl")))
    } else {
        (latin, (english, "eng").max((uzbek, "uzb")))
    };
    (marks >= 2 && marks * 120 >= letters).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXTS: [(&str, &str); 4] = [
        (
            "eng",
            "The council approved the plan of research work for the coming academic year.",
        ),
        (
            "rus",
            "Совет утвердил план научной работы кафедры и порядок проведения выборов.",
        ),
        (
            "uzb",
            "Kengash yangi oʻquv yili uchun ilmiy ishlar rejasini tasdiqlash haqida qaror qildi.",
        ),
        (
            "uzb_cyrl",
            "Кенгаш янги ўқув йили учун илмий ишлар режасини тасдиқлаш ҳақида қарор қилди.",
        ),
    ];

    #[test]
    fn real_text_passes_and_its_language_is_named() {
        for (name, text) in TEXTS {
            assert!(!is_garbled(text, true), "{name}");
            assert!(!is_garbled(&text.to_uppercase(), true), "{name}");
            assert_eq!(language(text), Some(name));
        }
    }

    #[test]
    fn shifted_letters_are_garbled() {
        for (name, text) in TEXTS {
            for shift in [-29, -1, 1, 2, 3] {
                let shifted = |c: char| match is_letter(c) {
                    true => char::from_u32((c as i32 + shift) as u32).unwrap(),
                    false => c,
                };
                let text: String = text.chars().map(shifted).collect();
                assert!(is_garbled(&text, false), "{name} by {shift}: {text}");
            }
        }
    }

    #[test]
    fn a_wrong_code_page_and_ocr_in_the_wrong_script_are_garbled() {
        let bytes = encoding_rs::WINDOWS_1251.encode(TEXTS[1].1).0;
        assert!(is_garbled(
            &encoding_rs::WINDOWS_1252.decode(&bytes).0,
            false
        ));
        assert!(is_garbled(
            "CoBet yTBepaun nnaH Hay4HOH pa6oTsi Kadenpsi u nopanok",
            true
        ));
    }
}
