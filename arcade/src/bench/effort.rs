//! Two measures of work that a busy machine disturbs less than it does the clock.

use std::hint::black_box;

use serde_json::{Value, json};

/// The processor time that this process's living threads have taken, in milliseconds. Only Linux tells us,
/// and anywhere else it is NaN.
pub fn processor_ms() -> f64 {
    let Ok(threads) = std::fs::read_dir("/proc/self/task") else {
        return f64::NAN;
    };
    let nanoseconds_of = |thread: std::fs::DirEntry| {
        let figures = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
        figures.split(' ').next()?.parse::<f64>().ok()
    };
    threads.flatten().filter_map(nanoseconds_of).sum::<f64>() / 1e6
}

/// Does the work where Valgrind's callgrind can count its instructions, and gives a line that names it.
/// `cargo xtask bench instructions` pairs those lines with the counts, in order.
pub fn count_instructions(name: &str, ticks: usize, mut work: impl FnMut()) -> Value {
    counted_work(&mut work);
    json!({ "work": name, "ticks": ticks })
}

/// Callgrind is told to count within the function of this name, and to report each time that it ends.
#[inline(never)]
fn counted_work(work: &mut dyn FnMut()) {
    // Without the second call to `black_box`, the compiler would jump to the work and leave no call to count in.
    black_box(work)();
    black_box(());
}
