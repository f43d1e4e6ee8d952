//! The ways in which scanners, phones and fax servers store a picture.

use docroute::extract::Format;
use docroute::extract::ReadMethod::{Blank, Ocr};
use image::{DynamicImage, ImageBuffer, Rgba, imageops};

use super::make::{jpeg, photo, png, position, slip};
use super::{assert_reads_as, file, methods, read, wording};

#[test]
fn exif_orientation_gives_the_upright_text() {
    let upright = slip("rus");
    for (orientation, stored) in [
        (0, upright.clone()),
        (2, imageops::flip_horizontal(&upright)),
        (3, imageops::rotate180(&upright)),
        (6, imageops::rotate270(&upright)),
        (8, imageops::rotate90(&upright)),
    ] {
        assert_reads_as(&read(&photo(stored, orientation)).text(), &wording("rus"));
    }
}

#[test]
fn the_stated_resolution_does_not_matter() {
    let mut bytes = jpeg(slip("eng"));
    let units = position(&bytes, b"JFIF\0") + 7;
    for density in [[0, 0, 1, 0, 1], [1, 0, 1, 0, 1], [1, 0, 72, 0, 72]] {
        bytes[units..units + 5].copy_from_slice(&density);
        assert_reads_as(&read(&bytes).text(), &wording("eng"));
    }
}

#[test]
fn cmyk_transparency_and_sixteen_bits_are_read() {
    let grey = slip("eng");
    let ink = |x, y| Rgba([0, 0, 0, 255 - grey.get_pixel(x, y)[0]]);
    let transparent = ImageBuffer::from_fn(grey.width(), grey.height(), ink);
    let deep = DynamicImage::from(grey).into_luma16();
    for bytes in [file("cmyk.jpg"), png(transparent), png(deep)] {
        assert_reads_as(&read(&bytes).text(), &wording("eng"));
    }
}

#[test]
fn every_page_of_a_fax_is_read_and_its_blank_one_skipped() {
    let fax = read(&file("fax.tif"));
    assert_eq!(fax.format, Format::Tiff);
    assert_eq!(methods(&fax), [Ocr, Blank, Ocr]);
    assert_reads_as(&fax.text(), &["eng", "rus"].map(wording).concat());
}
