//! What only Windows needs: frames while the window is dragged, and no Sticky Keys prompt in play.

use std::{
    thread::{self, Thread},
    time::Duration,
};

use fyrox::event_loop::EventLoopProxy;
use windows_sys::Win32::UI::{
    Accessibility::{SKF_HOTKEYACTIVE, SKF_STICKYKEYSON, STICKYKEYS},
    WindowsAndMessaging::{SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS, SystemParametersInfoW},
};

/// Windows hands over posted messages before any input, so each beat leaves a gap for the keys.
const REST: Duration = Duration::from_millis(4);

/// A thread that keeps waking the event loop. While a window is dragged, Windows runs a loop of its own,
/// which passes on messages but keeps no timer, so the game would stand still.
pub struct Heartbeat(Thread);

impl Heartbeat {
    pub fn start(event_loop: EventLoopProxy<()>) -> Self {
        let beat = move || {
            while event_loop.send_event(()).is_ok() {
                thread::park();
                thread::sleep(REST);
            }
        };
        Self(thread::spawn(beat).thread().clone())
    }

    /// Call once the last beat has been dealt with.
    pub fn allow_next(&self) {
        self.0.unpark();
    }
}

/// Until it is dropped, five presses of Shift do not bring up the Sticky Keys prompt.
pub struct NoStickyPrompt(STICKYKEYS);

impl NoStickyPrompt {
    /// A player who uses Sticky Keys keeps the shortcut.
    pub fn new() -> Option<Self> {
        let blank = STICKYKEYS {
            cbSize: size_of::<STICKYKEYS>() as u32,
            dwFlags: 0,
        };
        let before = exchange(SPI_GETSTICKYKEYS, blank)?;
        if before.dwFlags & SKF_STICKYKEYSON != 0 {
            return None;
        }

        let quiet = STICKYKEYS {
            dwFlags: before.dwFlags & !SKF_HOTKEYACTIVE,
            ..before
        };
        exchange(SPI_SETSTICKYKEYS, quiet)?;
        Some(Self(before))
    }
}

impl Drop for NoStickyPrompt {
    fn drop(&mut self) {
        exchange(SPI_SETSTICKYKEYS, self.0);
    }
}

/// Gets or sets the Sticky Keys settings. Nothing is written to the user's profile, so even after a crash
/// the next sign-in is as it was.
fn exchange(action: u32, mut keys: STICKYKEYS) -> Option<STICKYKEYS> {
    // SAFETY: both actions take a `STICKYKEYS` and its size.
    let result = unsafe { SystemParametersInfoW(action, keys.cbSize, (&raw mut keys).cast(), 0) };
    if result == 0 {
        return None;
    }
    Some(keys)
}
