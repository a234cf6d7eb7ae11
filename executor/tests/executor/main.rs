//! The built programs, run as a user runs them.

#[expect(dead_code)]
#[path = "../../../game/tests/support/assets.rs"]
mod assets;
mod commands;
#[path = "../../src/crowded_scene.rs"]
mod crowded_scene;
mod desktop;
mod editor;
mod export;
mod history;
#[cfg(unix)]
mod limits;
mod packs;
#[cfg(target_os = "linux")]
mod peers;
mod pictures;
mod platforms;
#[cfg(unix)]
mod relay;
mod sharing;
mod stock;
mod support;
mod together;
mod window;
mod window_in_a_room;
