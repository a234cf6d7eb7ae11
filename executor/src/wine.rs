//! Lets the Windows program start under Wine 8.
//!
//! Rust takes its random numbers from `ProcessPrng` in `bcryptprimitives.dll`, which Wine 8 lacks.
//! This defines a function of that name, which the linker takes in place of the import.

#[link(name = "advapi32")]
unsafe extern "system" {
    /// Better known as `RtlGenRandom`. Wine has it, and on Windows it calls the real `ProcessPrng`.
    fn SystemFunction036(bytes: *mut u8, count: u32) -> u8;
}

#[unsafe(export_name = "ProcessPrng")]
unsafe extern "system" fn process_prng(bytes: *mut u8, count: usize) -> i32 {
    let Ok(count) = u32::try_from(count) else {
        return 0;
    };
    // SAFETY: the caller passes a buffer of this length.
    let is_filled = unsafe { SystemFunction036(bytes, count) } != 0;
    i32::from(is_filled)
}

/// Windows programs call an imported function through a pointer with this name.
#[unsafe(export_name = "__imp_ProcessPrng")]
#[used]
static PROCESS_PRNG: unsafe extern "system" fn(*mut u8, usize) -> i32 = process_prng;
