//! Words that are made from one another, such as `appoint` and `appointment`. The rules must keep
//! them apart, but a searcher rarely remembers which of them a document uses.

/// Shorter bases meet by chance, as `ration` and `rate` would.
const SHORTEST_BASE: usize = 5;

/// Each member is a stem's reading, and what the stem ends in.
const FAMILIES: [&[(&str, &str)]; 2] = [
    &[
        ("E", ""),
        ("E", "e"),
        ("E", "ion"),
        ("E", "ation"),
        ("E", "ment"),
        ("E", "al"),
        ("E", "ly"),
        ("E", "ity"),
        ("E", "ive"),
        ("E", "er"),
        ("E", "or"),
        ("E", "able"),
        ("E", "ness"),
    ],
    // телефон and телефонный; назначение and назначенный; научно, научный and научность.
    &[("N", ""), ("N", "i"), ("N", "ost"), ("A", ""), ("A", "n")],
];

/// These stems, and those that their relatives would have.
pub fn with_relatives(stems: Vec<String>) -> Vec<String> {
    let mut all = stems.clone();
    for (stem, family) in stems.iter().flat_map(|stem| FAMILIES.map(|f| (stem, f))) {
        let bases = family
            .iter()
            .filter_map(|(reading, ending)| stem.strip_prefix(reading)?.strip_suffix(ending));
        for base in bases.filter(|base| base.len() >= SHORTEST_BASE) {
            all.extend(
                family
                    .iter()
                    .map(|&(reading, ending)| [reading, base, ending].concat()),
            );
        }
    }
    all.sort_unstable();
    all.dedup();
    all
}
