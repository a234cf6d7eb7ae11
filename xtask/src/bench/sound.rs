//! The sound's delay and levels.

use anyhow::Result;

use super::{Bench, Target::AtMost, number, report, report_ratio};
use crate::sound_server::SoundServer;

impl Bench<'_> {
    pub fn sound(&self) -> Result<()> {
        let speakers = SoundServer::start(self.shell)?;
        let _speakers = self.shell.push_env("PULSE_SERVER", &speakers.address);
        for line in self.executor_bench(&["sound"])? {
            let music = line["music_lufs"].as_object().into_iter().flatten();
            let levels: Vec<_> = music.filter_map(|(_, level)| level.as_f64()).collect();
            let [quietest, loudest] =
                [f64::min, f64::max].map(|pick| levels.iter().copied().fold(f64::NAN, pick));
            let delays = (
                number(&line, "buffering_ms"),
                number(&line, "engine_buffering_ms"),
            );
            report(
                "sound: a bite's tick to its first sample, in ms",
                delays.0,
                AtMost(25.0),
                format_args!("at a null sink"),
            );
            report_ratio(
                "sound: that delay over the engine's own feed",
                delays,
                "ms",
                AtMost(0.33),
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
