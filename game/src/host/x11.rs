//! Guards against a crash while winit connects to X11.
//!
//! winit 0.30 asks for raw input before its first call into libXi, and libXi follows an
//! uninitialised pointer if a key or the mouse moves during that call.

use std::{
    sync::mpsc::{Sender, channel},
    time::Duration,
};

use x11rb::{
    CURRENT_TIME, NONE,
    connection::Connection,
    protocol::xproto::{ConnectionExt, EventMask, GrabMode},
};

/// The whole desktop waits, so it must not wait for an input method that hangs.
const LONGEST_HOLD: Duration = Duration::from_secs(1);

/// The server queues all input, and loses none, until the result is dropped.
pub fn hold_input() -> Option<Sender<()>> {
    if std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty()) {
        return None;
    }
    let (connection, screen) = x11rb::connect(None).ok()?;
    let (root, queue) = (connection.setup().roots.get(screen)?.root, GrabMode::SYNC);
    // Either grab holds both devices, and a launcher may still have one of them.
    let pointer = connection.grab_pointer(
        false,
        root,
        EventMask::NO_EVENT,
        queue,
        queue,
        NONE,
        NONE,
        CURRENT_TIME,
    );
    pointer.ok()?.reply().ok()?;
    connection
        .grab_keyboard(false, root, CURRENT_TIME, queue, queue)
        .ok()?
        .reply()
        .ok()?;
    let (hold, release) = channel();
    std::thread::spawn(move || {
        let _ = release.recv_timeout(LONGEST_HOLD);
        drop(connection);
    });
    Some(hold)
}
