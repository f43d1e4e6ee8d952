use super::*;

fn faults(sources: &[(&str, &str)]) -> Vec<String> {
    let found = check(&files(sources), Some(&["karimova".to_owned()]));
    found.iter().map(RuleError::to_string).collect()
}

#[test]
fn each_fault_has_its_file_line_and_remedy() {
    let found = faults(&[
        (
            "a/minutes.toml",
            "\u{feff}asignee = 'x'\r\ncopy_to = [\r\n'Karimova',\r\n'petrov']\r\n[phrases]\r\n'kun tartibi' = 41\r\n\
             'кун тартиби' = 20\r\n'пpотокол' = 20\r\nplans = 10\r\n",
        ),
        ("b/Minutes.toml", "[phrases]\nplan = 10"),
    ]);
    let expected = [
        "a/minutes.toml:1: unknown key \"asignee\"; did you mean `assignee`?",
        "a/minutes.toml:4: there is no person `petrov`; correct the login",
        "a/minutes.toml:6: the weight of \"kun tartibi\" is not a whole number from 10 to 40; write",
        "a/minutes.toml:7: warning: \"кун тартиби\" matches the same words as \"kun tartibi\" on line 6; keep",
        "a/minutes.toml:8: warning: the word \"пpотокол\" mixes Latin and Cyrillic letters (the odd ones: p); retype",
        "a/minutes.toml:9: warning: \"plans\" is also a phrase of b/Minutes.toml:2, so it cannot tell the two apart; write a longer",
        "b/Minutes.toml:1: the id `Minutes` is also that of a/minutes.toml; rename",
        "b/Minutes.toml:2: warning: \"plan\" is also a phrase of a/minutes.toml:9",
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (fault, start) in found.iter().zip(expected) {
        assert!(fault.starts_with(start), "{fault}");
    }
}

#[test]
fn a_retired_category_shares_no_phrase_and_needs_no_assignee() {
    let retired = "retired = true\nassignee = 'gone'\n[phrases]\nplan = 10";
    assert_eq!(
        faults(&[("a.toml", retired), ("b.toml", "[phrases]\nplan = 10")]),
        [""; 0]
    );
}

#[test]
fn the_starter_set_has_nothing_to_warn_of() {
    let found = check(&RuleFiles::starter(), None);
    assert!(found.is_empty(), "{}", RuleErrors(found));
}
