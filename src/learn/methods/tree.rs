//! A decision tree that asks which terms a text has, and so can be read as rules.
//!
//! linfa-trees chooses each question. It is asked for one at a time: below its root it overlooks
//! splits between tied values, and ours are all 0 or 1.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use foldhash::HashMap;
use linfa::Dataset;
use linfa::traits::Fit;
use linfa_trees::DecisionTree;
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::learn::Cancelled;
use crate::learn::features::Term;
use crate::learn::learner::{Predictor, margin_of_chance};
use crate::learn::matrix::{Entry, Input, Matrix};

/// How many terms are put forward for each question.
const SHORTLIST: usize = 12;
/// A question must set apart at least this many examples.
const SMALLEST_LEAF: usize = 2;
/// A leaf's chances lean on those above it as much as on this many examples.
const INHERITED: f32 = 2.0;

/// The root first, and each node before its children.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tree(Vec<Node>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Node {
    /// `yes` is the next node for a text that has the term, and the node after it for any other.
    Question { column: u32, term: Term, yes: usize },
    Leaf {
        examples: Vec<u32>,
        chances: Vec<f32>,
    },
}

struct Example {
    class: usize,
    /// The columns of its terms, in order.
    terms: Vec<u32>,
}

impl Example {
    fn has(&self, column: u32) -> bool {
        self.terms.binary_search(&column).is_ok()
    }
}

pub fn fit(matrix: &Matrix<'_>, cancel: &AtomicBool) -> Result<Tree, Cancelled> {
    let terms: Vec<Option<&Term>> = (0..matrix.columns as u32)
        .map(|column| matrix.term(column))
        .collect();
    let examples = matrix.rows().map(|row| {
        let mut held = row.counts.columns.clone();
        held.retain(|&column| terms[column as usize].is_some());
        held.sort_unstable();
        held.dedup();
        Example {
            class: row.class,
            terms: held,
        }
    });
    let even = vec![1.0 / matrix.classes as f32; matrix.classes];
    let mut waiting = std::collections::VecDeque::from([(examples.collect::<Vec<_>>(), even)]);
    let mut nodes = Vec::new();
    while let Some((mut members, above)) = waiting.pop_front() {
        Cancelled::check(cancel)?;
        members.sort_by_key(|member| member.class);
        let mut examples = vec![0; matrix.classes];
        members
            .iter()
            .for_each(|member| examples[member.class] += 1);
        let chance = |(&count, above): (&u32, f32)| {
            (count as f32 + INHERITED * above) / (members.len() as f32 + INHERITED)
        };
        let chances: Vec<f32> = examples.iter().zip(above).map(chance).collect();
        let asked =
            question(&members).and_then(|column| Some((column, terms[column as usize]?.clone())));
        nodes.push(match asked {
            Some((column, term)) => {
                let yes = nodes.len() + 1 + waiting.len();
                let (having, lacking) = members.into_iter().partition(|member| member.has(column));
                waiting.extend([(having, chances.clone()), (lacking, chances)]);
                Node::Question { column, term, yes }
            }
            None => Node::Leaf { examples, chances },
        });
    }
    Ok(Tree(nodes))
}

/// The column that best divides `members`, which are in order of class.
fn question(members: &[Example]) -> Option<u32> {
    if members.first()?.class == members.last()?.class {
        return None;
    }
    let columns = Some(shortlist(members)).filter(|columns| !columns.is_empty())?;
    let answers = Array2::from_shape_fn((members.len(), columns.len()), |(row, at)| {
        f32::from(members[row].has(columns[at]))
    });
    let dataset = Dataset::new(answers, members.iter().map(|member| member.class).collect());
    let stump = DecisionTree::params()
        .max_depth(Some(1))
        .fit(&dataset)
        .expect("the settings are valid");
    let (at, _, gain) = stump.root_node().split();
    (gain > 0.0).then(|| columns[at])
}

/// The terms whose holders are furthest from the mix of classes in `members`.
fn shortlist(members: &[Example]) -> Vec<u32> {
    #[derive(Default)]
    struct Tally {
        holders: usize,
        class: usize,
        in_class: usize,
        squares: usize,
        overlap: usize,
    }
    let mut tallies: HashMap<u32, Tally> = HashMap::default();
    let mut size_squares = 0;
    for class in members.chunk_by(|a, b| a.class == b.class) {
        size_squares += class.len().pow(2);
        for &column in class.iter().flat_map(|member| &member.terms) {
            let tally = tallies.entry(column).or_default();
            if std::mem::replace(&mut tally.class, class[0].class) != class[0].class {
                tally.in_class = 0;
            }
            tally.squares += 2 * tally.in_class + 1;
            tally.in_class += 1;
            tally.holders += 1;
            tally.overlap += class.len();
        }
    }
    let all = members.len();
    let divides =
        |tally: &Tally| tally.holders.min(all - tally.holders) >= SMALLEST_LEAF.min(all / 2);
    let merit = |tally: &Tally| {
        let share = tally.holders as f64 / all as f64;
        let distance = tally.squares as f64 - 2.0 * share * tally.overlap as f64
            + share * share * size_squares as f64;
        distance / (share * (1.0 - share))
    };
    let dividing = tallies.iter().filter(|(_, tally)| divides(tally));
    let mut ranked: Vec<(f64, u32)> = dividing
        .map(|(&column, tally)| (merit(tally), column))
        .collect();
    // Of equals, the lower column is the commoner term.
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    ranked
        .iter()
        .take(SHORTLIST)
        .map(|&(_, column)| column)
        .collect()
}

impl Tree {
    /// The columns to which a text answers yes, and the chances where it ends.
    fn walk(&self, input: Input<'_>) -> (Vec<u32>, &[f32]) {
        let (mut at, mut held) = (0, Vec::new());
        loop {
            match &self.0[at] {
                Node::Leaf { chances, .. } => return (held, chances),
                Node::Question { column, yes, .. } if input.counts.columns.contains(column) => {
                    held.push(*column);
                    at = *yes;
                }
                Node::Question { yes, .. } => at = yes + 1,
            }
        }
    }

    pub fn rules(&self, class_names: &[&str]) -> String {
        let mut rules = String::new();
        let mut waiting = vec![(0, 0, false)];
        while let Some((at, depth, is_alternative)) = waiting.pop() {
            let indent = "\n".to_owned() + &"  ".repeat(depth);
            let otherwise = if is_alternative { "else " } else { "" };
            match &self.0[at] {
                Node::Question { term, yes, .. } => {
                    rules += &format!("{indent}{otherwise}if {term}:");
                    waiting.extend([(yes + 1, depth, true), (*yes, depth + 1, false)]);
                }
                Node::Leaf { examples, .. } => {
                    if is_alternative {
                        rules += &format!("{indent}else:");
                    }
                    let all: u32 = examples.iter().sum();
                    let commonest = examples
                        .iter()
                        .zip(class_names)
                        .min_by_key(|&(count, _)| Reverse(count));
                    rules.extend(
                        commonest.map(|(count, name)| format!(" {name} ({count} of {all})")),
                    );
                }
            }
        }
        rules.trim_start().to_owned()
    }
}

impl Predictor for Tree {
    fn margins(&self, input: Input<'_>) -> Vec<f32> {
        self.walk(input)
            .1
            .iter()
            .copied()
            .map(margin_of_chance)
            .collect()
    }

    fn contributions(&self, input: Input<'_>, class: usize) -> Vec<Entry> {
        let (held, chances) = self.walk(input);
        let value = chances[class] / held.len() as f32;
        held.into_iter()
            .map(|column| Entry { column, value })
            .collect()
    }

    fn has_shape(&self, _: usize, classes: usize) -> bool {
        let is_whole = |(at, node): (usize, &Node)| match node {
            Node::Question { yes, .. } => (at + 1..self.0.len() - 1).contains(yes),
            Node::Leaf { chances, .. } => chances.len() == classes,
        };
        !self.0.is_empty() && self.0.iter().enumerate().all(is_whole)
    }
}
