//! Whether a file's end is there, judged from its two ends alone.

use super::format::{Signature, find};
use super::formats::tiff;

/// False if the file is empty, or of a known format whose end is missing. `head` and `tail` are
/// its first and last 64 KiB, or more. True promises nothing: plain text has no end mark.
pub fn looks_complete(head: &[u8], tail: &[u8], len: u64) -> bool {
    let ends = Ends { head, tail, len };
    match Signature::of(head) {
        Signature::Pdf => pdf_is_whole(ends),
        Signature::Zip => zip_is_whole(ends),
        Signature::Ole => ole_is_whole(ends).unwrap_or(false),
        Signature::Jpeg => jpeg_is_whole(ends),
        Signature::Png => rfind(tail, b"IEND\xae\x42\x60\x82").is_some(),
        Signature::Tiff => tiff::frames(ends) != Err(tiff::Fault::CutShort),
        Signature::Rtf => tail.iter().rfind(|&&byte| byte > b' ') == Some(&b'}'),
        Signature::Foreign(_) => true,
        // Windows gives a copy its full length, in zeros, before it writes anything.
        Signature::None => head.iter().any(|&byte| byte != 0) && !is_part_of_signature(head),
    }
}

fn is_part_of_signature(head: &[u8]) -> bool {
    let starts: [&[u8]; 6] = [
        b"%PDF-",
        b"PK\x03\x04",
        b"{\\rtf",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        b"\x89PNG\r\n\x1a\n",
        b"\xff\xd8\xff",
    ];
    starts.iter().any(|start| start.starts_with(head))
}

/// A file of which only the two ends may be at hand.
#[derive(Clone, Copy)]
pub struct Ends<'a> {
    head: &'a [u8],
    tail: &'a [u8],
    pub len: u64,
}

impl<'a> Ends<'a> {
    pub fn whole(bytes: &'a [u8]) -> Self {
        let (head, tail, len) = (bytes, bytes, bytes.len() as u64);
        Self { head, tail, len }
    }

    fn tail_start(self) -> u64 {
        self.len.saturating_sub(self.tail.len() as u64)
    }

    pub fn get<const N: usize>(self, at: u64) -> Option<[u8; N]> {
        let within = |part: &[u8], at| {
            part.get(usize::try_from(at).ok()?..)?
                .first_chunk()
                .copied()
        };
        within(self.head, at).or_else(|| within(self.tail, at.checked_sub(self.tail_start())?))
    }

    fn little_endian(self, at: u64) -> Option<u64> {
        self.get(at).map(u32::from_le_bytes).map(u64::from)
    }
}

fn rfind(bytes: &[u8], needle: &[u8]) -> Option<usize> {
    bytes.windows(needle.len()).rposition(|w| w == needle)
}

/// An earlier revision ends in `%%EOF` too, and so does the first page of a linearized file.
fn pdf_is_whole(file: Ends) -> bool {
    let Some(mark) = rfind(file.tail, b"%%EOF") else {
        return false;
    };
    let rest = file.tail[mark + 5..].trim_ascii_start();
    let goes_on = find(rest, b" obj").is_some() || rest.starts_with(b"xref");
    let first_page_only = || {
        let points_nowhere = file.tail[..mark].trim_ascii_end().strip_suffix(b"0");
        points_nowhere.is_some_and(|before| before.trim_ascii_end().ends_with(b"startxref"))
            && find(&file.head[..file.head.len().min(1024)], b"/Linearized").is_some()
    };
    !goes_on && !first_page_only()
}

/// A zip stored inside a zip has an end record too, but its offsets do not fit the outer file.
fn zip_is_whole(file: Ends) -> bool {
    let fits = |at: u64| {
        let directory_end = file.little_endian(at + 12)? + file.little_endian(at + 16)?;
        let zip64 = at.checked_sub(20).and_then(|at| file.get(at)) == Some(*b"PK\x06\x07");
        Some(at + 22 <= file.len && (directory_end == at || zip64))
    };
    rfind(file.tail, b"PK\x05\x06").and_then(|at| fits(file.tail_start() + at as u64)) == Some(true)
}

/// The allocation table tells the last sector in use.
fn ole_is_whole(file: Ends) -> Option<bool> {
    const TABLE_SECTORS_IN_HEADER: u64 = 109;
    const FREE: u64 = 0xffff_ffff;
    let sector_bytes: u64 = if file.get(30)? == [12] { 4096 } else { 512 };
    let start = |sector: u64| (sector + 1) * sector_bytes;
    let entries = sector_bytes / 4;
    let table_sectors = file.little_endian(44)?;
    for index in 0..table_sectors.min(TABLE_SECTORS_IN_HEADER) {
        let table = start(file.little_endian(76 + 4 * index)?);
        let in_use = |entry: &u64| {
            file.little_endian(table + 4 * entry)
                .is_some_and(|e| e != FREE)
        };
        let last = (0..entries).rfind(in_use);
        let last = last.map_or(0, |entry| start(index * entries + entry));
        if table + sector_bytes > file.len || last >= file.len {
            return Some(false);
        }
    }
    Some(table_sectors.saturating_sub(2) * entries * sector_bytes < file.len)
}

/// The thumbnail in the header has an end mark of its own, and phones append videos and maps.
fn jpeg_is_whole(file: Ends) -> bool {
    let mut scan = 2;
    loop {
        match file.get::<4>(scan) {
            Some([0xff, 0xff, ..]) => scan += 1,
            Some([0xff, marker, high, low]) if marker != 0xda => {
                scan += 2 + u64::from(u16::from_be_bytes([high, low]));
            }
            None if scan + 4 > file.len => return false,
            _ => break,
        }
    }
    let after_header = &file.tail[scan.saturating_sub(file.tail_start()) as usize..];
    let in_appendix = || {
        let foreign = |pair: &[u8]| pair[0] == 0xff && (0x02..0xc0).contains(&pair[1]);
        scan < file.tail_start() && after_header.windows(2).any(foreign)
    };
    rfind(after_header, b"\xff\xd9").is_some() || in_appendix()
}
