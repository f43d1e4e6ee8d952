//! A small fingerprint of a text's wording, from which resemblance can be estimated.

use serde::{Deserialize, Serialize};

use super::features::{hash_text, pairs};
use crate::text::{Word, Words};

const BINS: usize = 256;
const ROW: usize = 32;
const EMPTY: u8 = 0;
/// The resemblance from which two long texts are near-copies.
const NEAR_COPY: f32 = 0.45;
/// Short texts share wording by chance, so they need as many more common pairs as this.
const CHANCE_PAIRS: f32 = 4.0;
/// How many of a text's hashes [`Sketch::probes`] gives.
const PROBES: usize = 12;

/// One-permutation MinHash of a text's word pairs: a byte of the least hash in each bin.
/// Numbers are left out of it, so order 41 and order 42 have the same sketch.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sketch([[u8; ROW]; BINS / ROW]);

impl Sketch {
    pub fn of(words: &Words) -> Self {
        let letters =
            |word: Word<'_>| hash_text(word.folded.trim_matches(|c: char| c.is_ascii_digit()));
        let hashes: Vec<u64> = words.iter().map(letters).collect();
        let mut least = [u64::MAX; BINS];
        for pair in pairs(&hashes) {
            let bin = &mut least[pair as usize % BINS];
            *bin = pair.min(*bin);
        }
        let mut bins = [[EMPTY; ROW]; BINS / ROW];
        for (bin, least) in bins.as_flattened_mut().iter_mut().zip(least) {
            if least != u64::MAX {
                *bin = ((least / BINS as u64) % 255) as u8 + 1;
            }
        }
        Self(bins)
    }

    /// About the share of the two texts' word pairs that both have: their Jaccard index.
    pub fn resemblance(&self, other: &Self) -> f32 {
        // Counting in byte lanes lets the compiler use vector instructions.
        let (mut equal, mut empty) = ([0u8; ROW], [0u8; ROW]);
        for (ours, theirs) in self.0.iter().zip(&other.0) {
            for lane in 0..ROW {
                equal[lane] += u8::from(ours[lane] == theirs[lane]);
                empty[lane] += u8::from(ours[lane] | theirs[lane] == EMPTY);
            }
        }
        let total = |lanes: [u8; ROW]| lanes.into_iter().map(u32::from).sum::<u32>();
        let (equal, empty) = (total(equal), total(empty));
        (equal - empty) as f32 / (BINS as u32 - empty).max(1) as f32
    }

    /// The resemblance from which another text is a near-copy of this one.
    pub fn near_copy_bar(&self) -> f32 {
        (NEAR_COPY + CHANCE_PAIRS / self.size() as f32).min(1.0)
    }

    /// About how many distinct word pairs a short text has. It levels off at 256.
    pub fn size(&self) -> usize {
        self.0
            .as_flattened()
            .iter()
            .filter(|&&bin| bin != EMPTY)
            .count()
    }

    /// A few numbers, of which near-copies almost surely share one.
    pub(super) fn probes(&self) -> impl Iterator<Item = u16> {
        let bins = self.0.as_flattened().iter().zip(0..=u8::MAX);
        bins.filter(|&(&bin, _)| bin != EMPTY)
            .map(|(&bin, at)| u16::from_be_bytes([at, bin]))
            .take(PROBES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::words;

    fn sketch(seeds: std::ops::Range<u64>) -> Sketch {
        let word = |seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            (0..8)
                .map(|_| random.lowercase())
                .chain([' '])
                .collect::<String>()
        };
        Sketch::of(&words(&seeds.map(word).collect::<String>()))
    }

    #[test]
    fn resemblance_is_near_the_share_of_common_wording_at_any_length() {
        for third in [15, 100, 1000] {
            let estimate = sketch(0..3 * third).resemblance(&sketch(third..4 * third));
            assert!((estimate - 0.5).abs() < 0.12, "{estimate} at {third}");
            assert!(sketch(0..third).resemblance(&sketch(third..2 * third)) < 0.05);
        }
    }

    #[test]
    fn empty_texts_resemble_nothing() {
        assert_eq!(sketch(0..0).resemblance(&sketch(0..0)), 0.0);
    }
}
