//! What was decided about a document, and why.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::train::FIRST_IMPORTED_KEY;
use crate::rules::{CategoryId, CategoryScore, GroupId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub verdict: Verdict,
    /// The best three, or fewer. Empty where neither rules nor model found anything.
    pub guesses: Vec<Guess>,
    /// A routed document's group. In review, the likeliest group, which is often clear when the
    /// category is not.
    pub group: Option<GroupId>,
    /// The likeliest three groups, or fewer.
    pub groups: Vec<GroupGuess>,
    /// The phrases found for the guesses, and for the categories that the rules scored highest.
    pub phrases: Vec<CategoryScore>,
    /// The words that spoke most for the best guess, weightiest first.
    pub words: Vec<WeightyWord>,
    /// The confidence that it needed to go by itself, where that has been measured.
    pub threshold: Option<f32>,
    /// The key of the corrected example that the best guess follows.
    pub precedent: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Goes to the best guess, under the promise of the target precision.
    Automatic,
    /// Goes to the best guess on a clear rule match or a correction, and is listed for a clerk.
    Provisional,
    Review(ReviewReason),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReviewReason {
    NoText,
    NothingFound,
    PoorlyRead,
    Unfamiliar,
    Unsure,
    Unmeasured,
    Disagreement,
    Corrected,
    RetiredCategory,
    CategoryAlwaysReviewed,
    OfficeAlwaysReviews,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    pub category: CategoryId,
    /// The chance that it is right, from 0 to 1.
    pub confidence: f32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupGuess {
    pub group: GroupId,
    /// The sum of its categories' confidences.
    pub confidence: f32,
    /// The Euclidean length of its categories' phrase scores.
    pub score: f32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WeightyWord {
    /// As the document spells it.
    pub word: String,
    /// What it added to the model's margin.
    pub weight: f32,
}

impl Decision {
    /// The best guess.
    pub fn category(&self) -> Option<&CategoryId> {
        self.guesses.first().map(|guess| &guess.category)
    }
}

impl fmt::Display for ReviewReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoText => "it has no text",
            Self::NothingFound => "nothing in it points to a category",
            Self::PoorlyRead => "it was poorly read",
            Self::Unfamiliar => "it is unlike the confirmed documents",
            Self::Unsure => "the best guess is not sure enough",
            Self::Unmeasured => {
                "no rule matches clearly, and too few documents like it are confirmed"
            }
            Self::Disagreement => "the rules and the confirmed documents disagree",
            Self::Corrected => "a document like it was corrected",
            Self::RetiredCategory => "it looks like a retired category",
            Self::CategoryAlwaysReviewed => "its category is always reviewed",
            Self::OfficeAlwaysReviews => "every document is reviewed",
        })
    }
}

/// A share, printed as a percentage.
pub struct Percent(pub f32);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}%", 100.0 * self.0))
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let category = self.category().map_or("", CategoryId::as_str);
        match self.verdict {
            Verdict::Automatic => write!(f, "Goes to {category} automatically.")?,
            Verdict::Provisional if self.precedent.is_some() => {
                write!(f, "Goes to {category} provisionally, after a correction.")?
            }
            Verdict::Provisional => write!(
                f,
                "Goes to {category} provisionally, on a clear rule match."
            )?,
            Verdict::Review(reason) => write!(f, "Goes to review: {reason}.")?,
        }
        let guesses = self
            .guesses
            .iter()
            .map(|guess| format!("{} {}", guess.category, Percent(guess.confidence)));
        list(f, "Guesses", guesses)?;
        list(
            f,
            "Needed",
            self.threshold
                .iter()
                .map(|&threshold| Percent(threshold).to_string()),
        )?;
        list(
            f,
            "Groups",
            self.groups.iter().map(|guess| {
                format!(
                    "{} {} (score {:.0})",
                    guess.group,
                    Percent(guess.confidence),
                    guess.score
                )
            }),
        )?;
        list(
            f,
            "Follows",
            self.precedent.iter().map(|key| match *key {
                FIRST_IMPORTED_KEY.. => "an imported document".to_owned(),
                key => format!("document {key}, which a person corrected"),
            }),
        )?;
        for scored in &self.phrases {
            let hits = scored.hits.iter().map(|hit| {
                let title = if hit.in_title { ", in the title" } else { "" };
                let count = if hit.count > 1 {
                    format!(", {} times", hit.count)
                } else {
                    String::new()
                };
                format!("\"{}\" (line {}{title}{count})", hit.phrase, hit.line)
            });
            let exclusion = scored
                .excluded_by
                .iter()
                .map(|phrase| format!("excluded by \"{phrase}\""));
            list(
                f,
                &format!("Phrases of {}, score {:.0}", scored.category, scored.score),
                hits.chain(exclusion),
            )?;
        }
        list(
            f,
            "Weightiest words",
            self.words.iter().map(|word| word.word.clone()),
        )
    }
}

/// Writes a line of items under the verdict, unless there are none.
fn list(
    f: &mut fmt::Formatter<'_>,
    label: &str,
    items: impl Iterator<Item = String>,
) -> fmt::Result {
    let items: Vec<String> = items.collect();
    if items.is_empty() {
        Ok(())
    } else {
        write!(f, "\n  {label}: {}", items.join(", "))
    }
}
