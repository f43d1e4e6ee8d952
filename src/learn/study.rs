//! Trains a classifier, and finds out what it would have said of each example had it not seen it.

use std::sync::atomic::AtomicBool;

use super::Cancelled;
use super::classifier::{Classifier, Opinion};
use super::corpus::{Corpus, Document, Selection, select};
use super::kin::{self, FOLDS, Family};
use super::learner::{Fitted, LearnerKind};
use super::matrix::{Input, Matrix};
use super::sketch::Sketch;
use super::weighting::Weighting;

/// A study fits its learner for each fold, and then to all examples.
pub const FITS: usize = FOLDS + 1;

/// The lists are in the order of the examples.
pub struct Study {
    pub classifier: Classifier,
    /// The opinion of a classifier trained without the example and its kin.
    pub held_out: Vec<Opinion>,
    pub families: Vec<Family>,
    pub sketches: Vec<Sketch>,
}

/// `corpus` must have an example of each of `classes` classes, and at least one. `on_fit` is
/// called after each of [`FITS`].
pub fn study(
    corpus: Corpus,
    classes: usize,
    cancel: &AtomicBool,
    on_fit: &dyn Fn(),
) -> Result<Study, Cancelled> {
    let Corpus {
        learner,
        terms,
        vocabulary,
        mut documents,
    } = corpus;
    let keys = vocabulary.into_keys();
    let mut class_sizes = vec![0; classes];
    documents
        .iter()
        .for_each(|document| class_sizes[document.class] += 1);
    let families = kin::families(&documents);
    Cancelled::check(cancel)?;
    let folds = kin::folds(&documents, &families, &class_sizes, keys.len());
    Cancelled::check(cancel)?;
    let selection = select(&keys, &mut documents, &class_sizes);

    let mut trainer = Trainer {
        documents: &documents,
        selection: &selection,
        learner,
        matrix: Matrix::new(
            &selection.keys,
            &terms,
            classes,
            documents
                .iter()
                .map(|document| document.counts.columns.len())
                .sum(),
        ),
        cancel,
    };
    let mut held_out = vec![
        Opinion {
            margins: vec![None; classes],
            ..Opinion::default()
        };
        documents.len()
    ];
    let mut row = Vec::new();
    let mut shuffled: Vec<usize> = (0..documents.len()).collect();
    fastrand::Rng::with_seed(0).shuffle(&mut shuffled);
    for fold in 0..FOLDS {
        let (tested, taught): (Vec<usize>, Vec<usize>) =
            shuffled.iter().partition(|&&index| folds[index] == fold);
        if tested.is_empty() || taught.is_empty() {
            on_fit();
            continue;
        }
        let (weighting, fitted) = trainer.fit(&taught)?;
        let mut is_taught = vec![false; classes];
        taught
            .iter()
            .for_each(|&index| is_taught[documents[index].class] = true);
        for index in tested {
            Cancelled::check(cancel)?;
            let counts = &documents[index].counts;
            let familiarity = weighting.weigh(counts, &mut row);
            let margins = fitted.predictor().margins(Input {
                entries: &row,
                counts,
            });
            let margins = margins.into_iter().zip(&is_taught);
            let margins = margins
                .map(|(margin, is_taught)| is_taught.then_some(margin))
                .collect();
            held_out[index] = Opinion {
                margins,
                familiarity,
            };
        }
        on_fit();
    }
    let (weighting, fitted) = trainer.fit(&shuffled)?;
    on_fit();
    Ok(Study {
        classifier: Classifier {
            columns: selection.keys.into(),
            weighting,
            fitted,
        },
        held_out,
        families,
        sketches: documents
            .into_iter()
            .map(|document| document.sketch)
            .collect(),
    })
}

struct Trainer<'a> {
    documents: &'a [Document],
    selection: &'a Selection,
    learner: LearnerKind,
    matrix: Matrix<'a>,
    cancel: &'a AtomicBool,
}

impl Trainer<'_> {
    fn fit(&mut self, examples: &[usize]) -> Result<(Weighting, Fitted), Cancelled> {
        let mut by_class = vec![Vec::new(); self.matrix.classes];
        for document in examples.iter().map(|&example| &self.documents[example]) {
            by_class[document.class].push(document);
        }
        let weighting = Weighting::fit(&by_class, self.selection, self.cancel)?;
        self.matrix.clear();
        let mut entries = Vec::new();
        for &example in examples {
            Cancelled::check(self.cancel)?;
            let document = &self.documents[example];
            weighting.weigh(&document.counts, &mut entries);
            self.matrix.push(document.class, &entries, &document.counts);
        }
        Ok((weighting, self.learner.fit(&self.matrix, self.cancel)?))
    }
}
