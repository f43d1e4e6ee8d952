//! Deliveries of files, and the register that numbers the documents which they become.

use chrono::{DateTime, Datelike, Local, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::{ArrivalId, ArrivalOutcome, Db, DocumentId, RegisterNumber, Result, Sha256};

/// The year's register, locked until the transaction ends. Holding it also means that nobody
/// else adds a document, so a check for duplicates stays true.
pub struct Register(RegisterNumber);

impl Register {
    pub async fn lock(db: &mut Db) -> Result<Self> {
        let year = Local::now().year();
        let number = sqlx::query_scalar!(
            "INSERT INTO register VALUES ($1, 0) ON CONFLICT (year) DO UPDATE SET year = $1 RETURNING last_number",
            year,
        );
        Ok(Self(RegisterNumber {
            year,
            number: number.fetch_one(db).await?,
        }))
    }

    /// Adds a document under the next number, with a job to read it.
    pub async fn enter(&mut self, db: &mut Db, document: &NewDocument<'_>) -> Result<Entry> {
        self.0.number += 1;
        let id = sqlx::query_scalar!(
            "WITH counted AS (UPDATE register SET last_number = $2 WHERE year = $1),
             added AS (
                 INSERT INTO documents (register_year, register_number, sha256, size, file_name, source, forced_from)
                 VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id
             )
             INSERT INTO jobs (document_id) SELECT id FROM added RETURNING document_id",
            self.0.year,
            self.0.number,
            &document.sha256.0,
            document.size,
            document.file_name,
            document.source,
            document.forced_from.map(|id| id.0),
        );
        Ok(Entry {
            document: DocumentId(id.fetch_one(db).await?),
            number: self.0,
        })
    }
}

pub struct NewDocument<'a> {
    pub sha256: Sha256,
    pub size: i64,
    pub file_name: &'a str,
    pub source: &'a str,
    pub forced_from: Option<DocumentId>,
}

/// A document's line in the register.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, ToSchema)]
pub struct Entry {
    pub document: DocumentId,
    pub number: RegisterNumber,
}

impl Entry {
    fn new(document: i64, year: i32, number: i32) -> Self {
        Self {
            document: DocumentId(document),
            number: RegisterNumber { year, number },
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Arrival {
    pub id: ArrivalId,
    pub source: String,
    pub file_name: String,
    pub size: i64,
    pub sha256: Option<Sha256>,
    pub outcome: ArrivalOutcome,
    #[serde(flatten)]
    pub entry: Option<Entry>,
    pub refusal: Option<String>,
    pub arrived_at: DateTime<Utc>,
}

/// Selects arrivals `a` by the given rest of the query.
macro_rules! select_arrivals {
    ($db:expr, $rest:literal, $($argument:expr),* $(,)?) => {
        sqlx::query!(
            r#"SELECT a.id, a.source, a.file_name, a.size, a.sha256 AS "sha256: Sha256",
                      a.outcome AS "outcome: ArrivalOutcome", a.refusal, a.arrived_at,
                      d.id AS "document?", d.register_year AS "year?", d.register_number AS "number?"
               FROM arrivals a LEFT JOIN documents d ON d.id = a.document_id "# + $rest,
            $($argument),*
        )
        .map(|row| Arrival {
            id: ArrivalId(row.id),
            source: row.source,
            file_name: row.file_name,
            size: row.size,
            sha256: row.sha256,
            outcome: row.outcome,
            entry: row.document.zip(row.year.zip(row.number)).map(|(id, (year, number))| Entry::new(id, year, number)),
            refusal: row.refusal,
            arrived_at: row.arrived_at,
        })
        .fetch_all($db)
        .await?
    };
}

pub async fn find(db: &mut Db, id: ArrivalId) -> Result<Option<Arrival>> {
    Ok(select_arrivals!(db, "WHERE a.id = $1", id.0).pop())
}

pub async fn with_key(db: &mut Db, key: Sha256) -> Result<Option<Arrival>> {
    Ok(select_arrivals!(db, "WHERE a.delivery_key = $1", &key.0).pop())
}

pub async fn of_document(db: &mut Db, document: DocumentId) -> Result<Vec<Arrival>> {
    Ok(select_arrivals!(
        db,
        "WHERE a.document_id = $1 ORDER BY a.id",
        document.0
    ))
}

/// The next arrivals after `after`, oldest first.
pub async fn list(
    db: &mut Db,
    outcome: Option<ArrivalOutcome>,
    after: Option<ArrivalId>,
    most: i64,
) -> Result<Vec<Arrival>> {
    Ok(select_arrivals!(
        db,
        "WHERE a.id > $1 AND ($2::text IS NULL OR a.outcome = $2) ORDER BY a.id LIMIT $3",
        after.map_or(0, |id| id.0),
        outcome.map(ArrivalOutcome::as_str),
        most,
    ))
}

/// The arrivals before `before`, newest first.
pub async fn newest(
    db: &mut Db,
    outcome: Option<ArrivalOutcome>,
    before: Option<ArrivalId>,
    most: i64,
) -> Result<Vec<Arrival>> {
    let before = before.map_or(i64::MAX, |id| id.0);
    // Two queries, so that the rare outcomes are found by their own index.
    Ok(match outcome {
        Some(outcome) if outcome != ArrivalOutcome::Document => select_arrivals!(
            db,
            "WHERE a.id < $1 AND a.outcome = $2 AND a.outcome <> 'document' ORDER BY a.id DESC LIMIT $3",
            before,
            outcome.as_str(),
            most,
        ),
        _ => select_arrivals!(
            db,
            "WHERE a.id < $1 AND ($2 OR a.outcome = 'document') ORDER BY a.id DESC LIMIT $3",
            before,
            outcome.is_none(),
            most,
        ),
    })
}

pub async fn document_with_content(db: &mut Db, sha256: Sha256) -> Result<Option<Entry>> {
    let row = sqlx::query!(
        "SELECT id, register_year, register_number FROM documents
         WHERE sha256 = $1 AND forced_from IS NULL AND size > 0",
        &sha256.0,
    );
    Ok(row
        .fetch_optional(db)
        .await?
        .map(|row| Entry::new(row.id, row.register_year, row.register_number)))
}

pub struct NewArrival<'a> {
    pub delivery_key: Option<Sha256>,
    pub source: &'a str,
    pub file_name: &'a str,
    pub size: i64,
    pub sha256: Option<Sha256>,
    pub outcome: ArrivalOutcome,
    pub entry: Option<Entry>,
    pub refusal: Option<&'a str>,
}

pub async fn record(db: &mut Db, new: NewArrival<'_>) -> Result<Arrival> {
    let row = sqlx::query!(
        "INSERT INTO arrivals (delivery_key, source, file_name, size, sha256, outcome, document_id, refusal)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id, arrived_at",
        new.delivery_key.as_ref().map(|key| &key.0[..]),
        new.source,
        new.file_name,
        new.size,
        new.sha256.as_ref().map(|sha256| &sha256.0[..]),
        new.outcome.as_str(),
        new.entry.map(|entry| entry.document.0),
        new.refusal,
    )
    .fetch_one(db)
    .await?;
    Ok(Arrival {
        id: ArrivalId(row.id),
        source: new.source.to_owned(),
        file_name: new.file_name.to_owned(),
        size: new.size,
        sha256: new.sha256,
        outcome: new.outcome,
        entry: new.entry,
        refusal: new.refusal.map(str::to_owned),
        arrived_at: row.arrived_at,
    })
}

/// Makes a duplicate the arrival of a document of its own.
pub async fn promote(db: &mut Db, id: ArrivalId, document: DocumentId) -> Result<()> {
    sqlx::query!(
        "UPDATE arrivals SET outcome = 'document', document_id = $2 WHERE id = $1",
        id.0,
        document.0
    )
    .execute(db)
    .await?;
    Ok(())
}
