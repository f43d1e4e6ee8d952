//! What an admin does: checking, watching, deleting, backing up, restoring and upgrading.

mod backup;
mod deleting;
mod diagnosis;
mod fixtures;
mod monitoring;

use serde_json::Value;

use crate::support::Office;

/// All that users can see of what is stored.
fn contents(office: &Office) -> Vec<Value> {
    let documents = office.json(&["list"]);
    let shown = documents.iter().map(|document| office.show(document));
    let lists = [
        &["people", "list"][..],
        &["model", "list"],
        &["arrivals"],
        &["deletions"],
    ];
    shown
        .chain(lists.into_iter().flat_map(|command| office.json(command)))
        .collect()
}
