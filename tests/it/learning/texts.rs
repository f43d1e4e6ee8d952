//! Random texts that no rule matches, and that only a model can tell apart.

use docroute::routing::Example;
use docroute::rules::CategoryId;

use crate::support::Office;

pub const TOPICS: [(&str, &str); 3] = [
    (
        "orders",
        "appoint dismiss salary bonus staff vacancy contract leave reprimand position duties payroll pension rank",
    ),
    (
        "minutes",
        "chair voted present quorum speaker proposal debate unanimous abstained session motion floor amendment ballot",
    ),
    (
        "travel",
        "flight hotel visa ticket airport luggage allowance train transfer booking itinerary passport fare journey",
    ),
];

pub fn text(topic: usize, number: usize) -> String {
    blurred(topic, number, 0.0)
}

/// `blur` is the share of its telling words that come from any topic.
pub fn blurred(topic: usize, number: usize, blur: f32) -> String {
    let mut random = fastrand::Rng::with_seed((number * 10 + topic) as u64);
    let mut word = || {
        let is_blurred = blur > 0.0 && random.f32() < blur;
        let topic = if is_blurred {
            random.usize(..TOPICS.len())
        } else {
            topic
        };
        let words: Vec<_> = TOPICS[topic].1.split(' ').collect();
        match random.u8(0..3) {
            0 => (0..7).map(|_| random.lowercase()).collect(),
            _ => words[random.usize(..words.len())].to_owned(),
        }
    };
    (0..4)
        .map(|_| (0..6).map(|_| word()).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

/// Numbers categories and texts as examples.
pub fn examples<'a>(labelled: impl IntoIterator<Item = (&'a str, String)>) -> Vec<Example> {
    let example = |((id, text), key)| Example {
        key,
        category: CategoryId::new(id),
        text,
    };
    labelled.into_iter().zip(1..).map(example).collect()
}

/// So many texts of each topic.
pub fn archive(sizes: [usize; 3]) -> impl Iterator<Item = (&'static str, String)> {
    (0..3).flat_map(move |topic| (0..sizes[topic]).map(move |n| (TOPICS[topic].0, text(topic, n))))
}

/// Texts whose category no single word gives away, only whether two words agree. No plane divides them.
pub fn riddles(count: usize) -> impl Iterator<Item = (&'static str, String)> {
    (0..count).map(|n| {
        let mut random = fastrand::Rng::with_seed(n as u64);
        let (first, second) = (random.u8(..3) == 0, random.u8(..3) == 0);
        let mut filler = || (0..6).map(|_| random.lowercase()).collect::<String>();
        let [a, b] = [
            ["north", "south"][usize::from(first)],
            ["summer", "winter"][usize::from(second)],
        ];
        (
            TOPICS[usize::from(first == second)].0,
            format!(
                "{} {a} {} {} {b} {}",
                filler(),
                filler(),
                filler(),
                filler()
            ),
        )
    })
}

pub fn import(office: &Office, texts: impl Iterator<Item = (&'static str, String)>) -> String {
    for (category, text) in texts {
        let name: String = text
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(120)
            .collect();
        office.write(&format!("archive/{category}/{name}.txt"), text);
    }
    office.run(&["import", "archive"])
}
