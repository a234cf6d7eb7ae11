//! What loading costs: in step with a scene's nodes, and nothing for another game's.

use anyhow::Result;

use super::{Bench, Target::AtMost, number, report_ratio};

impl Bench<'_> {
    pub fn loading(&self) -> Result<()> {
        for line in self.executor_bench(&["load"])? {
            let pair = |one, other| (number(&line, one), number(&line, other));
            report_ratio(
                "load: 49,000 nodes over 4,900",
                pair("ten_times_ms", "few_ms"),
                "ms",
                AtMost(12.0),
            );
            report_ratio(
                "load: another game's time, with those over without",
                pair("other_beside_ms", "other_game_ms"),
                "ms",
                AtMost(1.05),
            );
            report_ratio(
                "load: another game's memory, with those over without",
                pair("other_beside_mib", "other_game_mib"),
                "MiB",
                AtMost(1.02),
            );
        }
        Ok(())
    }
}
