//! Decides where one text goes.

use super::ballot::{Candidate, Roster, clear_match, strong_match};
use super::decision::{Decision, Guess, ReviewReason, Verdict, WeightyWord};
use super::fusion::{Evidence, Fusion};
use super::groups::{self, Standing};
use super::model::{Class, Model};
use super::precedent::Correction;
use super::track::{Kind, Signs, Track};
use super::{Policy, deciding_part};
use crate::learn::{Opinion, Sketch};
use crate::rules::RuleSet;
use crate::text::words;

const GUESSES: usize = 3;
const WEIGHTY_WORDS: usize = 8;
/// If this many documents' worth of answers give no threshold, that is a measurement too.
const CONCLUSIVE: f32 = 200.0;
/// A category's clear matches stop routing once this many of them, and this share, were wrong.
const RULE_ERRORS: f32 = 3.0;
const RULE_ERROR_SHARE: f32 = 0.25;
/// About how often a clear rule match is right.
const RULE_CONFIDENCE: f32 = 0.85;

/// Decides where a text goes. `poorly_read` says that OCR may have garbled it.
pub fn decide(
    text: &str,
    poorly_read: bool,
    rules: &RuleSet,
    model: Option<&Model>,
    policy: &Policy,
) -> Decision {
    let text = deciding_part(text);
    let words = words(text);
    let scores = rules.score(text, &words);
    let classes = model.map_or(&[][..], |model| &model.classes);
    let roster = Roster::new(rules, classes.iter().map(|class| &class.id));
    let matches = roster.matches(&scores);
    let reading = model.map(|model| model.classifier.read(text, &words));
    let mentions = model.map_or_else(Vec::new, |model| {
        model.mentions.by_class(&model.mentions.find(&words))
    });
    let silence = Opinion::default();
    let opinion = reading
        .as_ref()
        .map_or(&silence, |reading| &reading.opinion);
    let sizes: Vec<u32> = classes.iter().map(|class| class.examples).collect();
    let evidence = Evidence {
        ballot: roster.ballot(&matches, &mentions, opinion, &sizes),
        familiarity: opinion.familiarity,
    };

    let mut case = Case {
        ranking: model.map_or_else(
            || Fusion::default().rank(&evidence),
            |model| model.rank(&evidence),
        ),
        clear: None,
        correction: None,
        is_overridden: false,
        sketch: Sketch::of(&words),
        model,
        roster: &roster,
        evidence: &evidence,
        opinion,
    };
    case.consult_rules(clear_match(&matches));
    case.consult_precedents(strong_match(&matches));
    let threshold = case.threshold(policy);
    let best = case.ranking.first().map(|&(place, _)| place);
    let verdict = match case.verdict(threshold, poorly_read, policy) {
        _ if words.is_empty() => Verdict::Review(ReviewReason::NoText),
        Verdict::Review(reason) => Verdict::Review(reason),
        _ if policy.always_review => Verdict::Review(ReviewReason::OfficeAlwaysReviews),
        _ if best
            .and_then(|place| rules.category(roster.ids[place]))
            .is_some_and(|category| category.always_review) =>
        {
            Verdict::Review(ReviewReason::CategoryAlwaysReviewed)
        }
        routed => routed,
    };

    let standings = case.ranking.iter().filter_map(|&(place, confidence)| {
        let category = rules.category(roster.ids[place])?;
        Some(Standing {
            group: category.group.as_ref(),
            confidence,
            score: evidence.ballot[place].score,
        })
    });
    let standings: Vec<Standing<'_>> = standings.collect();
    let model_knows_best = best.is_some_and(|place| evidence.ballot[place].margin.is_some());
    let (groups, likeliest) = groups::rank(&standings, &scores.groups, model_knows_best);
    let group = match verdict {
        Verdict::Review(_) => likeliest,
        _ => standings.first().and_then(|best| best.group.cloned()),
    };
    let guess = |&(place, confidence): &(usize, f32)| Guess {
        category: roster.ids[place].clone(),
        confidence,
    };
    let guesses: Vec<Guess> = case.ranking.iter().take(GUESSES).map(guess).collect();
    let precedent = case.correction.map(|correction| correction.key);
    let phrases = scores.categories.into_iter().enumerate();
    let phrases = phrases.filter(|(rank, scored)| {
        *rank < GUESSES
            || guesses
                .iter()
                .any(|guess| guess.category == scored.category)
    });
    let weighed = reading.zip(best.and_then(|place| evidence.ballot[place].class));
    let weighed = weighed
        .into_iter()
        .flat_map(|(reading, class)| reading.words_for(class, &words));
    Decision {
        verdict,
        group,
        groups,
        phrases: phrases.map(|(_, scored)| scored).collect(),
        words: weighed
            .take(WEIGHTY_WORDS)
            .map(|(span, weight)| WeightyWord {
                word: one_line(&text[span]),
                weight,
            })
            .collect(),
        guesses,
        threshold,
        precedent,
    }
}

/// One text on its way to a verdict.
struct Case<'a> {
    model: Option<&'a Model>,
    roster: &'a Roster<'a>,
    opinion: &'a Opinion,
    evidence: &'a Evidence,
    sketch: Sketch,
    ranking: Vec<(usize, f32)>,
    /// The category that rules with a decent record match clearly.
    clear: Option<usize>,
    correction: Option<Correction>,
    /// Whether the first place was given by a rule or a correction, so that no measurement holds.
    is_overridden: bool,
}

impl Case<'_> {
    /// The model's classes that mean this category today.
    fn classes(&self, place: usize) -> impl Iterator<Item = &Class> {
        let classes = self
            .model
            .into_iter()
            .flat_map(|model| model.classes.iter().enumerate());
        classes
            .filter(move |&(class, _)| self.roster.place_of_class(class) == Some(place))
            .map(|(_, class)| class)
    }

    fn consult_rules(&mut self, clear: Option<usize>) {
        self.clear = clear.filter(|&place| {
            let right: f32 = self.classes(place).map(|class| class.rule_right).sum();
            let wrong: f32 = self.classes(place).map(|class| class.rule_wrong).sum();
            wrong < RULE_ERRORS || wrong <= RULE_ERROR_SHARE * (right + wrong)
        });
        // A model cannot speak against a category that it has never seen.
        if let Some(place) = self
            .clear
            .filter(|&place| self.evidence.ballot[place].examples == 0)
        {
            self.put_first(place, RULE_CONFIDENCE);
        }
    }

    fn consult_precedents(&mut self, by_rule: Option<usize>) {
        let Some(model) = self.model else { return };
        let guess = self.ranking.first().map(|&(place, _)| place);
        self.correction = model
            .precedents
            .correction(&self.sketch, guess, by_rule, self.roster);
        if let Some(correction) = self.correction {
            self.put_first(
                correction.place,
                if correction.is_binding {
                    RULE_CONFIDENCE
                } else {
                    0.5
                },
            );
        }
    }

    /// Makes `place` the best guess, unless it is. The others share what `confidence` leaves.
    fn put_first(&mut self, place: usize, confidence: f32) {
        if self.ranking.first().is_some_and(|first| first.0 == place) {
            return;
        }
        self.ranking.retain(|other| other.0 != place);
        self.ranking
            .iter_mut()
            .for_each(|other| other.1 *= 1.0 - confidence);
        self.ranking.insert(0, (place, confidence));
        self.is_overridden = true;
    }

    /// Which measurements hold for this text in this category, if the category has any.
    fn measured_kind(&self, place: usize, policy: &Policy) -> Option<Kind> {
        let model = self.model?;
        let is_from_template = || {
            model.templates.hold(&self.sketch, |class| {
                self.roster.place_of_class(class) == Some(place)
            })
        };
        [Kind::Templated, Kind::Fresh].into_iter().find(|&kind| {
            let thresholds = &model.track(kind).thresholds;
            (thresholds.evidence >= CONCLUSIVE || thresholds.at(policy.target_precision).is_some())
                && self.classes(place).any(|class| class.is_measurable(kind))
                && (kind == Kind::Fresh || is_from_template())
        })
    }

    fn threshold(&self, policy: &Policy) -> Option<f32> {
        self.model?
            .threshold(self.measured_kind(self.ranking.first()?.0, policy)?, policy)
    }

    fn verdict(&self, threshold: Option<f32>, poorly_read: bool, policy: &Policy) -> Verdict {
        let Some(&(best, confidence)) = self.ranking.first() else {
            return Verdict::Review(if poorly_read {
                ReviewReason::PoorlyRead
            } else {
                ReviewReason::NothingFound
            });
        };
        let candidate = &self.evidence.ballot[best];
        // The category that the rules route to for as long as nothing better is known.
        let by_rule = self
            .clear
            .filter(|&place| self.measured_kind(place, policy).is_none());
        let track = self
            .model
            .zip(self.measured_kind(best, policy))
            .map(|(model, kind)| model.track(kind));
        let signs = candidate
            .class
            .and_then(|class| Signs::of(self.opinion, class));
        let is_strange =
            |track: &Track| signs.is_none_or(|signs| track.strangeness.holds_for(signs));
        let objection = if poorly_read {
            ReviewReason::PoorlyRead
        } else if self.is_overridden {
            ReviewReason::Corrected
        } else if self.looks_retired(candidate) {
            ReviewReason::RetiredCategory
        } else if by_rule.is_some_and(|place| place != best) {
            ReviewReason::Disagreement
        } else if track.is_none() {
            ReviewReason::Unmeasured
        } else if track.is_some_and(is_strange) {
            ReviewReason::Unfamiliar
        } else if threshold.is_none_or(|threshold| confidence < threshold) {
            ReviewReason::Unsure
        } else {
            return Verdict::Automatic;
        };
        match self.correction {
            Some(correction) if correction.is_binding && !poorly_read => Verdict::Provisional,
            _ if by_rule == Some(best) => Verdict::Provisional,
            _ => Verdict::Review(objection),
        }
    }

    /// Whether the model's own choice is a category that is no longer there, which would leave the
    /// runner-up looking sure.
    fn looks_retired(&self, best: &Candidate) -> bool {
        let mut margins = self.opinion.margins.iter().enumerate();
        margins.any(|(class, &margin)| {
            self.roster.place_of_class(class).is_none() && margin > best.margin
        })
    }
}

/// A word that was broken over lines, as one piece.
fn one_line(word: &str) -> String {
    word.lines()
        .map(|piece| piece.trim().trim_end_matches(['-', '\u{ad}']))
        .collect()
}
