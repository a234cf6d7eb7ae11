//! The benchmarks that need one game in particular. Those that suit any game are in [`arcade::bench`].

pub mod horde;
#[cfg(not(target_arch = "wasm32"))]
mod horde_nodes;
#[cfg(not(target_arch = "wasm32"))]
pub mod horde_pictures;
#[cfg(not(target_arch = "wasm32"))]
pub mod horde_sizes;
#[cfg(not(target_arch = "wasm32"))]
pub mod logic;
#[cfg(not(target_arch = "wasm32"))]
pub mod players;
#[cfg(not(target_arch = "wasm32"))]
pub mod rollback;
#[cfg(not(target_arch = "wasm32"))]
pub mod runs;
#[cfg(not(target_arch = "wasm32"))]
pub mod sound;
