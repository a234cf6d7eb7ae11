//! What nearly every file above `assets/` imports.

pub use crate::{
    assets::{
        Library, Link, Listed, Nodes, Prefab, Registry, Validate, Validator, Weighted, Widgets,
        fill_blanks,
    },
    engine::*,
};
