//! What nearly every file above `assets/` imports.

pub use crate::{
    assets::{Library, Link, Nodes, Prefab, Registry, Validate, Validator, Widgets, fill_blanks},
    engine::*,
};
