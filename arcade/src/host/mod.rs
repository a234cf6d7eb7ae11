//! The window and the event loop, on the desktop and in a browser.
//!
//! `window` has the loop itself, which is the same everywhere. It turns the window's `events` into input,
//! advances the arcade and draws it, in a window that `graphics` opens. `desktop` and `web` each start that
//! loop, and supply what differs as its `backend`.
//! The other modules serve the desktop: its clipboard, its save folder, and the subcommands that need either
//! a window or the saves.
//!
//! The engine's `Executor` is not used: it draws flat out even in a menu, panics without OpenGL,
//! holds a sound device of its own, and always compiles and runs the stock pipeline.

mod backend;
#[cfg(not(target_arch = "wasm32"))]
pub mod clipboard;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
mod events;
pub mod graphics;
#[cfg(not(target_arch = "wasm32"))]
pub mod history;
#[cfg(not(target_arch = "wasm32"))]
mod open_file;
#[cfg(not(target_arch = "wasm32"))]
pub mod place;
#[cfg(not(target_arch = "wasm32"))]
pub mod save_offer;
#[cfg(not(target_arch = "wasm32"))]
pub mod shot;
#[cfg(not(target_arch = "wasm32"))]
pub mod watch;
#[cfg(target_arch = "wasm32")]
pub mod web;
pub mod window;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;
