//! The designer's files: reading, loading, checking and tuning them.

mod audit;
mod blanks;
pub mod faults;
pub mod files;
mod io;
pub mod library;
mod link;
#[cfg(not(target_arch = "wasm32"))]
mod link_editor;
mod nodes;
pub mod registry;
mod script_slot;
pub mod text_scan;
pub mod tuning;
pub mod value;

pub use self::{
    blanks::{clock_time, fill_blanks, fill_blanks_from},
    faults::{Fault, Validate, Validator},
    files::DataFiles,
    io::caught,
    library::Library,
    link::{Link, Prefab, Widgets},
    nodes::{Nodes, pool},
    registry::Registry,
    script_slot::ScriptSlot,
};
