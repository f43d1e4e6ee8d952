//! Builds a PDF out of pictures and the pages of other PDFs.

use foldhash::HashMap;
use image::DynamicImage;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use crate::extract::format::find;
use crate::extract::{Format, Limit, Unreadable};

/// A picture becomes a page whose longer side is that of A4, in points.
const LONG_SIDE: f32 = 842.0;
/// What a page may leave to its ancestors in the page tree.
const INHERITED: [&str; 4] = ["Resources", "MediaBox", "CropBox", "Rotate"];

pub struct Binder {
    pdf: Document,
    tree: ObjectId,
    pages: Vec<Object>,
}

impl Default for Binder {
    fn default() -> Self {
        let mut pdf = Document::with_version("1.7");
        let tree = pdf.new_object_id();
        Self {
            pdf,
            tree,
            pages: Vec::new(),
        }
    }
}

impl Binder {
    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    /// Copies the pages and what they use. Nothing of the other pages comes along: a part may
    /// go to a person who must not see the rest.
    pub fn copy_pages(&mut self, source: &Document, pages: &[ObjectId]) {
        let mut copier = Copier {
            source,
            target: &mut self.pdf,
            ids: HashMap::default(),
            waiting: Vec::new(),
        };
        let mut copies = Vec::new();
        for &id in pages {
            let mut page = Object::Dictionary(standalone(source, id));
            copier.relink(&mut page);
            copies.push(page);
        }
        copier.finish();
        for page in copies {
            if let Object::Dictionary(page) = page {
                self.add_page(page);
            }
        }
    }

    /// `image` is 8-bit grey or RGB, and `jpeg` its coded form if that is to be stored.
    pub fn add_picture(&mut self, image: &DynamicImage, jpeg: Option<Vec<u8>>) {
        let mut header = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Image",
            "Width" => image.width(),
            "Height" => image.height(),
            "ColorSpace" => if image.color().has_color() { "DeviceRGB" } else { "DeviceGray" },
            "BitsPerComponent" => 8,
        };
        if jpeg.is_some() {
            header.set("Filter", "DCTDecode");
        }
        let mut stream = Stream::new(header, jpeg.unwrap_or_else(|| image.as_bytes().to_vec()));
        // It leaves a JPEG alone, and a stream that it fails on is still whole.
        let _ = stream.compress();
        let scale = LONG_SIDE / image.width().max(image.height()) as f32;
        let (width, height) = (image.width() as f32 * scale, image.height() as f32 * scale);
        let drawing = format!("{width} 0 0 {height} 0 0 cm /Scan Do");
        let page = dictionary! {
            "MediaBox" => vec![0.into(), 0.into(), width.into(), height.into()],
            "Resources" => dictionary! { "XObject" => dictionary! { "Scan" => self.pdf.add_object(stream) } },
            "Contents" => self.pdf.add_object(Stream::new(Dictionary::new(), drawing.into_bytes())),
        };
        self.add_page(page);
    }

    fn add_page(&mut self, mut page: Dictionary) {
        page.set("Type", "Page");
        page.set("Parent", self.tree);
        self.pages.push(self.pdf.add_object(page).into());
    }

    /// Takes the file's size out of `room`.
    pub fn finish(mut self, room: &mut u64) -> Result<Vec<u8>, Unreadable> {
        if self.pages.is_empty() {
            return Err(Unreadable::NoSuchPage(1));
        }
        let tree = dictionary! { "Type" => "Pages", "Count" => self.pages.len() as i64, "Kids" => self.pages };
        self.pdf.set_object(self.tree, tree);
        let catalog = self
            .pdf
            .add_object(dictionary! { "Type" => "Catalog", "Pages" => self.tree });
        self.pdf.trailer.set("Root", catalog);
        let mut bytes = Vec::new();
        self.pdf
            .save_to(&mut bytes)
            .map_err(|error| Unreadable::damaged(Format::Pdf, error))?;
        *room = room
            .checked_sub(bytes.len() as u64 + 8)
            .ok_or(Unreadable::PastLimit(Limit::Bytes))?;
        Ok(bytes)
    }
}

/// A page with what it inherits, and without its place in the old file.
fn standalone(source: &Document, id: ObjectId) -> Dictionary {
    let mut page = source.get_dictionary(id).cloned().unwrap_or_default();
    let parent = |node: &Dictionary| {
        source
            .get_dictionary(node.get(b"Parent").ok()?.as_reference().ok()?)
            .ok()
    };
    for ancestor in std::iter::successors(parent(&page), |node| parent(node)).take(64) {
        for key in INHERITED {
            if let (false, Ok(value)) = (page.has(key.as_bytes()), ancestor.get(key.as_bytes())) {
                page.set(key, value.clone());
            }
        }
    }
    page.remove(b"Parent");
    page.remove(b"B");
    if let Some(resources) = used_resources(source, &page, &source.get_page_content(id)) {
        page.set("Resources", resources);
    }
    page
}

/// Some programs list every page's pictures in one dictionary that all pages share.
fn used_resources(source: &Document, page: &Dictionary, content: &[u8]) -> Option<Dictionary> {
    let mut resources = source.get_dict_in_dict(page, b"Resources").ok()?.clone();
    let mut used = Dictionary::new();
    for (name, link) in source.get_dict_in_dict(&resources, b"XObject").ok()? {
        let is_escaped = !name.iter().all(u8::is_ascii_alphanumeric) && content.contains(&b'#');
        let is_named = |end: &u8| find(content, &[b"/", &name[..], &[*end]].concat()).is_some();
        if is_escaped || b" \n\r\t".iter().any(is_named) {
            let header = &source.dereference(link).ok()?.1.as_stream().ok()?.dict;
            // An old kind of form draws from its page's resources.
            if header.has(b"BBox") && !header.has(b"Resources") {
                return None;
            }
            used.set(name.clone(), link.clone());
        }
    }
    resources.set("XObject", used);
    Some(resources).filter(|_| !content.is_empty())
}

struct Copier<'a> {
    source: &'a Document,
    target: &'a mut Document,
    ids: HashMap<ObjectId, ObjectId>,
    waiting: Vec<(&'a Object, ObjectId)>,
}

impl Copier<'_> {
    /// Points an object's references at copies, which are made later.
    fn relink(&mut self, object: &mut Object) {
        match object {
            Object::Array(items) => items.iter_mut().for_each(|item| self.relink(item)),
            Object::Dictionary(entries) | Object::Stream(Stream { dict: entries, .. }) => {
                // A form field's widget leads up to its parent, and from there to every other field.
                if entries.has(b"Rect") {
                    entries.remove(b"Parent");
                }
                entries.iter_mut().for_each(|(_, value)| self.relink(value));
            }
            Object::Reference(id) => {
                let leads_out = |linked: &&Object| {
                    matches!(linked.type_name(), Ok(b"Page" | b"Pages" | b"Catalog"))
                };
                let linked = self
                    .source
                    .get_object(*id)
                    .ok()
                    .filter(|linked| !leads_out(linked));
                *object = linked.map_or(Object::Null, |linked| {
                    Object::Reference(*self.ids.entry(*id).or_insert_with(|| {
                        let copy = self.target.new_object_id();
                        self.waiting.push((linked, copy));
                        copy
                    }))
                });
            }
            _ => {}
        }
    }

    fn finish(mut self) {
        while let Some((object, id)) = self.waiting.pop() {
            let mut copy = object.clone();
            self.relink(&mut copy);
            self.target.set_object(id, copy);
        }
    }
}
