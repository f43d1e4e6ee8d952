//! From the bytes of a text file to its text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// In whichever encoding a program in this part of the world saved it.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(1 << 20)], false);
    let encoding = detector.guess(Some(b"uz"), Utf8Detection::Allow);
    encoding.decode(bytes).0
}
