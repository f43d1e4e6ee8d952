//! Everything that is wrong with rule files, including what does not stop them from loading.

use std::collections::HashMap;

use super::parse::Parsed;
use super::{Fault, RuleError, RuleFiles, check_ids, parse_all};
use crate::text::{self, Stemmer, TermId, Terms};

/// All faults, in order of file and line. `logins` are the people who exist, if that is known.
pub fn check(files: &RuleFiles, logins: Option<&[String]>) -> Vec<RuleError> {
    let mut found = Vec::new();
    let mut parsed = parse_all(files, &mut found);
    check_ids(&parsed, &mut found);
    parsed.retain(|file| !file.category.retired);
    check_repeats(&parsed, &mut found);
    for file in &parsed {
        let path = &file.category.file;
        for (line, login) in &file.logins {
            if logins.is_some_and(|known| !known.contains(&login.to_lowercase())) {
                found.push(Fault::UnknownPerson(login.clone()).at(path, *line));
            }
        }
        for (line, phrase) in file.phrases.iter().chain(&file.exclusions) {
            let words = text::words(phrase);
            let mixed = words
                .iter()
                .filter_map(|word| mixed_scripts(&phrase[word.span]));
            found.extend(mixed.map(|fault| fault.at(path, *line)));
        }
    }
    found.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    found
}

struct Place<'a> {
    file: &'a str,
    line: usize,
    phrase: &'a str,
}

/// Finds the phrases that match the same words, whatever their alphabet, spelling and endings.
fn check_repeats(files: &[Parsed], found: &mut Vec<RuleError>) {
    let (mut terms, mut stemmer) = (Terms::default(), Stemmer::default());
    let mut alike: HashMap<Vec<TermId>, Vec<Place<'_>>> = HashMap::new();
    for Parsed {
        category, phrases, ..
    } in files
    {
        for (line, phrase) in phrases {
            let words = text::words(phrase);
            let key = words
                .iter()
                .map(|w| terms.id(w.folded, w.script, &mut stemmer));
            let (file, line) = (&category.file, *line);
            alike
                .entry(key.collect())
                .or_default()
                .push(Place { file, line, phrase });
        }
    }
    alike.remove(&Vec::new());
    for places in alike.values() {
        let by_file: Vec<_> = places.chunk_by(|a, b| a.file == b.file).collect();
        for (index, places) in by_file.iter().enumerate() {
            let first = &places[0];
            found.extend(places[1..].iter().map(|again| {
                let (phrase, other) = (again.phrase.into(), first.phrase.into());
                let line = first.line;
                Fault::RepeatedPhrase {
                    phrase,
                    other,
                    line,
                }
                .at(again.file, again.line)
            }));
            if let Some([other, ..]) = by_file.get(usize::from(index == 0)) {
                let (phrase, other, line) = (first.phrase.into(), other.file.into(), other.line);
                found.push(
                    Fault::SharedPhrase {
                        phrase,
                        other,
                        line,
                    }
                    .at(first.file, first.line),
                );
            }
        }
    }
}

fn mixed_scripts(word: &str) -> Option<Fault> {
    let latin: Vec<&str> = word.matches(|c: char| c.is_ascii_alphabetic()).collect();
    let cyrillic: Vec<&str> = word.matches(text::is_cyrillic).collect();
    let odd = std::cmp::min_by_key(latin, cyrillic, Vec::len).join(" ");
    let word = word.to_owned();
    (!odd.is_empty()).then_some(Fault::MixedScripts { word, odd })
}
