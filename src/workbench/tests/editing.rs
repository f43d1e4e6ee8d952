use std::fs;

use super::*;
use crate::rules::Weight;
use crate::workbench::diff::Diff;
use crate::workbench::edit::{Change, apply};
use crate::workbench::folder::{self, FolderError};

fn change(phrase: &str, weight: u8) -> Change<'_> {
    let weight = Weight::new(weight);
    Change { phrase, weight }
}

#[test]
fn an_edit_keeps_comments_order_and_notepads_line_endings() {
    let before = "\u{feff}# Ours\r\nname = \"Minutes\"\r\n\r\n[phrases]\r\n# Uzbek\r\n\"kun tartibi\" = 20\r\n\
                  eshitildi = 30 # sure\r\n# English\r\nagenda = 10\r\n";
    let changes = [
        change("eshitildi", 40),
        change("kun tartibi", 0),
        change("a \"b\" c.d", 15),
    ];
    assert_eq!(
        apply("m.toml", before, &changes).unwrap(),
        "\u{feff}# Ours\r\nname = \"Minutes\"\r\n\r\n[phrases]\r\n# Uzbek\r\n\
         eshitildi = 40 # sure\r\n# English\r\nagenda = 10\r\n\"a \\\"b\\\" c.d\" = 15\r\n"
    );
}

#[test]
fn a_first_phrase_goes_below_a_key_that_is_commented_out() {
    let edited = apply(
        "m.toml",
        "name = \"M\"\n# assignee = \"login\"",
        &[change("agenda", 10)],
    );
    assert_eq!(
        edited.unwrap(),
        "name = \"M\"\n# assignee = \"login\"\n\n[phrases]\n\"agenda\" = 10\n"
    );
}

#[test]
fn phrases_in_an_inline_table_are_edited_too() {
    let changes = [change("b", 0), change("c d", 30)];
    let edited = apply(
        "m.toml",
        "phrases = { a = 10, b = 20 }\nname = \"M\"\n",
        &changes,
    )
    .unwrap();
    let rules = compile(&[("m.toml", &edited)]);
    let phrases = rules.categories()[0].phrases.iter();
    assert_eq!(
        Vec::from_iter(phrases.map(|phrase| &phrase.text)),
        ["c d", "a"]
    );
}

#[test]
fn a_diff_has_only_the_lines_that_came_or_went() {
    let diff = Diff::new("\u{feff}a\r\nb\r\nb\r\nc\r\n", "c\n\nb\na\nd\n");
    assert_eq!((diff.removed, diff.added), (vec!["b"], vec!["d"]));
}

#[test]
fn no_file_is_written_if_one_changed_meanwhile() {
    let dir = tempfile::tempdir().unwrap();
    let before = files(&[("a.toml", "1"), ("g/b.toml", "2")]);
    folder::write(dir.path(), &RuleFiles::default(), &before).unwrap();
    fs::write(dir.path().join("g/b.toml"), "theirs").unwrap();
    let written = folder::write(
        dir.path(),
        &before,
        &files(&[("a.toml", "3"), ("g/b.toml", "4")]),
    );
    assert!(matches!(written, Err(FolderError::ChangedMeanwhile(path)) if path == "g/b.toml"));
    assert_eq!(
        RuleFiles::read(dir.path()).unwrap(),
        files(&[("a.toml", "1"), ("g/b.toml", "theirs")])
    );
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 2);
}

#[test]
fn nothing_is_written_outside_the_folder() {
    let home = tempfile::tempdir().unwrap();
    let (dir, outside) = (home.path().join("rules"), home.path().join("outside"));
    for folder in [&dir, &outside] {
        fs::create_dir(folder).unwrap();
    }
    std::os::unix::fs::symlink(&outside, dir.join("linked")).unwrap();
    let absolute = outside.join("a.toml").display().to_string();
    for path in [
        "../outside/a.toml",
        &absolute,
        "linked/a.toml",
        "a.sh",
        ".a.toml",
    ] {
        let written = folder::write(&dir, &RuleFiles::default(), &files(&[(path, "x")]));
        assert!(
            matches!(
                written,
                Err(FolderError::BadPath(_) | FolderError::LeadsOutside(_))
            ),
            "{path}"
        );
    }
    assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
}

#[test]
fn broken_files_can_be_mended_one_at_a_time() {
    let before = files(&[("a.toml", "?"), ("b.toml", "?")]);
    let mended = files(&[("a.toml", "name = 'A'"), ("b.toml", "?")]);
    assert_eq!(folder::check_edit(&before, &mended), Ok(false));
    assert!(folder::check_edit(&before, &files(&[("a.toml", "??"), ("b.toml", "?")])).is_err());
}
