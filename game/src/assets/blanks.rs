//! Texts with `{blanks}`: designers write the words, and the game supplies the values.

use std::fmt::Display;

/// Fills in the `{blanks}` that `value` knows, and leaves the rest as written.
pub fn fill_blanks<V: Display>(template: &str, value: impl Fn(&str) -> Option<V>) -> String {
    let mut pieces = template.split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        match piece
            .split_once('}')
            .and_then(|(key, rest)| Some((value(&key.trim().to_lowercase())?, rest)))
        {
            Some((value, rest)) => format!("{text}{value}{rest}"),
            None => format!("{text}{{{piece}"),
        }
    })
}

pub fn fill_blanks_from(template: &str, values: &[(impl AsRef<str>, impl Display)]) -> String {
    fill_blanks(template, |key| {
        values
            .iter()
            .find(|(known, _)| known.as_ref() == key)
            .map(|(_, value)| value)
    })
}

/// As in `12:05`.
pub fn clock_time(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
