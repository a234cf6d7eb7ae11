//! The designer's files: reading, loading, checking and tuning them.
//!
//! `DataFiles` lists the files, and the `Catalog` says which has which id. The `Library` loads a file
//! at its first use, with all that it links to, and keeps the `Fault`s that it finds on the way.

pub mod audit;
mod blanks;
pub mod budget;
pub mod catalog;
pub mod examples;
pub mod faults;
pub mod files;
mod guard;
pub mod import;
pub mod io;
pub mod library;
mod link;
#[cfg(not(target_arch = "wasm32"))]
mod link_editor;
mod meshes;
mod node_names;
mod nodes;
mod outline;
pub mod pack;
pub mod pictures;
mod polling;
mod prefab_lists;
mod prefabs;
mod regions;
pub mod registry;
mod scene_copy;
mod scene_index;
mod scene_loader;
mod script_slot;
mod sounds;
pub mod text_scan;
pub mod tuning;
pub mod validation;
pub mod value;
pub mod widget_kinds;

pub use self::{
    audit::UNKNOWN_KIND,
    blanks::{clock_time, fill_blanks, fill_blanks_from},
    faults::Fault,
    files::DataFiles,
    guard::{caught, caught_now},
    library::Library,
    link::{Link, Prefab, Typed, Widgets},
    nodes::Nodes,
    prefab_lists::{Listed, Weighted},
    prefabs::{
        MOST_NODES_IN_A_RUN, edit_graph, lone_node, pool, prefab_of, prefab_with_id, read_root,
    },
    registry::Registry,
    scene_copy::{copy_branch, copy_of},
    script_slot::ScriptSlot,
    validation::{Validate, Validator},
};
#[cfg(not(target_arch = "wasm32"))]
pub use self::{blanks::blanks_in, node_names::NodeNames};
