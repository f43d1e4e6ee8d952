//! `docroute extract`.

use serde_json::{Value, json};

use super::file;
use crate::support::Office;

#[test]
fn files_are_known_by_content_and_a_bad_one_does_not_stop_the_rest() {
    let office = Office::empty();
    let files = [
        ("no-extension", file("memo.docx"), json!("docx")),
        ("locked.docx", file("locked.docx"), Value::Null),
        ("rich.doc", file("memo.rtf"), json!("rtf")),
        (
            "page.doc",
            "<html><p>Kafedra majlisi</html>".into(),
            json!("html"),
        ),
        ("SCAN.PDF", file("memo.pdf"), json!("pdf")),
    ];
    let mut arguments = vec!["extract", "--json"];
    for (name, bytes, _) in &files {
        office.write(name, bytes);
        arguments.push(name);
    }
    let printed = office.refusal(&arguments);
    assert_eq!(printed.lines().count(), files.len());
    for (line, (name, _, format)) in printed.lines().zip(files) {
        let report: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            (&report["file"], &report["format"]),
            (&json!(name), &format)
        );
        let (field, expected) = match format {
            Value::Null => ("error", "needs a password"),
            _ => ("text", "Kafedra majlisi"),
        };
        assert!(report[field].as_str().unwrap().contains(expected), "{line}");
    }
}

#[test]
fn text_goes_to_standard_output_and_a_failure_names_its_file() {
    let office = Office::empty();
    office.write("note.txt", "Buyruq\n");
    assert_eq!(office.run(&["extract", "note.txt"]), "Buyruq\n");
    assert!(
        office
            .refusal(&["extract", "gone.pdf"])
            .starts_with("gone.pdf: No such file")
    );
}
