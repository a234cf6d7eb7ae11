//! Texts with `{blanks}`: designers write the words, and the game supplies the values.

use std::fmt::Display;

/// Fills in the `{blanks}` that `value_of` knows, and leaves the rest as written.
pub fn fill_blanks<V: Display>(template: &str, value_of: impl Fn(&str) -> Option<V>) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some((blank, rest)) = piece.split_once('}')
            && let Some(value) = value_of(&blank.trim().to_lowercase())
        {
            text.push_str(&value.to_string());
            text.push_str(rest);
        } else {
            text.push('{');
            text.push_str(piece);
        }
    }
    text
}

/// Fills in the blanks from a list of their names and values.
pub fn fill_blanks_from(template: &str, values: &[(impl AsRef<str>, impl Display)]) -> String {
    fill_blanks(template, |blank| {
        let (_, value) = values.iter().find(|(name, _)| name.as_ref() == blank)?;
        Some(value)
    })
}

/// The names of a text's blanks, as `fill_blanks` asks for them.
#[cfg(not(target_arch = "wasm32"))]
pub fn blanks_in(template: &str) -> Vec<String> {
    let blanks = template
        .split('{')
        .skip(1)
        .filter_map(|it| it.split_once('}'));
    blanks.map(|(name, _)| name.trim().to_lowercase()).collect()
}

/// A time in minutes and seconds, as in `12:05`.
pub fn clock_time(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
