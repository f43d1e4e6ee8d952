//! One number for all the forms of a word.

use foldhash::HashMap;

use super::{Script, Stemmer};

/// A word with all its forms. Numbers count up from 0, in order of first sight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(pub u32);

/// Numbers words so that those which a phrase would match alike are mostly equal.
///
/// Sharing a stem is not transitive, so a word is compared only with each term's first form.
#[derive(Debug, Default)]
pub struct Terms {
    by_stem: HashMap<Box<str>, TermId>,
    count: u32,
}

impl Terms {
    pub fn count(&self) -> usize {
        self.count as usize
    }

    pub fn id(&mut self, folded: &str, script: Script, stemmer: &mut Stemmer) -> TermId {
        let mut known = None;
        stemmer.stems(folded, script, |stem| {
            known = known.or_else(|| self.by_stem.get(stem).copied());
        });
        known.unwrap_or_else(|| {
            let id = TermId(self.count);
            self.count += 1;
            stemmer.stems(folded, script, |stem| {
                self.by_stem.insert(stem.into(), id);
            });
            id
        })
    }
}
