//! Who acts, and what their role allows.

use super::{Result, WorkflowError};
use crate::store::documents::Document;
use crate::store::people::Person;
use crate::store::{PersonId, Role, Scope};

#[derive(Debug, Clone)]
pub enum Actor {
    /// The daemon, or whoever runs the command line and so holds the database anyway.
    Operator,
    Person(Person),
}

impl Actor {
    pub fn id(&self) -> Option<PersonId> {
        match self {
            Self::Operator => None,
            Self::Person(person) => Some(person.id),
        }
    }

    /// Each role includes those below it.
    pub fn is(&self, role: Role) -> bool {
        match self {
            Self::Operator => true,
            Self::Person(person) => person.role >= role,
        }
    }

    pub fn require(&self, role: Role) -> Result<()> {
        if self.is(role) {
            Ok(())
        } else {
            Err(WorkflowError::NeedsRole(role))
        }
    }

    /// People look after their own account; others' need the role.
    pub fn require_self_or(&self, person: &Person, role: Role) -> Result<()> {
        if self.id() == Some(person.id) {
            Ok(())
        } else {
            self.require(role)
        }
    }

    /// Members see what is assigned or copied to them; clerks and admins see everything.
    pub fn scope(&self) -> Scope {
        Scope(self.id().filter(|_| !self.is(Role::Clerk)))
    }

    /// A copy is only for reading.
    pub fn may_work_on(&self, document: &Document) -> bool {
        self.is(Role::Clerk) || self.id() == document.assignee_id
    }
}
