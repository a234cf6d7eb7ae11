//! What only Windows needs.

use std::time::Duration;

use fyrox::event_loop::EventLoopProxy;
use windows_sys::Win32::UI::{
    Accessibility::{SKF_HOTKEYACTIVE, SKF_STICKYKEYSON, STICKYKEYS},
    WindowsAndMessaging::{SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS, SystemParametersInfoW},
};

const HEARTBEAT: Duration = Duration::from_millis(8);

/// While a window is dragged, Windows runs a loop of its own, which passes on messages but keeps no timer.
pub fn keep_awake(event_loop: EventLoopProxy<()>) {
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(HEARTBEAT);
            // It fails while the queue is full.
            let _ = event_loop.send_event(());
        }
    });
}

/// Until it is dropped, five presses of Shift do not bring up the Sticky Keys prompt.
pub struct NoStickyPrompt(STICKYKEYS);

impl NoStickyPrompt {
    /// A player who uses Sticky Keys keeps the shortcut.
    pub fn new() -> Option<Self> {
        let before =
            exchange(SPI_GETSTICKYKEYS, STICKYKEYS { cbSize: size_of::<STICKYKEYS>() as u32, dwFlags: 0 })?;
        let quiet = STICKYKEYS { dwFlags: before.dwFlags & !SKF_HOTKEYACTIVE, ..before };
        (before.dwFlags & SKF_STICKYKEYSON == 0)
            .then(|| exchange(SPI_SETSTICKYKEYS, quiet))?
            .map(|_| Self(before))
    }
}

impl Drop for NoStickyPrompt {
    fn drop(&mut self) {
        exchange(SPI_SETSTICKYKEYS, self.0);
    }
}

/// Nothing is written to the user's profile, so even after a crash the next sign-in is as it was.
fn exchange(action: u32, mut keys: STICKYKEYS) -> Option<STICKYKEYS> {
    // SAFETY: both actions take a `STICKYKEYS` and its size.
    (unsafe { SystemParametersInfoW(action, keys.cbSize, (&raw mut keys).cast(), 0) } != 0).then_some(keys)
}
