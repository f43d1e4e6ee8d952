//! The ids and states that rows are made of, and how Postgres holds them.

use std::fmt;
use std::str::FromStr;

use chrono::{Local, NaiveDate};
use serde::de::value::StrDeserializer;
use serde::{Deserialize, Serialize};
use sha2::Digest;
use sqlx::error::BoxDynError;
use sqlx::postgres::{PgTypeInfo, PgValueRef};
use sqlx::{Decode, Postgres, Type};
use utoipa::ToSchema;

use crate::extract::{Format, ReadMethod};
use crate::rules::CategoryId;

macro_rules! ids {
    ($($name:ident($inner:ty)),* $(,)?) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Type, ToSchema)]
        #[sqlx(transparent)]
        pub struct $name(pub $inner);

        impl From<$inner> for $name {
            fn from(id: $inner) -> Self {
                Self(id)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = std::num::ParseIntError;

            fn from_str(id: &str) -> Result<Self, Self::Err> {
                id.parse().map(Self)
            }
        }
    )*};
}

ids!(
    AbsenceId(i32),
    ArrivalId(i64),
    CredentialId(i64),
    DocumentId(i64),
    EventId(i64),
    ModelVersion(i32),
    NodeId(i32),
    PersonId(i32),
    Revision(i64),
    RulesVersion(i32)
);

/// Whose documents a query may return: `None` for everybody's. In SQL, a person's are those that
/// the view `visible_documents` gives them.
#[derive(Debug, Clone, Copy)]
pub struct Scope(pub Option<PersonId>);

impl Scope {
    pub const ALL: Self = Self(None);

    pub fn person(self) -> Option<i32> {
        self.0.map(|id| id.0)
    }
}

/// The office's date, by which work is due and people are away.
pub fn today() -> NaiveDate {
    Local::now().date_naive()
}

/// An enum that is the same word in Postgres, in JSON and on the command line.
// A word is a `tt` because utoipa does not see a `rename` that is given as a `literal`.
macro_rules! words {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:tt),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Type, ToSchema)]
        #[sqlx(type_name = "text")]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] #[sqlx(rename = $word)] $variant),*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),*
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl FromStr for $name {
            type Err = UnknownWord;

            fn from_str(word: &str) -> Result<Self, UnknownWord> {
                let found = Self::ALL.iter().find(|known| known.as_str().eq_ignore_ascii_case(word));
                found.copied().ok_or(UnknownWord(&[$($word),*]))
            }
        }
    )*};
}

#[derive(Debug, thiserror::Error)]
#[error("expected one of: {}", .0.join(", "))]
pub struct UnknownWord(&'static [&'static str]);

words! {
    State { Received = "received", Review = "review", Assigned = "assigned", Accepted = "accepted", Done = "done" }

    Role { Member = "member", Clerk = "clerk", Admin = "admin" }

    Language { English = "en", Russian = "ru", Uzbek = "uz" }

    CredentialKind { Link = "link", Session = "session", Token = "token" }

    /// Who put a document in its queue.
    RoutedBy { Automatic = "automatic", Provisional = "provisional", Person = "person" }

    ArrivalOutcome {
        Document = "document",
        Duplicate = "duplicate",
        /// The rest of a file whose writer went on after it was taken.
        Continuation = "continuation",
        Refused = "refused",
    }

    DecisionOutcome { Automatic = "automatic", Provisional = "provisional", SpotCheck = "spot_check", Review = "review" }

    /// Each stage has its own workers, so that none waits behind a slower one.
    Stage {
        /// Reading what needs no OCR.
        Text = "text",
        /// OCR of the pages that routing needs.
        Ocr = "ocr",
        /// OCR of the remaining pages.
        Finish = "finish",
    }
}

/// A document's number in the incoming register, which starts anew each year.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RegisterNumber {
    pub year: i32,
    pub number: i32,
}

impl fmt::Display for RegisterNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{:06}", self.year, self.number))
    }
}

impl Serialize for RegisterNumber {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Type,
)]
#[sqlx(transparent, no_pg_array)]
pub struct Sha256(#[serde(with = "hex")] pub [u8; 32]);

impl Sha256 {
    pub fn of(bytes: &[u8]) -> Self {
        Self(sha2::Sha256::digest(bytes).into())
    }

    /// A number that is spread evenly over contents and never changes for one of them.
    pub fn key(self) -> u64 {
        self.0[..8]
            .iter()
            .fold(0, |key, &byte| key << 8 | u64::from(byte))
    }
}

impl fmt::Display for Sha256 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Sha256 {
    type Err = hex::FromHexError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(digits).map(Self)
    }
}

/// Lets columns hold the types of modules that know nothing of Postgres, under their serde names.
macro_rules! stored_as_text {
    ($($name:ty),*) => {$(
        impl Type<Postgres> for $name {
            fn type_info() -> PgTypeInfo {
                <&str as Type<Postgres>>::type_info()
            }
        }

        impl<'r> Decode<'r, Postgres> for $name {
            fn decode(value: PgValueRef<'r>) -> Result<Self, BoxDynError> {
                let word = StrDeserializer::<serde::de::value::Error>::new(value.as_str()?);
                Ok(Self::deserialize(word)?)
            }
        }
    )*};
}

stored_as_text!(CategoryId, Format, ReadMethod);

/// Tells the API's description that these are strings in JSON.
macro_rules! described_as_text {
    ($($name:ty),*) => {$(
        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                <String as utoipa::PartialSchema>::schema()
            }
        }

        impl ToSchema for $name {}
    )*};
}

described_as_text!(CategoryId, Format, RegisterNumber, Sha256);

/// The text under which a `stored_as_text` value is stored.
pub(super) fn text_of(value: impl Serialize) -> Option<String> {
    serde_json::to_value(value)
        .ok()?
        .as_str()
        .map(str::to_owned)
}
