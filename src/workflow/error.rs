use crate::store::{ArrivalId, DocumentId, State, StoreError};

pub type Result<T> = std::result::Result<T, WorkflowError>;

#[derive(Debug, thiserror::Error)]
pub enum WorkflowError {
    #[error("there is no document {0}")]
    NoDocument(DocumentId),
    #[error("document {0} is still being read; try again in a moment")]
    StillBeingRead(DocumentId),
    #[error("document {0} has no category to confirm; name one, or a person to give it to")]
    NothingToConfirm(DocumentId),
    #[error("document {id} is in nobody's open queue: its state is {state}")]
    NotInQueue { id: DocumentId, state: State },
    #[error("there is no category `{name}` in the rules in force{}", .similar.as_ref().map(|id| format!("; did you mean `{id}`?")).unwrap_or_default())]
    NoCategory {
        name: String,
        similar: Option<String>,
    },
    #[error("there is no person `{0}`; add one with `docroute people add`")]
    NoPerson(String),
    #[error(
        "`{0}` cannot be a login: use up to 64 letters, digits, dots, dashes, underscores and @"
    )]
    BadLogin(String),
    #[error("there is already a person `{0}`")]
    LoginTaken(String),
    #[error("arrival {0} is not a duplicate, so it has its own task already or none to make")]
    NotDuplicate(ArrivalId),
    #[error(transparent)]
    Store(#[from] StoreError),
}
