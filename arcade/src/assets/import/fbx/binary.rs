//! Parses the binary form of an FBX file.
//!
//! A record gives the place where it ends, its name and its values, and its own records fill the
//! rest. Each value begins with a letter for its type. A list of numbers may be compressed.

use std::{borrow::Cow, io::Read};

use flate2::read::ZlibDecoder;

use super::records::{Record, Value, check_depth, finite};
use crate::{assets::import::model::limits::Limits, engine::*};

pub const MARK: &[u8] = b"Kaydara FBX Binary  \0";
const VERSION_OFFSET: usize = 23;
/// From this version on, a record's sizes take eight bytes each, and not four.
const WIDE_VERSION: u32 = 7500;
const CUT_SHORT: &str = "it is cut short";
/// Large lists that nothing reads, and that are not worth unpacking.
const UNUSED_LISTS: [&str; 7] = [
    "Binormals",
    "BinormalsW",
    "Edges",
    "NormalsW",
    "Smoothing",
    "Tangents",
    "TangentsW",
];

pub fn parse(bytes: &[u8], limits: &mut Limits) -> Result<Record> {
    let mut parser = Parser {
        bytes,
        place: VERSION_OFFSET,
        is_wide: false,
        limits,
    };
    parser.is_wide = u32::from_le_bytes(parser.array()?) >= WIDE_VERSION;
    let mut file = Record::default();
    while let Some(record) = parser.record(0)? {
        file.children.push(record);
    }
    Ok(file)
}

struct Parser<'a> {
    bytes: &'a [u8],
    place: usize,
    is_wide: bool,
    limits: &'a mut Limits,
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let rest = self.bytes.get(self.place..).context(CUT_SHORT)?;
        let taken = rest.get(..length).context(CUT_SHORT)?;
        self.place += length;
        Ok(taken)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into()?)
    }

    fn length(&mut self) -> Result<usize> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    fn record_size(&mut self) -> Result<usize> {
        if !self.is_wide {
            return self.length();
        }
        Ok(u64::from_le_bytes(self.array()?).try_into()?)
    }

    /// There is none at the empty record that ends a run of them.
    fn record(&mut self, depth: usize) -> Result<Option<Record>> {
        check_depth(depth)?;
        let end = self.record_size()?;
        let value_count = self.record_size()?;
        let _value_bytes = self.record_size()?;
        let [name_length] = self.array()?;
        if end == 0 {
            return Ok(None);
        }
        ensure!(end <= self.bytes.len(), CUT_SHORT);
        self.limits.entries.spend(value_count.saturating_add(1))?;

        let mut record = Record {
            name: String::from_utf8_lossy(self.take(name_length.into())?).into(),
            values: Vec::with_capacity(value_count),
            children: Vec::new(),
        };
        let is_used = !UNUSED_LISTS.contains(&record.name.as_str());
        for _ in 0..value_count {
            record.values.push(self.value(is_used)?);
        }
        while self.place < end {
            let Some(child) = self.record(depth + 1)? else {
                break;
            };
            record.children.push(child);
        }
        ensure!(self.place <= end, "a record runs past its own end");
        self.place = end;
        Ok(Some(record))
    }

    fn value(&mut self, is_used: bool) -> Result<Value> {
        let [kind] = self.array()?;
        Ok(match kind {
            b'B' | b'C' | b'Z' => Value::Whole(u8::from_le_bytes(self.array()?).into()),
            b'Y' => Value::Whole(i16::from_le_bytes(self.array()?).into()),
            b'I' => Value::Whole(i32::from_le_bytes(self.array()?).into()),
            b'L' => Value::Whole(i64::from_le_bytes(self.array()?)),
            b'F' => Value::Number(finite(f32::from_le_bytes(self.array()?).into())),
            b'D' => Value::Number(finite(f64::from_le_bytes(self.array()?))),
            b'S' => {
                let length = self.length()?;
                Value::Text(String::from_utf8_lossy(self.take(length)?).into())
            }
            b'R' => {
                let length = self.length()?;
                Value::Bytes(self.take(length)?.into())
            }
            b'b' | b'c' => self.list(is_used, |[byte]: [u8; 1]| byte.into())?,
            b'i' => self.list(is_used, |bytes| i32::from_le_bytes(bytes).into())?,
            b'l' => self.list(is_used, |bytes| i64::from_le_bytes(bytes) as f64)?,
            b'f' => self.list(is_used, |bytes| f32::from_le_bytes(bytes).into())?,
            b'd' => self.list(is_used, f64::from_le_bytes)?,
            _ => bail!("it has a value of an unknown type"),
        })
    }

    fn list<const N: usize>(
        &mut self,
        is_used: bool,
        number: impl Fn([u8; N]) -> f64,
    ) -> Result<Value> {
        let count = self.length()?;
        let is_compressed = self.length()? != 0;
        let stored_length = self.length()?;
        let mut bytes = Cow::from(self.take(stored_length)?);
        if !is_used {
            return Ok(Value::List(Vec::new()));
        }

        self.limits.numbers.spend(count)?;
        if is_compressed {
            let mut unpacked = Vec::new();
            let mut decoder = ZlibDecoder::new(&*bytes).take((count * N) as u64);
            decoder.read_to_end(&mut unpacked)?;
            bytes = unpacked.into();
        }
        let elements = bytes.as_chunks().0.get(..count).context(CUT_SHORT)?;
        let numbers = elements.iter().map(|element| finite(number(*element)));
        Ok(Value::List(numbers.collect()))
    }
}
