use docroute::search::Request;
use docroute::store::{PersonId, Scope};

use super::archive::{Archive, ids, request};
use crate::support::files::order_text;

#[test]
fn a_member_learns_nothing_of_other_peoples_documents() {
    let archive = Archive::new();
    let head = archive
        .office
        .sql("SELECT id FROM people WHERE login = 'head'");
    let head = Scope(Some(PersonId(head.parse().unwrap())));
    let order = order_text(41);
    for text in [&order, &order, &format!("{} Dismissal", order_text(42))] {
        archive.add(&[text]);
    }
    archive
        .office
        .sql("UPDATE documents SET state = 'review', review_reason = '\"spot_check\"'");
    archive
        .office
        .run(&["confirm", "2", "--category", "orders"]);
    archive
        .office
        .run(&["confirm", "3", "--category", "minutes"]);
    archive.index();

    let everything = archive.find("winter");
    assert_eq!(everything.total, 3);
    assert!(everything.hits.iter().any(|hit| hit.copy_of.is_some()));
    assert!(archive.find("dismisal").suggestion.is_some());
    let related = archive.related(2, Scope::ALL);
    assert_eq!(
        (related.likely.copy_of.len(), related.similar.len()),
        (1, 1)
    );

    let grouped = Request {
        grouped: true,
        ..request("winter")
    };
    let own = archive.ask(grouped, head);
    assert_eq!((ids(&own), own.total, own.groups.len()), (vec![2], 1, 1));
    assert_eq!(own.hits[0].copy_of, None);
    let number = everything.hits.iter().find(|hit| hit.document.id.0 == 3);
    let number = number.unwrap().document.number.to_string();
    for query in ["dismissal", "dismisal", "dism*", &number] {
        let results = archive.ask(request(query), head);
        assert_eq!((results.total, results.suggestion), (0, None), "{query}");
    }
    assert!(archive.ask(request("winter dismissal"), head).partial);
    let related = archive.related(2, head);
    assert_eq!(
        (related.likely.copy_of.len(), related.similar.len()),
        (0, 0)
    );
    assert!(archive.related(3, head).key_terms.is_empty());

    archive.add(&["Winter, winter and winter"]);
    archive.index();
    let score = archive.ask(request("winter"), head).hits[0].score;
    assert_eq!(score, own.hits[0].score);

    archive
        .office
        .run(&["confirm", "3", "--category", "orders"]);
    assert_eq!(ids(&archive.ask(request("dismissal"), head)), [3]);
}
