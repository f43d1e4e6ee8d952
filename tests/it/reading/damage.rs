//! Every format, cut and corrupted at seeded random places. `ROUNDS=2000` makes the long run.

use docroute::extract::{ReadError, ReadMethod, looks_complete};

use super::make::{Sheet, jpeg, pdf, position, slip};
use super::{file, methods, pool, read, refusal};

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let stored = [
        "memo.pdf",
        "memo.docx",
        "memo.doc",
        "memo.rtf",
        "memo.odt",
        "hours.xlsx",
        "slides.pptx",
        "eng.png",
        "fax.tif",
    ];
    let mut samples = stored.map(|name| (name, file(name))).to_vec();
    samples.push(("a JPEG", jpeg(slip("eng"))));
    samples.push((
        "an unpacked PDF",
        pdf(&[Sheet::typed("one"), Sheet::typed("two")]),
    ));
    samples
}

fn rounds(usual: usize) -> usize {
    std::env::var("ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

#[test]
fn a_cut_file_never_passes_for_a_whole_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, bytes) in samples() {
        assert!(looks_complete(&bytes, &bytes, bytes.len() as u64), "{name}");
        let whole = pool().read_text(&bytes).unwrap();
        for round in 0..rounds(40) {
            // Cuts near the end are the hardest to notice.
            let earliest = if round % 2 == 0 { 8 } else { bytes.len() - 300 };
            let length = random.usize(earliest..bytes.len());
            match pool().read_text(&bytes[..length]) {
                Ok(read) => assert_eq!(read, whole, "{name} cut at {length}"),
                Err(ReadError::Unreadable(_)) => {}
                Err(error) => panic!("{name} cut at {length}: {error}"),
            }
        }
    }
}

#[test]
fn a_corrupt_file_is_read_or_refused_and_the_next_is_unharmed() {
    let mut random = fastrand::Rng::with_seed(2);
    for (name, bytes) in samples() {
        let whole = pool().read_text(&bytes).unwrap();
        // OCR takes a hundred times as long as parsing.
        let rounds = rounds(40) / if whole.pending().is_empty() { 1 } else { 8 };
        for round in 0..rounds {
            let mut corrupt = bytes.clone();
            for _ in 0..random.usize(1..6) {
                let start = random.usize(..bytes.len());
                let end = bytes.len().min(start + random.usize(1..20));
                match random.u8(..3) {
                    0 => corrupt[start..end].fill(0),
                    1 => corrupt[start..end].fill(0xff),
                    _ => random.fill(&mut corrupt[start..end]),
                }
            }
            match pool().read_all(&corrupt) {
                Ok(read) => {
                    assert!(
                        !read.pages.is_empty() && read.pending().is_empty(),
                        "{name}, round {round}"
                    );
                    assert!(!read.text().contains('\0'), "{name}, round {round}");
                }
                Err(ReadError::Unreadable(_)) => {}
                Err(error) => panic!("{name}, round {round}: {error}"),
            }
        }
        assert_eq!(pool().read_text(&bytes).unwrap(), whole, "{name}");
    }
}

#[test]
fn a_damaged_page_is_marked_and_the_others_are_read() {
    let spoil = |mut bytes: Vec<u8>| {
        let entry = position(&bytes, b"/BitsPerComponent 8");
        bytes[entry..entry + 19].copy_from_slice(b"/Filter/DCTDecode  ");
        bytes
    };
    let (scan, typed) = (Sheet::scanned(slip("eng")), Sheet::typed("Second page"));
    let document = read(&spoil(pdf(&[scan.clone(), typed])));
    assert_eq!(
        methods(&document),
        [ReadMethod::Failed, ReadMethod::TextLayer]
    );
    assert!(document.poorly_read());
    assert!(
        refusal(&spoil(pdf(&[scan])))
            .to_string()
            .contains("damaged")
    );
}
