use super::*;
use crate::text::words;

/// Pushes what follows out of the title.
fn body(text: &str) -> String {
    format!("{}\n{text}", "filler ".repeat(200))
}

fn score(rules: &RuleSet, text: &str) -> RuleScores {
    rules.score(text, &words(text))
}

fn best(rules: &RuleSet, text: &str) -> f32 {
    score(rules, text).categories[0].score
}

fn one_phrase(phrase: &str) -> RuleSet {
    compile(&[("a.toml", &format!("[phrases]\n\"{phrase}\" = 20"))])
}

fn assert_found(phrase: &str, texts: &[&str]) {
    let rules = one_phrase(phrase);
    for text in texts {
        let scores = score(&rules, text);
        assert_eq!(scores.categories.len(), 1, "{phrase} should be in {text:?}");
        assert_eq!(scores.categories[0].hits[0].count, 1, "{text:?}");
    }
}

fn assert_not_found(phrase: &str, texts: &[&str]) {
    let rules = one_phrase(phrase);
    for text in texts {
        assert_eq!(score(&rules, text).categories, [], "{phrase} in {text:?}");
    }
}

#[test]
fn any_spelling_of_a_phrase_finds_any_other() {
    let spellings = [
        "oʻquv ishlari",
        "o'quv ishlari",
        "O‘QUV ISHLARI",
        "o`quv ishlari",
        "öquv işlari",
        "ўқув ишлари",
    ];
    for phrase in spellings {
        assert_found(phrase, &spellings);
    }
    assert_found("отчёт", &["отчет"]);
    assert_found("учет", &["учёта"]);
}

#[test]
fn endings_do_not_hide_a_phrase() {
    assert_found("buyruq", &["buyruqlar", "buyrugʻi", "буйруғига"]);
    assert_found("приказ", &["согласно приказу"]);
    assert_found("учебный план", &["в учебных планах"]);
    assert_found("kafedra majlisi", &["kafedraning majlislarida"]);
    assert_found("work plan", &["Working plans"]);
}

#[test]
fn a_part_of_a_word_is_no_match() {
    assert_not_found("акт", &["контракт", "актуальный", "кон-\nтракт", "ф а к т"]);
    assert_not_found("reja", &["rejalashtirish", "darajasi"]);
}

#[test]
fn english_words_are_not_read_as_uzbek_ones() {
    assert_not_found("warning", &["the end of the war"]);
    assert_not_found("tax", &["the fare of a taxi"]);
    assert_found("buyruq", &["the list of buyruqlar"]);
    assert_found("reja", &["Bank of the Year rejasi va hisoboti"]);
}

#[test]
fn a_part_of_an_account_number_is_no_match() {
    let accounts = [
        "20208000200200123001",
        "UZ2002AB",
        "8600 2002 1234 5678",
        "2002-8000-9001-2345",
    ];
    assert_not_found("2002", &accounts);
    assert_found(
        "2002",
        &["2002-yil", "12.05.2002", "2001-2002", "в 2002 г."],
    );
}

#[test]
fn layout_does_not_hide_a_phrase() {
    assert_found(
        "kafedra majlisi bayonnomasi",
        &[
            "kafedra\nmajlisi\r\n\r\n  bayonnomasi",
            "kafedra maj-\nlisi bayon-\nnomasi",
            "K A F E D R A  M A J L I S I  B A Y O N N O M A S I",
            "K A F E D R A M A J L I S I B A Y O N N O M A S I",
        ],
    );
    assert_found("buyruq", &["B U Y R U Q"]);
    assert_found(
        "oʻquv-uslubiy majmua",
        &["oʻquv-\nuslubiy majmua", "oquv uslubiy majmua"],
    );
    assert_found("e-mail", &["email", "E-Mail"]);
    assert_found("протокол заседания", &["пpoтoкoл зaceдaния"]);
}

#[test]
fn a_long_phrase_survives_one_slip_at_any_letter() {
    for phrase in ["kafedra majlisi bayonnomasi", "протокол заседания кафедры"]
    {
        let letters: Vec<char> = phrase.chars().collect();
        let wrong = if phrase.is_ascii() { "t" } else { "ш" };
        for at in (0..letters.len()).filter(|&at| letters[at] != ' ') {
            let [head, from, after] =
                [&letters[..at], &letters[at..], &letters[at + 1..]].map(String::from_iter);
            assert_found(
                phrase,
                &[
                    &format!("{head}{wrong}{after}"),
                    &format!("{head}1{after}"),
                    &format!("{head}о{after}"),
                    &format!("{head}{after}"),
                    &format!("{head}{wrong}{from}"),
                    &format!("{head} {from}"),
                ],
            );
        }
    }
    let slips = ["kafedra rnajlisi", "kafedramajlisi", "kafedra maj1islarida"];
    assert_found("kafedra majlisi", &slips);
}

#[test]
fn two_slips_a_short_phrase_or_another_number_are_no_match() {
    assert_not_found(
        "kafedra majlisi bayonnomasi",
        &[
            "kafcdra majlisi bayonnornasi",
            "kafedra mojlusi bayonnomasi",
            "kafedra bayonnomasi",
        ],
    );
    assert_not_found("ish rejasi", &["ish rejosi"]);
    assert_not_found("приказ", &["прикад"]);
    assert_not_found("2024 oʻquv yili rejasi", &["2025 oʻquv yili rejasi"]);
    assert_not_found("import duty rates", &["export duty rates"]);
}

#[test]
fn a_word_of_another_phrase_is_not_taken_for_a_slip() {
    let rules = compile(&[
        ("a.toml", "[phrases]\n'magistratura talablari' = 20"),
        ("b.toml", "[phrases]\n'magistratura talabalari' = 20"),
    ]);
    let found = score(&rules, "magistratura talabalari").categories;
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].category.as_str(), "b");
}

#[test]
fn a_hit_says_where_the_phrase_first_stands() {
    let text = body("…\nКун тартиби: va yana kun tartibida");
    let scores = score(&one_phrase("kun tartibi"), &text);
    let hit = &scores.categories[0].hits[0];
    assert_eq!(&text[hit.span.clone()], "Кун тартиби");
    assert_eq!((hit.line, hit.count, hit.in_title), (3, 2, false));
}

#[test]
fn a_phrase_in_the_title_counts_for_more() {
    let rules = one_phrase("buyruq");
    let letterhead = "Oʻzbekiston Respublikasi oliy taʼlim vazirligi\n".repeat(5);
    assert_eq!(best(&rules, &body("buyruq")), 20.0);
    assert!(best(&rules, "Buyruq") > 20.0);
    assert!(best(&rules, &format!("{letterhead}BUYRUQ\n{}", body(""))) > 20.0);
}

#[test]
fn repetition_counts_up_to_a_ceiling() {
    let rules = one_phrase("buyruq");
    let [once, twice, often, endless] =
        [1, 2, 10, 1000].map(|count| best(&rules, &body(&"buyruq ".repeat(count))));
    assert!(once < twice && twice < 2.0 * once);
    assert_eq!(often, endless);
}

#[test]
fn two_spellings_in_one_file_count_once() {
    let rules = compile(&[("a.toml", "[phrases]\nbuyruq = 20\n'буйруқлар' = 30")]);
    assert_eq!(best(&rules, &body("buyruq")), 30.0);
}

#[test]
fn a_longer_phrase_takes_its_words_from_other_categories() {
    let rules = compile(&[
        (
            "own.toml",
            "[phrases]\n'shaxsiy ish rejasi' = 20\nshaxsiy = 10",
        ),
        ("work.toml", "[phrases]\n'ish rejasi' = 40"),
    ]);
    assert_eq!(best(&rules, &body("shaxsiy ish rejasi")), 30.0);
    assert_eq!(
        best(&rules, &body("shaxsiy ish rejasi va ish rejasi")),
        40.0
    );
}

#[test]
fn an_exclusion_zeroes_its_category_and_says_so() {
    let rules = compile(&[
        (
            "g/a.toml",
            "exclude = ['ilmiy kengash']\n[phrases]\nbayonnoma = 40",
        ),
        ("b.toml", "[phrases]\nkengash = 10"),
    ]);
    let scores = score(&rules, "Илмий кенгашнинг баённомаси");
    let [kept, excluded] = &scores.categories[..] else {
        panic!("{scores:?}");
    };
    assert_eq!(kept.category.as_str(), "b");
    assert_eq!(excluded.score, 0.0);
    assert_eq!(excluded.excluded_by.as_deref(), Some("ilmiy kengash"));
    assert_eq!(scores.groups, []);
    assert_eq!(score(&rules, "ilmiy kengash").categories.len(), 1);
}

#[test]
fn a_group_scores_the_euclidean_length_of_its_categories() {
    let rules = compile(&[
        ("pair/a.toml", "[phrases]\nalpha = 30"),
        ("pair/b.toml", "[phrases]\nbeta = 40"),
        ("single/c.toml", "[phrases]\ngamma = 25\ndelta = 20"),
    ]);
    let scores = score(&rules, &body("alpha beta gamma delta"));
    assert_eq!(scores.categories[0].category.as_str(), "c");
    let groups: Vec<_> = scores
        .groups
        .iter()
        .map(|g| (g.group.as_str(), g.score))
        .collect();
    assert_eq!(groups, [("pair", 50.0), ("single", 45.0)]);
}

#[test]
fn a_retired_category_and_an_empty_text_score_nothing() {
    let retired = compile(&[("a.toml", "retired = true\n[phrases]\nbuyruq = 40")]);
    assert_eq!(score(&retired, "buyruq"), RuleScores::default());
    assert_eq!(score(&one_phrase("buyruq"), ""), RuleScores::default());
}
