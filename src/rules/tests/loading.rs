use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use super::*;

const MINUTES: &str = r#"name = { en = "Minutes", uz = "Bayonnomalar" }
assignee = "karimova"
copy_to = ["head", "dean"]
due_days = 5
always_review = true
formerly = ["meetings"]
exclude = ["ilmiy kengash"]

[assignee_by_source]
ministry = ["petrov", "karimova"]

[phrases]
"kun tartibi" = 20
"протокол заседания кафедры" = 40
"#;

fn id(id: &str) -> CategoryId {
    CategoryId::new(id)
}

fn faults(sources: &[(&str, &str)]) -> String {
    RuleSet::compile(&files(sources)).unwrap_err().to_string()
}

fn write(dir: &Path, name: &str, contents: impl AsRef<[u8]>) {
    let path = dir.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

#[test]
fn every_key_is_read() {
    let rules = compile(&[("department/minutes.toml", MINUTES)]);
    let minutes = rules.category(&id("minutes")).unwrap();
    assert_eq!(minutes.group, Some(GroupId::new("department")));
    assert_eq!(
        ["uz", "ru"].map(|l| minutes.name.get(l)),
        ["Bayonnomalar", "Minutes"]
    );
    assert_eq!(minutes.assignees, ["karimova"]);
    assert_eq!(
        minutes.assignee_by_source["ministry"],
        ["petrov", "karimova"]
    );
    assert_eq!(minutes.copy_to, ["head", "dean"]);
    assert_eq!((minutes.due_days, minutes.always_review), (Some(5), true));
    assert_eq!(minutes.exclude, ["ilmiy kengash"]);
    assert_eq!(minutes.phrases[0].weight, Weight::MAX);
}

#[test]
fn a_file_saved_by_notepad_means_the_same() {
    let notepad = format!("\u{feff}{}", MINUTES.replace('\n', "\r\n"));
    assert_eq!(
        compile(&[("minutes.toml", &notepad)]).categories(),
        compile(&[("minutes.toml", MINUTES)]).categories()
    );
}

#[test]
fn a_former_id_resolves_to_its_successor_unless_that_is_retired() {
    let rules = compile(&[
        ("minutes.toml", MINUTES),
        ("old.toml", "retired = true\nformerly = 'older'"),
    ]);
    let resolve = |name| {
        rules
            .resolve(&id(name))
            .map(|category| category.id.as_str())
    };
    assert_eq!(["minutes", "meetings"].map(resolve), [Some("minutes"); 2]);
    assert_eq!(["old", "older", "unknown"].map(resolve), [None; 3]);
    assert_eq!(rules.category(&id("old")).unwrap().name.get("en"), "old");
}

#[test]
fn each_fault_gives_file_line_cause_and_remedy() {
    let long = format!("[phrases]\n'{}' = 10", "word ".repeat(21));
    let cases = [
        ("[phrases]\n\nreja = 41", 3, "from 10 to 40"),
        ("[phrases]\nreja = 9", 2, "from 10 to 40"),
        ("[phrases]\nreja = 266", 2, "from 10 to 40"),
        ("[phrases]\nreja = '20'", 2, "whole number"),
        ("name = 'A'\r\nasignee = 'b'", 2, "did you mean `assignee`"),
        ("[Phrases]\nreja = 20", 1, "did you mean `phrases`"),
        ("colour = 'red'", 1, "the keys are name, assignee"),
        ("'ish rejasi' = 20", 1, "put a [phrases] line above"),
        ("[phrases]\nreja = 20\ndue_days = 15", 3, "move it above"),
        ("[assignee_by_source]\nassignee = 'b'", 2, "move it above"),
        ("[phrases]\nish rejasi = 20", 2, "double quotes"),
        ("[phrases]\nlex.uz = 20", 2, "double quotes"),
        ("name = “Reja”", 1, "straight"),
        ("[phrases]\nreja = 20\nreja = 30", 3, "keep only one"),
        ("name = 'A'\rdue_days = 1", 1, "line endings"),
        ("name\u{a0}= 'A'", 1, "no-break spaces"),
        ("due_days = -1", 1, "whole number of days"),
        ("retired = 'yes'", 1, "true or false"),
        ("assignee = ''", 1, "karimova"),
        ("name = \"a\\u0000\"", 1, "Minutes"),
        ("formerly = ['group/old.toml']", 1, "no folder"),
        ("[phrases]\n'№' = 20", 2, "no letters or digits"),
        (
            "exclude = 'Режа'\n[phrases]\nreja = 20",
            3,
            "can never count",
        ),
        (&long, 2, "more than 20 words"),
        ("# nothing yet\n", 1, "empty"),
        ("n\0a\0m\0e\0", 1, "not UTF-8"),
    ];
    for (contents, line, words) in cases {
        let message = faults(&[("g/a.toml", contents)]);
        assert!(
            message.starts_with(&format!("g/a.toml:{line}: ")),
            "{message}"
        );
        assert!(
            message.contains(words) && message.contains("; "),
            "{message}"
        );
        assert_eq!(message.lines().count(), 1, "{message}");
    }
}

#[test]
fn all_faults_are_reported_together_in_order() {
    let message = faults(&[("b.toml", "nme = 'B'\n[phrases]\nx = 1"), ("a.toml", "=")]);
    let places: Vec<_> = message
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(places, ["a.toml:1:", "b.toml:1:", "b.toml:3:"]);
}

#[test]
fn an_id_cannot_have_two_meanings() {
    let plain = "name = 'A'";
    let heir = "name = 'B'\nformerly = ['a']";
    let repeated = faults(&[("x/a.toml", plain), ("y/A.toml", plain)]);
    assert!(repeated.starts_with("y/A.toml:1: the id `A` is also that of x/a.toml"));
    let in_use = faults(&[("a.toml", plain), ("b.toml", heir)]);
    assert!(in_use.starts_with("b.toml:2: `formerly` lists `a`, which is still the id of a.toml"));
    let claimed = faults(&[("b.toml", heir), ("c.toml", heir)]);
    assert!(claimed.starts_with("c.toml:2: `formerly` lists `a`, and so does b.toml"));
}

#[test]
fn only_rule_files_are_read_from_a_folder() {
    let dir = tempfile::Builder::new()
        .prefix(".hidden")
        .tempdir()
        .unwrap();
    let clutter = ".a.toml.swp a.toml~ ._a.toml ~$a.toml #a.toml# a.toml.bak README.md \
                   .git/x.toml @eaDir/a.toml";
    for name in clutter.split(' ') {
        write(dir.path(), name, b"\xff");
    }
    symlink("nowhere", dir.path().join(".#a.toml")).unwrap();
    write(dir.path(), "a.toml", "name = 'A'");
    write(dir.path(), "group/B.TOML", "name = 'B'");
    let read = RuleFiles::read(dir.path()).unwrap();
    assert_eq!(Vec::from_iter(read.0.keys()), ["a.toml", "group/B.TOML"]);
    assert!(
        RuleSet::compile(&read)
            .unwrap()
            .category(&id("B"))
            .is_some()
    );
}

#[test]
fn files_that_cannot_be_used_are_named() {
    let dir = tempfile::tempdir().unwrap();
    write(
        dir.path(),
        "a.toml",
        b"due_days = 1\nname = '\xcf\xeb\xe0\xed'",
    );
    write(dir.path(), "b.toml.txt", "name = 'B'");
    write(dir.path(), "c.toml", "#".repeat(2 << 20));
    symlink("nowhere", dir.path().join("d.toml")).unwrap();
    let message = RuleFiles::read(dir.path()).unwrap_err().to_string();
    let starts = [
        "a.toml:2: the file is not UTF-8",
        "b.toml.txt: the editor added .txt",
        "c.toml: is larger than 1 MiB",
        "d.toml: cannot be read",
    ];
    assert_eq!(message.lines().count(), starts.len());
    for (line, start) in message.lines().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
}

#[test]
fn a_missing_folder_is_an_error_and_not_an_empty_set() {
    let dir = tempfile::tempdir().unwrap();
    let message = RuleFiles::read(&dir.path().join("gone"))
        .unwrap_err()
        .to_string();
    assert!(message.contains("gone: cannot be read"), "{message}");
}
