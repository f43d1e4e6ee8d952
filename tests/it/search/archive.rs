//! A database that tests fill directly, which is quicker than a daemon and lets them choose when
//! the index is brought up to date.

use docroute::config::Config;
use docroute::daemon::Installation;
use docroute::extract::{Format, Page, ReadMethod};
use docroute::search::{Criteria, Progress, Related, Request, Results, Search};
use docroute::store::arrivals::{NewDocument, Register};
use docroute::store::{self, DocumentId, Scope, Sha256, Store, pages};
use tokio::runtime::Runtime;

use crate::support::Office;

pub struct Archive {
    installation: Installation,
    runtime: Runtime,
    pub office: Office,
}

impl Archive {
    pub fn new() -> Self {
        let (office, runtime) = (Office::new(), Runtime::new().unwrap());
        let config = Config::load(&office.path("docroute.toml")).unwrap();
        let installation = runtime.block_on(Installation::open(config)).unwrap();
        Self {
            installation,
            runtime,
            office,
        }
    }

    /// Documents numbered from 1, indexed.
    pub fn of(texts: &[&str]) -> Self {
        let archive = Self::new();
        for text in texts {
            archive.add(&[text]);
        }
        archive.index();
        archive
    }

    fn store(&self) -> &Store {
        &self.installation.store
    }

    fn search(&self) -> &Search {
        &self.installation.search
    }

    pub fn add(&self, pages: &[&str]) -> i64 {
        let id = self.runtime.block_on(async {
            let mut db = self.store().begin().await.unwrap();
            let document = NewDocument {
                sha256: Sha256::of(&fastrand::u128(..).to_le_bytes()),
                size: 1,
                file_name: "scan.pdf",
                source: "desk",
                forced_from: None,
            };
            let mut register = Register::lock(&mut db).await.unwrap();
            let entry = register.enter(&mut db, &document).await.unwrap();
            let no_job = sqlx::query("DELETE FROM jobs").execute(&mut *db);
            no_job.await.unwrap();
            store::commit(db).await.unwrap();
            entry.document.0
        });
        self.read(id, pages);
        id
    }

    /// Replaces the document's text.
    pub fn read(&self, id: i64, texts: &[&str]) {
        let all = texts.iter().zip(1..);
        let all: Vec<_> = all
            .map(|(text, n)| page(n, text, ReadMethod::TextLayer))
            .collect();
        self.runtime.block_on(async {
            let (mut db, id) = (self.store().begin().await.unwrap(), DocumentId(id));
            pages::start_over(&mut db, id, Format::Pdf).await.unwrap();
            pages::save(&mut db, id, &all).await.unwrap();
            store::commit(db).await.unwrap();
        });
    }

    /// As OCR does after routing.
    pub fn save_page(&self, id: i64, number: u32, text: &str, method: ReadMethod) {
        self.runtime.block_on(async {
            let mut db = self.store().connection().await.unwrap();
            let saved = [page(number, text, method)];
            pages::save(&mut db, DocumentId(id), &saved).await.unwrap();
        });
    }

    pub fn delete(&self, id: i64) {
        self.runtime.block_on(async {
            let mut db = self.store().connection().await.unwrap();
            let delete = sqlx::query("DELETE FROM documents WHERE id = $1").bind(id);
            delete.execute(&mut *db).await.unwrap();
        });
    }

    pub fn index_one_batch(&self) -> Progress {
        self.runtime.block_on(self.search().index_next()).unwrap()
    }

    pub fn index(&self) {
        while self.index_one_batch() == Progress::MoreWaiting {}
    }

    pub fn tidy(&self) {
        while self.runtime.block_on(self.search().tidy()).unwrap() {}
    }

    pub fn erase_deleted(&self) {
        self.runtime
            .block_on(self.search().erase_deleted())
            .unwrap();
    }

    pub fn ask(&self, request: Request, scope: Scope) -> Results {
        self.runtime
            .block_on(self.search().find(request, scope))
            .unwrap()
    }

    pub fn find(&self, query: &str) -> Results {
        self.ask(request(query), Scope::ALL)
    }

    /// The best first.
    pub fn ranked(&self, query: &str) -> Vec<i64> {
        ids(&self.find(query))
    }

    /// The oldest first.
    pub fn found(&self, query: &str) -> Vec<i64> {
        let mut found = self.ranked(query);
        found.sort_unstable();
        found
    }

    pub fn related(&self, id: i64, scope: Scope) -> Related {
        let related = self.search().related(DocumentId(id), scope);
        self.runtime.block_on(related).unwrap()
    }
}

fn page(number: u32, text: &str, method: ReadMethod) -> Page {
    Page {
        number,
        text: text.to_owned(),
        method,
        language: None,
        confidence: None,
    }
}

pub fn request(query: &str) -> Request {
    Request {
        query: query.to_owned(),
        criteria: Criteria::default(),
        rules: Default::default(),
        grouped: false,
        offset: 0,
        limit: 1000,
    }
}

pub fn ids(results: &Results) -> Vec<i64> {
    results.hits.iter().map(|hit| hit.document.id.0).collect()
}

/// The first hit's page, and its snippet with the hits in brackets.
pub fn snippet(results: &Results) -> (u32, String) {
    let snippet = results.hits[0].snippet.as_ref().unwrap();
    let parts = snippet.fragments.iter().map(|part| match part.hit {
        true => format!("[{}]", part.text),
        false => part.text.clone(),
    });
    (snippet.page, parts.collect())
}
