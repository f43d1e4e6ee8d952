//! Small documents, made on the spot.

use std::path::Path;

pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("samples/documents")
            .join(name),
    )
    .unwrap()
}

/// A PDF of numbered objects, of which the first is the catalogue.
pub fn pdf_of(objects: &[Vec<u8>]) -> Vec<u8> {
    let mut file = b"%PDF-1.4\n".to_vec();
    let mut table = format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1);
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend(
            [
                format!("{number} 0 obj\n").as_bytes(),
                object,
                b"\nendobj\n",
            ]
            .concat(),
        );
    }
    let trailer = format!(
        "trailer\n<</Size {}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n",
        objects.len() + 1,
        file.len()
    );
    [file, table.into(), trailer.into()].concat()
}

pub fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [
        format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(),
        data,
        b"\nendstream",
    ]
    .concat()
}

/// A4 pages with these content streams. `extra` objects are numbered from 3.
fn pages_of(contents: &[String], resources: &str, extra: Vec<Vec<u8>>) -> Vec<u8> {
    let first = 3 + extra.len();
    let kids: String = (0..contents.len())
        .map(|page| format!("{} 0 R ", first + 2 * page))
        .collect();
    let tree = format!("<</Type/Pages/Kids[{kids}]/Count {}>>", contents.len());
    let mut objects = [
        vec!["<</Type/Catalog/Pages 2 0 R>>".into(), tree.into()],
        extra,
    ]
    .concat();
    for content in contents {
        let page = format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<<{resources}>>/Contents {} 0 R>>",
            objects.len() + 2
        );
        objects.extend([page.into(), stream("", content.as_bytes())]);
    }
    pdf_of(&objects)
}

/// A page for each text, which must be ASCII without brackets.
pub fn text_pdf(pages: &[&str]) -> Vec<u8> {
    let content = |page: &&str| {
        let lines: String = page
            .lines()
            .map(|line| format!("({line}) Tj T*\n"))
            .collect();
        format!("BT /F 11 Tf 15 TL 60 780 Td\n{lines}ET")
    };
    let font =
        "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>";
    pages_of(
        &pages.iter().map(content).collect::<Vec<_>>(),
        font,
        Vec::new(),
    )
}

/// The same JPEG scan on each of `pages` pages.
pub fn scanned_pdf(jpeg: &[u8], pages: usize) -> Vec<u8> {
    let picture = image::load_from_memory(jpeg).unwrap();
    let colours = if picture.color().has_color() {
        "DeviceRGB"
    } else {
        "DeviceGray"
    };
    let entries = format!(
        "/Subtype/Image/Width {}/Height {}/ColorSpace/{colours}/BitsPerComponent 8/Filter/DCTDecode",
        picture.width(),
        picture.height()
    );
    let content = "595 0 0 842 0 0 cm /Scan Do".to_owned();
    pages_of(
        &vec![content; pages],
        "/XObject<</Scan 3 0 R>>",
        vec![stream(&entries, jpeg)],
    )
}

/// A small file whose forms draw each other so often that no reader ever ends.
pub fn endless_pdf() -> Vec<u8> {
    let form = |next: usize| {
        let entries =
            format!("/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</Next {next} 0 R>>>>");
        stream(&entries, "/Next Do ".repeat(200).as_bytes())
    };
    let forms = (4..10)
        .map(form)
        .chain([stream("/Subtype/Form/BBox[0 0 9 9]", b"q Q")]);
    pages_of(
        &["/Next Do".to_owned()],
        "/XObject<</Next 3 0 R>>",
        forms.collect(),
    )
}

/// The test rules send this to `head`.
pub fn order(number: usize) -> Vec<u8> {
    text_pdf(&[&order_text(number)])
}

pub fn order_text(number: usize) -> String {
    format!(
        "ORDER OF THE RECTOR No. {number}\nOn the winter examinations\n\n\
         In view of the academic calendar I hereby order the deans to publish the timetable.\n\
         Control over the execution of this order rests with the first vice-rector."
    )
}

/// The test rules send this to `secretary`.
pub fn minutes_text(number: usize) -> String {
    format!(
        "MINUTES OF THE MEETING No. {number}\nDepartment of applied mathematics\n\n\
         Agenda: the results of the term and the reading list.\n\
         The members listened to the report, discussed it and resolved to approve it."
    )
}
