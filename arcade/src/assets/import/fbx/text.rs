//! Parses the text form of an FBX file.
//!
//! A record is `Name: value, value { records }`, and a list is `Name: *3 { a: 1,2,3 }`. A comment
//! runs from a semicolon to the end of its line.

use super::records::{Record, Value, check_depth, finite};
use crate::{assets::import::model::limits::Limits, engine::*};

const CUT_SHORT: &str = "it is cut short";

pub fn parse(bytes: &[u8], limits: &mut Limits) -> Result<Record> {
    let text = String::from_utf8_lossy(bytes);
    let mut parser = Parser {
        rest: text.trim_start_matches('\u{feff}'),
        limits,
    };
    let mut file = Record::default();
    parser.fill(&mut file, 0)?;
    Ok(file)
}

enum Token<'a> {
    /// It was followed by a colon.
    Name(&'a str),
    Word(&'a str),
    Quoted(&'a str),
    Open,
    Close,
    End,
}

struct Parser<'a> {
    rest: &'a str,
    limits: &'a mut Limits,
}

impl<'a> Parser<'a> {
    fn token(&mut self) -> Result<Token<'a>> {
        let is_gap = |letter: char| letter.is_ascii_whitespace() || letter == ',';
        self.rest = self.rest.trim_start_matches(is_gap);
        while self.rest.starts_with(';') {
            let (_, next_line) = self.rest.split_once('\n').unwrap_or_default();
            self.rest = next_line.trim_start_matches(is_gap);
        }

        let (token, rest) = if self.rest.is_empty() {
            (Token::End, "")
        } else if let Some(rest) = self.rest.strip_prefix('{') {
            (Token::Open, rest)
        } else if let Some(rest) = self.rest.strip_prefix('}') {
            (Token::Close, rest)
        } else if let Some(rest) = self.rest.strip_prefix('"') {
            let (text, rest) = rest.split_once('"').context(CUT_SHORT)?;
            (Token::Quoted(text), rest)
        } else {
            let ends_word =
                |letter| is_gap(letter) || matches!(letter, ':' | '{' | '}' | '"' | ';');
            let length = self.rest.find(ends_word).unwrap_or(self.rest.len());
            let (word, rest) = self.rest.split_at(length);
            match rest.strip_prefix(':') {
                Some(rest) => (Token::Name(word), rest),
                None => (Token::Word(word), rest),
            }
        };
        self.rest = rest;
        Ok(token)
    }

    /// Reads records into `parent`, up to its closing brace or the end of the file.
    fn fill(&mut self, parent: &mut Record, depth: usize) -> Result<()> {
        check_depth(depth)?;
        loop {
            let token = self.token()?;
            self.limits.entries.spend(1)?;
            match (token, parent.children.last_mut()) {
                (Token::End, _) if depth == 0 => return Ok(()),
                (Token::End, _) => bail!(CUT_SHORT),
                (Token::Close, _) if depth > 0 => return Ok(()),
                (Token::Name(name), _) => parent.children.push(Record {
                    name: name.into(),
                    ..Record::default()
                }),
                (Token::Open, Some(record)) => self.fill(record, depth + 1)?,
                (Token::Quoted(text), Some(record)) => record.values.push(Value::Text(text.into())),
                (Token::Word(word), Some(record)) if word.starts_with('*') => {
                    record.values.push(self.list()?);
                }
                (Token::Word(word), Some(record)) => record.values.push(value(word)),
                _ => bail!("it is not FBX"),
            }
        }
    }

    fn list(&mut self) -> Result<Value> {
        let mut numbers = Vec::new();
        loop {
            match self.token()? {
                Token::Open | Token::Name(_) => {}
                Token::Word(word) => {
                    self.limits.numbers.spend(1)?;
                    numbers.push(finite(word.parse().unwrap_or(0.0)));
                }
                Token::Close => return Ok(Value::List(numbers)),
                Token::Quoted(_) | Token::End => bail!(CUT_SHORT),
            }
        }
    }
}

fn value(word: &str) -> Value {
    if let Ok(whole) = word.parse() {
        Value::Whole(whole)
    } else if let Ok(number) = word.parse() {
        Value::Number(finite(number))
    } else {
        Value::Text(word.into())
    }
}
