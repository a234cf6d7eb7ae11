//! On Windows the program opens no console of its own, and prints in the one that started it.

use std::{os::windows::io::AsRawHandle, ptr::null_mut};

use windows_sys::Win32::{
    System::Console::{ATTACH_PARENT_PROCESS, AttachConsole},
    UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW},
};

/// Joins the console that started the program. Output that is sent to a file or a pipe still goes there.
pub fn attach() {
    // SAFETY: it takes no pointer, and fails harmlessly after a double-click.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Shows an error in a message box if there is no console to print it in, as after a double-click.
pub fn alert_if_absent(message: &str) {
    let has_stderr = !std::io::stderr().as_raw_handle().is_null();
    if has_stderr {
        return;
    }

    let text = windows_text(message);
    let title = windows_text("Rat Rumble Arcade");
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe { MessageBoxW(null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}

/// The text in UTF-16, with a zero at its end.
fn windows_text(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}
