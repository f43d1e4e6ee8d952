//! What the dashboard shows, on its page and in the API.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Result, Viewer};
use crate::daemon::precision::{self, Measured};
use crate::store::Db;
use crate::workflow::overview::{self, Overview};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Period {
    /// How many days, up to today: from 1 to 366, and 30 by default.
    days: Option<u16>,
}

#[derive(Serialize, ToSchema)]
pub struct Figures {
    #[serde(flatten)]
    pub overview: Overview,
    /// As in `docroute status --json`: always of the last 30 days.
    #[schema(value_type = Object)]
    pub precision: Measured,
    pub target_precision: f64,
}

impl Figures {
    pub async fn of(viewer: &Viewer, db: &mut Db, period: &Period) -> Result<Self> {
        let (rules, target_precision) = (viewer.rules(), viewer.app.config().target_precision);
        Ok(Self {
            overview: overview::gather(db, &rules, &viewer.actor, period.days.unwrap_or(30))
                .await?,
            precision: precision::measure(db, &rules, target_precision).await?,
            target_precision,
        })
    }
}
