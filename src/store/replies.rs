//! The files that assignees answered with.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Db, DocumentId, Result, Sha256};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Reply {
    pub sha256: Sha256,
    pub file_name: String,
}

pub async fn add(db: &mut Db, document: DocumentId, reply: &Reply) -> Result<()> {
    sqlx::query!(
        "INSERT INTO replies VALUES ($1, $2, $3) ON CONFLICT (document_id, sha256) DO UPDATE SET file_name = $3",
        document.0,
        &reply.sha256.0,
        reply.file_name
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn find(db: &mut Db, document: DocumentId, sha256: Sha256) -> Result<Option<Reply>> {
    let name = sqlx::query_scalar!(
        "SELECT file_name FROM replies WHERE document_id = $1 AND sha256 = $2",
        document.0,
        &sha256.0
    );
    let name = name.fetch_optional(db).await?;
    Ok(name.map(|file_name| Reply { sha256, file_name }))
}
