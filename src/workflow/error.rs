use super::access::{MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS, THROTTLE_MINUTES};
use super::{MAX_AT_ONCE, MAX_NOTE_CHARS};
use crate::extract::ReadError;
use crate::store::{ArrivalId, DocumentId, Role, State, StoreError};

pub type Result<T> = std::result::Result<T, WorkflowError>;

#[derive(Debug, thiserror::Error)]
pub enum WorkflowError {
    /// Also for a document that the actor may not see, so that the answer gives nothing away.
    #[error("there is no document {0}")]
    NoDocument(DocumentId),
    #[error("this needs the role of {0}")]
    NeedsRole(Role),
    #[error("document {0} is in somebody else's queue; you have only a copy")]
    NotYours(DocumentId),
    #[error("document {id} was changed meanwhile{}; look at it again", .by.as_ref().map(|login| format!(" by {login}")).unwrap_or_default())]
    ChangedMeanwhile { id: DocumentId, by: Option<String> },
    #[error("document {0} is still being read; try again in a moment")]
    StillBeingRead(DocumentId),
    #[error("document {0} has no category to confirm; name one, or a person to give it to")]
    NothingToConfirm(DocumentId),
    #[error("document {id} is in nobody's open queue: its state is {state}")]
    NotInQueue { id: DocumentId, state: State },
    #[error("document {0} is closed already")]
    Closed(DocumentId),
    #[error("you have nothing to undo on document {0}")]
    NothingToUndo(DocumentId),
    #[error("there is no category `{name}` in the rules in force{}", .similar.as_ref().map(|id| format!("; did you mean `{id}`?")).unwrap_or_default())]
    NoCategory {
        name: String,
        similar: Option<String>,
    },
    #[error("a note may have up to {MAX_NOTE_CHARS} characters")]
    NoteTooLong,
    #[error("take up to {MAX_AT_ONCE} documents at once")]
    TooMany,
    #[error("there is no person `{0}`; add one with `docroute people add`")]
    NoPerson(String),
    #[error(
        "`{0}` cannot be a login: use up to 64 letters, digits, dots, dashes, underscores and @"
    )]
    BadLogin(String),
    #[error("there is already a person `{0}`")]
    LoginTaken(String),
    #[error("`{0}` is not an e-mail address")]
    BadEmail(String),
    #[error("this is the only admin; make somebody else an admin first")]
    LastAdmin,
    #[error("name somebody other than {0}")]
    SamePerson(String),
    #[error("an absence must end today or later, and not before it begins")]
    BadDates,
    #[error("it overlaps another absence; cancel that one first")]
    OverlappingAbsence,
    #[error("there is no such absence, session or token")]
    NoSuchEntry,
    #[error("a password needs {MIN_PASSWORD_CHARS} to {MAX_PASSWORD_CHARS} characters")]
    BadPassword,
    #[error("the login or the password is wrong")]
    WrongPassword,
    #[error("too many attempts; try again in {THROTTLE_MINUTES} minutes")]
    Throttled,
    #[error("this link is used or has expired; ask an admin for a new one")]
    SpentLink,
    #[error("arrival {0} is not a duplicate, so it has its own task already or none to make")]
    NotDuplicate(ArrivalId),
    #[error(
        "name at least one page after the first, and none past the last, at which a document starts"
    )]
    BadSplit,
    #[error("joining needs two documents or more")]
    NothingToJoin,
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Store(#[from] StoreError),
}
