//! The queue of documents that are still to be read, shared by all nodes through leases.

use std::time::Duration;

use super::{Db, DocumentId, NodeId, Result, Sha256, Stage};

/// A node that does not renew a claim for this long has lost it.
pub const LEASE: Duration = Duration::from_secs(30);

/// One node's right to work on one document.
#[derive(Debug, Clone)]
pub struct Claim {
    /// Never used twice, so a node that wakes late cannot pass for the one that took over.
    pub token: i64,
    pub document: DocumentId,
    pub sha256: Sha256,
    pub size: i64,
    pub stage: Stage,
    /// Claims since the last progress, this one included.
    pub attempts: i32,
    pub failures: i32,
}

/// Counts the attempt now, because a process that dies cannot count it later.
pub async fn claim(db: &mut Db, node: NodeId, stage: Stage, most: usize) -> Result<Vec<Claim>> {
    let claims = sqlx::query_as!(
        Claim,
        r#"UPDATE jobs SET claim = nextval('job_claims'), node_id = $1, attempts = attempts + 1,
                           available_at = now() + make_interval(secs => $4)
           WHERE document_id = ANY(ARRAY(
               SELECT document_id FROM jobs WHERE stage = $2 AND available_at <= now()
               ORDER BY document_id LIMIT $3 FOR UPDATE SKIP LOCKED
           ))
           RETURNING claim AS "token!", document_id AS document, stage AS "stage: Stage", attempts, failures,
                     (SELECT sha256 FROM documents WHERE id = document_id) AS "sha256!: Sha256",
                     (SELECT size FROM documents WHERE id = document_id) AS "size!""#,
        node.0,
        stage.as_str(),
        most as i64,
        LEASE.as_secs_f64(),
    );
    let mut claims = claims.fetch_all(db).await?;
    claims.sort_by_key(|claim| claim.document);
    Ok(claims)
}

pub async fn renew(db: &mut Db, claims: &[Claim]) -> Result<()> {
    let (documents, tokens): (Vec<_>, Vec<_>) = claims
        .iter()
        .map(|claim| (claim.document.0, claim.token))
        .unzip();
    sqlx::query!(
        "UPDATE jobs SET available_at = now() + make_interval(secs => $3)
         WHERE document_id IN (
             SELECT document_id FROM jobs WHERE document_id = ANY($1) AND claim = ANY($2) FOR UPDATE SKIP LOCKED
         )",
        &documents,
        &tokens,
        LEASE.as_secs_f64(),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Hands the job to its next stage, or ends it. False if the claim was lost: the caller must
/// then abandon its transaction.
pub async fn complete(db: &mut Db, claim: &Claim, next: Option<Stage>) -> Result<bool> {
    let query = match next {
        Some(stage) => sqlx::query!(
            "UPDATE jobs SET stage = $3, claim = NULL, node_id = NULL, attempts = 0, failures = 0, available_at = now()
             WHERE document_id = $1 AND claim = $2",
            claim.document.0,
            claim.token,
            stage.as_str(),
        ),
        None => sqlx::query!("DELETE FROM jobs WHERE document_id = $1 AND claim = $2", claim.document.0, claim.token),
    };
    Ok(query.execute(db).await?.rows_affected() == 1)
}

/// Notes progress within a stage and keeps the claim. False if it was lost.
pub async fn progress(db: &mut Db, claim: &Claim) -> Result<bool> {
    let query = sqlx::query!(
        "UPDATE jobs SET attempts = 1, failures = 0 WHERE document_id = $1 AND claim = $2",
        claim.document.0,
        claim.token,
    );
    Ok(query.execute(db).await?.rows_affected() == 1)
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Blame {
    Document,
    /// An outage or a shutdown: the attempt is refunded.
    Circumstances,
}

pub async fn release(db: &mut Db, claim: &Claim, blame: Blame, pause: Duration) -> Result<()> {
    sqlx::query!(
        "UPDATE jobs SET claim = NULL, node_id = NULL, available_at = now() + make_interval(secs => $4),
                         failures = failures + $3, attempts = attempts - 1 + $3
         WHERE document_id = $1 AND claim = $2",
        claim.document.0,
        claim.token,
        i32::from(blame == Blame::Document),
        pause.as_secs_f64(),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Frees the jobs of a node that is known to be dead. Those that were caught in a death before
/// are spread over time, so that a file which kills the daemon does not take its neighbours along.
pub async fn free(db: &mut Db, node: NodeId) -> Result<()> {
    sqlx::query!(
        "UPDATE jobs SET claim = NULL, node_id = NULL,
                         available_at = now() + make_interval(secs => random() * (attempts - 1) * 3)
         WHERE node_id = $1",
        node.0,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Has the document read from the start. Whoever is reading it now loses the claim.
pub async fn restart(db: &mut Db, document: DocumentId) -> Result<()> {
    cancel(db, document).await?;
    sqlx::query!("INSERT INTO jobs (document_id) VALUES ($1)", document.0)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn cancel(db: &mut Db, document: DocumentId) -> Result<()> {
    sqlx::query!("DELETE FROM jobs WHERE document_id = $1", document.0)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn count_by_stage(db: &mut Db) -> Result<Vec<(Stage, i64)>> {
    let rows = sqlx::query!(
        r#"SELECT stage AS "stage: Stage", count(*) AS "jobs!" FROM jobs GROUP BY stage"#
    );
    Ok(rows.map(|row| (row.stage, row.jobs)).fetch_all(db).await?)
}
