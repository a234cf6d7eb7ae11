//! Damages one of a pack's files in the ways that get furthest: the file keeps its form and its checksums,
//! and only what it says is wrong.

use std::{collections::BTreeMap, ops::Range};

use fyrox::rand::{Rng, rngs::StdRng, seq::SliceRandom};

use super::zipping::crc;

const WHOLE_NUMBERS: [&str; 12] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "20",
    "255",
    "9999",
    "65535",
    "1000000",
    "2147483647",
    "4294967295",
];
const FRACTIONS: [&str; 10] = [
    "0", "-1", "0.5", "1e-30", "1000", "1e7", "-1e30", "3e38", "inf", "NaN",
];
const WORDS: [&str; 6] = ["", " ", "{", "{score}{#}}", "日本語\u{202e}", "../../x"];

/// Changes the file, and says how.
pub fn damage(name: &str, file: &mut Vec<u8>, rng: &mut StdRng) -> String {
    let Ok(mut text) = String::from_utf8(file.clone()) else {
        let what = change_bytes(file, rng);
        mend_png(file);
        return what;
    };
    let is_scene = text.starts_with("FTAX");
    let what = match rng.gen_range(0..30) {
        0 => return change_bytes(file, rng),
        1..5 if is_scene => change_region(&mut text, rng),
        _ if is_scene => change_value(&mut text, rng),
        _ => change_number(&mut text, rng),
    };
    *file = text.into_bytes();
    what.unwrap_or_else(|| format!("nothing in {name}"))
}

/// Most of a format's structure is near its start, so half of all changes go there.
pub fn change_bytes(file: &mut Vec<u8>, rng: &mut StdRng) -> String {
    let reach = if rng.r#gen() { 80 } else { file.len() };
    let at = rng.gen_range(0..=reach.min(file.len()));
    let count = rng.gen_range(1..5).min(file.len() - at);
    let byte = *[0, 1, 0x7f, 0xff, rng.r#gen()].choose(rng).unwrap();
    match rng.gen_range(0..8) {
        0 => file.truncate(at),
        1 => drop(file.drain(at..at + count)),
        2 => file.insert(at, byte),
        _ => file[at..at + count].fill(byte),
    }
    format!("the bytes at {at}")
}

/// Gives each chunk of a PNG file the checksum of what it now holds.
fn mend_png(file: &mut [u8]) {
    if !file.starts_with(b"\x89PNG") {
        return;
    }
    let mut at = 8;
    while let Some(length) = file.get(at..).and_then(<[u8]>::first_chunk) {
        let end = at + 8 + u32::from_be_bytes(*length) as usize;
        if end + 4 > file.len() {
            return;
        }
        let sum = crc(&file[at + 4..end]);
        file[end..end + 4].copy_from_slice(&sum.to_be_bytes());
        at = end + 4;
    }
}

/// For JSON and the like.
fn change_number(text: &mut String, rng: &mut StdRng) -> Option<String> {
    let digits: Vec<_> = text.match_indices(|it: char| it.is_ascii_digit()).collect();
    let &(at, _) = digits.choose(rng)?;
    let new = WHOLE_NUMBERS.choose(rng)?;
    text.replace_range(at..=at, new);
    Some(format!("the digit at {at} to {new}"))
}

/// A scene's line, as its place in the text and the name of its region.
fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut at = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        at += line.len();
        let (name, _) = line.split_once('[')?;
        let name = name.trim().trim_end_matches(|it: char| it.is_ascii_digit());
        Some((at - line.len()..at, name))
    })
}

/// Picks a kind first and then one of that kind, so that a rare field is hit as often as a common one.
fn pick<K, T: Clone>(by_kind: BTreeMap<K, Vec<T>>, rng: &mut StdRng) -> Option<(K, T)> {
    let place = rng.gen_range(0..by_kind.len().max(1));
    let (kind, all) = by_kind.into_iter().nth(place)?;
    Some((kind, all.choose(rng)?.clone()))
}

/// Takes a region out, by giving it a name that nothing reads.
fn change_region(text: &mut String, rng: &mut StdRng) -> Option<String> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for (line, name) in lines(text) {
        by_name.entry(name.to_owned()).or_default().push(line);
    }
    let (name, line) = pick(by_name, rng)?;
    let bracket = line.start + text[line].find('[')?;
    text.insert(bracket, 'x');
    Some(format!("{name} at {bracket} taken out"))
}

fn change_value(text: &mut String, rng: &mut StdRng) -> Option<String> {
    let mut by_field = BTreeMap::<_, Vec<_>>::new();
    let mut owner = "";
    for (line, region) in lines(text) {
        // These names say nothing of what the value is for.
        if !["Value", "Data", "Item", ""].contains(&region) {
            owner = region;
        }
        let mut at = line.start + text[line.clone()].find('[')? + 1;
        while let Some((field, rest)) = text[at..line.end].split_once('<')
            && let Some((kind, rest)) = rest.split_once(':')
            && let Some((value, _)) = rest.split_once('>')
        {
            let start = at + field.len() + kind.len() + 2;
            at = start + value.len() + 1;
            let places = by_field.entry((kind, owner, field)).or_default();
            places.push(start..at - 1);
        }
    }

    let ids = by_field.iter().filter(|((kind, ..), _)| *kind == "uuid");
    let ids: Vec<_> = ids.flat_map(|(_, places)| places.clone()).collect();
    let ((kind, owner, field), place) = pick(by_field, rng)?;
    let old = &text[place.clone()];
    let new = match kind {
        "uuid" => text[ids.choose(rng)?.clone()].to_owned(),
        _ => other_value(kind, old, rng)?,
    };
    let what = format!("{owner}.{field} at {} to {new:.40}", place.start);
    text.replace_range(place, &new);
    Some(what)
}

fn other_value(kind: &str, old: &str, rng: &mut StdRng) -> Option<String> {
    let value = match kind {
        "bool" => (old != "true").to_string(),
        "str" if rng.gen_ratio(1, 6) => format!("\"{}\"", "wide words ".repeat(500)),
        "str" => format!("\"{}\"", WORDS.choose(rng)?),
        "data" | "podarray" => {
            let at = rng.gen_range(0..=old.len());
            let end = old.len().min(at + 8);
            let filling = if rng.r#gen() { "////////" } else { "" };
            let filling = filling.get(..end - at).unwrap_or_default();
            format!("{}{filling}{}", old.get(..at)?, old.get(end..)?)
        }
        "u8" => (*WHOLE_NUMBERS[..7].choose(rng)?).to_owned(),
        _ if kind.starts_with(['u', 'i']) => (*WHOLE_NUMBERS.choose(rng)?).to_owned(),
        _ => {
            let mut numbers: Vec<_> = old.split("; ").collect();
            let is_whole = kind.contains(['u', 'i']) && kind != "quat";
            let new = if is_whole {
                WHOLE_NUMBERS.choose(rng)?
            } else {
                FRACTIONS.choose(rng)?
            };
            *numbers.choose_mut(rng)? = new;
            numbers.join("; ")
        }
    };
    Some(value)
}
