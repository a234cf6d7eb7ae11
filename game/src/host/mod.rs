//! The window and the event loop, on the desktop and in a browser.
//!
//! The engine's `Executor` is not used: it draws flat out even in a menu, panics without OpenGL,
//! holds a sound device of its own, and always compiles and runs the stock pipeline.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
mod events;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
#[cfg(target_arch = "wasm32")]
pub mod web;
mod window;
#[cfg(target_os = "linux")]
mod x11;

use fyrox::core::log::Log;

/// Writes a line to stderr, or to the browser's console.
pub fn log(message: &str) {
    #[cfg(target_arch = "wasm32")]
    web::log(message);
    #[cfg(not(target_arch = "wasm32"))]
    {
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), "{message}");
    }
}

/// The engine logs to stdout, which is for results. Our checks report what it would.
pub fn silence_engine_log() {
    Log::set_log_info(false);
    Log::set_log_warning(false);
    Log::set_log_error(false);
}
