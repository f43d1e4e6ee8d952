//! Pictures, PDFs and zip files, made on the spot.

use std::io::{Cursor, Write};

use image::{DynamicImage, GrayImage, ImageFormat, Luma, imageops};
use zip::write::SimpleFileOptions;

use super::file;
use crate::support::files::{pdf_of, stream};

/// Three lines in a language, 1,000 by 200 pixels.
pub fn slip(language: &str) -> GrayImage {
    picture(&file(&format!("{language}.png")))
}

pub fn picture(bytes: &[u8]) -> GrayImage {
    image::load_from_memory(bytes).unwrap().into_luma8()
}

pub fn blank(width: u32, height: u32) -> GrayImage {
    GrayImage::from_pixel(width, height, Luma([255]))
}

/// The slips of these languages, one under the other.
pub fn slips(languages: &[&str]) -> GrayImage {
    let mut page = blank(1000, 200 * languages.len() as u32);
    for (language, place) in languages.iter().zip(0..) {
        imageops::replace(&mut page, &slip(language), 0, 200 * place);
    }
    page
}

fn encoded(image: DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    encoded(image.into(), ImageFormat::Png)
}

pub fn jpeg(image: impl Into<DynamicImage>) -> Vec<u8> {
    encoded(image.into(), ImageFormat::Jpeg)
}

/// A JPEG whose EXIF says how it is to be turned.
pub fn photo(image: GrayImage, orientation: u8) -> Vec<u8> {
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    let jpeg = jpeg(image);
    [&jpeg[..2], exif, &[orientation], &[0; 6], &jpeg[2..]].concat()
}

pub fn position(bytes: &[u8], needle: &[u8]) -> usize {
    let found = bytes.windows(needle.len()).position(|w| w == needle);
    found.unwrap()
}

/// One page of a PDF.
#[derive(Clone)]
pub struct Sheet {
    pub size: (u32, u32),
    /// More entries for the page's dictionary.
    pub entries: String,
    pub content: String,
    /// Covers the page, under the content.
    pub scan: Option<GrayImage>,
    /// What the font says its codes mean, as the body of a `bfrange`.
    pub font_map: Option<&'static str>,
}

impl Sheet {
    /// ASCII text without brackets, from the top of the page.
    pub fn typed(text: &str) -> Self {
        let lines: String = text
            .lines()
            .map(|line| format!("({line}) Tj T* "))
            .collect();
        Self {
            size: (360, 144),
            entries: String::new(),
            content: format!("BT /F 11 Tf 15 TL 20 126 Td {lines} ET"),
            scan: None,
            font_map: None,
        }
    }

    /// At 200 dpi.
    pub fn scanned(scan: GrayImage) -> Self {
        Self {
            size: (scan.width() * 72 / 200, scan.height() * 72 / 200),
            scan: Some(scan),
            ..Self::typed("")
        }
    }
}

pub fn pdf(sheets: &[Sheet]) -> Vec<u8> {
    let mut objects: Vec<Vec<u8>> = vec!["<</Type/Catalog/Pages 2 0 R>>".into(), Vec::new()];
    let mut add = |object| {
        objects.push(object);
        format!("{} 0 R ", objects.len())
    };
    let mut kids = String::new();
    for sheet in sheets {
        let (width, height) = sheet.size;
        let (mut pictures, mut content, mut map) = (String::new(), String::new(), String::new());
        if let Some(scan) = &sheet.scan {
            let (columns, rows) = scan.dimensions();
            let entries = format!(
                "/Subtype/Image/Width {columns}/Height {rows}/ColorSpace/DeviceGray/BitsPerComponent 8"
            );
            pictures = format!("/Scan {}", add(stream(&entries, scan)));
            content = format!("q {width} 0 0 {height} 0 0 cm /Scan Do Q ");
        }
        if let Some(range) = sheet.font_map {
            let cmap = format!(
                "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Map def \
                 1 begincodespacerange <00> <ff> endcodespacerange \
                 1 beginbfrange {range} endbfrange endcmap end end"
            );
            map = format!("/ToUnicode {}", add(stream("", cmap.as_bytes())));
        }
        let content = add(stream("", (content + &sheet.content).as_bytes()));
        let font = format!(
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding{map}>>"
        );
        let page = format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]/Contents {content}{}\
             /Resources<</Font<</F{font}>>/XObject<<{pictures}>>>>>>",
            sheet.entries
        );
        kids += &add(page.into());
    }
    objects[1] = format!("<</Type/Pages/Kids[{kids}]/Count {}>>", sheets.len()).into();
    pdf_of(&objects)
}

pub fn zip(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A Word file of this body, with more parts if any.
pub fn docx(body: &str, more: &[(&str, &[u8])]) -> Vec<u8> {
    const SCHEMAS: &str = "http://schemas.openxmlformats.org";
    let types = format!(
        "<Types xmlns='{SCHEMAS}/package/2006/content-types'><Override PartName='/word/document.xml' \
         ContentType='application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml'/></Types>"
    );
    let links = format!(
        "<Relationships xmlns='{SCHEMAS}/package/2006/relationships'><Relationship Id='r1' \
         Type='{SCHEMAS}/officeDocument/2006/relationships/officeDocument' Target='word/document.xml'/></Relationships>"
    );
    let document = format!(
        "<w:document xmlns:w='{SCHEMAS}/wordprocessingml/2006/main'><w:body>{body}</w:body></w:document>"
    );
    let parts = [
        ("[Content_Types].xml", types.as_bytes()),
        ("_rels/.rels", links.as_bytes()),
        ("word/document.xml", document.as_bytes()),
    ];
    zip(&[&parts, more].concat())
}
