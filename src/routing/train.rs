//! From confirmed documents to a measured model.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::ballot::{Match, Roster, clear_match, meaning};
use super::deciding_part;
use super::fusion::{Evidence, Fusion, Trial};
use super::model::{Answer, Class, Kind, Model, Strangeness};
use super::precedent::{Precedent, Precedents};
use super::threshold::{Outcome, Thresholds};
use crate::learn::{Cancelled, Corpus, Family, LearnerKind, Study, study};
use crate::rules::{CategoryId, RuleSet};
use crate::text::words;

const STRANGE_WORDS: f32 = 0.01;
const STRANGE_WORDS_SLACK: f32 = 0.9;
const STRANGE_MARGIN: f32 = 0.01;
const STRANGE_MARGIN_SLACK: f32 = 0.2;
const STRANGE_LENGTH: f32 = 0.01;
const SURE: f32 = 0.8;

/// Keys below this are documents' ids. The files of an imported archive have the rest.
pub const FIRST_IMPORTED_KEY: u64 = 1 << 62;

/// A document whose category a person confirmed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// The same for this document in every training.
    pub key: u64,
    pub category: CategoryId,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum TrainError {
    #[error(
        "there is nothing to learn from: no document with text is confirmed in a category that is in use"
    )]
    NoExamples,
    #[error("training was cancelled")]
    Cancelled,
}

impl From<Cancelled> for TrainError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Trains the default learner on `examples`, which come oldest first. Those without text, and
/// those of categories that are retired or gone, are passed over.
pub fn train(
    examples: &[Example],
    rules: &RuleSet,
    cancel: &AtomicBool,
) -> Result<Model, TrainError> {
    train_with(LearnerKind::default(), examples, rules, cancel)
}

pub fn train_with(
    learner: LearnerKind,
    examples: &[Example],
    rules: &RuleSet,
    cancel: &AtomicBool,
) -> Result<Model, TrainError> {
    let usable = examples.iter().filter(|example| {
        deciding_part(&example.text)
            .chars()
            .any(char::is_alphanumeric)
    });
    let usable: Vec<_> = usable
        .filter_map(|example| Some((example, meaning(rules, &example.category)?)))
        .collect();
    let taught: BTreeSet<&CategoryId> = usable.iter().map(|&(_, id)| id).collect();
    if taught.is_empty() {
        return Err(TrainError::NoExamples);
    }
    let roster = Roster::new(rules, taught.iter().copied());
    let untaught = roster.ids.iter().filter(|id| !taught.contains(*id));
    let ids: Vec<&CategoryId> = taught.iter().chain(untaught).copied().collect();

    let mut corpus = Corpus::default();
    let mut lessons = Vec::with_capacity(usable.len());
    for (example, id) in usable {
        Cancelled::check(cancel)?;
        let text = deciding_part(&example.text);
        let words = words(text);
        let class = ids[..taught.len()].partition_point(|other| *other < id);
        corpus.push(text, &words, class);
        let matches = if rules.is_empty() {
            Vec::new()
        } else {
            roster.matches(&rules.score(text, &words))
        };
        lessons.push(Lesson {
            key: example.key,
            class,
            matches,
        });
    }
    let study = study(corpus, taught.len(), learner, cancel)?;
    Ok(calibrate(
        learner,
        study,
        &lessons,
        &ids,
        &Roster::new(rules, ids.iter().copied()),
        cancel,
    )?)
}

/// What is kept of an example once its text is counted.
struct Lesson {
    key: u64,
    class: usize,
    matches: Vec<Match>,
}

fn calibrate(
    learner: LearnerKind,
    study: Study,
    lessons: &[Lesson],
    ids: &[&CategoryId],
    roster: &Roster<'_>,
    cancel: &AtomicBool,
) -> Result<Model, Cancelled> {
    let Study {
        classifier,
        held_out,
        families,
        sketches,
    } = study;
    // Every class is live, so classes and places are the same categories in two orders.
    let mut class_at = vec![0; ids.len()];
    let places: Vec<usize> = (0..ids.len())
        .filter_map(|class| roster.place_of_class(class))
        .collect();
    places
        .iter()
        .enumerate()
        .for_each(|(class, &place)| class_at[place] = class);

    let classes = count_classes(ids, lessons, &families, &class_at);
    let sizes: Vec<u32> = classes.iter().map(|class| class.examples).collect();
    let trial = |((lesson, opinion), family): ((&Lesson, _), &Family)| Trial {
        evidence: Evidence {
            ballot: roster.ballot(&lesson.matches, &opinion, &sizes),
            familiarity: opinion.familiarity,
        },
        truth: places[lesson.class],
        weight: 1.0 / family.members as f32,
    };
    let trials: Vec<Trial> = lessons
        .iter()
        .zip(held_out)
        .zip(&families)
        .map(trial)
        .collect();
    let fusion = Fusion::fit(&trials, cancel)?;

    let mut guesses = Vec::with_capacity(trials.len());
    for trial in &trials {
        Cancelled::check(cancel)?;
        guesses.push(fusion.rank(&trial.evidence).first().copied());
    }
    let strangeness = strangeness(&trials, &guesses);
    let answer = |(index, lesson): (usize, &Lesson)| {
        let (
            Trial {
                evidence, weight, ..
            },
            family,
            guess,
        ) = (&trials[index], families[index], guesses[index]);
        Answer {
            key: lesson.key,
            class: lesson.class as u32,
            guess: guess.map(|(place, _)| class_at[place] as u32),
            confidence: guess.map_or(0.0, |(_, confidence)| confidence),
            weight: if family.is_template {
                1.0 / family.copies as f32
            } else {
                *weight
            },
            kind: if family.is_template {
                Kind::Templated
            } else {
                Kind::Fresh
            },
            is_strange: strangeness.holds_for(
                evidence.familiarity,
                guess.and_then(|(place, _)| evidence.ballot[place].margin),
            ),
        }
    };
    let answers: Vec<Answer> = lessons.iter().enumerate().map(answer).collect();

    let founders = families
        .iter()
        .enumerate()
        .filter(|(index, family)| family.is_template && family.founder == *index);
    let templates = founders
        .map(|(index, _)| (answers[index].class, sketches[index].clone()))
        .collect();
    let precedent = |((lesson, answer), sketch): ((&Lesson, &Answer), _)| Precedent {
        key: answer.key,
        class: answer.class,
        is_correction: answer.guess.is_some_and(|guess| guess != answer.class)
            || clear_match(&lesson.matches).is_some_and(|place| class_at[place] != lesson.class),
        sketch,
    };
    Ok(Model {
        learner,
        fresh: thresholds(Kind::Fresh, &answers, &classes),
        templated: thresholds(Kind::Templated, &answers, &classes),
        precedents: Precedents::new(lessons.iter().zip(&answers).zip(sketches).map(precedent)),
        classes,
        classifier,
        fusion,
        templates,
        strangeness,
        answers,
    })
}

fn count_classes(
    ids: &[&CategoryId],
    lessons: &[Lesson],
    families: &[Family],
    class_at: &[usize],
) -> Vec<Class> {
    let empty = |&id: &&CategoryId| Class {
        id: id.clone(),
        examples: 0,
        fresh: 0.0,
        rule_right: 0.0,
        rule_wrong: 0.0,
    };
    let mut classes: Vec<Class> = ids.iter().map(empty).collect();
    for (lesson, family) in lessons.iter().zip(families) {
        let weight = 1.0 / family.members as f32;
        classes[lesson.class].examples += 1;
        classes[lesson.class].fresh += if family.is_template { 0.0 } else { weight };
        match clear_match(&lesson.matches).map(|place| class_at[place]) {
            Some(class) if class == lesson.class => classes[class].rule_right += weight,
            Some(class) => classes[class].rule_wrong += weight,
            None => {}
        }
    }
    classes
}

/// Limits a little beyond nearly all of the examples that were guessed surely and right.
fn strangeness(trials: &[Trial], guesses: &[Option<(usize, f32)>]) -> Strangeness {
    let is_sure = |(trial, guess): &(&Trial, &Option<(usize, f32)>)| {
        guess.is_some_and(|(place, confidence)| place == trial.truth && confidence >= SURE)
    };
    let sure: Vec<&Trial> = trials
        .iter()
        .zip(guesses)
        .filter(is_sure)
        .map(|(trial, _)| trial)
        .collect();
    let lowest = |share: f32, of: fn(&Trial) -> Option<f32>| {
        let mut values: Vec<f32> = sure.iter().filter_map(|trial| of(trial)).collect();
        values.sort_by(f32::total_cmp);
        values
            .get((share * values.len() as f32) as usize)
            .copied()
            .unwrap_or(0.0)
    };
    Strangeness {
        words: STRANGE_WORDS_SLACK
            * lowest(STRANGE_WORDS, |trial| {
                Some(trial.evidence.familiarity.words)
            }),
        length: 0.5
            * lowest(STRANGE_LENGTH, |trial| {
                Some(trial.evidence.familiarity.length as f32)
            }),
        margin: lowest(STRANGE_MARGIN, |trial| {
            trial.evidence.ballot[trial.truth].margin
        }) - STRANGE_MARGIN_SLACK,
    }
}

/// Measures only the answers that a threshold could let through.
fn thresholds(kind: Kind, answers: &[Answer], classes: &[Class]) -> Thresholds {
    let eligible = answers
        .iter()
        .filter(|answer| answer.kind == kind && answer.is_eligible(classes));
    let outcome = |answer: &Answer| Outcome {
        confidence: answer.confidence,
        is_right: answer.guess == Some(answer.class),
        weight: answer.weight,
    };
    Thresholds::measure(eligible.map(outcome).collect())
}
