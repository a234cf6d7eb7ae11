//! On Windows the program opens no console of its own, and prints in the one that started it.

use std::{os::windows::io::AsRawHandle, ptr::null_mut};

use windows_sys::Win32::{
    System::Console::{ATTACH_PARENT_PROCESS, AttachConsole},
    UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW},
};

/// Output that has been sent to a file or a pipe goes on going there.
pub fn attach() {
    // SAFETY: it takes no pointer, and fails harmlessly after a double-click.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// After a double-click there is nowhere to print an error.
pub fn alert_if_absent(message: &str) {
    if std::io::stderr().as_raw_handle().is_null() {
        let [text, title] = [message, "Rat Rumble Arcade"]
            .map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
        // SAFETY: both texts end in a zero, and outlive the call.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}
