//! Which examples are related, and folds that keep them together.
//!
//! An example that is tested while its copy, or the letter that it quotes, is in the training
//! folds passes too easily: next month's documents will have no such help.

use foldhash::HashMap;

use super::corpus::Document;
use super::features::View;

pub const FOLDS: usize = 5;

/// With this many different members, a family is a template that the office keeps using.
const TEMPLATE_MEMBERS: usize = 10;
/// How many of the latest families under each probe a text is compared with.
const CANDIDATES: usize = 8;
/// A word pair in at most this many examples is rare.
const RARE: usize = 50;
/// How many rare word pairs two examples must share to be related: a quotation, a signature.
const SHARED_PAIRS: usize = 16;
/// Related examples are joined until they make up this share of their class.
const LARGEST_GROUP: f32 = 0.1;

/// The near-copies of an example within its class, itself included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Family {
    /// The index of the oldest, which all the others resemble.
    pub founder: usize,
    pub members: usize,
    /// A template is spread over the folds, since it will be met again. How well it is recognised
    /// says nothing about other documents, and must be measured apart from them.
    pub is_template: bool,
    /// How many members have this very text.
    pub copies: usize,
}

pub(super) fn families(documents: &[Document]) -> Vec<Family> {
    let mut founders_by_probe: HashMap<(usize, u16), Vec<usize>> = HashMap::default();
    let mut founders_by_text: HashMap<(usize, u64), (usize, usize)> = HashMap::default();
    // For each founder: its family's members, and how many different texts they have.
    let mut sizes = vec![(0, 0); documents.len()];
    for (index, document) in documents.iter().enumerate() {
        let (founder, copies) = founders_by_text
            .entry((document.class, document.digest))
            .or_insert_with(|| {
                let probes = || {
                    document
                        .sketch
                        .probes()
                        .map(|probe| (document.class, probe))
                };
                let bar = document.sketch.near_copy_bar();
                let closest = probes()
                    .filter_map(|probe| founders_by_probe.get(&probe))
                    .flat_map(|founders| founders.iter().rev().take(CANDIDATES))
                    .map(|&founder| {
                        (
                            documents[founder].sketch.resemblance(&document.sketch),
                            founder,
                        )
                    })
                    .filter(|&(resemblance, _)| resemblance >= bar)
                    .max_by(|a, b| a.0.total_cmp(&b.0));
                let founder = closest.map_or(index, |(_, founder)| founder);
                if founder == index {
                    probes()
                        .for_each(|probe| founders_by_probe.entry(probe).or_default().push(index));
                }
                sizes[founder].1 += 1;
                (founder, 0)
            });
        *copies += 1;
        sizes[*founder].0 += 1;
    }
    let family = |document: &Document| {
        let (founder, copies) = founders_by_text[&(document.class, document.digest)];
        let (members, texts) = sizes[founder];
        Family {
            founder,
            members,
            is_template: texts >= TEMPLATE_MEMBERS,
            copies,
        }
    };
    documents.iter().map(family).collect()
}

/// Each example's fold. Groups go, oldest first, to the fold that has least of their class, so
/// new examples seldom move the old ones.
pub(super) fn folds(
    documents: &[Document],
    families: &[Family],
    class_sizes: &[usize],
    columns: usize,
) -> Vec<usize> {
    let mut groups = Groups {
        parents: (0..documents.len()).collect(),
        sizes: vec![1; documents.len()],
    };
    let mut first_with_text = HashMap::default();
    for (index, (document, family)) in documents.iter().zip(families).enumerate() {
        let original = *first_with_text
            .entry((document.class, document.digest))
            .or_insert(index);
        groups.join(
            index,
            if family.is_template {
                original
            } else {
                family.founder
            },
            usize::MAX,
        );
    }
    for (_, a, b) in relations(documents, columns) {
        groups.join(
            a,
            b,
            (class_sizes[documents[a].class] as f32 * LARGEST_GROUP) as usize,
        );
    }

    let mut filled = vec![[0; FOLDS]; class_sizes.len()];
    let mut folds = vec![0; documents.len()];
    for (index, document) in documents.iter().enumerate() {
        let oldest = groups.root(index);
        if oldest == index {
            // Classes start at different folds, or the first fold would hold every lone example.
            let turns = (0..FOLDS).map(|turn| (document.class + turn) % FOLDS);
            let filled = &mut filled[document.class];
            folds[index] = turns.min_by_key(|&fold| filled[fold]).unwrap_or(0);
            filled[folds[index]] += groups.sizes[index];
        }
        folds[index] = folds[oldest];
    }
    folds
}

/// Examples of one class that share rare wording, and how much: the closest first.
fn relations(documents: &[Document], columns: usize) -> Vec<(usize, usize, usize)> {
    let pairs = |index: usize| {
        let counts = &documents[index].counts;
        counts.columns[counts.range(View::Pairs)]
            .iter()
            .map(|&column| column as usize)
    };
    let mut holders = vec![0u32; columns];
    (0..documents.len())
        .flat_map(pairs)
        .for_each(|column| holders[column] += 1);

    // Each rare pair heads a chain, through `links`, of the examples so far that hold it.
    const END: u32 = u32::MAX;
    let mut heads = vec![END; columns];
    let mut links: Vec<(u32, u32)> = Vec::new();
    let mut relations = Vec::new();
    let mut met = Vec::new();
    for (index, document) in documents.iter().enumerate() {
        for column in
            pairs(index).filter(|&column| (2..=RARE).contains(&(holders[column] as usize)))
        {
            let mut link = heads[column];
            while let Some(&(earlier, next)) = links.get(link as usize) {
                met.push(earlier as usize);
                link = next;
            }
            links.push((index as u32, heads[column]));
            heads[column] = links.len() as u32 - 1;
        }
        met.sort_unstable();
        for shared in met.chunk_by(|a, b| a == b) {
            if shared.len() >= SHARED_PAIRS && documents[shared[0]].class == document.class {
                relations.push((shared.len(), shared[0], index));
            }
        }
        met.clear();
    }
    relations.sort_unstable_by(|a, b| b.cmp(a));
    relations
}

/// Disjoint sets of examples, each named by its oldest.
struct Groups {
    parents: Vec<usize>,
    sizes: Vec<usize>,
}

impl Groups {
    fn root(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    fn join(&mut self, a: usize, b: usize, largest: usize) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b && self.sizes[a] + self.sizes[b] <= largest {
            self.parents[a.max(b)] = a.min(b);
            self.sizes[a.min(b)] += self.sizes[a.max(b)];
        }
    }
}
