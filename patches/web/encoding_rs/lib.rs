//! The sound decoder reads a file's tags in UTF-16. The real crate would bring the tables of every East Asian
//! encoding along.

use std::borrow::Cow;

pub struct Utf16;

pub static UTF_16BE: Utf16 = Utf16;

impl Utf16 {
    /// The bytes are big-endian, unless they begin with a mark that says otherwise.
    pub fn decode(&self, bytes: &[u8]) -> (Cow<'static, str>,) {
        let (bytes, unit_of): (_, fn([u8; 2]) -> u16) = match bytes {
            [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
            _ => (bytes, u16::from_be_bytes),
        };
        let (pairs, _) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit_of).collect();
        (String::from_utf16_lossy(&units).into(),)
    }
}
