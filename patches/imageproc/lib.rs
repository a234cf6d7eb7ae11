#[cfg(not(target_arch = "wasm32"))]
pub use later::{drawing, pixelops};
