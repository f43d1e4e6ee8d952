//! What a rule file says.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            pub fn new(id: impl Into<String>) -> Self {
                Self(id.into())
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id_type! {
    /// A rule file's name without `.toml`.
    CategoryId
}

id_type! {
    /// The folder that a rule file is in.
    GroupId
}

/// One kind of document, and who is responsible for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Category {
    pub id: CategoryId,
    pub group: Option<GroupId>,
    /// Its rule file's path within the rules folder.
    pub file: String,
    pub name: Names,
    /// Logins. With none, a clerk picks the person.
    pub assignees: Vec<String>,
    /// Logins that replace `assignees` for documents from the named source.
    pub assignee_by_source: BTreeMap<String, Vec<String>>,
    pub copy_to: Vec<String>,
    pub due_days: Option<u16>,
    pub always_review: bool,
    /// Kept for its past documents; nothing more is routed to it.
    pub retired: bool,
    /// Ids that it had before a rename, or took over in a merge.
    pub formerly: Vec<CategoryId>,
    /// Heaviest first.
    pub phrases: Vec<Phrase>,
    pub exclude: Vec<String>,
}

/// A category's name by language code. A name given with no language has the empty code.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Names(pub(super) BTreeMap<String, String>);

impl Names {
    pub(super) fn one(name: &str) -> Self {
        Self(BTreeMap::from([(String::new(), name.to_owned())]))
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(String::as_str)
    }

    /// The name in this language, or else in English, or else in any.
    pub fn get(&self, language: &str) -> &str {
        let named = self.0.get(language).or_else(|| self.0.get("en"));
        let any = || self.0.values().next();
        named.or_else(any).map_or("", String::as_str)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    pub text: String,
    pub weight: Weight,
}

/// How strongly a phrase points to its category.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Weight(u8);

impl Weight {
    pub const MIN: Self = Self(10);
    pub const MAX: Self = Self(40);

    pub fn new(weight: u8) -> Option<Self> {
        Some(Self(weight)).filter(|weight| (Self::MIN..=Self::MAX).contains(weight))
    }

    /// The round weight that lies this share of the way from the lowest to the highest.
    pub fn nearest(share: f32) -> Self {
        const STEP: u8 = 5;
        let steps = f32::from((Self::MAX.0 - Self::MIN.0) / STEP) * share.clamp(0.0, 1.0);
        Self(Self::MIN.0 + STEP * steps.round() as u8)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
