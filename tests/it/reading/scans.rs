//! What OCR makes of a page: its language, its turn, its layout and its quality.

use docroute::extract::{ReadMethod, Settings};
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma};

use super::make::{blank, png, slip, slips};
use super::{CELLS, assert_reads_as, file, methods, on_one_line, pool_with, read, wording};

#[test]
fn each_language_is_read_and_named_whichever_way_up_the_page_lies() {
    for language in ["eng", "rus", "uzb", "uzb_cyrl"] {
        let mut page = slip(language);
        for _ in 0..4 {
            let document = read(&png(page.clone()));
            assert_reads_as(&document.text(), &wording(language));
            assert_eq!(document.pages[0].language.as_deref(), Some(language));
            assert!(document.pages[0].confidence > Some(0.8) && !document.poorly_read());
            page = imageops::rotate90(&page);
        }
    }
}

#[test]
fn a_page_that_mixes_scripts_is_read_in_each() {
    for languages in [["uzb", "rus", "eng"], ["rus", "uzb_cyrl", "uzb"]] {
        assert_reads_as(
            &read(&png(slips(&languages))).text(),
            &languages.map(wording).concat(),
        );
    }
}

#[test]
fn small_large_skewed_shaded_and_inverted_type_is_read() {
    let page = slip("rus");
    let resized = |width| imageops::resize(&page, width, width / 5, FilterType::Triangle);
    let mut skewed = blank(1000, 260);
    let (mut shaded, mut inverted) = (page.clone(), page.clone());
    for (x, y, &Luma([grey])) in page.enumerate_pixels() {
        skewed.put_pixel(x, y + x / 20, Luma([grey]));
        shaded.put_pixel(x, y, Luma([(u32::from(grey) * (1600 - x) / 1600) as u8]));
    }
    imageops::invert(&mut inverted);
    for page in [resized(500), resized(2000), skewed, shaded, inverted] {
        assert_reads_as(&read(&png(page)).text(), &wording("rus"));
    }
}

#[test]
fn a_ruled_table_is_read_cell_by_cell() {
    let text = on_one_line(&read(&file("memo.png")).text());
    let table = &text[text.find("Prepare").unwrap()..text.find("March").unwrap() + 5];
    assert_reads_as(table, CELLS);
}

#[test]
fn a_cell_that_is_written_upward_is_read_too() {
    let mut page = blank(1400, 2400);
    imageops::replace(&mut page, &GrayImage::new(1212, 1008), 50, 50);
    imageops::replace(&mut page, &imageops::rotate270(&slip("rus")), 54, 54);
    imageops::replace(&mut page, &slips(&["eng"; 5]), 258, 54);
    let text = read(&png(page)).text();
    assert_reads_as(&text, &(wording("eng").repeat(5) + &wording("rus")));
}

#[test]
fn a_dusty_empty_page_is_blank() {
    let mut random = fastrand::Rng::with_seed(1);
    let grain = |_, _| {
        Luma([if random.u32(..2000) == 0 {
            60
        } else {
            random.u8(225..245)
        }])
    };
    let document = read(&png(GrayImage::from_fn(600, 800, grain)));
    assert_eq!(methods(&document), [ReadMethod::Blank]);
}

#[test]
fn illegible_writing_is_poorly_read() {
    let mirrored = imageops::flip_horizontal(&slip("uzb_cyrl"));
    assert!(read(&png(mirrored)).poorly_read());
}

#[test]
fn only_the_configured_languages_are_used() {
    let settings = Settings {
        languages: vec!["eng".into()],
        ..Settings::default()
    };
    let english_only = pool_with(&settings);
    let read = |language| english_only.read_all(&png(slip(language))).unwrap();
    assert_reads_as(&read("eng").text(), &wording("eng"));
    assert!(read("rus").poorly_read());
}
