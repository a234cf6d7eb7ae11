//! What loading costs. It should grow in step with a scene's nodes, and not with those of another game.

use anyhow::Result;

use super::{Bench, Target::AtMost, pair, report_ratio};

impl Bench<'_> {
    pub fn loading(&self) -> Result<()> {
        for line in self.executor_bench(&["load"])? {
            let name = "load: 49,000 nodes / 4,900";
            let times = pair(&line, "ten_times_ms", "few_ms");
            report_ratio(name, times, "ms", AtMost(12.0));

            let name = "load: another game's time, beside those / alone";
            let times = pair(&line, "other_beside_ms", "other_game_ms");
            report_ratio(name, times, "ms", AtMost(1.05));

            let name = "load: another game's memory, beside those / alone";
            let sizes = pair(&line, "other_beside_mib", "other_game_mib");
            report_ratio(name, sizes, "MiB", AtMost(1.02));
        }
        Ok(())
    }
}
