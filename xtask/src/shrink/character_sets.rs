//! The sound decoder reads tags in UTF-16 alone, but brings the tables of every East Asian encoding.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

/// A shorter table might also be someone else's bytes.
const LEAST_BYTES: usize = 1000;

/// Zeroes each table that the `encoding_rs` crate's source lists.
pub fn blank(shell: &Shell, wasm: &mut [u8]) -> Result<()> {
    let metadata: Value = serde_json::from_str(
        &cmd!(shell, "cargo metadata --format-version 1")
            .quiet()
            .read()?,
    )?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|it| it["name"] == "encoding_rs")
        .and_then(|it| it["manifest_path"].as_str());
    let source = shell.read_file(
        Path::new(manifest.context("nothing uses encoding_rs")?).with_file_name("src/data.rs"),
    )?;

    let mut count = 0;
    for table in source
        .split(": [u16; ")
        .filter_map(numbers)
        .filter(|table| table.len() >= LEAST_BYTES)
    {
        if let Some(start) = memchr::memmem::find(wasm, &table) {
            wasm[start..][..table.len()].fill(0);
            count += 1;
        }
    }
    ensure!(count > 0, "the wasm has no table of characters");
    Ok(())
}

/// The array that this source text begins with, as it lies in memory.
fn numbers(text: &str) -> Option<Vec<u8>> {
    let list = text.split_once("= [")?.1.split_once(']')?.0;
    let numbers = list
        .split(',')
        .filter_map(|number| u16::from_str_radix(number.trim().strip_prefix("0x")?, 16).ok());
    Some(numbers.flat_map(u16::to_le_bytes).collect())
}
