//! DOCX, XLSX, PPTX and DOC.

use std::io::Cursor;

use office_oxide::cfb::CfbReader;
use office_oxide::core::Error as CoreError;
use office_oxide::doc::DocError;
use office_oxide::{Document, DocumentFormat, OfficeError};

use super::flowing::Flowing;
use crate::extract::{Format, Limit, Unreadable};

/// An OLE file is known by the streams at its root.
pub fn read_ole(bytes: Vec<u8>) -> Result<Flowing, Unreadable> {
    const OTHERS: [(&str, &str); 4] = [
        ("Workbook", "an Excel 97–2003 workbook"),
        ("Book", "an Excel 95 workbook"),
        ("PowerPoint Document", "a PowerPoint 97–2003 presentation"),
        ("__properties_version1.0", "an Outlook message"),
    ];
    let file =
        CfbReader::new(Cursor::new(&bytes)).map_err(|e| Unreadable::damaged(Format::Doc, e))?;
    if file.has_root_entry("EncryptedPackage") {
        return Err(Unreadable::NeedsPassword);
    }
    if file.has_root_entry("WordDocument") {
        return read(bytes, Format::Doc, Vec::new());
    }
    let known = OTHERS
        .iter()
        .find(|(stream, _)| file.has_root_entry(stream));
    let name = known.map_or("an OLE container", |(_, name)| name);
    Err(Unreadable::Unsupported(name.into()))
}

pub fn read(
    bytes: Vec<u8>,
    format: Format,
    mut pictures: Vec<Vec<u8>>,
) -> Result<Flowing, Unreadable> {
    let kind = match format {
        Format::Doc => DocumentFormat::Doc,
        Format::Xlsx => DocumentFormat::Xlsx,
        Format::Pptx => DocumentFormat::Pptx,
        _ => DocumentFormat::Docx,
    };
    let document =
        Document::from_reader(Cursor::new(bytes), kind).map_err(|error| match error {
            OfficeError::Doc(DocError::Encrypted) => Unreadable::NeedsPassword,
            OfficeError::Core(CoreError::DecompressionLimit { .. }) => {
                Unreadable::PastLimit(Limit::Unpacked)
            }
            error => Unreadable::damaged(format, error),
        })?;
    let text = if let Some(doc) = document.as_doc() {
        pictures.extend(doc.images().iter().map(|image| image.data.clone()));
        // A DOC stores its headers and text boxes after the body, too late for a title.
        document.to_ir().plain_text()
    } else {
        document.plain_text()
    };
    let mut flowing = Flowing::new(format, text, pictures);
    flowing.partial = document.damage().iter().any(|damage| damage.is_loss());
    Ok(flowing)
}
