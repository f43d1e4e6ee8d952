//! What training leaves behind, and its stored form.

use serde::{Deserialize, Serialize};

use super::Policy;
use super::fusion::{Evidence, Fusion};
use super::mentions::Mentions;
use super::precedent::Precedents;
use super::track::{Kind, Templates, Track};
use super::trust::Trust;
use crate::learn::{Classifier, LearnerKind, Unfit};
use crate::rules::CategoryId;
use crate::text::ANALYSER_VERSION;

const MAGIC: &[u8; 8] = b"DRMODEL\0";
/// Raise it with any change to the stored types, or to how features are hashed and weighted.
const FORMAT_VERSION: u32 = 1;
/// A category with fewer examples than this cannot be measured.
const MEASURABLE: f32 = 8.0;

/// A classifier, its fusion with the rules, and what was measured of both.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// First, so that a build which lacks it can still read that much.
    pub(super) learner: LearnerKind,
    /// The classifier's classes in its order, then the categories that had no example.
    pub(super) classes: Vec<Class>,
    pub(super) classifier: Classifier,
    pub(super) mentions: Mentions,
    pub(super) fusion: Fusion,
    pub(super) trust: Trust,
    pub(super) templates: Templates,
    /// By [`Kind`].
    pub(super) tracks: [Track; 2],
    pub(super) precedents: Precedents,
    pub(super) answers: Vec<Answer>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Class {
    pub id: CategoryId,
    pub examples: u32,
    /// Its examples from no template, with near-copies counted once.
    pub fresh: f32,
    /// Of the examples that its rules matched clearly, how many were its own and how many not.
    pub rule_right: f32,
    pub rule_wrong: f32,
}

impl Class {
    pub fn is_measurable(&self, kind: Kind) -> bool {
        kind == Kind::Templated || self.fresh >= MEASURABLE
    }
}

/// What was guessed for an example by a model that had not seen it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Answer {
    pub key: u64,
    pub class: u32,
    pub guess: Option<u32>,
    pub confidence: f32,
    /// Near-copies share the weight of one document.
    pub weight: f32,
    pub kind: Kind,
    /// Whether it would have gone to review as unlike the other examples.
    pub is_strange: bool,
}

impl Answer {
    pub fn is_right(&self) -> bool {
        self.guess == Some(self.class)
    }

    /// Whether enough confidence would have sent it by itself.
    pub fn is_eligible(&self, classes: &[Class]) -> bool {
        !self.is_strange
            && self
                .guess
                .is_some_and(|guess| classes[guess as usize].is_measurable(self.kind))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("the stored model is damaged; train a new one")]
    Damaged,
    #[error(
        "the stored model has format {0}, and this docroute reads format {FORMAT_VERSION}; train a new one"
    )]
    Format(u32),
    #[error(
        "the stored model was made with text analyser {0}, and this docroute has {ANALYSER_VERSION}; train a new one"
    )]
    Analyser(u32),
    #[error(transparent)]
    Learner(#[from] Unfit),
}

impl Model {
    /// How many examples it learned from.
    pub fn examples(&self) -> usize {
        self.answers.len()
    }

    pub fn learner(&self) -> LearnerKind {
        self.learner
    }

    /// The rules that it goes by, if its learner is the decision tree.
    pub fn tree(&self) -> Option<String> {
        let names: Vec<&str> = self.classes.iter().map(|class| class.id.as_str()).collect();
        self.classifier.rules(&names)
    }

    /// The magic, two versions, the model, and a checksum of all that.
    pub fn to_bytes(&self) -> Vec<u8> {
        let head = [
            &MAGIC[..],
            &FORMAT_VERSION.to_le_bytes(),
            &ANALYSER_VERSION.to_le_bytes(),
        ]
        .concat();
        let mut bytes =
            postcard::to_extend(self, head).expect("a model holds only types that postcard writes");
        bytes.extend(checksum(&bytes));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let (bytes, stored_sum) = bytes.split_last_chunk().ok_or(ModelError::Damaged)?;
        let rest = bytes
            .strip_prefix(MAGIC)
            .filter(|_| checksum(bytes) == *stored_sum);
        let (format, rest) = rest
            .and_then(<[u8]>::split_first_chunk)
            .ok_or(ModelError::Damaged)?;
        let (analyser, body) = rest.split_first_chunk().ok_or(ModelError::Damaged)?;
        match (u32::from_le_bytes(*format), u32::from_le_bytes(*analyser)) {
            (FORMAT_VERSION, ANALYSER_VERSION) => {
                postcard::from_bytes(body).map_or(Ok(()), LearnerKind::check_built)?;
                postcard::from_bytes(body)
                    .ok()
                    .filter(Self::is_sound)
                    .ok_or(ModelError::Damaged)
            }
            (FORMAT_VERSION, other) => Err(ModelError::Analyser(other)),
            (other, _) => Err(ModelError::Format(other)),
        }
    }

    fn is_sound(&self) -> bool {
        let is_class = |class: u32| (class as usize) < self.classes.len();
        self.classifier.is_sound(
            self.classes
                .iter()
                .filter(|class| class.examples > 0)
                .count(),
        ) && self
            .answers
            .iter()
            .all(|answer| is_class(answer.class) && answer.guess.is_none_or(is_class))
    }

    /// The places of the categories that anything speaks for, likeliest first, with confidences.
    pub(super) fn rank(&self, evidence: &Evidence) -> Vec<(usize, f32)> {
        let mut ranking = self.fusion.rank(evidence);
        if let Some(class) = ranking
            .first()
            .and_then(|&(place, _)| evidence.ballot[place].class)
        {
            self.trust.apply(class, &mut ranking);
        }
        ranking
    }

    pub(super) fn track(&self, kind: Kind) -> &Track {
        &self.tracks[kind as usize]
    }

    /// The confidence from which a document of this kind goes by itself, if any does.
    pub(super) fn threshold(&self, kind: Kind, policy: &Policy) -> Option<f32> {
        let measured = self.track(kind).thresholds.at(policy.target_precision)?;
        Some(measured.max(policy.min_confidence.unwrap_or(0.0)))
    }

    pub(super) fn id(&self, class: u32) -> &CategoryId {
        &self.classes[class as usize].id
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}
