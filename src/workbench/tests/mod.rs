mod discovering;
mod editing;
mod judging;
mod sheets;
mod suggesting;

use crate::routing::Example;
use crate::rules::{CategoryId, RuleFiles, RuleSet};

fn files(files: &[(&str, &str)]) -> RuleFiles {
    let owned = files.iter().map(|&(path, text)| (path.into(), text.into()));
    RuleFiles(owned.collect())
}

fn compile(sources: &[(&str, &str)]) -> RuleSet {
    RuleSet::compile(&files(sources)).unwrap()
}

/// From pairs of category and text.
fn examples(pairs: &[(&str, impl AsRef<str>)]) -> Vec<Example> {
    let examples = pairs
        .iter()
        .zip(1..)
        .map(|((category, text), key)| Example {
            key,
            category: CategoryId::new(*category),
            text: text.as_ref().to_owned(),
        });
    examples.collect()
}

/// Each kind's wordings, of which a document has most.
const KINDS: [(&str, [&str; 6]); 4] = [
    (
        "invoices",
        [
            "amount payable",
            "bank account",
            "purchase order",
            "value added tax",
            "unit price",
            "payment terms",
        ],
    ),
    (
        "leave",
        [
            "annual leave",
            "unpaid absence",
            "family reasons",
            "working days",
            "deputy named",
            "holiday request",
        ],
    ),
    (
        "prikazy",
        [
            "приказ ректора",
            "контроль исполнения",
            "назначить ответственным",
            "утвердить состав",
            "основание представление",
            "срок исполнения",
        ],
    ),
    (
        "bayonnomalar",
        [
            "kafedra majlisi",
            "kun tartibi",
            "qaror qilindi",
            "majlis raisi",
            "ovoz berish",
            "masala eshitildi",
        ],
    ),
];

/// `count` documents of each of the first `kinds`, with made-up words between their wordings.
fn pile(kinds: usize, count: usize, seed: u64) -> Vec<Example> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut pairs = Vec::new();
    for (kind, mut wordings) in KINDS.into_iter().take(kinds).cycle().take(kinds * count) {
        rng.shuffle(&mut wordings);
        let mut text = String::from("University of Termez.\n");
        for wording in &wordings[..4] {
            let chance: String = (0..3)
                .flat_map(|_| {
                    [
                        rng.choice(['b', 'd', 'm', 'z']).unwrap(),
                        rng.choice(['a', 'o', 'u']).unwrap(),
                    ]
                })
                .collect();
            text += &format!("{chance}: {wording}, {}.\n", rng.u16(..));
        }
        pairs.push((kind, text));
    }
    examples(&pairs)
}
