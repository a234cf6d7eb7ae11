//! Writes zips that no honest writer would: with any name, and with a size that is a lie.

use std::io::Write;

use arcade::Pack;
use flate2::{Compression, Crc, write::DeflateEncoder};

const STORED: u16 = 0;
const DEFLATED: u16 = 8;

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// The bytes as they lie in the zip.
    pub bytes: Vec<u8>,
    /// What the zip says that they unpack to.
    pub size: u32,
    pub is_link: bool,
    method: u16,
    crc: u32,
}

pub fn crc(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

impl Entry {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            size: bytes.len() as u32,
            is_link: false,
            method: STORED,
            crc: crc(bytes),
        }
    }

    /// A file of this many mebibytes of zeros, which takes a thousandth of that in the zip.
    pub fn of_zeros(name: &str, mebibytes: u32) -> Self {
        // A flush ends on a whole byte, so the same piece can follow itself.
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::best());
        deflater.write_all(&vec![0; 1 << 20]).unwrap();
        deflater.flush().unwrap();
        let piece = deflater.get_ref().clone();
        let whole = deflater.finish().unwrap();

        let mut bytes = piece.repeat(mebibytes as usize);
        bytes.extend(&whole[piece.len()..]);
        Self {
            bytes,
            size: mebibytes.saturating_mul(1 << 20),
            method: DEFLATED,
            ..Self::new(name, &[])
        }
    }

    /// What a file's own header and its entry in the directory have in common.
    fn description(&self) -> Vec<u8> {
        const NAME_IS_UTF8: u16 = 1 << 11;
        const FIRST_OF_JANUARY: u16 = 0x21;
        let mut bytes = Vec::new();
        for number in [20, NAME_IS_UTF8, self.method, 0, FIRST_OF_JANUARY] {
            bytes.extend(number.to_le_bytes());
        }
        for number in [self.crc, self.bytes.len() as u32, self.size] {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend((self.name.len() as u16).to_le_bytes());
        bytes.extend([0, 0]);
        bytes
    }
}

pub fn entries_of(pack: &Pack) -> Vec<Entry> {
    let manifest = serde_json::to_vec(&pack.manifest).unwrap();
    let mut entries = vec![Entry::new(Pack::MANIFEST, &manifest)];
    if let Some(picture) = &pack.card_picture {
        entries.push(Entry::new(Pack::CARD_PICTURE, picture));
    }
    for path in pack.files.paths() {
        entries.push(Entry::new(path, pack.files.read(path).unwrap()));
    }
    entries
}

pub fn zip(entries: &[Entry]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut directory = Vec::new();
    for entry in entries {
        let unix_mode: u32 = if entry.is_link { 0o120_777 } else { 0o100_644 };
        directory.extend(b"PK\x01\x02\x14\x03");
        directory.extend(entry.description());
        directory.extend([0; 6]);
        directory.extend((unix_mode << 16).to_le_bytes());
        directory.extend((file.len() as u32).to_le_bytes());
        directory.extend(entry.name.as_bytes());

        file.extend(b"PK\x03\x04");
        file.extend(entry.description());
        file.extend(entry.name.as_bytes());
        file.extend(&entry.bytes);
    }

    let start = file.len() as u32;
    file.extend(&directory);
    file.extend(b"PK\x05\x06\0\0\0\0");
    file.extend((entries.len() as u16).to_le_bytes().repeat(2));
    file.extend((directory.len() as u32).to_le_bytes());
    file.extend(start.to_le_bytes());
    file.extend([0, 0]);
    file
}
