//! The sample documents go where `samples/expected.tsv` says, by the starter rules alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::support::Office;

#[test]
fn every_sample_goes_where_it_is_expected() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples");
    let table = fs::read_to_string(samples.join("expected.tsv")).unwrap();
    let rows = table.lines().skip(1);
    let expected: BTreeMap<_, _> = rows.map(|row| row.split_once('\t').unwrap()).collect();

    let documents = fs::read_dir(samples.join("documents")).unwrap();
    let documents: Vec<_> = documents.map(|entry| entry.unwrap().path()).collect();
    let mut arguments = vec!["classify"];
    arguments.extend(documents.iter().map(|path| path.to_str().unwrap()));
    let office = Office::empty();
    office.run(&["init", "."]);
    let decisions = office.json(&arguments);

    let found = decisions.iter().map(|decision| {
        let path = decision["file"].as_str().unwrap();
        let place = match decision["review_reason"].as_str() {
            Some(_) => "review",
            None => decision["category"].as_str().unwrap(),
        };
        (path.rsplit('/').next().unwrap(), place)
    });
    assert_eq!(found.collect::<BTreeMap<_, _>>(), expected);
}
