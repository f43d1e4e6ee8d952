//! Why a document waits in review. It is stored as data, so that the web app can say it in any language.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use sqlx::error::BoxDynError;
use sqlx::postgres::{PgTypeInfo, PgValueRef};
use sqlx::types::Json;
use sqlx::{Decode, Postgres, Type};

use crate::extract::Unreadable;
use crate::routing::ReviewReason;
use crate::rules::CategoryId;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Decided(ReviewReason),
    SpotCheck,
    NoRuleFile,
    /// None of the logins that the rule names exists, or it names none.
    NoAssignee {
        category: CategoryId,
        logins: Vec<String>,
    },
    Unreadable(Unreadable),
    /// Reading failed for another cause, given in English.
    Failed(String),
    Returned {
        note: Option<String>,
    },
    AssigneeRemoved {
        login: String,
    },
}

impl Reason {
    /// Causes quote files, and Postgres refuses NUL.
    pub fn storable(&self) -> Self {
        let mut reason = self.clone();
        if let Self::Failed(cause)
        | Self::Unreadable(
            Unreadable::Damaged { cause, .. } | Unreadable::Unsupported(cause),
        ) = &mut reason
        {
            cause.retain(|c| c != '\0');
        }
        reason
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Decided(reason) => reason.fmt(f),
            Self::SpotCheck => f.write_str(
                "a spot check: the decision is confident, and a few such are checked to measure precision",
            ),
            Self::NoRuleFile => {
                f.write_str("its category has no rule file, so a clerk picks the person")
            }
            Self::NoAssignee { category, logins } if logins.is_empty() => write!(
                f,
                "the rule for {category} names no assignee, so a clerk picks the person"
            ),
            Self::NoAssignee { category, logins } => write!(
                f,
                "the assignee of {category}, {}, does not exist; add the person or pick another",
                logins.join(" or ")
            ),
            Self::Unreadable(fault) => fault.fmt(f),
            Self::Failed(cause) => f.write_str(cause),
            Self::Returned { note: None } => f.write_str("it was returned to the clerks"),
            Self::Returned { note: Some(note) } => {
                write!(f, "it was returned to the clerks: {}", crate::support::printable(note))
            }
            Self::AssigneeRemoved { login } => write!(f, "its assignee, {login}, was removed"),
        }
    }
}

/// Lists and the API give a reason as its English sentence.
pub(super) fn as_sentence<S: Serializer>(
    reason: &Option<Reason>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    reason.as_ref().map(Reason::to_string).serialize(serializer)
}

impl Type<Postgres> for Reason {
    fn type_info() -> PgTypeInfo {
        Json::<Self>::type_info()
    }
}

impl<'r> Decode<'r, Postgres> for Reason {
    fn decode(value: PgValueRef<'r>) -> Result<Self, BoxDynError> {
        Ok(Json::decode(value)?.0)
    }
}
