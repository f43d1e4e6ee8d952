//! OpenDocument text: the headers, the body, then the footers.

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;

use super::package::Package;
use crate::extract::format::find;
use crate::extract::{Format, Unreadable};

pub fn text(package: &mut Package) -> Result<String, Unreadable> {
    let manifest = package.part("META-INF/manifest.xml")?.unwrap_or_default();
    if find(&manifest, b"encryption-data").is_some() {
        return Err(Unreadable::NeedsPassword);
    }
    let content = package.part("content.xml")?;
    let content = content.ok_or_else(|| Unreadable::damaged(Format::Odt, "it has no content"))?;
    let styles = package.part("styles.xml")?.unwrap_or_default();
    let mut text = String::new();
    for (xml, section) in [(&styles, "header"), (&content, "body"), (&styles, "footer")] {
        let found = paragraphs(&String::from_utf8_lossy(xml), section);
        let found = found.map_err(|error| Unreadable::damaged(Format::Odt, error))?;
        // Each page style repeats its header and footer.
        let mut seen = foldhash::HashSet::default();
        let lines = found.split_inclusive('\n');
        text.extend(lines.filter(|line| section == "body" || seen.insert(*line)));
    }
    Ok(text)
}

/// The text inside the elements named `section`, or like `section-first`.
fn paragraphs(xml: &str, section: &str) -> quick_xml::Result<String> {
    let is_section = |name: &str| name.split('-').next() == Some(section);
    let mut reader = Reader::from_str(xml);
    let mut text = String::new();
    let (mut sections, mut paragraphs) = (0_u32, 0_u32);
    loop {
        let inside = sections > 0 && paragraphs > 0;
        match reader.read_event()? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "tracked-changes" | "note-citation" | "creator" | "date" | "desc"
                | "binary-data" => {
                    reader.read_to_end(tag.name())?;
                }
                "p" | "h" => {
                    // A note or a text box stands in the middle of its paragraph.
                    text.extend(inside.then_some('\n'));
                    paragraphs += 1;
                }
                name => sections += u32::from(is_section(name)),
            },
            Event::End(tag) => match tag.local_name().as_ref() {
                "p" | "h" => {
                    text.extend(inside.then_some('\n'));
                    paragraphs -= 1;
                }
                name => sections -= u32::from(is_section(name)),
            },
            Event::Empty(tag) if inside => match tag.local_name().as_ref() {
                "s" => text.push(' '),
                "tab" => text.push('\t'),
                "line-break" => text.push('\n'),
                _ => {}
            },
            Event::Text(words) if inside => text.push_str(&words),
            Event::GeneralRef(entity) if inside => {
                text.extend(entity.resolve_char_ref()?);
                text.extend(resolve_predefined_entity(&entity));
            }
            Event::Eof if sections > 0 => {
                return Err(
                    quick_xml::errors::IllFormedError::MissingEndTag(section.into()).into(),
                );
            }
            Event::Eof => return Ok(text),
            _ => {}
        }
    }
}
