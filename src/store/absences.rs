//! Who is away when, and who stands in.

use chrono::NaiveDate;
use serde::Serialize;
use utoipa::ToSchema;

use super::{AbsenceId, Db, DocumentId, PersonId, Result, today};

#[derive(Debug, Serialize, ToSchema)]
pub struct Absence {
    pub id: AbsenceId,
    pub deputy: String,
    pub first_day: NaiveDate,
    pub last_day: NaiveDate,
}

pub async fn add(
    db: &mut Db,
    person: PersonId,
    deputy: PersonId,
    first_day: NaiveDate,
    last_day: NaiveDate,
) -> Result<AbsenceId> {
    let id = sqlx::query_scalar!(
        "INSERT INTO absences (person_id, deputy_id, first_day, last_day) VALUES ($1, $2, $3, $4) RETURNING id",
        person.0,
        deputy.0,
        first_day,
        last_day
    );
    Ok(AbsenceId(id.fetch_one(db).await?))
}

/// Those that are not over, soonest first.
pub async fn of_person(db: &mut Db, person: PersonId) -> Result<Vec<Absence>> {
    let absences = sqlx::query_as!(
        Absence,
        "SELECT a.id, p.login AS deputy, first_day, last_day FROM absences a JOIN people p ON p.id = a.deputy_id
         WHERE person_id = $1 AND last_day >= $2 ORDER BY first_day",
        person.0,
        today()
    );
    Ok(absences.fetch_all(db).await?)
}

pub async fn cancel(db: &mut Db, person: PersonId, id: AbsenceId) -> Result<bool> {
    let deleted = sqlx::query!(
        "DELETE FROM absences WHERE person_id = $1 AND id = $2",
        person.0,
        id.0
    );
    Ok(deleted.execute(db).await?.rows_affected() > 0)
}

/// Open documents that may be in the wrong queue today: their assignee is absent or removed, or
/// holds them unaccepted for somebody whose deputy they are not, or no longer.
pub async fn misplaced(db: &mut Db) -> Result<Vec<DocumentId>> {
    let ids = sqlx::query_scalar!(
        r#"WITH absent AS (SELECT person_id, deputy_id FROM absences WHERE $1 BETWEEN first_day AND last_day)
           SELECT id AS "id!: DocumentId" FROM documents WHERE state IN ('assigned', 'accepted')
               AND assignee_id = ANY(ARRAY(
                   SELECT person_id FROM absent UNION SELECT id FROM people WHERE removed_at IS NOT NULL))
           UNION
           SELECT id FROM documents
           WHERE covering_for IS NOT NULL AND state = 'assigned' AND (covering_for, assignee_id) NOT IN (TABLE absent)
           ORDER BY 1"#,
        today()
    );
    Ok(ids.fetch_all(db).await?)
}
