//! A binary arithmetic coder, which stores a bit in less than a bit when its value is easy to guess.
//!
//! The coder holds a range of numbers. Each bit keeps the part of that range that its chance gives it, and
//! the leading bytes on which both ends agree are written out. Reading follows the same steps, so one
//! function can describe a format for both directions, through `Coder::bit`.

/// After this many bits, a chance adapts at a steady rate.
const MEMORY: i32 = 100;

/// How likely a bit is to be set, as learned from the earlier bits of its kind.
#[derive(Clone, Copy)]
pub struct Chance {
    /// The chance that the next bit is set, out of 65,536.
    of_set: i32,
    seen: i32,
}

impl Default for Chance {
    fn default() -> Self {
        Self {
            of_set: 1 << 15,
            seen: 0,
        }
    }
}

impl Chance {
    fn learn(&mut self, bit: bool) {
        let target = if bit { 0xffff } else { 1 };
        self.of_set += (target - self.of_set) / (self.seen + 2);
        self.seen = (self.seen + 1).min(MEMORY);
    }
}

pub trait Coder {
    /// A writer stores `bit` and returns it. A reader ignores it, and returns the one that was stored.
    fn bit(&mut self, chance: &mut Chance, bit: bool) -> bool;
}

struct Range {
    low: u32,
    high: u32,
}

impl Range {
    const WHOLE: Self = Self {
        low: 0,
        high: u32::MAX,
    };

    /// The highest number that stands for a set bit.
    fn split(&self, chance: &Chance) -> u32 {
        let width = u64::from(self.high - self.low);
        self.low + ((width * chance.of_set as u64) >> 16) as u32
    }

    fn narrow(&mut self, chance: &mut Chance, bit: bool) {
        let split = self.split(chance);
        if bit {
            self.high = split;
        } else {
            self.low = split + 1;
        }
        chance.learn(bit);
    }

    /// Takes out the leading byte, if both ends have the same.
    fn shift(&mut self) -> Option<u8> {
        let byte = (self.low >> 24) as u8;
        if byte != (self.high >> 24) as u8 {
            return None;
        }
        self.low <<= 8;
        self.high = (self.high << 8) | 0xff;
        Some(byte)
    }
}

pub struct Writer {
    range: Range,
    bytes: Vec<u8>,
}

impl Writer {
    pub fn new() -> Self {
        Self {
            range: Range::WHOLE,
            bytes: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.range.low.to_be_bytes());
        self.bytes
    }
}

impl Coder for Writer {
    fn bit(&mut self, chance: &mut Chance, bit: bool) -> bool {
        self.range.narrow(chance, bit);
        while let Some(byte) = self.range.shift() {
            self.bytes.push(byte);
        }
        bit
    }
}

/// Any bytes read as some bits, so damage must be caught by a checksum.
pub struct Reader<'a> {
    range: Range,
    /// The next four bytes, as a number within the range.
    value: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut reader = Self {
            range: Range::WHOLE,
            value: 0,
            bytes: bytes.iter(),
        };
        for _ in 0..4 {
            reader.take_byte();
        }
        reader
    }

    fn take_byte(&mut self) {
        let byte = self.bytes.next().copied().unwrap_or(0);
        self.value = (self.value << 8) | u32::from(byte);
    }
}

impl Coder for Reader<'_> {
    fn bit(&mut self, chance: &mut Chance, _: bool) -> bool {
        let bit = self.value <= self.range.split(chance);
        self.range.narrow(chance, bit);
        while self.range.shift().is_some() {
            self.take_byte();
        }
        bit
    }
}
