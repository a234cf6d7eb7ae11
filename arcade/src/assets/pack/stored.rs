//! Reads the engine's text format strictly, as the editor writes it.
//!
//! The engine's reader takes looser text than `Regions` does, in which a link or a deep nest could hide
//! from every check. So only text that both read alike is let through.

use std::str::FromStr;

use crate::{
    assets::{
        regions::{Regions, Step},
        text_scan,
    },
    engine::*,
};

pub const MALFORMED: &str = "it is not as the editor writes it";
const START: &str = "FTAX:0;";
/// The most regions and fields that are in memory at once. It is as many as the engine's reader is given.
const MOST_PARTS: usize = 2_000_000;

/// One value of a region, written as `Name<kind:value>`.
pub struct Field<'a> {
    pub name: &'a str,
    pub kind: &'a str,
    pub value: &'a str,
}

/// A region, with all that is inside it.
pub struct Stored<'a> {
    pub name: &'a str,
    pub fields: Vec<Field<'a>>,
    pub inner: Vec<Stored<'a>>,
}

impl Field<'_> {
    /// The numbers of a vector, or the one number that it is.
    pub fn numbers<T: FromStr>(&self) -> Option<Vec<T>> {
        let parts = self.value.split("; ");
        parts.map(|number| number.parse().ok()).collect()
    }

    /// How many bytes an array has. They are written in base64, after any numbers that describe them.
    pub fn bytes(&self) -> Option<usize> {
        let mut parts = self.value.splitn(3, ';');
        let skipped = if self.kind == "podarray" { 2 } else { 0 };
        let letters = parts.nth(skipped)?.trim_ascii_start();
        let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
        if parts.next().is_some() || !letters.bytes().all(is_base64) {
            return None;
        }
        Some(letters.trim_end_matches('=').len() * 3 / 4)
    }
}

impl<'a> Stored<'a> {
    pub fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn value<T: FromStr>(&self, name: &str) -> Option<T> {
        self.field(name)?.value.parse().ok()
    }

    /// The region that these names lead to, each inside the last.
    pub fn find(&self, names: &[&str]) -> Option<&Self> {
        let mut region = self;
        for name in names {
            region = region.inner.iter().find(|inner| inner.name == *name)?;
        }
        Some(region)
    }

    /// What the optional value of this name holds, if anything.
    pub fn some(&self, name: &str) -> Option<&Self> {
        let option = self.find(&[name])?;
        option
            .find(&["Data"])
            .filter(|_| option.value("IsSome") == Some(1))
    }

    /// The regions of a list, if they are just those that the engine will read.
    pub fn items(&self) -> Option<&[Self]> {
        let mut places = self.inner.iter().enumerate();
        let is_in_order = places.all(|(place, item)| item.name == format!("Item{place}"));
        let is_whole = is_in_order && self.value("Length") == Some(self.inner.len());
        is_whole.then_some(&self.inner)
    }

    fn count(&self) -> usize {
        1 + self.fields.len() + self.inner.iter().map(Self::count).sum::<usize>()
    }
}

/// Gives `check` each region of a file as it closes. A scene's nodes are emptied after that, so that only one is
/// in memory at a time.
pub fn each_region(bytes: &[u8], check: &mut dyn FnMut(&Stored) -> Result<()>) -> Result<()> {
    ensure!(bytes.starts_with(START.as_bytes()), MALFORMED);
    let text = text_scan::text_of(bytes)?;
    let is_unseen = |letter: char| letter.is_control() && !letter.is_ascii_whitespace();
    ensure!(!text.contains(is_unseen), MALFORMED);
    text_scan::check_shape(&text)?;

    let mut open: Vec<Stored> = Vec::new();
    let mut held = 0;
    let mut regions = Regions::of(&text);
    while let Some(step) = regions.next_step()? {
        if let Step::Open(region) = step {
            let fields = fields_in(region.fields).context(MALFORMED)?;
            held += 1 + fields.len();
            ensure!(
                held <= MOST_PARTS,
                "it has more than {MOST_PARTS} values in one interface or node, which is the limit"
            );
            ensure!(is_plain(region.name), MALFORMED);
            open.push(Stored {
                name: region.name,
                fields,
                inner: Vec::new(),
            });
            continue;
        }

        let mut closed = open.pop().context(MALFORMED)?;
        refuse_twins(closed.fields.iter().map(|field| field.name).collect())?;
        refuse_twins(closed.inner.iter().map(|inner| inner.name).collect())?;
        check(&closed)?;
        if matches!(&open[..], [_, scene, _, _, _] if scene.name == "Scene") {
            held -= closed.inner.iter().map(Stored::count).sum::<usize>();
            closed.inner = Vec::new();
        }
        if let Some(outer) = open.last_mut() {
            outer.inner.push(closed);
        }
    }
    Ok(())
}

/// Whether a name has none of the letters that mean something to a reader.
fn is_plain(name: &str) -> bool {
    let is_special = |byte: u8| byte.is_ascii_whitespace() || b"\"<>[]{}".contains(&byte);
    !name.is_empty() && !name.bytes().any(is_special)
}

/// Of two fields or regions with one name, the engine would read one, and a check might read the other.
fn refuse_twins(mut names: Vec<&str>) -> Result<()> {
    names.sort_unstable();
    ensure!(names.windows(2).all(|pair| pair[0] != pair[1]), MALFORMED);
    Ok(())
}

fn fields_in(mut text: &str) -> Option<Vec<Field<'_>>> {
    let mut fields = Vec::new();
    loop {
        text = text.trim_ascii_start();
        if text.is_empty() {
            return Some(fields);
        }
        let (name, rest) = text.split_once('<')?;
        let (kind, rest) = rest.split_once(':')?;
        let length = if kind == "str" {
            quoted_length(rest)?
        } else {
            rest.find(['>', '"', '<', '[', ']', '{', '}'])?
        };
        let (value, rest) = rest.split_at(length);
        text = rest.strip_prefix('>')?;

        // The engine passes over whatever follows a space, which the search for links would not.
        let is_loose_id = kind == "uuid" && value.parse::<Uuid>().is_err();
        if !is_plain(name) || !is_plain(kind) || is_loose_id {
            return None;
        }
        fields.push(Field { name, kind, value });
    }
}

/// The length of the quoted words that a text starts with, counting both quotes.
fn quoted_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    if bytes.first() != Some(&b'"') {
        return None;
    }
    let is_end = |pair: &[u8]| pair[0] != b'\\' && pair[1] == b'"';
    Some(bytes.windows(2).position(is_end)? + 2)
}
