//! What four players cost in each game, beside one.

use anyhow::Result;

use super::{
    Bench, GAMES,
    Target::{AtLeast, AtMost},
    pair, report_ratio,
};

impl Bench<'_> {
    pub fn players(&self) -> Result<()> {
        for game in GAMES {
            for line in self.executor_bench(&["players", "--game", game])? {
                // With fewer enemies, the two figures below would flatter the four.
                let name = format!("{game}: enemies with four players / with one");
                let enemies = pair(&line, "four_enemies", "one_enemies");
                report_ratio(&name, enemies, "enemies", AtLeast(0.98));

                let name = format!("{game}: tick with four players / with one");
                let ticks = pair(&line, "four_tick_us", "one_tick_us");
                report_ratio(&name, ticks, "µs", AtMost(1.5));

                let name = format!("{game}: frame with four players / with one");
                let frames = pair(&line, "four_frame_ms", "one_frame_ms");
                report_ratio(&name, frames, "ms", AtMost(1.25));
            }
        }
        Ok(())
    }
}
