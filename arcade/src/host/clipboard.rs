//! The desktop's clipboard.
//!
//! Under Wayland it has to be opened on the window's own connection. A compositor may also ignore a copy without a
//! word, so a copy counts only once it has been read back.

use std::time::Duration;

use copypasta::{ClipboardContext, ClipboardProvider};
use fyrox::event_loop::{ActiveEventLoop, OwnedDisplayHandle};

use crate::prelude::*;

/// A compositor takes a moment to pass a copy on, so reading it back is tried this often, with this pause.
const READ_BACK_TRIES: u32 = 10;
const READ_BACK_PAUSE: Duration = Duration::from_millis(20);

/// A connection to the clipboard. Under X11 and Wayland, what is copied is lost when this is dropped.
pub struct Clipboard {
    provider: Box<dyn ClipboardProvider>,
    /// Keeps the connection open until the provider, which is dropped first, has gone.
    _display: OwnedDisplayHandle,
}

impl Clipboard {
    pub fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let display = event_loop.owned_display_handle();
        Ok(Self {
            provider: provider(&display)?,
            _display: display,
        })
    }

    pub fn copy(&mut self, text: &str) -> Result<()> {
        copy_and_read_back(&mut *self.provider, text)
    }

    pub fn text(&mut self) -> Result<String> {
        self.provider
            .get_contents()
            .map_err(|_| anyhow!("the clipboard holds no text"))
    }
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn provider(display: &OwnedDisplayHandle) -> Result<Box<dyn ClipboardProvider>> {
    #[cfg(target_os = "linux")]
    {
        use copypasta::wayland_clipboard::create_clipboards_from_external;
        use fyrox::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

        if let Ok(handle) = display.display_handle()
            && let RawDisplayHandle::Wayland(wayland) = handle.as_raw()
        {
            // SAFETY: this is winit's own display, which `Clipboard` keeps open for longer than the provider.
            let (_, clipboard) =
                unsafe { create_clipboards_from_external(wayland.display.as_ptr()) };
            return Ok(Box::new(clipboard));
        }
    }
    let clipboard =
        ClipboardContext::new().map_err(|error| anyhow!("there is no clipboard ({error})"))?;
    Ok(Box::new(clipboard))
}

pub fn copy_and_read_back(provider: &mut dyn ClipboardProvider, text: &str) -> Result<()> {
    provider
        .set_contents(text.into())
        .map_err(|error| anyhow!("the clipboard refused it ({error})"))?;

    for _ in 0..READ_BACK_TRIES {
        if provider.get_contents().is_ok_and(|held| held == text) {
            return Ok(());
        }
        std::thread::sleep(READ_BACK_PAUSE);
    }
    bail!("the clipboard did not take it")
}
