//! Decides on every example as if it were new, and keeps what that shows: how to weigh model
//! against rules, which confidence meets a target, and where a person overruled the machine.

use std::sync::atomic::AtomicBool;

use super::ballot::{Match, Roster, clear_match, strong_match};
use super::fusion::{Evidence, Fusion, Trial};
use super::mentions::{Found, Mentions};
use super::model::{Answer, Class, Model};
use super::precedent::{Overruled, Precedent, Precedents};
use super::threshold::{Outcome, Thresholds};
use super::track::{Kind, Signs, Strangeness, Templates, Track};
use super::trust::{Record, Trust};
use crate::learn::{Cancelled, Family, LearnerKind, Opinion, Sketch, Study};
use crate::rules::CategoryId;

/// The confidence from which a right guess shows what a familiar text is like.
const SURE: f32 = 0.8;

/// What is kept of an example once its text is counted.
pub struct Lesson {
    pub key: u64,
    pub class: usize,
    pub matches: Vec<Match>,
    pub mentions: Found,
}

/// `ids` names the classes, which are all on `roster`.
pub fn calibrate(
    learner: LearnerKind,
    study: Study,
    lessons: &[Lesson],
    mut mentions: Mentions,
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
    let places: Vec<usize> = (0..ids.len())
        .filter_map(|class| roster.place_of_class(class))
        .collect();
    let mut class_at = vec![0; ids.len()];
    places
        .iter()
        .enumerate()
        .for_each(|(class, &place)| class_at[place] = class);
    let classes = count_classes(ids, lessons, &families, &class_at);
    let sizes: Vec<u32> = classes.iter().map(|class| class.examples).collect();
    mentions.discount(lessons.iter().map(|lesson| &lesson.mentions), &sizes);
    let founders = (0..lessons.len())
        .filter(|&index| families[index].is_template && families[index].founder == index);
    let templates = Templates(
        founders
            .map(|index| (lessons[index].class, sketches[index].clone()))
            .collect(),
    );

    let trial = |index: usize| Trial {
        evidence: Evidence {
            ballot: roster.ballot(
                &lessons[index].matches,
                &mentions.by_class(&lessons[index].mentions),
                &held_out[index],
                &sizes,
            ),
            familiarity: held_out[index].familiarity,
        },
        truth: places[lessons[index].class],
        weight: 1.0 / families[index].members as f32,
    };
    let fusion = Fusion::fit(lessons.len(), trial, cancel)?;

    let mut bests = Vec::with_capacity(lessons.len());
    for index in 0..lessons.len() {
        Cancelled::check(cancel)?;
        bests.push(fusion.rank(&trial(index).evidence).first().copied());
    }
    let records =
        bests
            .iter()
            .zip(lessons)
            .zip(&families)
            .filter_map(|((best, lesson), family)| {
                let (class, confidence) =
                    best.map(|(place, confidence)| (class_at[place], confidence))?;
                Some(Record {
                    class,
                    confidence,
                    is_right: class == lesson.class,
                    weight: 1.0 / family.members as f32,
                })
            });
    let trust = Trust::measure(records, classes.len());

    let mut answers = Vec::with_capacity(lessons.len());
    for (index, (lesson, family)) in lessons.iter().zip(&families).enumerate() {
        Cancelled::check(cancel)?;
        let mut best = bests[index];
        let guess = best.map(|(place, _)| class_at[place]);
        if let Some(class) = guess {
            trust.apply(class, best.as_mut_slice());
        }
        let is_templated = templates.hold(&sketches[index], |class| Some(class) == guess);
        answers.push(Answer {
            key: lesson.key,
            class: lesson.class as u32,
            guess: guess.map(|class| class as u32),
            confidence: best.map_or(0.0, |(_, confidence)| confidence),
            weight: 1.0
                / if family.is_template {
                    family.copies
                } else {
                    family.members
                } as f32,
            kind: if is_templated {
                Kind::Templated
            } else {
                Kind::Fresh
            },
            is_strange: false,
        });
    }

    let tracks =
        [Kind::Fresh, Kind::Templated].map(|kind| track(kind, &mut answers, &held_out, &classes));
    let precedent = |((lesson, answer), sketch)| precedent(lesson, answer, sketch, &class_at);
    let precedents = Precedents::new(lessons.iter().zip(&answers).zip(sketches).map(precedent));
    Ok(Model {
        learner,
        classes,
        classifier,
        mentions,
        fusion,
        trust,
        templates,
        tracks,
        precedents,
        answers,
    })
}

/// Measures the answers of one kind, and marks the strange ones among them.
fn track(kind: Kind, answers: &mut [Answer], held_out: &[Opinion], classes: &[Class]) -> Track {
    let signs = |index: usize, answer: &Answer| Signs::of(&held_out[index], answer.guess? as usize);
    let sure = answers.iter().enumerate().filter(|(_, answer)| {
        answer.kind == kind && answer.is_right() && answer.confidence >= SURE
    });
    let sure = sure.filter_map(|(index, answer)| signs(index, answer));
    let strangeness = Strangeness::beyond(sure.collect(), classes.len());
    let mut outcomes = Vec::new();
    for (index, answer) in answers
        .iter_mut()
        .enumerate()
        .filter(|(_, answer)| answer.kind == kind)
    {
        answer.is_strange = signs(index, answer).is_none_or(|signs| strangeness.holds_for(signs));
        // What no threshold lets through has no say in where it lies.
        let confidence = if answer.is_eligible(classes) {
            answer.confidence
        } else {
            0.0
        };
        outcomes.push(Outcome {
            confidence,
            is_right: answer.is_right(),
            weight: answer.weight,
            examples: answer
                .guess
                .map_or(0, |guess| classes[guess as usize].examples),
        });
    }
    Track {
        thresholds: Thresholds::measure(outcomes, classes.len()),
        strangeness,
    }
}

fn precedent(lesson: &Lesson, answer: &Answer, sketch: Sketch, class_at: &[usize]) -> Precedent {
    let is_other = |place: usize| class_at[place] != lesson.class;
    let was_wrong = answer.guess.is_some() && !answer.is_right();
    let by_rule = if was_wrong {
        strong_match(&lesson.matches)
    } else {
        clear_match(&lesson.matches)
    };
    let overruled = match by_rule.filter(|&place| is_other(place)) {
        Some(place) => Some(Overruled::Rule {
            class: class_at[place],
        }),
        None => was_wrong.then_some(Overruled::Model),
    };
    Precedent {
        key: lesson.key,
        class: lesson.class,
        overruled,
        sketch,
    }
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
            Some(class) if class == lesson.class => {
                // Each use of a template counts for its rule. Misuses count once, as one correction mends them.
                classes[class].rule_right += 1.0 / family.copies as f32;
            }
            Some(class) => classes[class].rule_wrong += weight,
            None => {}
        }
    }
    classes
}
