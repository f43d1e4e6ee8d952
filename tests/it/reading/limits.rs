//! Files past a stated limit are refused on their headers, before the work.

use docroute::extract::{Limit, MAX_FILE_BYTES, MAX_PAGES, ReadError, Unreadable};

use super::make::{Sheet, blank, docx, jpeg, pdf, position};
use super::{file, pool, refusal};
use crate::support::files::{pdf_of, stream};

#[track_caller]
fn assert_past(limit: Limit, bytes: &[u8]) {
    assert_eq!(refusal(bytes), Unreadable::PastLimit(limit));
}

fn overwritten(mut bytes: Vec<u8>, mark: &[u8], offset: usize, new: &[u8]) -> Vec<u8> {
    let at = position(&bytes, mark) + offset;
    bytes[at..at + new.len()].copy_from_slice(new);
    bytes
}

#[test]
fn too_many_bytes() {
    assert_past(Limit::Bytes, &vec![0; MAX_FILE_BYTES as usize + 1]);
}

#[test]
fn too_many_pages() {
    let sheets = vec![Sheet::typed(""); MAX_PAGES + 1];
    assert_past(Limit::Pages, &pdf(&sheets));
    assert_eq!(
        pool().read_text(&pdf(&sheets[1..])).unwrap().pages.len(),
        MAX_PAGES
    );
}

#[test]
fn three_hundred_megapixels() {
    let sides = [15_000_u16, 20_000].map(u16::to_be_bytes).concat();
    let huge = overwritten(jpeg(blank(8, 8)), b"\xff\xc0", 5, &sides);
    assert_past(Limit::Pixels, &huge);

    let tiff = overwritten(
        file("fax.tif"),
        b"\0\x01\x03\0\x01\0\0\0",
        8,
        &20_000_u16.to_le_bytes(),
    );
    let tiff = overwritten(
        tiff,
        b"\x01\x01\x03\0\x01\0\0\0",
        8,
        &15_000_u16.to_le_bytes(),
    );
    assert_past(Limit::Pixels, &tiff);

    let entries = "/Subtype/Image/Width 20000/Height 15000/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode";
    let page = "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</XObject<</Scan 4 0 R>>>>/Contents 5 0 R>>";
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        "<</Type/Pages/Kids[3 0 R]/Count 1>>".into(),
        page.into(),
        stream(entries, &huge),
        stream("", b"595 0 0 842 0 0 cm /Scan Do"),
    ];
    assert_past(Limit::Pixels, &pdf_of(&objects));
}

#[test]
fn too_much_unpacked() {
    let gibibyte = (1_u32 << 30).to_le_bytes();
    assert_past(
        Limit::Unpacked,
        &overwritten(docx("", &[]), b"PK\x01\x02", 24, &gibibyte),
    );
}

#[test]
fn nesting_without_end() {
    let deep = |open: &str, close: &str| open.repeat(20_000) + &close.repeat(20_000);
    let rtf = format!(r"{{\rtf1 {}}}", deep("{", "}"));
    assert!(matches!(
        refusal(rtf.as_bytes()),
        Unreadable::Damaged { .. }
    ));

    let tables = docx(&deep("<w:tbl><w:tr><w:tc>", "</w:tc></w:tr></w:tbl>"), &[]);
    let outcome = pool().read_text(&tables).map(|read| read.text());
    assert!(
        !matches!(outcome, Err(ReadError::ReaderFailed(_))),
        "{outcome:?}"
    );
}
