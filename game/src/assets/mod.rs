//! The designer's files: reading, loading, checking and tuning them.

mod audit;
mod blanks;
pub mod catalog;
pub mod faults;
pub mod files;
mod guard;
pub mod import;
pub mod io;
pub mod library;
mod link;
#[cfg(not(target_arch = "wasm32"))]
mod link_editor;
mod nodes;
mod prefab_lists;
pub mod registry;
mod script_slot;
pub mod text_scan;
pub mod tuning;
pub mod value;

pub use self::{
    blanks::{clock_time, fill_blanks, fill_blanks_from},
    faults::{Fault, Validate, Validator},
    files::DataFiles,
    guard::caught,
    library::Library,
    link::{Link, Prefab, Widgets},
    nodes::{Nodes, edit_graph, lone_node, pool, prefab_of, read_root},
    prefab_lists::{Listed, Weighted},
    registry::Registry,
    script_slot::ScriptSlot,
};
