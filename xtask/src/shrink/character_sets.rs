//! The sound decoder brings the tables of every East Asian encoding, though it reads a file's tags in
//! UTF-16 alone. This zeroes each table that the `encoding_rs` crate's source lists.

use anyhow::Result;
use xshell::Shell;

use crate::setup;

/// A shorter table might also be someone else's bytes.
const LEAST_BYTES: usize = 1000;

pub fn blank(shell: &Shell, wasm: &mut [u8]) -> Result<()> {
    let packages = setup::all_packages(shell)?;
    let Some(package) = packages.iter().find(|it| it.name == "encoding_rs") else {
        return Ok(());
    };
    let source_file = package.manifest_path.with_file_name("src/data.rs");
    let source = shell.read_file(source_file)?;

    for table in source.split(": [u16; ").filter_map(array_bytes) {
        if table.len() >= LEAST_BYTES
            && let Some(start) = memchr::memmem::find(wasm, &table)
        {
            wasm[start..][..table.len()].fill(0);
        }
    }
    Ok(())
}

/// The first array in this source text, as it lies in memory.
fn array_bytes(source: &str) -> Option<Vec<u8>> {
    let (_, after_bracket) = source.split_once("= [")?;
    let (items, _) = after_bracket.split_once(']')?;
    let numbers = items.split(',').filter_map(|item| {
        let digits = item.trim().strip_prefix("0x")?;
        u16::from_str_radix(digits, 16).ok()
    });
    Some(numbers.flat_map(u16::to_le_bytes).collect())
}
