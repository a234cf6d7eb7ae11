//! Rust takes its random numbers from `bcryptprimitives.dll`, which Wine 8 lacks, so the program would
//! not start there. The linker takes this in place of that import.

#[link(name = "advapi32")]
unsafe extern "system" {
    /// `RtlGenRandom`, which on Windows calls the very function that it stands in for.
    fn SystemFunction036(bytes: *mut u8, count: u32) -> u8;
}

#[unsafe(export_name = "ProcessPrng")]
unsafe extern "system" fn process_prng(bytes: *mut u8, count: usize) -> i32 {
    // SAFETY: the caller passes a buffer of this length.
    u32::try_from(count)
        .is_ok_and(|count| unsafe { SystemFunction036(bytes, count) } != 0)
        .into()
}

#[unsafe(export_name = "__imp_ProcessPrng")]
#[used]
static PROCESS_PRNG: unsafe extern "system" fn(*mut u8, usize) -> i32 = process_prng;
