//! Precision, recall and confusions by category, from guesses whose truth is known.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::decision::Percent;
use crate::rules::CategoryId;

const CONFUSIONS: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scorecard {
    /// Means over the categories that have documents. One that was never guessed counts as 0.
    pub macro_precision: f32,
    pub macro_recall: f32,
    pub macro_f1: f32,
    /// In order of id.
    pub categories: Vec<CategoryResult>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CategoryResult {
    pub category: CategoryId,
    pub documents: usize,
    /// The share of its guesses that were right; `None` if it was never guessed.
    pub precision: Option<f32>,
    /// The share of its documents that were guessed; `None` if it has none.
    pub recall: Option<f32>,
    pub f1: f32,
    /// What its documents were most often taken for.
    pub confusions: Vec<Confusion>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Confusion {
    pub category: CategoryId,
    pub documents: usize,
}

#[derive(Default)]
struct Tally<'a> {
    documents: usize,
    own: f64,
    guessed: f64,
    right: f64,
    taken_for: BTreeMap<&'a CategoryId, usize>,
}

/// `part` of `whole`, unless that is nothing.
pub fn share(part: f64, whole: f64) -> Option<f32> {
    (whole > 0.0).then(|| (part / whole) as f32)
}

impl Scorecard {
    /// Takes each document's true category, its guess, and its weight in the shares.
    pub fn new<'a>(
        answers: impl Iterator<Item = (&'a CategoryId, Option<&'a CategoryId>, f32)>,
    ) -> Self {
        let mut tallies: BTreeMap<&CategoryId, Tally<'_>> = BTreeMap::new();
        for (truth, guess, weight) in answers {
            let tally = tallies.entry(truth).or_default();
            tally.documents += 1;
            tally.own += f64::from(weight);
            let Some(guess) = guess else { continue };
            if guess == truth {
                tally.right += f64::from(weight);
            } else {
                *tally.taken_for.entry(guess).or_default() += 1;
            }
            tallies.entry(guess).or_default().guessed += f64::from(weight);
        }
        let categories: Vec<_> = tallies
            .into_iter()
            .map(|(category, tally)| tally.result(category))
            .collect();
        let present = || categories.iter().filter(|result| result.documents > 0);
        let mean = |of: fn(&CategoryResult) -> Option<f32>| {
            present().filter_map(of).fold(0.0, |sum, share| sum + share)
                / present().count().max(1) as f32
        };
        Self {
            macro_precision: mean(|result| result.precision),
            macro_recall: mean(|result| result.recall),
            macro_f1: mean(|result| Some(result.f1)),
            categories,
        }
    }
}

impl Tally<'_> {
    fn result(self, category: &CategoryId) -> CategoryResult {
        let confusion = |(category, documents): (&CategoryId, usize)| Confusion {
            category: category.clone(),
            documents,
        };
        let mut confusions: Vec<_> = self.taken_for.into_iter().map(confusion).collect();
        confusions.sort_by_key(|confusion| std::cmp::Reverse(confusion.documents));
        confusions.truncate(CONFUSIONS);
        CategoryResult {
            category: category.clone(),
            documents: self.documents,
            precision: share(self.right, self.guessed),
            recall: share(self.right, self.own),
            f1: share(2.0 * self.right, self.own + self.guessed).unwrap_or(0.0),
            confusions,
        }
    }
}

impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self
            .categories
            .iter()
            .map(|result| result.category.as_str().chars().count())
            .fold(8, usize::max);
        let cell =
            |share: Option<f32>| share.map_or("-".to_owned(), |share| Percent(share).to_string());
        writeln!(
            f,
            "{:width$}  documents  precision  recall      F1  taken for",
            "category"
        )?;
        for result in &self.categories {
            let (precision, recall) = (cell(result.precision), cell(result.recall));
            write!(
                f,
                "{:width$}  {:>9}  {precision:>9}  {recall:>6}  {:>6}",
                result.category,
                result.documents,
                Percent(result.f1)
            )?;
            for (rank, confusion) in result.confusions.iter().enumerate() {
                write!(
                    f,
                    "{} {} ({})",
                    if rank == 0 { " " } else { "," },
                    confusion.category,
                    confusion.documents
                )?;
            }
            writeln!(f)?;
        }
        let [precision, recall, f1] =
            [self.macro_precision, self.macro_recall, self.macro_f1].map(Percent);
        write!(f, "Macro precision {precision}, recall {recall}, F1 {f1}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_and_confusions_are_counted_by_category() {
        let [a, b, c] = ["a", "b", "c"].map(CategoryId::new);
        let answers = [
            (&a, Some(&a)),
            (&a, Some(&b)),
            (&a, Some(&c)),
            (&a, Some(&c)),
            (&b, Some(&b)),
            (&b, None),
        ];
        let card = Scorecard::new(
            answers
                .into_iter()
                .map(|(truth, guess)| (truth, guess, 1.0)),
        );
        assert_eq!(
            card.to_string(),
            "category  documents  precision  recall      F1  taken for\n\
             a                 4     100.0%   25.0%   40.0%  c (2), b (1)\n\
             b                 2      50.0%   50.0%   50.0%\n\
             c                 0       0.0%       -    0.0%\n\
             Macro precision 75.0%, recall 37.5%, F1 45.0%"
        );
    }
}
