//! The documents that hold one word, with how often and where.

use super::packing::{Unpacker, put_bytes, put_number};

/// The most prominent part of a document in which a word stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    Body,
    /// The first words, where a title follows a letterhead.
    Opening,
    /// The first line, or a file name.
    Title,
}

#[derive(Clone, Copy)]
pub struct Posting<'a> {
    /// The document's place in its segment.
    pub ordinal: u32,
    pub count: u32,
    pub zone: Zone,
    /// The steps from each position to the next.
    pub(super) steps: &'a [u8],
}

impl Posting<'_> {
    #[inline]
    pub fn positions(&self) -> impl Iterator<Item = u32> {
        let (mut steps, mut position) = (Unpacker(self.steps), 0u32);
        std::iter::from_fn(move || {
            position = position.checked_add(steps.number()?)?;
            Some(position)
        })
    }
}

#[derive(Default)]
pub struct ListWriter {
    pub bytes: Vec<u8>,
    pub documents: u32,
    last: u32,
}

impl ListWriter {
    /// Ordinals must rise.
    #[inline]
    pub fn push(&mut self, posting: Posting) {
        put_number(&mut self.bytes, posting.ordinal - self.last);
        put_number(&mut self.bytes, posting.count << 2 | posting.zone as u32);
        // The length lets ranking jump over positions. Most words have one, which needs none.
        if posting.count == 1 {
            self.bytes.extend_from_slice(posting.steps);
        } else {
            put_bytes(&mut self.bytes, posting.steps);
        }
        self.last = posting.ordinal;
        self.documents += 1;
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        (self.documents, self.last) = (0, 0);
    }
}

#[inline]
pub fn read(list: &[u8]) -> impl Iterator<Item = Posting<'_>> {
    let (mut rest, mut ordinal) = (Unpacker(list), 0u32);
    std::iter::from_fn(move || {
        ordinal = ordinal.checked_add(rest.number()?)?;
        let header = rest.number()?;
        let count = header >> 2;
        Some(Posting {
            ordinal,
            count,
            zone: match header & 3 {
                0 => Zone::Body,
                1 => Zone::Opening,
                _ => Zone::Title,
            },
            steps: match count {
                1 => rest.packed_number()?,
                _ => rest.bytes()?,
            },
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn postings_come_back_as_written_whatever_their_size() {
        let written = [
            (0, Zone::Title, vec![0]),
            (127, Zone::Body, vec![128]),
            (70_000, Zone::Opening, (3..9_000_000).step_by(999).collect()),
            (70_001, Zone::Body, vec![u32::MAX]),
        ];
        let mut list = ListWriter::default();
        for (ordinal, zone, positions) in &written {
            let (mut steps, mut last) = (Vec::new(), 0);
            for &position in positions {
                put_number(&mut steps, position - last);
                last = position;
            }
            list.push(Posting {
                ordinal: *ordinal,
                count: positions.len() as u32,
                zone: *zone,
                steps: &steps,
            });
        }
        let back = read(&list.bytes).map(|p| (p.ordinal, p.zone, p.positions().collect()));
        assert_eq!(back.collect::<Vec<(_, _, Vec<_>)>>(), written);
    }
}
