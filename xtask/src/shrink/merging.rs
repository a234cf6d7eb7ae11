//! Decides which of a wasm's functions to keep, and in what order.
//!
//! The linker leaves many copies of generic code that differ only in name. Functions with the same
//! code, which call functions that are themselves the same, are *twins*, and one stands for them all.

use std::{collections::HashMap, hash::Hash};

use super::functions::Functions;

pub struct Layout {
    /// The places of the functions to keep, in their new order.
    pub kept: Vec<usize>,
    /// The new number of every function, by its old one.
    pub new_numbers: Vec<u32>,
}

impl Layout {
    pub fn of(functions: &Functions) -> Self {
        let first_twins = find_twins(functions);
        let mut kept = reachable(functions, &first_twins);
        // Neighbours with similar code compress better.
        kept.sort_by_key(|place| &functions.own[*place].skeleton);

        let mut numbers_by_place = vec![0; functions.own.len()];
        for (position, place) in kept.iter().enumerate() {
            numbers_by_place[*place] = functions.imported + position as u32;
        }
        let mut new_numbers: Vec<u32> = (0..functions.imported).collect();
        for first_twin in first_twins {
            new_numbers.push(numbers_by_place[first_twin]);
        }
        Self { kept, new_numbers }
    }
}

/// What a call leads to, as far as twins are concerned.
#[derive(PartialEq, Eq, Hash)]
enum Callee {
    Import(u32),
    TwinOf(usize),
}

/// Gives, for each function, the place of the first of its twins.
fn find_twins(functions: &Functions) -> Vec<usize> {
    let codes = functions.own.iter();
    let codes = codes.map(|function| (function.signature, &function.skeleton));
    let mut first_twins = first_equals(codes);

    // Each round parts the functions whose callees the round before has parted.
    loop {
        let mut keys = Vec::new();
        for (function, first_twin) in functions.own.iter().zip(&first_twins) {
            let mut callees = Vec::new();
            for call in &function.calls {
                callees.push(match functions.place(call.callee) {
                    Some(place) => Callee::TwinOf(first_twins[place]),
                    None => Callee::Import(call.callee),
                });
            }
            keys.push((*first_twin, callees));
        }
        let finer = first_equals(keys.into_iter());
        if finer == first_twins {
            return first_twins;
        }
        first_twins = finer;
    }
}

/// Gives, for each key, the index of the first key that equals it.
fn first_equals<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut firsts = HashMap::new();
    keys.enumerate()
        .map(|(index, key)| *firsts.entry(key).or_insert(index))
        .collect()
}

/// The places of the first twins that an export or a pointer leads to, through any number of calls.
fn reachable(functions: &Functions, first_twins: &[usize]) -> Vec<usize> {
    let mut is_reached = vec![false; functions.own.len()];
    let mut waiting = functions.roots.clone();
    while let Some(number) = waiting.pop() {
        let Some(place) = functions.place(number) else {
            continue;
        };
        let place = first_twins[place];
        if !is_reached[place] {
            is_reached[place] = true;
            waiting.extend(functions.own[place].calls.iter().map(|call| call.callee));
        }
    }
    let places = 0..functions.own.len();
    places.filter(|place| is_reached[*place]).collect()
}
