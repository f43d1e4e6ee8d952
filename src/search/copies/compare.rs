//! Whether two similar texts are one document read twice, or two from one template.
//!
//! How much they differ cannot tell: order 42 is closer to order 41 than a poor scan of order 41 is.
//! The kind of difference can. Reading drops, adds and garbles words, while an author puts another
//! number or name in the same place.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::fingerprint::{combine, hash, is_in_heading};
use crate::search::analysed::Analysed;

/// Two empty words at each end let the first and last ones be part of three triples too.
const MARGIN: usize = 2;
/// The share of words that must be in triples which both have, without and with OCR.
const LEAST_SHARED: f32 = 0.85;
const LEAST_SHARED_BY_SCANS: f32 = 0.6;
/// This many garbled words show OCR, even where a scanner did it and left a text layer.
const SLIPS_OF_A_SCAN: usize = 3;
/// OCR changes a word past recognition, or a number, at most once in so many words and lesser slips.
const WORDS_A_MISREADING: usize = 150;
const SLIPS_A_MISREADING: usize = 4;
/// How many places on each side are tried for a gap, and how much longer it may be there.
const PLACES_TRIED: usize = 4;
const MOST_ADDED_WORDS: usize = 6;
/// Of a longer difference only the start is compared.
const MOST_LETTERS: usize = 200;

struct Text<'a> {
    words: Vec<&'a str>,
    hashes: Vec<u64>,
    vocabulary: HashSet<u64>,
    /// By the hash of two words, the positions that follow them.
    after_pairs: HashMap<u64, Vec<usize>>,
}

#[derive(PartialEq)]
enum Difference {
    /// The same words, split or ordered otherwise.
    Layout,
    OneLetter,
    Garbled,
    OtherWords,
    OtherNumber,
    OtherNumberInHeading,
}

pub fn same_document(a: &Analysed, b: &Analysed) -> bool {
    let (ours, theirs) = (Text::of(a), Text::of(b));
    let (our_gaps, their_gaps) = (ours.gaps(&theirs), theirs.gaps(&ours));
    let shared = ours
        .share_outside(&our_gaps)
        .min(theirs.share_outside(&their_gaps));

    let both_ways = [
        ours.differences(our_gaps, &theirs),
        theirs.differences(their_gaps, &ours),
    ];
    let count = |kinds: &[Difference]| {
        let [ours, theirs] = both_ways
            .each_ref()
            .map(|all| all.iter().filter(|d| kinds.contains(d)).count());
        ours.max(theirs)
    };

    use Difference::*;
    let changes = count(&[OtherWords, OtherNumber]);
    let slips = count(&[OneLetter, Garbled]);
    let scanned = a.is_scanned() || b.is_scanned() || slips >= SLIPS_OF_A_SCAN;
    let misreadings = (ours.words.len() / WORDS_A_MISREADING).min(slips / SLIPS_A_MISREADING);
    count(&[OtherNumberInHeading]) == 0
        && match scanned {
            true => shared >= LEAST_SHARED_BY_SCANS && changes <= misreadings,
            false => shared >= LEAST_SHARED && changes + count(&[Garbled]) == 0,
        }
}

/// What stands in the same place of the two texts.
fn difference(
    (ours, our_gap): (&Text, Range<usize>),
    (theirs, their_gap): (&Text, Range<usize>),
) -> Difference {
    let (our_number, their_number) = (ours.digits(&our_gap), theirs.digits(&their_gap));
    let (a, b) = (ours.letters(&our_gap), theirs.letters(&their_gap));
    let is_new = ours.has_news(&our_gap, theirs) || theirs.has_news(&their_gap, ours);
    // Only some formats give a footnote's mark, which clings to its word.
    let unmarked = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    if a == b || a == unmarked(&b) || b == unmarked(&a) {
        return Difference::Layout;
    }
    let in_step = our_gap.len() == their_gap.len();
    let both_numbered = !our_number.is_empty() && !their_number.is_empty();
    // A page or list number that only one format prints adds a word; another number does not.
    let one_added = our_number.contains(&their_number) || their_number.contains(&our_number);
    let numbers_in = |text: &Text, gap| text.numbers(gap).count();
    let as_many = numbers_in(ours, &our_gap) == numbers_in(theirs, &their_gap);
    if both_numbered && our_number != their_number && (as_many || !one_added) && (is_new || in_step)
    {
        return match is_in_heading(our_gap.start) {
            true => Difference::OtherNumberInHeading,
            false => Difference::OtherNumber,
        };
    }
    let lengths = [a.chars().count(), b.chars().count()];
    let (shorter, longer) = (lengths[0].min(lengths[1]), lengths[0].max(lengths[1]));
    match strsim::levenshtein(&a, &b) {
        _ if !is_new => Difference::Layout,
        1 => Difference::OneLetter,
        distance if distance * 2 <= longer || shorter < 4 => Difference::Garbled,
        _ => Difference::OtherWords,
    }
}

impl<'a> Text<'a> {
    fn of(document: &'a Analysed) -> Self {
        let mut words = vec![""; MARGIN];
        words.extend(document.words().map(|word| word.folded));
        words.extend([""; MARGIN]);
        let hashes: Vec<_> = words.iter().map(|word| hash(word)).collect();
        let mut after_pairs = HashMap::<_, Vec<_>>::default();
        for (pair, after) in hashes.windows(2).zip(2..) {
            after_pairs.entry(combine(pair)).or_default().push(after);
        }
        Self {
            words,
            after_pairs,
            vocabulary: hashes.iter().copied().collect(),
            hashes,
        }
    }

    /// The runs of words that are in no triple which the other text has too.
    fn gaps(&self, other: &Self) -> Vec<Range<usize>> {
        let known: HashSet<_> = other.hashes.windows(3).map(combine).collect();
        let (mut gaps, mut covered_to) = (Vec::new(), MARGIN);
        let triples = self.hashes.windows(3).map(combine).enumerate();
        let shared = triples.filter_map(|(at, triple)| known.contains(&triple).then_some(at));
        for at in shared.chain([self.words.len() - MARGIN]) {
            if at > covered_to {
                gaps.push(covered_to..at);
            }
            covered_to = at + 3;
        }
        gaps
    }

    fn share_outside(&self, gaps: &[Range<usize>]) -> f32 {
        let inside: usize = gaps.iter().map(Range::len).sum();
        1.0 - inside as f32 / (self.words.len() - 2 * MARGIN).max(1) as f32
    }

    /// How each gap differs from what the other text has in its place, if it has anything.
    fn differences(&self, gaps: Vec<Range<usize>>, other: &Self) -> Vec<Difference> {
        let differences = gaps.into_iter().filter_map(|gap| {
            let theirs = self.counterpart(&gap, other).filter(|t| !t.is_empty())?;
            Some(difference((self, gap), (other, theirs)))
        });
        differences.collect()
    }

    /// The nearest run of the other text that has the same two words before and after it.
    fn counterpart(&self, gap: &Range<usize>, other: &Self) -> Option<Range<usize>> {
        let (before, after) = (&self.hashes[gap.start - 2..], &self.hashes[gap.end..]);
        let starts = other.after_pairs.get(&combine(&before[..2]))?;
        let middle = starts.partition_point(|&start| start < gap.start);
        let near = starts.iter().skip(middle.saturating_sub(PLACES_TRIED));
        let runs = near.take(2 * PLACES_TRIED).filter_map(|&start| {
            let pairs = other.hashes[start..].windows(2);
            let mut within_reach = pairs.take(gap.len() + MOST_ADDED_WORDS);
            Some(start..start + within_reach.position(|pair| *pair == after[..2])?)
        });
        runs.min_by_key(|run| run.start.abs_diff(gap.start))
    }

    fn has_news(&self, gap: &Range<usize>, other: &Self) -> bool {
        let mut hashes = self.hashes[gap.clone()].iter();
        hashes.any(|hash| !other.vocabulary.contains(hash))
    }

    /// Words that are at least half digits, such as `41` and `41a`.
    fn numbers(&self, gap: &Range<usize>) -> impl Iterator<Item = &&str> {
        let words = self.words[gap.clone()].iter();
        words.filter(|word| word.bytes().filter(u8::is_ascii_digit).count() * 2 >= word.len())
    }

    /// The digits of its numbers, with the letters that OCR puts for 0 and 1 read as those.
    fn digits(&self, gap: &Range<usize>) -> String {
        let characters = self.numbers(gap).flat_map(|word| word.chars());
        let digits = characters.filter_map(|c| match c {
            'o' => Some('0'),
            'l' | 'i' => Some('1'),
            _ => c.is_ascii_digit().then_some(c),
        });
        digits.take(MOST_LETTERS).collect()
    }

    fn letters(&self, gap: &Range<usize>) -> String {
        let letters = self.words[gap.clone()].iter().flat_map(|word| word.chars());
        let letters: String = letters.take(MOST_LETTERS).collect();
        letters.replace("rn", "m")
    }
}
