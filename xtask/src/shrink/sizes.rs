//! A table of how much code each crate has in the wasm, which `cargo xtask bench` prints.

use std::{cmp::Reverse, collections::BTreeMap};

use super::functions::Functions;

const RUSTS_OWN: [&str; 4] = ["core", "alloc", "std", "hashbrown"];
/// The usual size of a function's number, in bytes.
const BYTES_PER_CALL: usize = 2;

/// A line for each crate, with the largest first.
pub fn by_crate(functions: &Functions) -> String {
    let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
    for function in &functions.own {
        let bytes = function.skeleton.len() + BYTES_PER_CALL * function.calls.len();
        *sizes.entry(crate_of(&function.name)).or_default() += bytes;
    }

    let mut rows = Vec::from_iter(sizes);
    rows.sort_by_key(|(_, bytes)| Reverse(*bytes));
    rows.iter()
        .map(|(name, bytes)| format!("{name:<28}{:>6} kB\n", bytes / 1000))
        .collect()
}

/// A generic function counts for the first crate in its name that is not Rust's own.
fn crate_of(function_name: &str) -> &str {
    for path in function_name.split(['<', '>', ' ', '&', '(', ',']) {
        let Some((root, _)) = path.trim_start_matches('[').split_once("::") else {
            continue;
        };
        // Newer compilers put a hash in brackets after a crate's name.
        let name = root.split('[').next().unwrap_or_default();
        if !name.is_empty() && !RUSTS_OWN.contains(&name) {
            return name;
        }
    }
    "std"
}
