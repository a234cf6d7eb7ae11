//! Puts a wasm's functions in an order that compresses well, with similar code side by side.

use super::functions::Functions;

pub struct Layout {
    /// The places of the functions, in their new order.
    pub order: Vec<usize>,
    /// The new number of every function, by its old one.
    pub new_numbers: Vec<u32>,
}

impl Layout {
    pub fn of(functions: &Functions) -> Self {
        let mut order: Vec<_> = (0..functions.own.len()).collect();
        order.sort_by_key(|place| &functions.own[*place].skeleton);

        let mut numbers_by_place = vec![0; order.len()];
        for (position, place) in order.iter().enumerate() {
            numbers_by_place[*place] = functions.imported + position as u32;
        }
        let new_numbers = (0..functions.imported).chain(numbers_by_place).collect();
        Self { order, new_numbers }
    }
}
