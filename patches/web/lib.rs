//! Empty. This package is there for its `Cargo.toml`.
