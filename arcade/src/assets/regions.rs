//! Walks the engine's text format without building anything from it.
//!
//! After a header such as `FTAX:0;`, a file is a tree of regions, each written as
//! `Name[Field<type:value>…]{ its own regions }`. `Regions` tells where each opens and closes.

use std::str::FromStr;

use crate::engine::*;

const CUT_SHORT: &str = "it is cut short";

/// The start of a region.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub name: &'a str,
    /// All that is between its square brackets.
    pub fields: &'a str,
    /// Where in the text its name begins.
    pub start: usize,
}

impl Region<'_> {
    /// The value of a field that holds a number or an id.
    pub fn field<T: FromStr>(&self, name: &str) -> Option<T> {
        let mut fields = self.fields.split('>');
        fields.find_map(|field| {
            let (own_name, rest) = field.split_once('<')?;
            if own_name.trim() != name {
                return None;
            }
            let (_type, value) = rest.split_once(':')?;
            value.trim().parse().ok()
        })
    }

    /// The node that a stored handle leads to.
    pub fn handle(&self) -> Option<Handle<Node>> {
        Some(Handle::new(self.field("Index")?, self.field("Generation")?))
    }
}

pub enum Step<'a> {
    Open(Region<'a>),
    /// The innermost open region ends just before this place in the text.
    Close(usize),
}

pub struct Regions<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    has_begun: bool,
}

impl<'a> Regions<'a> {
    pub fn of(text: &'a str) -> Self {
        Self {
            text,
            at: header(text).len(),
            depth: 0,
            has_begun: false,
        }
    }

    /// The next step through the text, or `None` once the outermost region has closed.
    pub fn next_step(&mut self) -> Result<Option<Step<'a>>> {
        if self.has_begun && self.depth == 0 {
            return Ok(None);
        }
        self.has_begun = true;

        let start = self.skip_to(|byte| !byte.is_ascii_whitespace())?;
        if self.text.as_bytes()[start] == b'}' && self.depth > 0 {
            self.at += 1;
            self.depth -= 1;
            return Ok(Some(Step::Close(self.at)));
        }

        let fields_start = self.skip_to(|byte| byte == b'[')?;
        let fields_end = self.skip_fields()?;
        self.skip_to(|byte| byte == b'{')?;
        self.at += 1;
        self.depth += 1;
        Ok(Some(Step::Open(Region {
            name: self.text[start..fields_start].trim_end(),
            fields: &self.text[fields_start + 1..fields_end],
            start,
        })))
    }

    fn skip_to(&mut self, is_wanted: impl Fn(u8) -> bool) -> Result<usize> {
        let bytes = self.text.as_bytes();
        let mut at = self.at;
        while at < bytes.len() {
            if is_wanted(bytes[at]) {
                self.at = at;
                return Ok(at);
            }
            at += 1;
        }
        bail!(CUT_SHORT)
    }

    /// Stops on the closing square bracket. A text field may have brackets of its own.
    fn skip_fields(&mut self) -> Result<usize> {
        let bytes = self.text.as_bytes();
        loop {
            let found = self.skip_to(|byte| byte == b']' || byte == b'"')?;
            if bytes[found] == b']' {
                return Ok(found);
            }
            // Only a quote is escaped, and a backslash is not.
            loop {
                self.at += 1;
                let quote = self.skip_to(|byte| byte == b'"')?;
                if bytes[quote - 1] != b'\\' {
                    break;
                }
            }
            self.at += 1;
        }
    }
}

/// The format's name and version, with the semicolon that ends them.
pub fn header(text: &str) -> &str {
    let end = text.find(';').map_or(0, |semicolon| semicolon + 1);
    &text[..end]
}
