use super::*;
use crate::store::RegisterNumber;
use crate::store::search::texts::{Source, SourcePage};

const ORDER: &str = "Samarqand davlat universiteti rektorining buyrugʻi\n2026-yil 12-mart № 41\n\
    Talabalarni amaliyotga yuborish toʻgʻrisida. Oʻquv rejasiga muvofiq uchinchi bosqich talabasi \
    Karimov Anvar ishlab chiqarish amaliyotiga yuborilsin. Amaliyot rahbari etib kafedra dotsenti \
    tayinlansin. Buxgalteriya safar xarajatlarini belgilangan tartibda toʻlasin. Ushbu buyruq \
    ijrosini nazorat qilish oʻquv ishlari boʻyicha prorektor zimmasiga yuklatilsin.";

fn source(text: &str, scanned: bool) -> Source {
    Source {
        id: DocumentId(1),
        number: RegisterNumber {
            year: 2026,
            number: 1,
        },
        names: Vec::new(),
        pages: vec![SourcePage {
            number: 1,
            text: text.to_owned(),
            scanned,
            awaits_ocr: false,
        }],
    }
}

fn flagged(a: &str, b: &str, scanned: bool) -> bool {
    let sources = [source(a, false), source(b, scanned)];
    let [a, b] = sources.each_ref().map(Analysed::of);
    let (Some(ours), Some(theirs)) = (Fingerprint::of(&a), Fingerprint::of(&b)) else {
        return false;
    };
    let verdict = compare::same_document(&a, &b);
    assert_eq!(verdict, compare::same_document(&b, &a));
    ours.1.iter().any(|probe| theirs.1.contains(probe))
        && ours.0.may_copy(&theirs.0).is_some()
        && verdict
}

fn misread(text: &str) -> String {
    text.replace("muvofiq", "muvoflq")
        .replace("rahbari", "rah bari")
        .replace("nazorat", "nazorot")
        .replace("tartibda", "tartlbda")
        .replace("2026", "2O26")
}

#[test]
fn a_rescan_with_slips_and_a_stamp_is_a_copy() {
    let rescan = format!("Kirish 517\n{}", misread(ORDER));
    assert!(flagged(ORDER, &rescan, true));
    assert!(
        flagged(ORDER, &rescan, false),
        "with a scanner's text layer"
    );
}

#[test]
fn another_format_with_page_numbers_and_a_moved_header_is_a_copy() {
    let (header, body) = ORDER.split_once('\n').unwrap();
    let moved = format!("{}\n{header}", body.replace("Ushbu", "\n2\nUshbu"));
    assert!(flagged(ORDER, &moved, false));
    let with_notes = ORDER.replace("Karimov Anvar", "Karimov1 Anvar2");
    assert!(flagged(ORDER, &with_notes, false));
}

#[test]
fn another_number_date_or_name_makes_another_document() {
    for (old, new) in [
        ("41", "42"),
        ("41", "4"),
        ("41", "12"),
        ("№ 41", "Ne 42"),
        ("12-mart", "13-mart"),
        ("Karimov Anvar", "Yusupova Dilnoza"),
    ] {
        let sibling = ORDER.replace(old, new);
        assert!(!flagged(ORDER, &sibling, false), "{new}");
        assert!(!flagged(ORDER, &misread(&sibling), true), "{new}, scanned");
    }
}

#[test]
fn a_change_counts_even_where_the_old_wording_stands_elsewhere_too() {
    let twice = format!("{ORDER} {}", &ORDER[ORDER.find("Talabalarni").unwrap()..]);
    let sibling = twice.replacen("Karimov Anvar", "Yusupova Dilnoza", 1);
    assert!(!flagged(&twice, &sibling, false));
}

#[test]
fn a_part_of_a_document_and_a_few_words_are_no_copies() {
    assert!(!flagged(
        ORDER,
        &ORDER[..ORDER.find("Amaliyot r").unwrap()],
        false
    ));
    assert!(!flagged(
        "Received with thanks",
        "Received with thanks",
        false
    ));
}
