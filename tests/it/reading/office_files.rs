//! Word processors' files, workbooks, slides, HTML and plain text.

use docroute::extract::{Format, ReadMethod, Unreadable};
use encoding_rs::WINDOWS_1251;

use super::make::{docx, position, zip};
use super::{CELLS, assert_reads_as, file, methods, on_one_line, read, refusal, wording};

#[test]
fn header_text_box_split_runs_note_table_and_footer_are_each_found_once() {
    let parts = [
        "Zarbuloq texnologiya universiteti",
        "Служебная записка",
        "Kafedra majlisi bayonnomasi",
        "Ўқув режаси ҳақида қарор",
        "See the appendix",
        CELLS,
        "Printed by the registry",
    ];
    for (name, format) in [
        ("memo.docx", Format::Docx),
        ("memo.doc", Format::Doc),
        ("memo.rtf", Format::Rtf),
        ("memo.odt", Format::Odt),
        ("memo.pdf", Format::Pdf),
    ] {
        let memo = read(&file(name));
        assert_eq!(memo.format, format);
        assert_eq!(methods(&memo), [ReadMethod::TextLayer], "{name}");
        assert!(!memo.poorly_read(), "{name}");
        let text = on_one_line(&memo.text());
        for part in parts {
            assert_eq!(text.matches(part).count(), 1, "{part:?} in {name}: {text}");
        }
        assert!(text.starts_with(parts[0]), "{name}: {text}");
    }
}

#[test]
fn tracked_deletions_and_field_codes_are_not_text() {
    let body = "<w:p><w:r><w:t>Order</w:t></w:r><w:del><w:r><w:delText> draft</w:delText></w:r></w:del>\
        <w:r><w:instrText>PAGE</w:instrText></w:r><w:ins><w:r><w:t>s</w:t></w:r></w:ins></w:p>";
    assert_eq!(read(&docx(body, &[])).text(), "Orders");
    let rtf = br"{\rtf1 Order{\deleted  draft}{\field{\*\fldinst PAGE}{\fldrslt s}}}";
    assert_eq!(read(rtf).text(), "Orders");
}

#[test]
fn a_scan_pasted_into_a_document_is_read_once() {
    let scan = file("rus.png");
    let twice = [
        ("word/media/image1.png", &*scan),
        ("word/media/image2.png", &*scan),
    ];
    let rtf = format!(r"{{\rtf1 Ilova{{\pict\pngblip {}}}}}", hex::encode(&scan));
    for bytes in [
        docx("<w:p><w:r><w:t>Ilova</w:t></w:r></w:p>", &twice),
        rtf.into(),
    ] {
        let document = read(&bytes);
        assert_eq!(methods(&document), [ReadMethod::TextLayer, ReadMethod::Ocr]);
        assert_reads_as(&document.text(), &format!("Ilova {}", wording("rus")));
    }
}

#[test]
fn workbooks_and_slides_are_read_in_order() {
    for (name, format, words) in [
        (
            "hours.xlsx",
            Format::Xlsx,
            "Fan Soat Oliy matematika 120 Физика 90",
        ),
        ("slides.pptx", Format::Pptx, "Yillik hisobot --- Итоги года"),
    ] {
        let document = read(&file(name));
        assert_eq!(document.format, format);
        let text = on_one_line(&document.text());
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn html_gives_what_a_browser_shows_in_the_charset_that_it_states() {
    let page = |meta: &str| {
        format!(
            "<html><head>{meta}<title>Приказ</title><style>p {{}}</style><script>if (a<b) c()</script></head>\
             <body><p>О&nbsp;при<b>ёме</b>\n на работу<table><tr><td>1<td>2</table></body></html>"
        )
    };
    let word = page("<meta http-equiv=Content-Type content=\"text/html; charset=windows-1251\">");
    for bytes in [
        page("").into_bytes(),
        WINDOWS_1251.encode(&word).0.into_owned(),
    ] {
        let document = read(&bytes);
        assert_eq!(document.format, Format::Html);
        assert_eq!(document.text(), "Приказ\nО приёме на работу\n1\t2");
    }
}

#[test]
fn rtf_takes_the_code_page_of_each_font() {
    let rtf = br"{\rtf1\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}}\f1\'c0\'ea\'f2 \f0 caf\'e9 \u1179?}";
    assert_eq!(read(rtf).text(), "Акт café қ");
}

#[test]
fn plain_text_is_unicode_or_is_refused_by_name() {
    let text = "Приказ № 5\r\nOʻquv rejasi";
    let marked = format!("\u{feff}{text}");
    let utf_16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), marked.into_bytes(), utf_16] {
        assert_eq!(read(&bytes).text(), "Приказ № 5\nOʻquv rejasi");
    }
    let reason = refusal(&WINDOWS_1251.encode("Приказ № 5").0).to_string();
    assert!(reason.contains("UTF-8"), "{reason}");
}

#[test]
fn a_text_that_quotes_the_headers_of_a_message_is_plain_text() {
    let text = "The gateway drops this line\nMIME-Version: 1.0";
    assert_eq!(read(text.as_bytes()).text(), text);
}

#[test]
fn a_locked_document_needs_a_password() {
    let mut doc = file("memo.doc");
    let flags = position(&doc, b"\xec\xa5") + 11;
    doc[flags] |= 1;
    let odt = zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.text"),
        (
            "META-INF/manifest.xml",
            b"<manifest><encryption-data/></manifest>",
        ),
        ("content.xml", b"\x93\x1f\x07"),
    ]);
    for bytes in [file("locked.docx"), doc, odt] {
        assert_eq!(refusal(&bytes), Unreadable::NeedsPassword);
    }
}

#[test]
fn any_other_file_is_named_for_what_it_is() {
    let ods = zip(&[(
        "mimetype",
        b"application/vnd.oasis.opendocument.spreadsheet",
    )]);
    for (bytes, name) in [
        (file("hours.xls"), "an Excel 97–2003 workbook"),
        (ods, "an OpenDocument spreadsheet"),
        (zip(&[("order.pdf", &file("memo.pdf"))]), "a zip archive"),
        (b"Rar!\x1a\x07\0".into(), "a RAR archive"),
        (b"\0\0\0\x18ftypheic".into(), "a HEIC photo"),
        (
            b"From: a\nMIME-Version: 1.0\n\nHello".into(),
            "an e-mail message or a web archive",
        ),
        ((0..=255).collect(), "of an unknown format"),
    ] {
        assert_eq!(refusal(&bytes), Unreadable::Unsupported(name.into()));
    }
    for bytes in [&b""[..], b" \r\n", &[0; 4096]] {
        assert_eq!(refusal(bytes), Unreadable::Empty);
    }
}
