//! `cargo xtask test --platforms` runs these, with a sound server of its own.

mod speakers;
mod wayland;
mod wine;

use std::{fs, thread::sleep, time::Duration};

use crate::desktop::Game;

impl Game {
    /// The share of one core that it uses over three seconds.
    fn load(&self) -> f64 {
        let hundredths = || -> f64 {
            let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
            stat.split_whitespace()
                .skip(13)
                .take(2)
                .map(|field| field.parse::<f64>().unwrap())
                .sum()
        };
        let before = hundredths();
        sleep(Duration::from_secs(3));
        (hundredths() - before) / 300.0
    }

    fn plays_on(&self) {
        let before = self.until(|_| true)["tick"].as_u64().unwrap();
        self.until(|state| state["tick"].as_u64() > Some(before + 60));
    }
}
