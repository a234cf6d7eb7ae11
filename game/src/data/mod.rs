//! The designer's files: reading, loading, checking and tuning them.

mod audit;
pub mod faults;
pub mod files;
mod io;
pub mod lent;
pub mod library;
pub mod nodes;
#[cfg(not(target_arch = "wasm32"))]
mod open_file;
mod text_scan;
pub mod tuning;
pub mod types;
pub mod value;

pub use io::caught;
