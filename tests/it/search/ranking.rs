use docroute::search::Request;
use docroute::store::Scope;

use super::archive::{Archive, ids, request, snippet};

#[test]
fn any_form_in_either_script_is_found_and_shown_as_the_document_spells_it() {
    let archive = Archive::of(&[
        "Ректорнинг ўқув режаси ҳақидаги буйруғи.",
        "O‘quv rejalari tasdiqlandi",
        "Приложение к приказу о приёме",
        "The committees were meeting, and this is a warning to the staff",
        "Контракт",
    ]);
    for query in [
        "o'quv reja",
        "oʻquv reja",
        "o`quv REJA",
        "oquv reja",
        "ўқув режа",
    ] {
        assert_eq!(archive.found(query), [1, 2], "{query}");
    }
    let shown = snippet(&archive.find("buyruqlar o'quv")).1;
    assert_eq!(shown, "Ректорнинг [ўқув] режаси ҳақидаги [буйруғи].");
    assert_eq!(archive.found("приказы прием"), [3]);
    assert_eq!(archive.found("the committee meets"), [4]);
    assert_eq!(archive.found("акт war"), [0; 0]);
}

#[test]
fn plain_words_also_find_the_words_made_from_them_but_quoted_ones_do_not() {
    let archive = Archive::of(&[
        "The dean was appointed",
        "Appointment of a tutor",
        "Назначенный декан",
    ]);
    assert_eq!(archive.ranked("appointment"), [2, 1]);
    assert_eq!(archive.found("\"appointment\""), [2]);
    assert_eq!(archive.found("назначение декана"), [3]);
    assert!(!archive.find("назначение декана").partial);
}

#[test]
fn a_stop_word_is_not_needed_or_marked_but_breaks_a_tie() {
    let archive = Archive::of(&[
        "Talabalar uchun nizom",
        "Talabalar ichki nizom",
        "Boshqa uchun",
        "A",
        "B",
        "C",
    ]);
    let results = archive.find("talabalar uchun nizom");
    assert_eq!((ids(&results), results.partial), (vec![1, 2], false));
    assert_eq!(snippet(&results).1, "[Talabalar] uchun [nizom]");
}

#[test]
fn phrases_exclusions_and_prefixes_narrow_a_search() {
    let archive = Archive::of(&[
        "The order of the rector on exams",
        "The rector gave an order about examiners, a draft",
        "Order by a rector",
    ]);
    assert_eq!(archive.found("order of the rector"), [1, 2, 3]);
    assert_eq!(archive.found("\"orders of the rector\""), [1]);
    assert_eq!(archive.found("\"rector order\""), [0; 0]);
    assert_eq!(archive.found("order -drafts"), [1, 3]);
    assert_eq!(archive.found("order -\"of the rector\""), [2, 3]);
    assert_eq!(archive.found("exam*"), [1, 2]);
    assert_eq!(archive.found("\"about exam*\""), [2]);
    assert!(!archive.find("rector draft").partial);
    let some = archive.find("exams draft");
    assert_eq!((some.partial, some.total), (true, 2));
}

#[test]
fn titles_rare_words_exact_forms_and_neighbours_count_for_more() {
    let filler = "Lorem ipsum dolor sit amet. ".repeat(12);
    let archive = Archive::of(&[
        &format!("Budget\n{filler} letter"),
        &format!("Letter\n{filler} budget"),
        &format!("{filler} annual report staff"),
        &format!("{filler} report staff annual"),
        &format!("{filler} reports staff annual"),
    ]);
    assert_eq!(archive.ranked("budget"), [1, 2]);
    assert_eq!(archive.ranked("annual report"), [3, 4, 5]);
    assert_eq!(archive.ranked("budget staff")[..2], [1, 2]);
    let page = Request {
        offset: 1,
        limit: 1,
        ..request("annual report")
    };
    let page = archive.ask(page, Scope::ALL);
    assert_eq!((ids(&page), page.total, page.more), (vec![4], 3, true));
}

#[test]
fn a_phrase_of_common_words_is_found_on_page_300_and_deep_in_one_long_page() {
    let archive = Archive::new();
    let page = "Кафедра мажлиси. Reja va hisobot tasdiqlansin. ".repeat(60);
    let mut pages = vec![page.as_str(); 320];
    let odd = format!("{page} hisobot va\nreja {page}");
    pages[299] = &odd;
    archive.add(&pages);
    archive.add(&[&format!("{} мажлиси кафедра {page}", page.repeat(50))]);
    archive.index();
    let (number, shown) = snippet(&archive.find("\"hisobot va reja\""));
    assert_eq!(number, 300);
    assert!(
        shown.contains("tasdiqlansin. [hisobot va reja] Кафедра"),
        "{shown}"
    );
    assert_eq!(shown.matches('[').count(), 1);
    let deep = archive.find("\"majlisi kafedra\"");
    assert_eq!(ids(&deep), [2]);
    assert!(snippet(&deep).1.contains("[мажлиси кафедра]"));
}

#[test]
fn a_small_typo_anywhere_in_a_word_gets_a_suggestion() {
    let archive = Archive::of(&["Oʻquv stipendiya nizomi", "Расписание экзаменов и зачётов"]);
    for (typed, meant) in [
        ("stipnediya nizomi", "stipendiya nizomi"),
        ("ztipendiya -nizomi", "stipendiya -nizomi"),
        ("tsipendiya", "stipendiya"),
        ("stipindeya", "stipendiya"),
        ("oqux", "oʻquv"),
        ("\"росписание экзменов\"", "\"расписание экзаменов\""),
        ("зашётов", "зачётов"),
    ] {
        assert_eq!(archive.find(typed).suggestion.as_deref(), Some(meant));
    }
    assert_eq!(archive.find("nizomlar").suggestion, None);
    assert_eq!(archive.find("astronomy").suggestion, None);
}

#[test]
fn a_typo_that_one_document_shares_still_gets_the_common_spelling() {
    let mut texts = vec!["Stipendiya nizomi"; 30];
    texts.push("Stipendlya tayinlansin");
    let archive = Archive::of(&texts);
    let results = archive.find("stipendlya");
    assert_eq!(
        (ids(&results), results.suggestion),
        (vec![31], Some("stipendiya".to_owned()))
    );
    assert_eq!(archive.find("tayinlansin").suggestion, None);
}

#[test]
fn synonyms_work_across_languages_as_soon_as_the_file_is_saved() {
    let archive = Archive::of(&[
        "Ish rejasi",
        "План работы кафедры",
        "Работы по плану",
        "Kafedra",
    ]);
    assert_eq!(archive.found("ish rejasi"), [1]);
    archive
        .office
        .write("synonyms.txt", "ish rejasi, план работы\n");
    assert_eq!(archive.ranked("ish rejasi"), [1, 2]);
    assert_eq!(archive.found("планы работ"), [1, 2, 3]);
}

#[test]
fn a_document_shows_its_key_terms_and_those_on_the_same_subject() {
    let archive = Archive::of(&[
        "University letter on the Dormitory. The dormitories need heating, and heating needs boilers.",
        "University letter: heating and boilers of the dormitory are repaired",
        "University letter on football",
        "University letter on libraries",
        "University letter on salaries",
    ]);
    let related = archive.related(1, Scope::ALL);
    assert!(related.key_terms[..4].contains(&"heating".to_owned()));
    let forms = related
        .key_terms
        .iter()
        .filter(|term| term.starts_with("dormitor"));
    assert_eq!(forms.count(), 1);
    assert!(!related.key_terms.contains(&"the".to_owned()));
    assert_eq!(
        related.similar.iter().map(|d| d.id.0).collect::<Vec<_>>(),
        [2]
    );
}
