//! Watched folders, with default settings. A fake clock drives the inbox, and there are no
//! events, as on a share.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use docroute::config::Config;
use docroute::daemon::Installation;
use docroute::extract::MAX_FILE_BYTES;
use docroute::intake::Intake;
use docroute::intake::folder::{Inbox, Settings};
use docroute::store::Sha256;
use nix::sys::stat::Mode;
use nix::unistd::{Uid, mkfifo, setfsuid};
use tokio::runtime::Runtime;

use crate::support::files::{order, order_text, text_pdf};
use crate::support::{Office, wait_until};

struct Share {
    inbox: Inbox,
    now: Instant,
    installation: Installation,
    runtime: Runtime,
    office: Office,
}

impl Share {
    fn new() -> Self {
        let (office, runtime) = (Office::new(), Runtime::new().unwrap());
        let config = Config::load(&office.path("docroute.toml")).unwrap();
        let installation = runtime.block_on(Installation::open(config)).unwrap();
        Self {
            inbox: Self::inbox(&office, &installation),
            now: Instant::now(),
            installation,
            runtime,
            office,
        }
    }

    fn inbox(office: &Office, installation: &Installation) -> Inbox {
        let intake = Intake {
            store: installation.store.clone(),
            arrived: Default::default(),
        };
        Inbox::new(
            Settings {
                path: office.path("inbox"),
                ..Settings::default()
            },
            intake,
        )
    }

    fn restart(&mut self) {
        self.inbox = Self::inbox(&self.office, &self.installation);
        self.now = self.now.max(Instant::now());
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.office.path("inbox").join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        self.office.write(&format!("inbox/{name}"), content);
    }

    fn pass(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.now += Duration::from_secs(1);
            self.inbox.scan(self.now);
            self.inbox.tend_shelves(self.now);
            self.take();
        }
    }

    fn take(&mut self) {
        while self.inbox.next_due().is_some_and(|due| due <= self.now) {
            self.runtime
                .block_on(self.inbox.take_due(self.now))
                .unwrap();
        }
    }

    /// Long enough for a file to be seen and to settle.
    fn settle(&mut self) {
        self.pass(3);
    }

    fn documents(&self, field: &str) -> Vec<String> {
        self.office
            .json(&["list"])
            .iter()
            .map(|document| document[field].as_str().unwrap().to_owned())
            .collect()
    }

    #[track_caller]
    fn assert_documents(&self, contents: &[&[u8]]) {
        assert_eq!(
            self.documents("sha256"),
            contents
                .iter()
                .map(|bytes| Sha256::of(bytes).to_string())
                .collect::<Vec<_>>()
        );
        self.office.run(&["verify"]);
    }

    fn problems(&self) -> String {
        self.inbox.problems().join("\n")
    }
}

#[test]
fn a_file_is_taken_once_it_has_settled_and_leaves_a_receipt_with_its_number_alone() {
    let mut share = Share::new();
    share.write("physics/a.pdf", order(1));
    share.pass(2);
    share.assert_documents(&[]);
    share.pass(1);
    share.assert_documents(&[&order(1)]);
    assert!(!share.path("physics/a.pdf").exists());

    let number = &share.documents("number")[0];
    let receipt = share.path(format!(
        "physics/docroute-receipts/a.pdf - {number}.receipt.txt"
    ));
    let text = fs::read_to_string(&receipt).unwrap();
    assert!(text.contains(number) && text.lines().count() == 3, "{text}");

    share.pass(16 * 60);
    assert!(!share.path("physics/.docroute").exists() && receipt.exists());
    share.now += Duration::from_secs(31 * 24 * 3600);
    share.pass(1);
    assert_eq!(fs::read_dir(share.path("physics")).unwrap().count(), 0);
    share.assert_documents(&[&order(1)]);
}

#[test]
fn an_empty_file_that_is_filled_a_minute_later_is_one_whole_document() {
    let mut share = Share::new();
    share.write("scan.pdf", "");
    share.pass(60);
    share.write("scan.pdf", order(1));
    share.settle();
    share.assert_documents(&[&order(1)]);
    assert_eq!(share.problems(), "");
}

#[test]
fn a_copy_that_stalls_is_one_whole_document_however_long_it_stalls() {
    let mut share = Share::new();
    // Text has no end mark to wait for; an hour is past all patience.
    let copies = [
        (order(1), 20),
        (order(2), 3600),
        (order_text(3).into_bytes(), 20),
    ];
    for (content, stall) in &copies {
        let (start, rest) = content.split_at(content.len() * 6 / 10);
        let mut copy = File::create(share.path("copy")).unwrap();
        copy.write_all(start).unwrap();
        share.pass(*stall);
        copy.write_all(rest).unwrap();
        share.settle();
    }
    share.assert_documents(&[&copies[0].0, &copies[1].0, &copies[2].0]);
    assert_eq!(share.documents("file_name"), ["copy"; 3]);
}

#[test]
fn no_page_is_lost_when_a_pdf_is_rewritten_or_appended_to() {
    let mut share = Share::new();
    let versions = [
        text_pdf(&["one"]),
        text_pdf(&["one", "two"]),
        text_pdf(&["one", "two", "three"]),
    ];
    let mut writer = File::create(share.path("a.pdf")).unwrap();
    writer.write_all(&versions[0]).unwrap();
    share.settle();
    std::io::Seek::rewind(&mut writer).unwrap();
    writer.write_all(&versions[1]).unwrap();
    share.settle();
    share.write("a.pdf", &versions[2]);
    share.settle();
    share.assert_documents(&[&versions[0], &versions[1], &versions[2]]);

    let update = b"9 0 obj\n(a later page)\nendobj\n%%EOF\n";
    for _ in 0..2 {
        File::options()
            .append(true)
            .create(true)
            .open(share.path("a.pdf"))
            .unwrap()
            .write_all(update)
            .unwrap();
        share.settle();
    }
    share.pass(16 * 60);
    share.assert_documents(&[
        &versions[0],
        &versions[1],
        &[&versions[2][..], update, update].concat(),
    ]);
    assert!(!share.path(".docroute").exists());
}

#[test]
fn every_scan_of_one_name_is_a_document_even_if_saved_while_the_last_is_being_taken() {
    let mut share = Share::new();
    share.write("SCN_0001.pdf", order(1));
    share.pass(2);
    share.now += Duration::from_secs(1);

    // The register's lock holds the first scan between its reading and its removal.
    let mut blocker = share
        .runtime
        .block_on(share.installation.store.begin())
        .unwrap();
    share
        .runtime
        .block_on(docroute::store::arrivals::Register::lock(&mut blocker))
        .unwrap();
    let Share {
        inbox,
        runtime,
        office,
        now,
        ..
    } = &mut share;
    std::thread::scope(|threads| {
        threads.spawn(|| runtime.block_on(inbox.take_due(*now)).unwrap());
        wait_until("the intake to wait", || {
            office.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") == "1"
        });
        // As `cp -p` of a file of the same size and time would leave it: only the hash can tell.
        let modified = fs::metadata(office.path("inbox/SCN_0001.pdf"))
            .unwrap()
            .modified()
            .unwrap();
        office.write("inbox/SCN_0001.pdf", order(2));
        File::open(office.path("inbox/SCN_0001.pdf"))
            .unwrap()
            .set_modified(modified)
            .unwrap();
        runtime.block_on(blocker.rollback()).unwrap();
    });
    share.write("SCN_0001.pdf", order(3));
    share.pass(16 * 60);
    share.assert_documents(&[&order(1), &order(3), &order(2)]);
    assert_eq!(share.documents("file_name"), ["SCN_0001.pdf"; 3]);
}

#[test]
fn temporary_names_wait_for_their_final_one_and_litter_is_ignored_without_noise() {
    let mut share = Share::new();
    let temporary = [("a.pd~", "a.pdf"), ("b.tmp", "b.pdf"), (".c.part", "c.pdf")];
    let litter = [
        "~$plan.docx",
        ".~lock.plan.docx#",
        "._x.pdf",
        "Thumbs.db",
        "@eaDir/x.pdf/thumb.jpg",
        "DESKTOP.INI",
    ];
    for (number, name) in temporary
        .iter()
        .map(|(name, _)| name)
        .chain(&litter)
        .enumerate()
    {
        share.write(name, order(number));
    }
    share.pass(10);
    share.assert_documents(&[]);
    for (name, last) in temporary {
        fs::rename(share.path(name), share.path(last)).unwrap();
        share.settle();
    }
    assert_eq!(share.documents("file_name"), ["a.pdf", "b.pdf", "c.pdf"]);
    assert!(litter.iter().all(|name| share.path(name).exists()));
    assert_eq!(share.problems(), "");
}

#[test]
fn a_whole_tree_of_200_files_that_is_moved_in_is_taken_at_once() {
    let mut share = Share::new();
    (0..200).for_each(|n| {
        share
            .office
            .write(&format!("tree/{}/{}/{n}.pdf", n % 3, n % 7), order(n))
    });
    fs::rename(share.office.path("tree"), share.path("tree")).unwrap();
    share.settle();
    assert_eq!(share.documents("file_name").len(), 200);
    share.office.run(&["verify"]);
}

#[test]
fn a_file_that_cannot_be_opened_or_removed_is_taken_once_when_it_can_be() {
    let mut share = Share::new();
    share.write("a.pdf", order(1));
    fs::set_permissions(share.office.path(""), Permissions::from_mode(0o755)).unwrap();
    fs::set_permissions(share.path("a.pdf"), Permissions::from_mode(0o000)).unwrap();
    // Root reads anything, so this thread gives that up for a while. For others it is a no-op.
    setfsuid(Uid::from_raw(65534));
    share.pass(10);
    setfsuid(Uid::effective());
    assert!(
        share.problems().contains("a.pdf: cannot be read"),
        "{}",
        share.problems()
    );

    share.write(".docroute", "in the way of the shelf");
    fs::set_permissions(share.path("a.pdf"), Permissions::from_mode(0o644)).unwrap();
    share.pass(10);
    share.restart();
    share.pass(10);
    assert!(
        share.problems().contains("cannot be removed"),
        "{}",
        share.problems()
    );

    fs::remove_file(share.path(".docroute")).unwrap();
    share.settle();
    assert!(!share.path("a.pdf").exists());
    assert_eq!(
        (share.office.json(&["arrivals"]).len(), share.problems()),
        (1, String::new())
    );
}

#[test]
fn odd_names_are_taken_and_made_printable() {
    let mut share = Share::new();
    let long = "я".repeat(125) + ".pdf";
    for (number, name) in [
        b"\xef\xf0\xe8\xea\xe0\xe7 41.pdf",
        long.as_bytes(),
        b"a\n\x1b[2Jb.pdf",
    ]
    .iter()
    .enumerate()
    {
        fs::write(share.path(OsStr::from_bytes(name)), order(number)).unwrap();
        share.settle();
    }
    let names = share.documents("file_name");
    assert!(names[0].ends_with(" 41.pdf"));
    assert_eq!(names[1..], [&long, "a[2Jb.pdf"]);
    assert_eq!(
        fs::read_dir(share.path("docroute-receipts"))
            .unwrap()
            .count(),
        3
    );
}

#[test]
fn links_and_pipes_are_reported_and_never_followed() {
    let mut share = Share::new();
    share.office.write("outside/secret.pdf", order(1));
    symlink(
        share.office.path("outside/secret.pdf"),
        share.path("link.pdf"),
    )
    .unwrap();
    symlink(share.office.path("outside"), share.path("folder")).unwrap();
    symlink(
        share.office.path("outside"),
        share.path("docroute-receipts"),
    )
    .unwrap();
    mkfifo(&share.path("pipe.pdf"), Mode::S_IRWXU).unwrap();
    share.write("real.pdf", order(2));
    share.write("swapped/secret.pdf", order(3));
    share.pass(2);
    fs::remove_dir_all(share.path("swapped")).unwrap();
    symlink(share.office.path("outside"), share.path("swapped")).unwrap();
    share.now += Duration::from_secs(1);
    share.take();

    share.assert_documents(&[&order(2)]);
    assert_eq!(
        fs::read_dir(share.office.path("outside")).unwrap().count(),
        1
    );
    assert!(
        ["link.pdf", "folder", "pipe.pdf"]
            .iter()
            .all(|name| share.problems().contains(name))
    );
}

#[test]
fn files_that_stay_empty_or_cut_short_are_kept_in_review_with_the_reason() {
    let mut share = Share::new();
    share.write("empty.pdf", "");
    share.write("empty too.pdf", "");
    share.write("cut.pdf", &order(1)[..400]);
    share.pass(125);
    let _daemon = share.office.start();
    for (name, reason) in [
        ("empty.pdf", "empty"),
        ("empty too.pdf", "empty"),
        ("cut.pdf", "cut short"),
    ] {
        assert!(
            share.office.placed(name)["review_reason"]
                .as_str()
                .unwrap()
                .contains(reason),
            "{name}"
        );
    }
}

#[test]
fn a_file_past_the_limit_is_refused_once_and_left_with_its_sender() {
    let mut share = Share::new();
    File::create(share.path("huge.pdf"))
        .unwrap()
        .set_len(MAX_FILE_BYTES + 1)
        .unwrap();
    share.pass(10);
    share.restart();
    share.pass(10);
    assert_eq!(
        share
            .office
            .json(&["arrivals", "--outcome", "refused"])
            .len(),
        1
    );
    assert!(share.path("huge.pdf").exists() && share.problems().contains("larger than"));
    assert!(
        share
            .path("docroute-receipts/huge.pdf - REFUSED.receipt.txt")
            .exists()
    );
    share.assert_documents(&[]);
}

#[test]
fn status_says_when_the_inbox_is_gone_and_work_resumes_when_it_is_back() {
    let office = Office::new();
    let _daemon = office.start();
    fs::remove_dir_all(office.path("inbox")).unwrap();
    wait_until("the alert", || {
        office.run(&["status"]).contains("cannot be listed")
    });
    fs::create_dir(office.path("inbox")).unwrap();
    assert_eq!(office.route("a.pdf", order(1))["assignee"], "head");
    wait_until("the all-clear", || {
        office.run(&["status"]).contains("inbox desk: working")
    });
}
