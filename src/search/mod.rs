//! Which documents match a query, or resemble this one. `docs/search.md` describes the index.

mod analysed;
mod copies;
mod evidence;
mod find;
mod index;
mod query;
mod rank;
mod related;
mod snippet;
mod suggest;

use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::Semaphore;

pub use find::{Group, Hit, Request, Results};
use index::{Catalogue, Reader};
pub use index::{Heads, Progress, catch_up, index_next, rebuild, tidy};
use query::{Query, SynonymFile};
pub use query::{QueryError, SynonymError};
pub use related::Related;
pub use snippet::{Fragment, Snippet};

use crate::store::search::{queries, queue, scope};
use crate::store::{self, Db, DocumentId, PersonId, Store, StoreError};
use crate::support::process::blocking;

/// Searches use a core and a connection each, so more than this only take those from routing.
const SEARCHES_AT_ONCE: usize = 4;

pub type Result<T> = std::result::Result<T, SearchError>;

#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Query(#[from] QueryError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("the search index is damaged; `docroute search --rebuild` makes it anew")]
    Damaged,
    #[error(
        "the search index is a later release's, so this node leaves it alone; upgrade the node, \
         or go back for good with `docroute search --rebuild`"
    )]
    NewerIndex,
}

/// What a searcher may see.
#[derive(Debug, Clone, Copy)]
pub enum Sight {
    Everything,
    Member(PersonId),
}

/// Answers searches. Clones share what has been read of the index.
#[derive(Clone)]
pub struct Search(Arc<Shared>);

struct Shared {
    store: Store,
    heads: Heads,
    synonyms: SynonymFile,
    turns: Semaphore,
}

impl Search {
    pub fn new(store: Store, synonyms_file: PathBuf) -> Self {
        Self(Arc::new(Shared {
            store,
            heads: Heads::default(),
            synonyms: SynonymFile::new(synonyms_file),
            turns: Semaphore::new(SEARCHES_AT_ONCE),
        }))
    }

    /// A first page also counts in the statistics.
    pub async fn find(&self, request: Request, sight: Sight) -> Result<Results> {
        self.run(async move |shared| {
            let synonyms = shared.synonyms.current().unwrap_or_default();
            let query = Query::parse(&request.query, &synonyms)?;
            let mut db = shared.store.snapshot().await?;
            let catalogue = shared.catalogue(&mut db, sight).await?;
            let results =
                find::find(&mut Reader::new(&mut db, &catalogue), &query, &request).await?;
            store::commit(db).await?;
            if request.offset == 0 {
                let in_vain = results.total == 0 || results.partial;
                let mut db = shared.store.connection().await?;
                queries::record(&mut db, &as_counted(&request.query), in_vain).await?;
            }
            Ok(results)
        })
        .await
    }

    /// Empty for a document that is not indexed yet, or not in sight.
    pub async fn related(&self, document: DocumentId, sight: Sight) -> Result<Related> {
        self.run(async move |shared| {
            let mut db = shared.store.snapshot().await?;
            let catalogue = shared.catalogue(&mut db, sight).await?;
            let related = related::related(&mut Reader::new(&mut db, &catalogue), document).await?;
            store::commit(db).await?;
            Ok(related)
        })
        .await
    }

    /// Why searches go without synonyms, if they do.
    pub fn synonym_problem(&self) -> Option<SynonymError> {
        self.0.synonyms.current().err()
    }

    /// Ranking alternates with queries, so all of it stays off the runtime's threads.
    async fn run<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&Shared) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (shared, runtime) = (self.0.clone(), tokio::runtime::Handle::current());
        let _turn = self.0.turns.acquire().await;
        blocking(move || runtime.block_on(work(&shared))).await
    }
}

impl Shared {
    async fn catalogue(&self, db: &mut Db, sight: Sight) -> Result<Catalogue> {
        let deleted = queue::deleted(db).await?;
        let visible = match sight {
            Sight::Everything => None,
            Sight::Member(member) => Some(scope::visible_to(db, member).await?),
        };
        Catalogue::open(db, &self.heads, &deleted, visible.as_deref()).await
    }
}

/// Queries that differ only in case and spacing are one in the statistics.
fn as_counted(query: &str) -> String {
    let words = query.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").to_lowercase()
}

fn pack(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("lists of numbers can be written to memory")
}
