//! The sound's delay and levels.

use anyhow::Result;

use super::{Bench, Target::AtMost, number, report};

impl Bench<'_> {
    pub fn sound(&self) -> Result<()> {
        for line in self.executor_bench(&["sound"])? {
            let music = line["music_lufs"].as_object().into_iter().flatten();
            let levels: Vec<_> = music.filter_map(|(_, level)| level.as_f64()).collect();
            let [quietest, loudest] =
                [f64::min, f64::max].map(|pick| levels.iter().copied().fold(f64::NAN, pick));
            report(
                "sound: buffering asked of the device, in ms",
                number(&line, "buffering_ms"),
                AtMost(30.0),
                format_args!("the engine's is 93"),
            );
            report(
                "sound: loudest music less quietest, in LU",
                loudest - quietest,
                AtMost(3.0),
                format_args!("{quietest:.1} to {loudest:.1} LUFS"),
            );
            report(
                "sound: worst-case peak, in dBFS",
                number(&line, "worst_peak_dbfs"),
                AtMost(-1.0),
                format_args!(""),
            );
            report(
                "sound: most synthesis in a 60 Hz frame, in ms",
                number(&line, "synthesis_worst_ms"),
                AtMost(8.0),
                format_args!("over {} frames", line["synthesis_frames"]),
            );
        }
        Ok(())
    }
}
