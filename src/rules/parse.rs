//! One rule file as a category. It walks the TOML tree itself, where serde would stop at the
//! first fault and could name no remedy.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Category, CategoryId, Fault, GroupId, Names, Phrase, RuleError, SyntaxRemedy, Weight};
use crate::text;

pub const MAX_PHRASE_WORDS: usize = 20;

pub const KEYS: [&str; 10] = [
    "name",
    "assignee",
    "assignee_by_source",
    "copy_to",
    "due_days",
    "always_review",
    "retired",
    "formerly",
    "exclude",
    "phrases",
];

pub(super) struct Parsed {
    /// Incomplete if the file has faults.
    pub category: Category,
    pub formerly_line: usize,
    /// Each with its line.
    pub phrases: Vec<(usize, String)>,
    pub exclusions: Vec<(usize, String)>,
    pub logins: Vec<(usize, String)>,
}

type Value<'a> = Spanned<DeValue<'a>>;

pub(super) fn parse(path: &str, contents: &str, errors: &mut Vec<RuleError>) -> Parsed {
    let contents = contents.trim_start_matches('\u{feff}');
    let mut reader = Reader {
        path,
        line_feeds: contents.match_indices('\n').map(|(at, _)| at).collect(),
        errors,
        parsed: Parsed {
            category: blank_category(path),
            formerly_line: 1,
            phrases: Vec::new(),
            exclusions: Vec::new(),
            logins: Vec::new(),
        },
    };
    if path.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
        reader.report(0, Fault::BadFileName);
    }
    match DeTable::parse(contents) {
        Ok(table) if table.get_ref().is_empty() => reader.report(0, Fault::Empty),
        Ok(table) => reader.read(table.get_ref()),
        Err(error) => {
            let at = error.span().map_or(0, |span| span.start);
            let line = contents.lines().nth(reader.line(at) - 1).unwrap_or("");
            reader.report(at, syntax_fault(error.message(), line));
        }
    }
    reader.parsed
}

fn blank_category(path: &str) -> Category {
    let (group, file_name) = match path.rsplit_once('/') {
        Some((folder, file_name)) => (Some(GroupId::new(folder)), file_name),
        None => (None, path),
    };
    let id = file_name
        .rsplit_once('.')
        .map_or(file_name, |parts| parts.0);
    Category {
        id: CategoryId::new(id),
        group,
        file: path.to_owned(),
        name: Names::one(id),
        assignees: Vec::new(),
        assignee_by_source: BTreeMap::new(),
        copy_to: Vec::new(),
        due_days: None,
        always_review: false,
        retired: false,
        formerly: Vec::new(),
        phrases: Vec::new(),
        exclude: Vec::new(),
    }
}

fn syntax_fault(cause: &str, line: &str) -> Fault {
    let remedy = if line.contains('\0') {
        return Fault::NotUtf8;
    } else if cause.contains("duplicate") {
        SyntaxRemedy::Duplicate
    } else if line.contains('\r') {
        SyntaxRemedy::LineEndings
    } else if line.contains('\u{a0}') {
        SyntaxRemedy::NoBreakSpaces
    } else if line.contains(['“', '”', '«', '»', '„']) && !line.contains('"') {
        SyntaxRemedy::CurlyQuotes
    } else {
        SyntaxRemedy::Form
    };
    let cause = cause.replace('\n', " ");
    Fault::Syntax { cause, remedy }
}

struct Reader<'a> {
    path: &'a str,
    line_feeds: Vec<usize>,
    errors: &'a mut Vec<RuleError>,
    parsed: Parsed,
}

impl Reader<'_> {
    fn line(&self, offset: usize) -> usize {
        self.line_feeds.partition_point(|&feed| feed < offset) + 1
    }

    fn report(&mut self, offset: usize, fault: Fault) {
        self.errors.push(fault.at(self.path, self.line(offset)));
    }

    fn read(&mut self, table: &DeTable<'_>) {
        // The phrases come last, because they are checked against the exclusions.
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.get_ref() == "phrases");
        for (key, value) in entries {
            let (at, key) = (key.span().start, key.get_ref().as_ref());
            if !KEYS.contains(&key) {
                self.report(at, unknown_key(key, value));
            } else if let Err(example) = self.set(key, value) {
                let key = key.to_owned();
                self.report(at, Fault::BadValue { key, example });
            } else if matches!(key, "assignee" | "assignee_by_source" | "copy_to") {
                let logins = self.placed_strings(value);
                self.parsed.logins.extend(logins);
            } else if key == "exclude" {
                self.parsed.exclusions = self.placed_strings(value);
            }
        }
    }

    /// The strings in a value, at any depth, each with its line.
    fn placed_strings(&self, value: &Value<'_>) -> Vec<(usize, String)> {
        let inner = |value| self.placed_strings(value);
        match value.get_ref() {
            DeValue::Array(list) => list.iter().flat_map(inner).collect(),
            DeValue::Table(table) => table.values().flat_map(inner).collect(),
            _ => Vec::from_iter(string(value).map(|text| (self.line(value.span().start), text))),
        }
    }

    /// Fails with an example of a right value.
    fn set(&mut self, key: &str, value: &Value<'_>) -> Result<(), &'static str> {
        const LOGINS: &str = r#""karimova" or ["karimova", "petrov"]"#;
        const FLAG: &str = "true or false, without quotes";
        let line = self.line(value.span().start);
        let category = &mut self.parsed.category;
        match key {
            "name" => {
                self.check_for_stray_keys("name", value);
                let example = r#""Minutes" or { en = "Minutes", uz = "Bayonnomalar" }"#;
                self.parsed.category.name = names(value).ok_or(example)?;
            }
            "assignee" => category.assignees = strings(value).ok_or(LOGINS)?,
            "copy_to" => category.copy_to = strings(value).ok_or(LOGINS)?,
            "assignee_by_source" => {
                self.check_for_stray_keys("assignee_by_source", value);
                self.parsed.category.assignee_by_source =
                    table_of(value, strings).ok_or(r#"{ front-desk = "karimova" }"#)?;
            }
            "due_days" => {
                let days = whole_number(value).and_then(|days| days.try_into().ok());
                category.due_days = Some(days.ok_or("a whole number of days, without quotes")?);
            }
            "always_review" => category.always_review = value.get_ref().as_bool().ok_or(FLAG)?,
            "retired" => category.retired = value.get_ref().as_bool().ok_or(FLAG)?,
            "formerly" => {
                let is_id = |id: &String| !id.contains('/') && !id.ends_with(".toml");
                let ids = strings(value).filter(|ids| ids.iter().all(is_id));
                let ids = ids.ok_or(r#"["old-id"], with no folder and no .toml"#)?;
                category.formerly = ids.into_iter().map(CategoryId::new).collect();
                self.parsed.formerly_line = line;
            }
            "exclude" => {
                let exclude = strings(value).ok_or(r#"["one phrase", "another"]"#)?;
                let faults = exclude.iter().filter_map(|text| folded_phrase(text).err());
                self.errors.extend(faults.map(|f| f.at(self.path, line)));
                category.exclude = exclude;
            }
            _ => {
                let example = r#"a [phrases] line, then lines such as "kun tartibi" = 20"#;
                self.read_phrases(value.get_ref().as_table().ok_or(example)?);
            }
        }
        Ok(())
    }

    fn check_for_stray_keys(&mut self, table: &'static str, value: &Value<'_>) {
        for key in value
            .get_ref()
            .as_table()
            .into_iter()
            .flat_map(DeTable::keys)
        {
            if KEYS.contains(&key.get_ref().as_ref()) {
                let (at, key) = (key.span().start, key.get_ref().to_string());
                self.report(at, Fault::StrayKey { key, table });
            }
        }
    }

    fn read_phrases(&mut self, table: &DeTable<'_>) {
        let exclusions = self.parsed.category.exclude.iter();
        let excluded: HashSet<_> = exclusions.flat_map(|text| folded_phrase(text)).collect();
        for (text, value) in table {
            let placed = (self.line(text.span().start), text.get_ref().to_string());
            self.parsed.phrases.push(placed);
            match phrase(text.get_ref(), value, &excluded) {
                Ok(phrase) => self.parsed.category.phrases.push(phrase),
                Err(fault) => self.report(text.span().start, fault),
            }
        }
        self.parsed.phrases.sort();
        let phrases = &mut self.parsed.category.phrases;
        phrases.sort_by_key(|phrase| Reverse(phrase.weight));
    }
}

fn phrase(text: &str, value: &Value<'_>, excluded: &HashSet<String>) -> Result<Phrase, Fault> {
    let text = text.replace(char::is_control, " ");
    let number = whole_number(value);
    // "name" = 10 is a phrase, but due_days = 10 hardly is.
    if KEYS.contains(&text.as_str()) && (number.is_none() || text.contains('_')) {
        let (key, table) = (text, "phrases");
        return Err(Fault::StrayKey { key, table });
    } else if value.get_ref().is_table() {
        return Err(Fault::UnquotedPhrase(text));
    } else if excluded.contains(&folded_phrase(&text)?) {
        return Err(Fault::ExcludedPhrase(text));
    }
    match number.and_then(|number| Weight::new(number.try_into().ok()?)) {
        Some(weight) => Ok(Phrase { text, weight }),
        None => Err(Fault::BadWeight(text)),
    }
}

/// The same for all spellings of a phrase, though not for its other endings.
pub fn folded_phrase(phrase: &str) -> Result<String, Fault> {
    let words = text::words(phrase);
    match words.len() {
        0 => Err(Fault::WordlessPhrase(phrase.to_owned())),
        1..=MAX_PHRASE_WORDS => Ok(words.iter().flat_map(|word| [word.folded, " "]).collect()),
        _ => Err(Fault::LongPhrase),
    }
}

fn unknown_key(key: &str, value: &Value<'_>) -> Fault {
    let lower = key.to_lowercase();
    let nearest = KEYS.map(|known| (strsim::osa_distance(&lower, known), known));
    let key = key.to_owned();
    match nearest.into_iter().min() {
        Some((distance, meant)) if distance <= meant.len() / 3 => Fault::MisspeltKey { key, meant },
        _ if whole_number(value).is_some_and(|number| number >= Weight::MIN.get().into()) => {
            Fault::StrayPhrase(key)
        }
        _ => Fault::UnknownKey(key),
    }
}

fn whole_number(value: &Value<'_>) -> Option<i64> {
    let number = value.get_ref().as_integer()?;
    i64::from_str_radix(number.as_str(), number.radix()).ok()
}

fn string(value: &Value<'_>) -> Option<String> {
    let text = value.get_ref().as_str()?.trim();
    (!text.is_empty() && !text.contains(char::is_control)).then(|| text.to_owned())
}

/// One string or a list of them, without repeats.
fn strings(value: &Value<'_>) -> Option<Vec<String>> {
    let mut all: Vec<_> = match value.get_ref().as_array() {
        Some(list) => list.iter().map(string).collect::<Option<_>>()?,
        None => vec![string(value)?],
    };
    let mut seen = HashSet::new();
    all.retain(|text| seen.insert(text.clone()));
    Some(all)
}

fn table_of<T>(
    value: &Value<'_>,
    read: impl Fn(&Value<'_>) -> Option<T>,
) -> Option<BTreeMap<String, T>> {
    let entries = value.get_ref().as_table()?.iter();
    entries
        .map(|(key, value)| Some((key.get_ref().to_string(), read(value)?)))
        .collect()
}

fn names(value: &Value<'_>) -> Option<Names> {
    match table_of(value, string) {
        Some(names) => (!names.is_empty()).then_some(Names(names)),
        None => string(value).map(|name| Names::one(&name)),
    }
}
