//! Which pages of a PDF need OCR, and the order of its words.

use docroute::extract::ReadMethod::{Blank, Both, Ocr, Pending, TextLayer};
use docroute::extract::{Priority, Unreadable};
use image::imageops;
use lopdf::{EncryptionState, EncryptionVersion, Object, Permissions, dictionary};

use super::make::{Sheet, blank, pdf, slip};
use super::{assert_reads_as, file, methods, on_one_line, pool, read, refusal, wording};

/// Words at places, drawn in the order given.
fn drawn(words: &[(u32, u32, &str)]) -> String {
    let show = |(x, y, text): &(u32, u32, &str)| format!("BT /F 10 Tf {x} {y} Td ({text}) Tj ET ");
    let sheet = Sheet {
        content: words.iter().map(show).collect(),
        ..Sheet::typed("")
    };
    on_one_line(&read(&pdf(&[sheet])).text())
}

/// A scan under the unseen text that OCR programs lay over it.
fn scan_with_layer(language: &str, layer: &str) -> Vec<u8> {
    let lines = Sheet::typed(layer)
        .content
        .replace("20 126 Td", "10 55 Td 3 Tr");
    pdf(&[Sheet {
        content: lines,
        ..Sheet::scanned(slip(language))
    }])
}

fn changed(bytes: &[u8], change: impl FnOnce(&mut lopdf::Document)) -> Vec<u8> {
    let mut document = lopdf::Document::load_mem(bytes).unwrap();
    change(&mut document);
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

fn locked(bytes: &[u8], user_password: &str) -> Vec<u8> {
    changed(bytes, |document| {
        let id = vec![Object::string_literal("0123456789abcdef"); 2];
        document.trailer.set("ID", id);
        let lock = EncryptionState::try_from(EncryptionVersion::V2 {
            document,
            owner_password: "owner",
            user_password,
            key_length: 128,
            permissions: Permissions::empty(),
        });
        document.encrypt(&lock.unwrap()).unwrap();
    })
}

#[test]
fn a_scanned_body_under_a_line_of_digital_text_gives_both() {
    let mut body = blank(1000, 400);
    imageops::replace(&mut body, &slip("rus"), 0, 150);
    let stamped = Sheet {
        scan: Some(body),
        ..Sheet::typed("Received on 4 March")
    };
    let document = read(&pdf(&[stamped]));
    assert_eq!(methods(&document), [Both]);
    assert_reads_as(
        &document.text(),
        &format!("Received on 4 March {}", wording("rus")),
    );
}

#[test]
fn a_digital_cover_is_read_at_once_and_the_scans_behind_it_by_ocr() {
    let bytes = pdf(&[
        Sheet::typed(&wording("eng")),
        Sheet::scanned(slip("uzb")),
        Sheet::typed(""),
        Sheet::scanned(slip("rus")),
    ]);
    let first = pool().read_text(&bytes).unwrap();
    assert_eq!(methods(&first), [TextLayer, Pending, Blank, Pending]);
    assert_eq!(first.text(), wording("eng").trim());

    let chars = wording("eng").len() + 10;
    let opening = pool()
        .read_opening(&bytes, chars, Priority::Routing)
        .unwrap();
    assert_eq!(methods(&opening), [TextLayer, Ocr, Blank, Pending]);

    let all = read(&bytes);
    assert_eq!(methods(&all), [TextLayer, Ocr, Blank, Ocr]);
    assert_reads_as(&all.text(), &["eng", "uzb", "rus"].map(wording).concat());
    let languages: Vec<_> = all
        .pages
        .iter()
        .map(|page| page.language.as_deref())
        .collect();
    assert_eq!(languages, [Some("eng"), Some("uzb"), None, Some("rus")]);
}

#[test]
fn ocr_replaces_a_layer_of_shifted_letters_or_unmapped_glyphs() {
    for font_map in ["<41> <7a> <0044>", "<41> <7a> <0024>", "<21> <7a> <e021>"] {
        let sheet = Sheet {
            font_map: Some(font_map),
            ..Sheet::typed(&wording("eng"))
        };
        let document = read(&pdf(&[sheet]));
        assert_eq!(methods(&document), [Ocr], "{font_map}");
        assert_reads_as(&document.text(), &wording("eng"));
    }
}

#[test]
fn ocr_replaces_a_layer_from_ocr_in_the_wrong_language_but_not_a_sound_one() {
    let latin =
        "CoBeT yTBepaun nnaH Hay4HOu pa6oTbi Kadeapbi\nHa cnegyiowMn y4ebHbIN rog u nopy4un";
    let wrong = read(&scan_with_layer("rus", latin));
    assert_eq!(methods(&wrong), [Ocr]);
    assert_reads_as(&wrong.text(), &wording("rus"));

    let sound = read(&scan_with_layer("eng", &wording("eng")));
    assert_eq!(methods(&sound), [TextLayer]);
    assert_eq!(sound.text(), wording("eng").trim());
}

#[test]
fn a_signature_an_owner_password_or_junk_in_front_changes_nothing() {
    let plain = file("memo.pdf");
    let signed = changed(&plain, |document| {
        let signature = dictionary! {
            "Type" => "Sig",
            "SubFilter" => "adbe.pkcs7.detached",
            "ByteRange" => vec![0.into(), 10.into(), 20.into(), 30.into()],
            "Contents" => Object::string_literal(vec![0x30; 4000]),
        };
        let field = dictionary! { "FT" => "Sig", "V" => document.add_object(signature) };
        let fields = vec![document.add_object(field).into()];
        let form = dictionary! { "Fields" => fields, "SigFlags" => 3 };
        document.catalog_mut().unwrap().set("AcroForm", form);
    });
    let in_envelope = [b"\x30\x83\x01\x02\x06\x09", &*plain, &[0xa0; 3000]].concat();
    let after_junk = [b"HTTP/1.1 200 OK\r\n\r\n", &[b'x'; 2000][..], &plain].concat();
    for bytes in [signed, in_envelope, locked(&plain, ""), after_junk] {
        assert_eq!(read(&bytes), read(&plain));
    }
}

#[test]
fn a_locked_pdf_needs_a_password() {
    assert_eq!(
        refusal(&locked(&file("memo.pdf"), "secret")),
        Unreadable::NeedsPassword
    );
}

#[test]
fn turned_pages_give_upright_text() {
    for degrees in [90, 180, 270] {
        let turned = |sheet| Sheet {
            entries: format!("/Rotate {degrees}"),
            ..sheet
        };
        let sheets = [Sheet::typed(&wording("eng")), Sheet::scanned(slip("rus"))];
        let document = read(&pdf(&sheets.map(turned)));
        assert_eq!(document.pages[0].text, wording("eng").trim());
        assert_reads_as(&document.pages[1].text, &wording("rus"));
    }
}

#[test]
fn a_photo_saved_as_a_poster_is_read() {
    let poster = Sheet {
        size: (14_400, 2_880),
        ..Sheet::scanned(slip("uzb"))
    };
    assert_reads_as(&read(&pdf(&[poster])).text(), &wording("uzb"));
}

#[test]
fn a_long_pdf_keeps_every_page_in_its_place() {
    let texts: Vec<_> = (1..=250).map(|number| format!("Page {number}")).collect();
    let sheets: Vec<_> = texts.iter().map(|text| Sheet::typed(text)).collect();
    assert_eq!(read(&pdf(&sheets)).text(), texts.join("\n\n"));
}

#[test]
fn text_is_read_from_the_top_whatever_is_drawn_first() {
    let words = [(20, 10, "footer"), (20, 80, "body"), (150, 130, "title")];
    assert_eq!(drawn(&words), "title body footer");
}

#[test]
fn letters_drawn_late_or_twice_stay_in_their_word() {
    let late = [
        (20, 80, "a"),
        (31, 80, "t"),
        (20, 68, "five"),
        (26, 80, "c"),
    ];
    assert_eq!(drawn(&late), "act five");
    assert_eq!(drawn(&[(20, 80, "bold"), (20, 80, "bold")]), "bold");
}

#[test]
fn columns_drawn_line_by_line_are_read_one_after_the_other() {
    let line = |side, number| format!("{side} column of the newsletter {number}");
    let lines: Vec<_> = (1..5)
        .map(|n| (120 - 12 * n, line("left", n), line("right", n)))
        .collect();
    let words = lines
        .iter()
        .flat_map(|(y, left, right)| [(20, *y, &**left), (190, *y, &**right)]);
    let expected = ["left", "right"].map(|side| (1..5).map(|n| line(side, n)).collect::<Vec<_>>());
    assert_eq!(
        drawn(&words.collect::<Vec<_>>()),
        expected.concat().join(" ")
    );
}
