//! Turning a batch of documents into a segment.

use foldhash::HashMap;

use super::packing::put_number;
use super::postings::{ListWriter, Posting, Zone};
use super::segment::{Form, Writer};
use super::{VERSION, label_key};
use crate::search::analysed::Analysed;
use crate::store::search::segments::Segment;
use crate::store::{Db, DocumentId, RegisterNumber, Result};
use crate::text::{Stemmer, Word, Words, words};

#[derive(Default)]
pub struct Builder {
    documents: Vec<DocumentId>,
    lengths: Vec<u32>,
    dictionary: Dictionary,
    /// The current document's words, as entry and position.
    occurrences: Vec<(u32, u32)>,
}

#[derive(Default)]
struct Dictionary {
    places: HashMap<Box<str>, u32>,
    entries: Vec<Draft>,
}

#[derive(Default)]
struct Draft {
    list: ListWriter,
    forms: Vec<u8>,
    /// A bit for each way in which the word has been stemmed: by script, in English or not.
    stemmed: u8,
}

impl Dictionary {
    fn place(&mut self, key: &str) -> u32 {
        if let Some(&place) = self.places.get(key) {
            return place;
        }
        let place = self.entries.len() as u32;
        self.places.insert(key.into(), place);
        self.entries.push(Draft::default());
        place
    }

    fn enter(&mut self, word: &Word, stemmer: &mut Stemmer) -> u32 {
        let place = self.place(word.folded);
        let way = 1 << (word.script as u8 * 2 + u8::from(stemmer.reads_english()));
        let stemmed = &mut self.entries[place as usize].stemmed;
        if *stemmed & way == 0 {
            *stemmed |= way;
            stemmer.stems(word.folded, word.script, |stem| {
                let (reading, key) = (stem.as_bytes()[0], &stem[1..]);
                let (entry, word) = match key == word.folded {
                    true => (place, &[][..]),
                    false => (self.place(key), word.folded.as_bytes()),
                };
                Form { reading, word }.put(&mut self.entries[entry as usize].forms);
            });
        }
        place
    }
}

impl Builder {
    pub fn add(&mut self, document: &Analysed) {
        let mut position = 0;
        for page in &document.pages {
            self.add_words(page, &mut position);
        }
        let length = position;
        let names = document.source.names.iter().map(|name| words(name));
        for name in names {
            // The gap keeps a phrase from running on into a name.
            position += 1;
            self.add_words(&name, &mut position);
            self.add_label(&name, &mut position);
        }
        let whole @ RegisterNumber { year, number } = document.source.number;
        for label in [
            whole.to_string(),
            format!("{year}-{number}"),
            format!("{number:06}"),
        ] {
            self.add_label(&words(&label), &mut position);
        }

        let (ordinal, zones) = (self.documents.len() as u32, document.zones());
        let mut steps = Vec::new();
        self.occurrences.sort_unstable();
        for same in self.occurrences.chunk_by(|a, b| a.0 == b.0) {
            steps.clear();
            let mut last = 0;
            for &(_, position) in same {
                put_number(&mut steps, position - last);
                last = position;
            }
            let (entry, first) = same[0];
            self.dictionary.entries[entry as usize].list.push(Posting {
                ordinal,
                count: same.len() as u32,
                zone: match last >= length {
                    true => Zone::Title,
                    false => zones.at(first),
                },
                steps: &steps,
            });
        }
        self.occurrences.clear();
        self.documents.push(document.source.id);
        self.lengths.push(length);
    }

    fn add_words(&mut self, words: &Words, position: &mut u32) {
        let mut stemmer = Stemmer::for_text(words);
        for word in words.iter() {
            let entry = self.dictionary.enter(&word, &mut stemmer);
            self.occurrences.push((entry, *position));
            *position += 1;
        }
    }

    fn add_label(&mut self, label: &Words, position: &mut u32) {
        let entry = self.dictionary.place(&label_key(label));
        self.occurrences.push((entry, *position));
        *position += 1;
    }

    pub async fn store(self, db: &mut Db) -> Result<()> {
        if self.documents.is_empty() {
            return Ok(());
        }
        let segment = Segment::reserve(db, VERSION).await?;
        let mut writer = Writer::new(segment, self.documents, self.lengths);
        let mut keys: Vec<_> = self.dictionary.places.into_iter().collect();
        keys.sort_unstable();
        for (key, place) in keys {
            let Draft { list, forms, .. } = &self.dictionary.entries[place as usize];
            writer.add(db, key.as_bytes(), forms, list).await?;
        }
        writer.finish(db).await
    }
}
