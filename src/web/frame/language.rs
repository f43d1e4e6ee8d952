//! Messages in English, Russian and Uzbek, from each part's Fluent files.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::store::Language;
use crate::web::parts;

/// `t!(viewer, "key", name = value)`: the message in the language of anything that `Speaks`.
macro_rules! t {
    ($speaker:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        use $crate::web::frame::language::{Speaks as _, message};
        let arguments = [$((stringify!($name), fluent_bundle::FluentValue::from($value))),*];
        message($speaker.language(), $key, arguments)
    }};
}
pub(crate) use t;

/// The files `locales/NAME.en.ftl`, `.ru.ftl` and `.uz.ftl` of `src/web`.
macro_rules! translations {
    ($name:literal) => {
        [
            include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/src/web/locales/",
                $name,
                ".en.ftl"
            )),
            include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/src/web/locales/",
                $name,
                ".ru.ftl"
            )),
            include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/src/web/locales/",
                $name,
                ".uz.ftl"
            )),
        ]
    };
}
pub(crate) use translations;

pub trait Speaks {
    fn language(&self) -> Language;
}

impl Speaks for Language {
    fn language(&self) -> Language {
        *self
    }
}

/// In the order of `Language::ALL`.
static BUNDLES: LazyLock<Vec<FluentBundle<FluentResource>>> =
    LazyLock::new(|| Language::ALL.iter().copied().map(bundle).collect());

fn bundle(language: Language) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(language.as_str().parse().into_iter().collect());
    bundle.set_use_isolating(false);
    for part in parts() {
        let source = part.translations[language as usize].to_owned();
        let resource = FluentResource::try_new(source)
            .unwrap_or_else(|(_, errors)| panic!("{language}: {errors:?}"));
        bundle
            .add_resource(resource)
            .expect("each key is defined once");
    }
    bundle
}

/// A key that has no message comes back as it is.
pub fn message<'a, const N: usize>(
    language: Language,
    key: impl AsRef<str>,
    arguments: [(&'a str, fluent_bundle::FluentValue<'a>); N],
) -> String {
    format(language, key.as_ref(), &FluentArgs::from_iter(arguments))
}

fn format(language: Language, key: &str, arguments: &FluentArgs) -> String {
    let bundle = &BUNDLES[language as usize];
    match bundle.get_message(key).and_then(|message| message.value()) {
        Some(pattern) => bundle
            .format_pattern(pattern, Some(arguments), &mut Vec::new())
            .into_owned(),
        None => key.to_owned(),
    }
}

/// The first of ours in an `Accept-Language` header, which browsers write best first.
pub fn preferred(accepted: &str) -> Language {
    let mut codes = accepted
        .split(',')
        .filter_map(|range| range.trim().split([';', '-']).next());
    codes
        .find_map(|code| code.parse().ok())
        .unwrap_or(Language::English)
}

/// What its speakers call it.
pub fn own_name(language: Language) -> &'static str {
    match language {
        Language::English => "English",
        Language::Russian => "Русский",
        Language::Uzbek => "Oʻzbekcha",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each key, with the variables that its message uses.
    fn keys(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let (mut keys, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in parts()
            .iter()
            .flat_map(|part| part.translations[language as usize].lines())
        {
            if line.starts_with(|c: char| c.is_ascii_lowercase()) {
                key = line.split(' ').next().unwrap();
            }
            if !key.is_empty() && !line.starts_with('#') {
                let name = |rest: &'static str| rest.split([' ', '}']).next().unwrap();
                keys.entry(key)
                    .or_default()
                    .extend(line.split('$').skip(1).map(name));
            }
        }
        keys
    }

    #[test]
    fn every_language_has_the_same_messages_with_the_same_variables() {
        let english = keys(Language::English);
        for &language in Language::ALL {
            let other = keys(language);
            for key in english.keys().chain(other.keys()) {
                assert_eq!(english.get(key), other.get(key), "{key} in {language}");
                assert!(BUNDLES[language as usize].has_message(key), "{key}");
            }
        }
    }

    #[test]
    fn every_key_that_the_code_spells_out_has_a_message() {
        let english = keys(Language::English);
        for entry in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/web")) {
            let path = entry.unwrap().into_path();
            if path.extension().is_none_or(|ending| ending != "rs") || path.ends_with("language.rs")
            {
                continue;
            }
            let code = std::fs::read_to_string(&path).unwrap();
            for (at, _) in code
                .match_indices("t!(")
                .filter(|(at, _)| !code[..*at].ends_with(char::is_alphabetic))
            {
                let key = code[at..]
                    .split_once(',')
                    .and_then(|(_, rest)| rest.trim_start().strip_prefix('"'));
                if let Some((key, _)) = key.and_then(|key| key.split_once('"')) {
                    assert!(english.contains_key(key), "{key} in {}", path.display());
                }
            }
        }
    }

    #[test]
    fn the_browsers_first_known_language_wins() {
        assert_eq!(
            preferred("de-DE, uz-Latn-UZ;q=0.9, ru;q=0.8"),
            Language::Uzbek
        );
        assert_eq!(preferred("*"), Language::English);
    }
}
