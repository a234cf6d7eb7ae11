//! What the load of one level may still take in.
//!
//! Each file has limits of its own, but many files that are each within them could still fill a
//! player's memory. So the importers spend from one budget for all the files that load together. The
//! editor's loads have none.

use std::cell::Cell;

use crate::engine::*;

/// The most pixels in all of one level's pictures, or the menus'. It is two pictures of the largest
/// size, or 128 of 1,024 pixels a side.
pub const MOST_PIXELS: u64 = 2 * 8192 * 8192;
/// The most vertices in all of one level's models. It is four models of the largest size.
pub const MOST_VERTICES: u64 = 4_000_000;

/// What a library does with pictures and sound files.
#[derive(Clone, Copy, PartialEq)]
pub enum Media {
    Decode,
    /// Each is decoded, to find any damage, and only its size is kept. That lets
    /// every level be checked in the memory that one picture takes.
    Verify,
    /// A picture is one white pixel, and its file is never read. A sound is one silent frame.
    Skip,
}

#[derive(Clone, Copy)]
struct Budget {
    media: Media,
    pixels_left: u64,
    vertices_spent: u64,
}

thread_local! {
    /// The engine gives a loader no context of ours, so a library sets this while it polls them.
    static BUDGET: Cell<Option<Budget>> = const { Cell::new(None) };
}

/// Runs `load` with a fresh budget.
pub fn within<T>(media: Media, load: impl FnOnce() -> T) -> T {
    let outer = BUDGET.replace(Some(Budget {
        media,
        pixels_left: MOST_PIXELS,
        vertices_spent: 0,
    }));
    let loaded = load();
    BUDGET.set(outer);
    loaded
}

/// Whether this thread is inside [`within`].
pub fn is_counting() -> bool {
    BUDGET.get().is_some()
}

/// What the load that is running on this thread does with pictures and sounds.
pub fn media() -> Media {
    BUDGET.get().map_or(Media::Decode, |budget| budget.media)
}

/// Takes a picture from the budget, before it is decoded.
pub fn spend_pixels([width, height]: [u32; 2]) -> Result<()> {
    let Some(mut budget) = BUDGET.get() else {
        return Ok(());
    };
    let pixels = u64::from(width) * u64::from(height);
    ensure!(
        pixels <= budget.pixels_left,
        "with it, a level's pictures have more than {MOST_PIXELS} pixels in all, which is the limit; scale some down"
    );
    budget.pixels_left -= pixels;
    BUDGET.set(Some(budget));
    Ok(())
}

/// Takes a model from the budget, once it has been read.
pub fn spend_vertices(vertices: u64) -> Result<()> {
    if let Some(mut budget) = BUDGET.get() {
        budget.vertices_spent += vertices;
        BUDGET.set(Some(budget));
    }
    check_vertices()
}

/// Fails once the models have had too many vertices, so that no time goes on reading more of them.
pub fn check_vertices() -> Result<()> {
    let spent = BUDGET.get().map_or(0, |budget| budget.vertices_spent);
    ensure!(
        spent <= MOST_VERTICES,
        "with it, a level's models have more than {MOST_VERTICES} vertices in all, which is the limit; simplify some"
    );
    Ok(())
}
