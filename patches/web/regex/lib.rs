//! The engine has five short patterns, which find line numbers for a shader's errors. They need none of the
//! real crate's speed, nor its Unicode tables.

pub use regex_lite::{Match, Regex};
