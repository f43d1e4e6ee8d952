//! Which documents match a query, or resemble this one. `docs/search.md` describes the index.

mod analysed;
mod copies;
mod criteria;
mod evidence;
mod find;
mod index;
mod query;
mod rank;
mod related;
mod shelves;
mod snippet;
mod suggest;

use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::Semaphore;

pub use criteria::Criteria;
pub use find::{Hit, Request, Results};
pub use index::Progress;
use index::{Catalogue, LastCatalogue, Reader};
pub use query::{MOST_CHARACTERS, MOST_WORDS, QueryError, SynonymError};
use query::{Query, SynonymFile};
pub use related::Related;
pub use shelves::Group;
pub use snippet::{Fragment, Snippet};

use crate::store::search::{queries, queue, scope};
use crate::store::{self, Db, DocumentId, Scope, Store, StoreError};
use crate::support::process::blocking;

/// Searches use a core and a connection each, so more than this only take those from routing.
const SEARCHES_AT_ONCE: usize = 4;
/// A search first indexes what has just been read, if that is fewer documents than this.
const FEW: i64 = 50;
/// What a command indexes before it searches, at most. The rest is left to the daemon.
const BATCHES_TO_CATCH_UP: usize = 8;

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

/// Answers searches and keeps the index. Clones share what has been read of it.
#[derive(Clone)]
pub struct Search(Arc<Shared>);

struct Shared {
    store: Store,
    last: LastCatalogue,
    synonyms: SynonymFile,
    turns: Arc<Semaphore>,
}

impl Search {
    pub fn new(store: Store, synonyms_file: PathBuf) -> Self {
        Self(Arc::new(Shared {
            store,
            last: LastCatalogue::default(),
            synonyms: SynonymFile::new(synonyms_file),
            turns: Arc::new(Semaphore::new(SEARCHES_AT_ONCE)),
        }))
    }

    /// A first page also counts in the report of queries.
    pub async fn find(&self, request: Request, scope: Scope) -> Result<Results> {
        self.run(async move |shared| {
            let synonyms = shared.synonyms.current().unwrap_or_default();
            let query = Query::parse(&request.query, &synonyms)?;
            let rebuilding = shared.index_news().await?.rebuilding;
            let mut db = shared.store.snapshot().await?;
            let catalogue = shared.catalogue(&mut db, scope).await?;
            let reader = &mut Reader::new(&mut db, &catalogue);
            let results = find::find(reader, &query, &request, scope).await?;
            store::commit(db).await?;
            if request.offset == 0
                && let Err(error) = shared.count(&request.query, &results).await
            {
                tracing::warn!("a query is missing from the report, because {error}");
            }
            Ok(Results {
                rebuilding,
                ..results
            })
        })
        .await
    }

    /// Empty for a document that is not read yet, or not in scope.
    pub async fn related(&self, document: DocumentId, scope: Scope) -> Result<Related> {
        self.run(async move |shared| {
            shared.index_news().await?;
            let mut db = shared.store.snapshot().await?;
            let catalogue = shared.catalogue(&mut db, scope).await?;
            let reader = &mut Reader::new(&mut db, &catalogue);
            let related = related::related(reader, document, scope).await?;
            store::commit(db).await?;
            Ok(related)
        })
        .await
    }

    /// How many groups the synonym file has, or why searches go without it.
    pub fn synonym_groups(&self) -> std::result::Result<usize, SynonymError> {
        Ok(self.0.synonyms.current()?.groups())
    }

    /// Indexes one batch of the documents that wait.
    pub async fn index_next(&self) -> Result<Progress> {
        index::index_next(&self.0.store).await
    }

    /// Indexes what has been read, so that a command finds it whether a daemon runs or not.
    pub async fn catch_up(&self) -> Result<()> {
        for _ in 0..BATCHES_TO_CATCH_UP {
            if !index::is_behind(&self.0.backlog().await?) {
                break;
            }
            self.index_next().await?;
        }
        Ok(())
    }

    /// Does one piece of erasing or merging. False if there is none, or another node is at it.
    pub async fn tidy(&self) -> Result<bool> {
        index::tidy(&self.0.store, &self.0.last).await
    }

    /// Returns once the index holds nothing of any deleted document.
    pub async fn erase_deleted(&self) -> Result<()> {
        self.run(async |shared| index::erase_deleted(&shared.store, &shared.last).await)
            .await
    }

    /// Queues every document to be indexed again, and says how many there are.
    pub async fn rebuild(&self) -> Result<u64> {
        index::rebuild(&self.0.store).await
    }

    /// Ranking alternates with queries, so all of it stays off the runtime's threads.
    async fn run<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&Shared) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (shared, runtime) = (self.0.clone(), tokio::runtime::Handle::current());
        let turn = self.0.turns.clone().acquire_owned().await;
        blocking(move || {
            // The work goes on, and so keeps its turn, when the searcher has left.
            let _turn = turn;
            runtime.block_on(work(&shared))
        })
        .await
    }
}

impl Shared {
    async fn backlog(&self) -> Result<queue::Backlog> {
        Ok(queue::backlog(&mut *self.store.connection().await?, FEW).await?)
    }

    /// Spares a searcher the wait for the daemon's next turn, where that costs little.
    async fn index_news(&self) -> Result<queue::Backlog> {
        let backlog = self.backlog().await?;
        if (1..FEW).contains(&backlog.news)
            && !backlog.rebuilding
            && let Err(error) = index::index_next(&self.store).await
        {
            tracing::debug!("a search goes without the latest documents, because {error}");
        }
        Ok(backlog)
    }

    async fn catalogue(&self, db: &mut Db, scope: Scope) -> Result<Arc<Catalogue>> {
        let deleted = queue::deleted(db).await?;
        let whole = self.last.refresh(db, deleted).await?;
        Ok(match scope::visible(db, scope).await? {
            Some(visible) => Arc::new(whole.narrowed_to(&visible)),
            None => whole,
        })
    }

    async fn count(&self, query: &str, results: &Results) -> store::Result<()> {
        let in_vain = results.total == 0 || results.partial;
        let mut db = self.store.connection().await?;
        queries::record(&mut db, &as_counted(query), in_vain).await
    }
}

/// Queries that differ only in case and spacing are one in the report.
fn as_counted(query: &str) -> String {
    let words = query.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").to_lowercase()
}

fn pack(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("lists of numbers can be written to memory")
}
