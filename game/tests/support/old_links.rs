//! Links as the last release shared them, made from replays that it recorded.

use std::io::{Read, Write};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, Crc, read::GzDecoder, write::GzEncoder};
use serde_json::{Value, json};

/// How much of its replay a link is given.
pub const TICKS: usize = 300;
/// A replay of each game, recorded on the data of that release.
pub const SAMPLES: [&str; 3] = [
    "rat-rumble-expert-v2.replay",
    "crowd-dash-expert-v2.replay",
    "survivors-v2.replay",
];

const MAGIC_AND_VERSION: usize = 12;
const BYTES_IN_A_COMMAND: usize = 6;
const TICKS_BETWEEN_CHECKSUMS: usize = 60;

/// A link of format 1 to the first `TICKS` of a sample replay of version 2.
pub fn link_to(sample: &str) -> String {
    let file = super::sample(sample);
    let mut body = Vec::new();
    let mut unpacker = GzDecoder::new(&file[MAGIC_AND_VERSION..]);
    unpacker.read_to_end(&mut body).unwrap();
    let (length, rest) = body.split_first_chunk().unwrap();
    let (header_text, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);

    let header: Value = serde_json::from_slice(header_text).unwrap();
    let all_ticks = header["ticks"].as_u64().unwrap() as usize;
    let (columns, checksums) = rest.split_at(all_ticks * BYTES_IN_A_COMMAND);
    let (checksums, _) = checksums.as_chunks();
    let summary = json!({
        "setup": header["setup"],
        "ticks": TICKS,
        "last_checksum": u64::from_le_bytes(checksums[TICKS / TICKS_BETWEEN_CHECKSUMS - 1]),
        "content": crc_of_recipe(std::str::from_utf8(header_text).unwrap()),
    });
    let summary = summary.to_string();

    let mut packer = GzEncoder::new(vec![1], Compression::best());
    let length = summary.len() as u16;
    packer.write_all(&length.to_le_bytes()).unwrap();
    packer.write_all(summary.as_bytes()).unwrap();
    for column in columns.chunks(all_ticks) {
        packer.write_all(&column[..TICKS]).unwrap();
    }
    let ghost = BASE64_URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
    format!("{}#ghost={ghost}", query_of(&header["setup"]))
}

/// The recipe is the part of the header from `tuning` up to `ticks`.
fn crc_of_recipe(header: &str) -> u32 {
    let start = header.find(r#""tuning""#).unwrap();
    let end = header.rfind(r#","ticks""#).unwrap();
    let mut crc = Crc::new();
    crc.update(format!("{{{}}}", &header[start..end]).as_bytes());
    crc.sum()
}

fn query_of(setup: &Value) -> String {
    let game = setup["game"].as_str().unwrap();
    let mut query = format!("?game={game}&seed={}", setup["seed"]);
    if setup["wave"] != 1 {
        query += &format!("&wave={}", setup["wave"]);
    }
    if let Some(hero) = setup["hero"].as_str() {
        query += &format!("&hero={hero}");
    }
    query + "&beat=10"
}
