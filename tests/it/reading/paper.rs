//! Showing, splitting and joining pages.

use docroute::extract::{Format, Unreadable};
use image::imageops;

use super::make::{Sheet, pdf, photo, picture, slip};
use super::{assert_reads_as, file, pool, read, wording};

#[test]
fn a_page_is_shown_upright_at_the_width_asked_for() {
    let size =
        |bytes: &[u8], page| picture(&pool().page_image(bytes, page, 500).unwrap()).dimensions();
    assert_eq!(size(&pdf(&[Sheet::typed("one")]), 1), (500, 200));
    assert_eq!(
        size(&photo(imageops::rotate270(&slip("eng")), 6), 1),
        (500, 100)
    );
    assert_eq!(size(&file("fax.tif"), 3).0, 500);

    let refusal = |name, page| pool().page_image(&file(name), page, 500).unwrap_err();
    assert_eq!(refusal("fax.tif", 4), Unreadable::NoSuchPage(4).into());
    assert_eq!(
        refusal("memo.docx", 1),
        Unreadable::NoPages(Format::Docx).into()
    );
}

#[test]
fn a_part_holds_its_own_pages_and_nothing_of_the_others() {
    let pile = pdf(&["first", "second", "secret"].map(Sheet::typed));
    let parts = pool().split(&pile, &[1..=2, 3..=3]).unwrap();
    let texts: Vec<_> = parts.iter().map(|part| read(part).text()).collect();
    assert_eq!(texts, ["first\n\nsecond", "secret"]);
    assert!(!String::from_utf8_lossy(&parts[0]).contains("secret"));
    assert_eq!(
        pool().split(&pile, &[1..=1, 2..=4]),
        Err(Unreadable::NoSuchPage(4).into())
    );
}

#[test]
fn pictures_and_pdfs_are_joined_in_order() {
    let files = [
        file("rus.png"),
        pdf(&[Sheet::typed("Between")]),
        file("cmyk.jpg"),
    ];
    let joined = read(&pool().join(&files).unwrap());
    assert_eq!((joined.format, joined.pages.len()), (Format::Pdf, 3));
    assert_reads_as(
        &joined.text(),
        &format!("{} Between {}", wording("rus"), wording("eng")),
    );
}
