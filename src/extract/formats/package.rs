//! Zip files: which office format one is, and the pictures in it.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::flowing::Flowing;
use super::{odt, office};
use crate::extract::{Format, Limit, MAX_UNPACKED_BYTES, Unreadable};

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    names: Vec<String>,
    format: Format,
}

pub fn read(bytes: Vec<u8>) -> Result<Flowing, Unreadable> {
    let mut package = Package::open(&bytes)?;
    let (format, pictures) = (package.format, package.pictures()?);
    if format == Format::Odt {
        Ok(Flowing::new(format, odt::text(&mut package)?, pictures))
    } else {
        office::read(bytes, format, pictures)
    }
}

impl<'a> Package<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let archive = ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| Unreadable::Unsupported("a damaged zip archive or office file".into()))?;
        let names = archive.file_names().flatten().map(String::from).collect();
        let mut package = Self {
            archive,
            names,
            format: Format::Odt,
        };
        package.format = package.identify()?;
        let mut unpacked: u64 = 0;
        for index in 0..package.archive.len() {
            let part = package.archive.by_index_raw(index);
            let part = part.map_err(|error| Unreadable::damaged(package.format, error))?;
            unpacked = unpacked.saturating_add(part.size());
        }
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(Unreadable::PastLimit(Limit::Unpacked));
        }
        Ok(package)
    }

    fn identify(&mut self) -> Result<Format, Unreadable> {
        let has = |start: &str| {
            self.names
                .iter()
                .any(|name| name.to_lowercase().starts_with(start))
        };
        if has("[content_types].xml") {
            let folders = [
                ("word", Format::Docx),
                ("xl", Format::Xlsx),
                ("ppt", Format::Pptx),
            ];
            if let Some((_, format)) = folders.into_iter().find(|(folder, _)| has(folder)) {
                return Ok(format);
            }
        }
        let media_type = self.part("mimetype")?.unwrap_or_default();
        let kind = media_type.strip_prefix(b"application/vnd.oasis.opendocument.");
        let name = match kind.unwrap_or(&media_type).trim_ascii() {
            b"text" | b"text-template" => return Ok(Format::Odt),
            b"spreadsheet" => "an OpenDocument spreadsheet",
            b"presentation" => "an OpenDocument presentation",
            b"application/epub+zip" => "an EPUB book",
            _ => "a zip archive",
        };
        Err(Unreadable::Unsupported(name.into()))
    }

    /// A part's bytes, if the package has it.
    pub fn part(&mut self, name: &str) -> Result<Option<Vec<u8>>, Unreadable> {
        let Some(index) = self.archive.index_for_name(name) else {
            return Ok(None);
        };
        let format = self.format;
        let part = self
            .archive
            .by_index(index)
            .map_err(|e| Unreadable::damaged(format, e))?;
        let stated = part.size();
        if stated > MAX_UNPACKED_BYTES {
            return Err(Unreadable::PastLimit(Limit::Unpacked));
        }
        let mut bytes = Vec::new();
        // Only a read that reaches the end checks the checksum.
        let read = part.take(stated + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Unreadable::damaged(format, error))? as u64 > stated {
            return Err(Unreadable::damaged(
                format,
                "a part is larger than it states",
            ));
        }
        Ok(Some(bytes))
    }

    fn pictures(&mut self) -> Result<Vec<Vec<u8>>, Unreadable> {
        let is_picture = |name: &&String| {
            let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
            (name.contains("media/") || name.starts_with("Pictures/"))
                && ["jpg", "jpeg", "png", "tif", "tiff"].contains(&extension.as_str())
        };
        let mut names: Vec<_> = self.names.iter().filter(is_picture).cloned().collect();
        if self.format == Format::Odt {
            // Their names are hashes, so only the text tells their order.
            let content = self.part("content.xml")?.unwrap_or_default();
            let content = String::from_utf8_lossy(&content);
            names.sort_by_cached_key(|name| content.find(name.as_str()));
        } else {
            // Office numbers them in the order of the text.
            names.sort_by_cached_key(|name| {
                name.replace(|c: char| !c.is_ascii_digit(), "")
                    .parse::<u64>()
                    .ok()
            });
        }
        names
            .iter()
            .filter_map(|name| self.part(name).transpose())
            .collect()
    }
}
