use rust_xlsxwriter::Workbook;

use super::*;
use crate::workbench::sheet::{self, Format, Import, SheetError};

const MINUTES: &str = "# Ours\nname = { en = \"Minutes\", ru = \"Протоколы\" }\n\n[phrases]\n\
                       # Uzbek\n\"kun tartibi\" = 20\n\"agenda\" = 10\n";
const CLEAN: &str = "category,phrase,weight\nminutes,kun tartibi,30\nminutes,\"слушали, решили\",25\n\
                     orders,приказываю,40\n";

fn import(bytes: impl AsRef<[u8]>) -> Result<Import, SheetError> {
    sheet::import(
        bytes.as_ref(),
        &files(&[("department/minutes.toml", MINUTES)]),
        false,
    )
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    import(bytes).unwrap_err().to_string()
}

/// From worksheets whose rows have `|` between cells.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, rows) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(rows.lines()) {
            for (column, cell) in (0..).zip(line.split('|')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number),
                    Err(_) => sheet.write(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn an_import_changes_only_the_lines_that_differ() {
    let found = import(CLEAN).unwrap();
    let expected = MINUTES.replace("= 20", "= 30") + "\"слушали, решили\" = 25\n";
    assert_eq!(found.files.0["department/minutes.toml"], expected);
    assert_eq!(found.new_files, ["orders.toml"]);
    assert_eq!((found.changes.len(), found.unlisted), (3, 1));

    let pruned = sheet::import(CLEAN.as_bytes(), &found.files, true).unwrap();
    assert_eq!(
        pruned.files.0["department/minutes.toml"],
        expected.replace("\"agenda\" = 10\n", "")
    );
}

#[test]
fn a_table_gives_the_same_rules_however_it_was_saved() {
    let russian = "Ключевые фразы кафедры, 2026;;\r\n;;\r\n\r\n№;Вес;Ключевая фраза;Вид документа\r\n\
                   1;30,0;КУН ТАРТИБИ;протоколы\r\n2; 25 ;слушали,  решили;\r\n;;;\r\n3;40;приказываю;orders\r\n\
                   Итого;95;;\r\n";
    let utf16 = "\u{feff}Toifa\tIbora\tVazni\nMINUTES\n\tkun tartibi\t30\n\tслушали, решили\t25\n\
                 Toifa\tIbora\tVazni\norders\tприказываю\t40";
    let forms = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.split_once('\n').unwrap().1.into(),
        format!("sep=,\n{CLEAN}minutes,kun tartibi,30\nKept by the secretary").into_bytes(),
        russian.into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        workbook(&[(
            "Sheet1",
            "Phrases\n\n|Category|Phrase|Weight\n|department/minutes|kun tartibi|30\n||слушали, решили|25\n|orders|приказываю|40",
        )]),
        workbook(&[
            (
                "Minutes",
                "Phrase|Weight\nkun tartibi|30\nслушали, решили|25",
            ),
            ("orders", "Phrase|Weight\nприказываю|40"),
        ]),
    ];
    for (number, form) in forms.iter().enumerate() {
        assert_eq!(import(form), import(CLEAN), "form {number}");
    }
}

#[test]
fn a_worksheet_of_something_else_is_named() {
    let sheets = [
        ("Counts", "minutes|total|22"),
        ("Empty", ""),
        ("All", "category|phrase|weight\nminutes|quorum|10"),
    ];
    let found = import(workbook(&sheets)).unwrap();
    assert_eq!(
        (found.changes.len(), found.passed_over),
        (1, vec!["Counts".to_owned()])
    );
}

#[test]
fn every_faulty_row_is_named_by_its_number() {
    let refusal = refusal(
        "category;phrase;weight\r\n\r\n;orphan;10\r\nminutes;heavy;50\r\nminutes;half;12,5\r\n\r\nminutes;;20\r\n\
         minutes;буйру?;20\r\nminutes;buyruq;20\r\nminutes;буйруқ;30\r\nminuts;quorum;10\r\nminutes;—;10\r\nminutes;bare\r\n",
    );
    let expected = [
        "row 3: \"orphan\" has no category",
        "row 4: the weight of \"heavy\" is \"50\"",
        "row 5: the weight of \"half\" is \"12,5\"",
        "row 7: there is a weight but no phrase",
        "row 8: \"буйру?\" lost letters",
        "row 10: \"буйруқ\" has another weight in row 9",
        "row 11: there is no category \"minuts\"; write `minutes`",
        "row 12: the phrase \"—\" has no letters",
        "row 13: the weight of \"bare\" is \"\"",
    ];
    let lines: Vec<_> = refusal.lines().skip(1).collect();
    assert_eq!(lines.len(), expected.len(), "{refusal}");
    for (line, start) in lines.iter().zip(expected) {
        assert!(line.starts_with(start), "{line}");
    }
}

#[test]
fn columns_are_not_guessed_where_they_could_be_others() {
    for unclear in [
        "",
        "a note",
        "quorum,minutes,10\nchair,minutes,20",
        "1,quorum,10\n2,chair,20",
        "minutes,quorum,50\nminutes,chair,20",
    ] {
        assert_eq!(import(unclear), Err(SheetError::NoTable), "{unclear}");
    }
    assert!(
        refusal(workbook(&[("Лист1", "phrase|weight\nquorum|10")])).contains("has no category")
    );
}

#[test]
fn files_that_are_no_table_are_refused_with_the_cause() {
    assert_eq!(
        import(b"\xd0\xcf\x11\xe0\xa1\xb1"),
        Err(SheetError::OldOrLocked)
    );
    assert_eq!(
        import(vec![b'a'; sheet::MAX_BYTES + 1]),
        Err(SheetError::TooLarge)
    );
    assert_eq!(
        import(encoding_rs::WINDOWS_1251.encode(CLEAN).0),
        Err(SheetError::NotUtf8)
    );
    let cut = &workbook(&[("All", "a|b")])[..200];
    assert!(matches!(import(cut), Err(SheetError::NotWorkbook(_))));
}

#[test]
fn an_export_is_taken_back_unchanged_and_holds_no_formula() {
    let mut all = RuleFiles::starter();
    let odd = "[phrases]\n'=SUM(A1)' = 10\n'@home, \"now\"' = 20\nbuyruq = 30\n'буйруқ' = 40\n'why?' = 10\n'2002' = 10\n' two  spaces' = 10";
    all.0.insert("-odd.toml".into(), odd.into());
    let rules = RuleSet::compile(&all).unwrap();
    for format in [Format::Csv, Format::Xlsx] {
        let back = sheet::import(&sheet::export(&rules, format).unwrap(), &all, true).unwrap();
        assert_eq!(back.changes, []);
        assert!(back.files == all);
    }
    let csv = String::from_utf8(sheet::export(&rules, Format::Csv).unwrap()).unwrap();
    assert!(csv.contains("\n'-odd,'=SUM(A1),10\n"));
}
