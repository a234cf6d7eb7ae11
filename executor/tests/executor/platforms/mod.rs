//! `cargo xtask test --platforms` runs these, with a sound server of its own.

mod speakers;
mod wayland;
mod wine;

use std::{fs, thread::sleep, time::Duration};

use crate::desktop::Game;

impl Game {
    /// The share of one core that it uses over three seconds.
    fn load(&self) -> f64 {
        let before = self.processor_seconds();
        sleep(Duration::from_secs(3));
        (self.processor_seconds() - before) / 3.0
    }

    fn processor_seconds(&self) -> f64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
        // These are its times in the program and in the kernel, in hundredths of a second.
        let times = stat.split_whitespace().skip(13).take(2);
        let hundredths: f64 = times.map(|time| time.parse::<f64>().unwrap()).sum();
        hundredths / 100.0
    }

    /// Waits until another second has been played.
    fn plays_on(&self) {
        let before = self.until(|_| true)["tick"].as_u64().unwrap();
        self.until(|state| state["tick"].as_u64() > Some(before + 60));
    }
}
