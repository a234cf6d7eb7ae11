//! What winit cannot do on X11: reading the keyboard's layout, and connecting without a crash.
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

use crate::input::Keyboard;

/// Every program's input waits during a hold, so it ends after this long even if winit hangs.
const LONGEST_HOLD: Duration = Duration::from_secs(1);

/// Has the X server queue all input, losing none, until the result is dropped.
pub fn hold_input() -> Option<Sender<()>> {
    if std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty()) {
        return None;
    }
    let (connection, screen) = x11rb::connect(None).ok()?;
    let root = connection.setup().roots.get(screen)?.root;
    let queue = GrabMode::SYNC;

    // Either grab holds both devices. Both are tried, since another program may still have one.
    let no_events = EventMask::NO_EVENT;
    let pointer = connection.grab_pointer(
        false,
        root,
        no_events,
        queue,
        queue,
        NONE,
        NONE,
        CURRENT_TIME,
    );
    pointer.ok()?.reply().ok()?;
    let keyboard = connection.grab_keyboard(false, root, CURRENT_TIME, queue, queue);
    keyboard.ok()?.reply().ok()?;

    // Closing the connection ends both grabs.
    let (hold, release) = channel();
    std::thread::spawn(move || {
        let _ = release.recv_timeout(LONGEST_HOLD);
        drop(connection);
    });
    Some(hold)
}

/// The three rows of letter keys, each with the X11 code of its first key.
const KEY_ROWS: [(u8, &str); 3] = [
    (24, "Q W E R T Y U I O P BracketLeft BracketRight"),
    (38, "A S D F G H J K L Semicolon Quote"),
    (52, "Z X C V B N M Comma Period Slash"),
];

/// Learns what the letter keys type. winit tells that only of a key that has been pressed.
pub fn read_layout(keyboard: &mut Keyboard) -> Option<()> {
    let (connection, _) = x11rb::connect(None).ok()?;
    for (first_code, names) in KEY_ROWS {
        let count = names.split(' ').count() as u8;
        let request = connection.get_keyboard_mapping(first_code, count).ok()?;
        let mapping = request.reply().ok()?;
        let keys = mapping
            .keysyms
            .chunks(usize::from(mapping.keysyms_per_keycode).max(1));
        for (name, symbols) in names.split(' ').zip(keys) {
            // The symbols below 256 are the letters of Latin-1.
            if let Ok(letter) = u8::try_from(symbols[0]) {
                keyboard.learn(name, &char::from(letter).to_string());
            }
        }
    }
    Some(())
}
