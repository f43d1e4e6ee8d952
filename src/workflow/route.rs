//! Acting on the machine's decision. Callers hold the document's lock.

use super::placement;
use crate::routing::Verdict;
use crate::rules::{Category, RuleSet};
use crate::store::decisions::{self, Versioned};
use crate::store::documents::{self, Document};
use crate::store::events::{self, Event};
use crate::store::people::Person;
use crate::store::{Db, DecisionOutcome, Reason, Result, RoutedBy, Sha256, State};

pub enum Destination<'a> {
    Queue {
        category: &'a Category,
        assignee: Person,
        routed_by: RoutedBy,
    },
    Review(Reason),
}

/// Where a decision sends a document from `source`. It changes nothing.
pub async fn destination<'a>(
    db: &mut Db,
    made: &Versioned,
    rules: &'a RuleSet,
    source: &str,
) -> Result<Destination<'a>> {
    let routed_by = match &made.decision.verdict {
        Verdict::Automatic => RoutedBy::Automatic,
        Verdict::Provisional => RoutedBy::Provisional,
        Verdict::Review(reason) => return Ok(Destination::Review(Reason::Decided(*reason))),
    };
    let Some(category) = made
        .decision
        .guesses
        .first()
        .and_then(|guess| rules.resolve(&guess.category))
    else {
        return Ok(Destination::Review(Reason::NoRuleFile));
    };
    Ok(match placement::choose(db, category, source).await? {
        Ok(assignee) => Destination::Queue {
            category,
            assignee,
            routed_by,
        },
        Err(reason) => Destination::Review(reason),
    })
}

/// Whether the machine may still place the document.
fn is_open(document: &Document) -> bool {
    document.untouched() && document.state <= State::Review
}

/// Records the decision and follows it, unless the document has found its place meanwhile.
pub async fn follow(
    db: &mut Db,
    document: &Document,
    made: &Versioned,
    rules: &RuleSet,
    spot_check_share: f64,
) -> Result<()> {
    if !is_open(document) {
        return Ok(());
    }
    let guess = made.decision.guesses.first().map(|guess| &guess.category);
    let (outcome, reason) = match destination(db, made, rules, &document.source).await? {
        Destination::Review(reason) => (DecisionOutcome::Review, reason),
        Destination::Queue {
            routed_by: RoutedBy::Automatic,
            ..
        } if is_drawn(document.sha256, spot_check_share) => {
            (DecisionOutcome::SpotCheck, Reason::SpotCheck)
        }
        Destination::Queue {
            category,
            assignee,
            routed_by,
        } => {
            let outcome = match routed_by {
                RoutedBy::Automatic => DecisionOutcome::Automatic,
                _ => DecisionOutcome::Provisional,
            };
            decisions::record(db, document.id, made, outcome).await?;
            let assignee =
                placement::assign(db, document, Some(category), &assignee, routed_by).await?;
            let event = Event::Routed {
                category: Some(category.id.clone()),
                assignee: assignee.login,
                routed_by,
            };
            return events::record(db, document.id, None, &event).await;
        }
    };
    if document.review_reason.as_ref() == Some(&reason) && document.category.as_ref() == guess {
        return Ok(());
    }
    decisions::record(db, document.id, made, outcome).await?;
    placement::send_to_review(db, document, guess, &reason, None).await
}

/// Notes that the file cannot be read, and hands it to the clerks if nobody has it yet.
pub async fn unreadable(db: &mut Db, document: &Document, reason: &Reason) -> Result<()> {
    let reason = reason.storable();
    documents::set_failure(db, document.id, Some(&reason)).await?;
    if document.untouched() && document.state == State::Received {
        placement::send_to_review(db, document, None, &reason, None).await?;
    }
    Ok(())
}

/// The hash is as good as a die, and gives the same answer when a document is read again.
fn is_drawn(sha256: Sha256, share: f64) -> bool {
    (sha256.key() as f64) < share * u64::MAX as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spot_checks_draw_about_their_share() {
        let drawn = |share| {
            (0..10_000u32)
                .filter(|n| is_drawn(Sha256::of(&n.to_le_bytes()), share))
                .count()
        };
        assert_eq!((drawn(0.0), drawn(1.0)), (0, 10_000));
        assert!((160..240).contains(&drawn(0.02)));
    }
}
