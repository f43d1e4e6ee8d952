use super::*;

fn spelt(tokens: &[Token]) -> String {
    let word = |t: &Token| format!("{}{}", t.folded, if t.is_prefix { "*" } else { "" });
    tokens.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn read_with(text: &str, synonyms: &str) -> String {
    let query = Query::parse(text, &Synonyms::parse(synonyms).unwrap()).unwrap();
    let clauses = query.clauses.iter().map(|clause| {
        let all = clause.wordings();
        let words = all
            .map(|tokens| spelt(tokens))
            .collect::<Vec<_>>()
            .join("|");
        match clause.demand {
            Demand::Wanted => words,
            Demand::Optional => format!("({words})"),
            Demand::Quoted => format!("[{words}]"),
            Demand::Excluded => format!("-[{words}]"),
        }
    });
    clauses.collect::<Vec<_>>().join(", ")
}

#[test]
fn quotes_minus_and_star_are_read_as_people_type_them() {
    for (text, expected) in [
        (
            "the order of the rector",
            "(the), order, (of), (the), rector",
        ),
        ("to be", "to, be"),
        ("IT plan of it", "it, plan, (of), (it)"),
        ("PLAN OF WORK", "plan, (of), work"),
        ("«план работы» кафедры", "[plan raboti], kafedri"),
        ("“order of the", "[order of the]"),
        ("o\"quv \"o'quv reja*\"", "oquv, [oquv reja*]"),
        (
            "plan -draft -\"old copy\" new",
            "plan, -[draft], -[old copy], new",
        ),
        (
            "chora-tadbir - 2026 -ish-reja",
            "chora, tadbir, 2026, -[ish reja]",
        ),
        ("\"\" buyr* -", "buyr*"),
    ] {
        assert_eq!(read_with(text, ""), expected, "{text}");
    }
}

#[test]
fn a_query_with_nothing_to_find_or_too_much_is_refused() {
    let refusal = |text: &str| Query::parse(text, &Synonyms::default()).unwrap_err();
    assert_eq!(refusal(" ?! "), QueryError::Empty);
    assert_eq!(refusal("-draft"), QueryError::Empty);
    assert_eq!(refusal("б*"), QueryError::ShortPrefix("б".into()));
    assert_eq!(refusal(&"word ".repeat(65)), QueryError::TooLong);
}

#[test]
fn any_characters_parse_without_panic_into_spans_of_the_query() {
    let alphabet: Vec<_> = "og ў\"«»“-−*'\0\n1".chars().collect();
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..5000 {
        let text: String = (0..12)
            .map(|_| alphabet[random.usize(..alphabet.len())])
            .collect();
        let query = Query::parse(&text, &Synonyms::default());
        for token in query
            .iter()
            .flat_map(|q| &q.clauses)
            .flat_map(|c| &c.tokens)
        {
            assert!(text.get(token.span.clone()).is_some(), "{text:?}");
        }
    }
}

#[test]
fn synonyms_stand_in_for_any_form_of_plain_words_only() {
    let file = "\u{feff}Synonyms\r\n\r\nBuyruq; приказ # rector's\r\nish rejasi = work plan,\r\n";
    assert_eq!(read_with("приказы", file), "prikazi|buyruq");
    assert_eq!(
        read_with("work plans", file),
        "work|ish rejasi, plans|ish rejasi"
    );
    assert_eq!(read_with("work \"buyruq\"", file), "work, [buyruq]");
}

#[test]
fn synonyms_may_be_set_apart_in_any_usual_way_but_not_by_spaces_alone() {
    for line in [
        "buyruq: приказ",
        "buyruq - приказ",
        "buyruq — приказ",
        "buyruq => приказ",
        "\"buyruq\"/\"приказ\"",
    ] {
        assert_eq!(read_with("buyruq", line), "buyruq|prikaz", "{line}");
    }
    let refusal = |text: &str| Synonyms::parse(text).err().unwrap();
    assert!(refusal("# Ours\nbuyruq приказ order").contains("line 2"));
    assert!(refusal(&format!("a, {}", "word ".repeat(300))).contains("line 1"));
}

#[test]
fn the_synonym_file_may_be_absent_or_utf_16_but_not_in_a_code_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("synonyms.txt");
    let file = SynonymFile::new(path.clone());
    let expansions = || {
        let query = Query::parse("buyruq", &file.current().unwrap()).unwrap();
        query.clauses[0].synonyms.len()
    };
    assert_eq!(expansions(), 0);
    let utf_16 = "\u{feff}buyruq\tприказ"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    std::fs::write(&path, utf_16.collect::<Vec<_>>()).unwrap();
    assert_eq!(expansions(), 1);
    std::fs::write(&path, b"buyruq, \xef\xf0\xe8\xea\xe0\xe7").unwrap();
    let message = file.current().err().unwrap().to_string();
    assert!(message.contains("synonyms.txt") && message.contains("UTF-8"));
}
