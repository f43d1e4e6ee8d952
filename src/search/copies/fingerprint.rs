//! A few bytes from which to tell that two texts cannot be copies.

use serde::{Deserialize, Serialize};

use crate::search::analysed::{Analysed, OPENING_WORDS};

/// Shorter texts are alike by chance.
const FEWEST_WORDS: usize = 12;
const BINS: usize = 96;
const WORDING_PROBES: usize = 6;
/// A scan with one word in five misread still shares this much with its original.
const LEAST_RESEMBLANCE: f32 = 0.25;
/// A document's own number and date are among its first few numbers.
const LEADING_NUMBERS: usize = 4;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fingerprint {
    words: u32,
    /// One-permutation MinHash of word triples: a byte of each bin's least hash, or 0 for none.
    sketch: Vec<u8>,
    /// The numbers near the start, each as the hashes of the words around it and of itself.
    heading: Vec<(u32, u32)>,
}

impl Fingerprint {
    /// With its probes. `None` while pages await OCR, and for a text too short to judge.
    pub fn of(document: &Analysed) -> Option<(Self, Vec<i64>)> {
        let (mut hashes, mut numbers) = (Vec::new(), Vec::new());
        for word in document.words() {
            if is_number(word.folded) {
                numbers.push(hashes.len());
            }
            hashes.push(hash(word.folded));
        }
        if hashes.len() < FEWEST_WORDS || document.source.pages.iter().any(|p| p.awaits_ocr) {
            return None;
        }
        let mut least = [u64::MAX; BINS];
        for triple in hashes.windows(3).map(combine) {
            let bin = &mut least[triple as usize % BINS];
            *bin = triple.min(*bin);
        }

        let bands = least.chunks(BINS / WORDING_PROBES);
        let mut probes: Vec<_> = bands.filter_map(|b| b.iter().copied().min()).collect();
        probes.retain(|&probe| probe != u64::MAX);
        // These tell one document of a much-used template from the rest.
        let values: Vec<_> = numbers.iter().map(|&at| hashes[at]).collect();
        probes.push(combine(&hashes));
        if !values.is_empty() {
            probes.push(combine(&values));
            probes.push(combine(&values[..values.len().min(LEADING_NUMBERS)]));
        }
        probes.sort_unstable();
        probes.dedup();

        let around = |at: usize| {
            let neighbour = |at| hashes.get(at).copied().unwrap_or_default();
            combine(&[neighbour(at.wrapping_sub(1)), neighbour(at + 1)])
        };
        let heading = numbers.iter().take_while(|&&at| is_in_heading(at));
        let byte = |&least: &u64| match least {
            u64::MAX => 0,
            _ => (least >> 16) as u8 | 1,
        };
        let fingerprint = Self {
            words: hashes.len() as u32,
            sketch: least.iter().map(byte).collect(),
            heading: heading
                .map(|&at| (around(at) as u32, hashes[at] as u32))
                .collect(),
        };
        Some((fingerprint, probes.iter().map(|&p| p as i64).collect()))
    }

    /// How much wording the two share, unless they are plainly different documents.
    pub fn may_copy(&self, other: &Self) -> Option<f32> {
        let (mut equal, mut used) = (0u16, 0u16);
        for (ours, theirs) in self.sketch.iter().zip(&other.sketch) {
            equal += u16::from(ours == theirs && *ours != 0);
            used += u16::from(ours | theirs != 0);
        }
        let resemblance = f32::from(equal) / f32::from(used.max(1));
        let alike = resemblance >= LEAST_RESEMBLANCE
            && self.words.min(other.words) * 3 >= self.words.max(other.words) * 2;
        (alike && !self.is_numbered_otherwise(other)).then_some(resemblance)
    }

    fn is_numbered_otherwise(&self, other: &Self) -> bool {
        let mut only_ours = self.heading.iter().filter(|n| !other.heading.contains(n));
        only_ours.any(|ours| {
            let mut in_its_place = other.heading.iter().filter(|theirs| theirs.0 == ours.0);
            in_its_place.any(|theirs| !self.heading.contains(theirs))
        })
    }
}

pub fn is_in_heading(position: usize) -> bool {
    position < 2 * OPENING_WORDS as usize
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// FNV-1a. Probes are stored, so the hash must be the same in every build.
pub fn hash(word: &str) -> u64 {
    word.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

pub fn combine(hashes: &[u64]) -> u64 {
    hashes.iter().fold(0, |all, hash| {
        let mixed = (all ^ hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 29
    })
}
