use std::collections::BTreeMap;

use docroute::extract::ReadMethod;
use docroute::search::Progress;
use docroute::store::Scope;

use super::archive::{Archive, snippet};
use crate::support::files::order_text;
use crate::support::{wait_for, wait_until};

#[test]
fn random_arrivals_rereadings_deletions_and_merges_agree_with_a_plain_scan() {
    let (archive, mut random) = (Archive::new(), fastrand::Rng::with_seed(3));
    let mut model = BTreeMap::new();
    // Skewed, so that some lists are long enough for blocks of their own.
    let word = |random: &mut fastrand::Rng| {
        format!("w{}", random.f32().powi(5).mul_add(900.0, 0.0) as u32)
    };
    let text = |random: &mut fastrand::Rng| {
        let words: Vec<_> = (0..random.usize(..200)).map(|_| word(random)).collect();
        format!(" {} ", words.join(" "))
    };
    for _ in 0..40 {
        for _ in 0..random.usize(1..8) {
            let (known, text) = (random.choice(model.keys()).copied(), text(&mut random));
            match (random.u8(..8), known) {
                (0, Some(id)) => {
                    archive.delete(id);
                    model.remove(&id);
                }
                (1 | 2, Some(id)) => {
                    archive.read(id, &[&text]);
                    model.insert(id, text);
                }
                _ => drop(model.insert(archive.add(&[&text]), text)),
            }
        }
        archive.index();
        if random.bool() {
            archive.tidy();
        }
        let [a, b, c] = [(); 3].map(|()| word(&mut random));
        let scan = |holds: &dyn Fn(&str) -> bool| -> Vec<i64> {
            let holding = model.iter().filter(|(_, text)| holds(text));
            holding.map(|(&id, _)| id).collect()
        };
        let has = |text: &str, words: &str| text.contains(&format!(" {words} "));
        let expected = scan(&|text| has(text, &a) && !has(text, &b));
        assert_eq!(archive.found(&format!("{a} -{b}")), expected);
        for phrase in [format!("w0 {c}"), format!("{a} w0 w0")] {
            let expected = scan(&|text| has(text, &phrase));
            assert_eq!(archive.found(&format!("\"{phrase}\"")), expected);
        }
        let expected = scan(&|text| text.contains(&format!(" {c}")));
        assert_eq!(archive.found(&format!("{c}*")), expected);
    }
    archive.tidy();
    let segments = archive.office.sql("SELECT count(*) FROM search_segments");
    assert!(segments.parse::<u32>().unwrap() < 10, "{segments}");
}

#[test]
fn a_deleted_document_is_gone_at_once_and_its_words_are_erased() {
    let secret = format!("{} Zarbdorlarning", order_text(7));
    let archive = Archive::of(&[&secret, &order_text(7), "Zarbdor"]);
    let traces = || {
        archive.office.sql(
            "SELECT (SELECT count(*) FROM search_blocks WHERE position('zarbdorlar' IN bytes) > 0) > 0,
                    EXISTS (SELECT FROM search_documents WHERE document_id = 1),
                    EXISTS (SELECT FROM search_probes WHERE document_id = 1),
                    EXISTS (SELECT FROM search_copies)",
        )
    };
    assert_eq!(traces(), "t|t|t|t");
    archive.delete(1);
    let is_gone = || {
        assert_eq!(archive.find("winter").total, 1);
        assert_eq!(archive.found("zarbdorlarning"), [3]);
        assert_eq!(archive.find("zarbdorlarnimg").suggestion, None);
    };
    is_gone();
    let _daemon = archive.office.start();
    wait_until("the erasure", || traces() == "f|f|f|f");
    is_gone();
}

#[test]
fn the_words_of_a_deleted_documents_earlier_reading_are_erased_too_and_with_no_daemon() {
    let archive = Archive::of(&["Zarbdorlarning", "Zarbdor"]);
    for _ in 0..5 {
        archive.add(&["Dekanat hisoboti"]);
        archive.index();
    }
    archive.read(1, &[&"Mukofotlanganlar ".repeat(400_000)]);
    archive.index();
    archive.tidy();
    let segments = archive.office.sql("SELECT count(*) FROM search_segments");
    assert_eq!(segments, "2", "a merge has dropped the earlier reading");
    archive.delete(1);
    archive.erase_deleted();
    let traces = archive.office.sql(
        "SELECT count(*) FROM (SELECT bytes FROM search_blocks UNION ALL SELECT head FROM search_segments) kept
         WHERE position('zarbdorlar' IN bytes) + position('mukofot' IN bytes) > 0",
    );
    assert_eq!(traces, "0");
    assert_eq!(archive.found("zarbdorlar"), [2]);
}

#[test]
fn search_goes_on_while_an_earlier_analysers_index_is_rebuilt() {
    let archive = Archive::new();
    let long = "Dekanat hisoboti. ".repeat(70_000);
    for text in [&long, &long, &long, &order_text(1), &order_text(1)] {
        archive.add(&[text]);
    }
    archive.index();
    let office = &archive.office;
    office.sql("UPDATE search_index SET analyser = 0; UPDATE search_segments SET analyser = 0");
    assert_eq!(archive.index_one_batch(), Progress::MoreWaiting);
    archive.tidy();
    assert_eq!(archive.found("hisobot"), [1, 2, 3]);
    assert!(archive.find("hisobot").rebuilding);

    let _daemon = office.start();
    let outdated = "SELECT count(*) FROM search_segments WHERE analyser = 0";
    wait_until("the rebuild", || office.sql(outdated) == "0");
    assert_eq!(archive.found("hisobot"), [1, 2, 3]);
    assert_eq!(archive.related(5, Scope::ALL).likely.copy_of.len(), 1);
}

#[test]
fn a_node_leaves_a_later_releases_index_alone_until_told_to_rebuild_it() {
    let archive = Archive::of(&["Dekanat hisoboti"]);
    let office = &archive.office;
    office.sql("UPDATE search_index SET format = 99; UPDATE search_segments SET format = 99");
    let daemon = office.start();
    daemon.wait_for_log("a later release's");
    office.run(&["search", "--rebuild"]);
    let formats = "SELECT max(format) < 99 FROM search_segments";
    wait_until("the rebuild", || office.sql(formats) == "t");
    assert_eq!(archive.found("dekanat"), [1]);
}

#[test]
fn a_damaged_index_says_how_to_mend_it() {
    let office = Archive::of(&["Dekanat hisoboti"]).office;
    for damage in [
        "UPDATE search_segments SET head = ''",
        "DELETE FROM search_blocks",
    ] {
        office.sql(damage);
        assert!(office.refusal(&["search", "dekanat"]).contains("--rebuild"));
        office.run(&["search", "--rebuild"]);
        let _daemon = office.start();
        wait_until("the rebuild", || {
            let found = office.output(&["search", "dekanat"]).stdout;
            String::from_utf8_lossy(&found).contains("[Dekanat]")
        });
    }
}

#[test]
fn nodes_that_are_killed_while_indexing_leave_each_document_found_once() {
    let archive = Archive::new();
    let mut daemons = [(); 2].map(|()| archive.office.start());
    let long = "Dekanat hisoboti. ".repeat(5000);
    for round in 0..4 {
        for _ in 0..10 {
            archive.add(&[&long]);
        }
        // Whoever holds the indexer's lock is in the middle of a batch.
        let busy = "SELECT EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory')
                           OR NOT EXISTS (SELECT FROM search_queue)";
        wait_until("a batch", || archive.office.sql(busy) == "t");
        daemons[round % 2].kill_9();
        daemons[round % 2] = archive.office.start();
    }
    let found = wait_for("all documents", || {
        Some(archive.found("hisobot")).filter(|all| all.len() >= 40)
    });
    assert_eq!(found, (1..=40).collect::<Vec<_>>());
}

#[test]
fn a_rescan_finds_its_original_among_hundreds_from_one_template() {
    let archive = Archive::new();
    for number in 1..=200 {
        archive.add(&[&order_text(number)]);
    }
    archive.index();
    let rescan = archive.add(&[&order_text(41).replace("calendar", "calcndar")]);
    archive.index();
    let pairs = archive
        .office
        .sql("SELECT copy_id, original_id FROM search_copies");
    assert_eq!(pairs, format!("{rescan}|41"));

    archive.read(rescan, &[&order_text(201)]);
    archive.index();
    assert!(archive.related(41, Scope::ALL).likely.copies.is_empty());
}

#[test]
fn a_page_that_ocr_finishes_later_is_found_and_only_then_are_copies_judged() {
    let archive = Archive::of(&[&order_text(1)]);
    let id = archive.add(&[&order_text(1)]);
    archive.save_page(id, 2, "", ReadMethod::Pending);
    archive.index();
    assert_eq!(archive.found("winter"), [1, id]);
    assert!(archive.related(id, Scope::ALL).likely.copy_of.is_empty());

    archive.save_page(id, 2, "Tasdiqlayman", ReadMethod::Ocr);
    archive.index();
    assert_eq!(
        snippet(&archive.find("tasdiqlayman")),
        (2, "[Tasdiqlayman]".to_owned())
    );
    assert_eq!(archive.related(id, Scope::ALL).likely.copy_of.len(), 1);
}
