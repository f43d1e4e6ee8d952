use std::fs;
use std::io::Read;

use docroute::store::Sha256;
use flate2::read::GzDecoder;

use crate::support::files::{minutes_text, order};
use crate::support::{Office, wait_until};

const SECRET: &str = "quixotry";

fn is_stored(office: &Office, content: impl AsRef<[u8]>) -> bool {
    let hash = Sha256::of(content.as_ref()).to_string();
    office
        .path(format!("data/originals/{}/{hash}", &hash[..2]))
        .exists()
}

/// The entries of a backup that hold the word.
fn holding(office: &Office, word: &str) -> Vec<String> {
    let name = format!("{}.tar", fastrand::u32(..));
    office.run(&["backup", &name]);
    let mut archive = tar::Archive::new(fs::File::open(office.path(name)).unwrap());
    let entries = archive.entries().unwrap().filter_map(|entry| {
        let (mut entry, mut bytes) = (entry.unwrap(), Vec::new());
        let name = entry.path().unwrap().display().to_string();
        match name.starts_with("tables/") {
            true => GzDecoder::new(entry).read_to_end(&mut bytes).unwrap(),
            false => entry.read_to_end(&mut bytes).unwrap(),
        };
        let text = String::from_utf8_lossy(&bytes);
        (text.contains(word) || text.contains(&hex::encode(word))).then_some(name)
    });
    entries.collect()
}

#[test]
fn a_deleted_document_leaves_only_its_number() {
    let office = Office::new();
    let daemon = office.start();
    let text = format!("{} {SECRET}", minutes_text(1));
    office.confirm(&office.route("a.pdf", order(1)), &[]);
    daemon.wait_for_log("model 1 is live");
    office.confirm(&office.route(&format!("{SECRET}.txt"), &text), &[]);
    daemon.wait_for_log("trained on 2 examples");
    wait_until("the index", || office.json(&["search", SECRET]).len() == 1);
    assert!(holding(&office, SECRET).len() > 3);

    assert!(office.refusal(&["delete", "2"]).contains("add --for-good"));
    assert!(is_stored(&office, &text));
    office.run(&["delete", "2", "--for-good"]);
    assert!(!is_stored(&office, &text));
    assert!(office.json(&["search", SECRET]).is_empty());
    assert!(office.refusal(&["show", "2"]).contains("no document 2"));
    daemon.wait_for_log("model 3 was trained on 1 examples");
    let mut left = holding(&office, SECRET);
    left.retain(|entry| entry != "tables/models" && entry != "tables/search_queries");
    assert_eq!(left, [""; 0]);

    let deletions = office.json(&["deletions"]);
    assert!(
        deletions[0]["number"]
            .as_str()
            .unwrap()
            .ends_with("-000002")
    );
    let again = office.route("again.txt", &text);
    assert!(again["number"].as_str().unwrap().ends_with("-000003"));
    office.run(&["verify"]);
}

#[test]
fn a_file_stays_while_another_document_holds_it() {
    let office = Office::new();
    let _daemon = office.start();
    office.route("a.pdf", order(1));
    for arrival in [2, 3] {
        office.drop_file(&format!("{arrival}.pdf"), order(1));
        wait_until("the duplicate", || {
            office.json(&["arrivals"]).len() == arrival
        });
        office.run(&["arrivals", "--force", &arrival.to_string()]);
    }
    office.all_placed(3);
    assert!(
        office
            .run(&["delete", "1", "--for-good"])
            .contains("Document 2 holds the same file")
    );
    office.run(&["verify"]);

    office.drop_file("4.pdf", order(1));
    wait_until("the duplicate", || office.json(&["arrivals"]).len() == 3);
    assert_eq!(
        office.json(&["arrivals", "--outcome", "duplicate"])[0]["document"],
        2
    );
    office.run(&["delete", "2", "--for-good"]);
    assert!(is_stored(&office, order(1)));
    office.run(&["delete", "3", "--for-good"]);
    assert!(!is_stored(&office, order(1)));
    office.run(&["verify"]);
}

#[test]
fn a_file_that_an_outage_kept_is_removed_afterwards() {
    let office = Office::new();
    let daemon = office.start();
    office.route("a.pdf", order(1));
    assert!(daemon.ctrl_c());
    let (marker, aside) = (
        office.path("data/originals/docroute-originals"),
        office.path("aside"),
    );
    fs::rename(&marker, &aside).unwrap();
    assert!(
        office
            .run(&["delete", "1", "--for-good"])
            .contains("removes it afterwards")
    );
    fs::rename(&aside, &marker).unwrap();
    let _daemon = office.start();
    wait_until("the sweep", || !is_stored(&office, order(1)));
}

#[test]
fn bytes_that_arrive_while_their_file_is_being_removed_are_stored_again() {
    let office = Office::new();
    let _daemon = office.start();
    office.route("a.pdf", order(1));
    // Stands in for a sweep: it holds the register while the delivery stores its bytes, and then removes them.
    let hash = Sha256::of(&order(2)).to_string();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            office.sql(&format!(
                "DO $$ BEGIN
                     PERFORM FROM register FOR UPDATE;
                     INSERT INTO doomed_originals VALUES ('\\x{hash}', now());
                     PERFORM pg_advisory_xact_lock(1);
                     WHILE NOT EXISTS (SELECT FROM people WHERE login = 'swept') LOOP PERFORM pg_sleep(0.05); END LOOP;
                 END $$"
            ))
        });
        let held = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objid = 1";
        wait_until("the register to be held", || office.sql(held) == "1");
        office.drop_file("b.pdf", order(2));
        wait_until("the bytes", || is_stored(&office, order(2)));
        fs::remove_file(office.path(format!("data/originals/{}/{hash}", &hash[..2]))).unwrap();
        office.run(&["people", "add", "swept"]);
    });
    assert_eq!(office.placed("b.pdf")["assignee"], "head");
    office.run(&["verify"]);
}
