//! The tree that an FBX file is, in either of its forms. A record has a name, some values, and
//! records of its own.

use anyhow::{Result, ensure};

/// Real files nest about five deep.
const DEEPEST_RECORD: usize = 32;

pub enum Value {
    Whole(i64),
    Number(f64),
    Text(String),
    Bytes(Vec<u8>),
    List(Vec<f64>),
}

#[derive(Default)]
pub struct Record {
    pub name: String,
    pub values: Vec<Value>,
    pub children: Vec<Record>,
}

impl Record {
    pub fn child(&self, name: &str) -> Option<&Record> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn children_named(&self, name: &'static str) -> impl Iterator<Item = &Record> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn whole(&self, index: usize) -> Option<i64> {
        match self.values.get(index)? {
            Value::Whole(whole) => Some(*whole),
            _ => None,
        }
    }

    pub fn number(&self, index: usize) -> Option<f64> {
        match self.values.get(index)? {
            Value::Whole(whole) => Some(*whole as f64),
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// It is empty if the value is missing or no text.
    pub fn text(&self, index: usize) -> &str {
        match self.values.get(index) {
            Some(Value::Text(text)) => text,
            _ => "",
        }
    }

    /// The text that the child of this name holds.
    pub fn text_of(&self, name: &str) -> &str {
        self.child(name).map_or("", |child| child.text(0))
    }

    /// The list that the child of this name holds.
    pub fn list_of(&self, name: &str) -> &[f64] {
        match self.child(name).and_then(|child| child.values.first()) {
            Some(Value::List(numbers)) => numbers,
            _ => &[],
        }
    }

    /// A property's record has its name, three words for its type, and then its value.
    pub fn property(&self, name: &str) -> Option<&Record> {
        let properties = &self.child("Properties70")?.children;
        properties.iter().find(|property| property.text(0) == name)
    }
}

/// A number that the engine can calculate with. Any other counts as 0.
pub fn finite(number: f64) -> f64 {
    if (number as f32).is_finite() {
        number
    } else {
        0.0
    }
}

pub fn check_depth(depth: usize) -> Result<()> {
    ensure!(
        depth < DEEPEST_RECORD,
        "its records nest too deeply, and the limit is {DEEPEST_RECORD}; export it again"
    );
    Ok(())
}
