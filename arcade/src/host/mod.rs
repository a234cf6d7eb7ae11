//! The window and the event loop, on the desktop and in a browser.
//!
//! The engine's `Executor` is not used: it draws flat out even in a menu, panics without OpenGL,
//! holds a sound device of its own, and always compiles and runs the stock pipeline.

#[cfg(not(target_arch = "wasm32"))]
pub mod clipboard;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
mod events;
#[cfg(not(target_arch = "wasm32"))]
pub mod history;
#[cfg(not(target_arch = "wasm32"))]
pub mod old_saves;
#[cfg(not(target_arch = "wasm32"))]
mod open_file;
#[cfg(not(target_arch = "wasm32"))]
pub mod place;
#[cfg(not(target_arch = "wasm32"))]
pub mod shot;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
#[cfg(target_arch = "wasm32")]
pub mod web;
pub mod window;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;
