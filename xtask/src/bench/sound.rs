//! The sound's delay and levels, measured at a sound server of our own.

use anyhow::Result;
use serde_json::Value;

use super::{Bench, Target::AtMost, number, pair, report, report_ratio};
use crate::sound_server::SoundServer;

impl Bench<'_> {
    pub fn sound(&self) -> Result<()> {
        let speakers = SoundServer::start(self.shell)?;
        let _speakers = self.shell.push_env("PULSE_SERVER", &speakers.address);
        for line in self.executor_bench(&["sound"])? {
            report_delay(&line);
            report_levels(&line);
            report_synthesis(&line);
        }
        Ok(())
    }
}

fn report_delay(line: &Value) {
    let name = "sound: a bite's tick to its first sample, in ms";
    let delay = number(line, "buffering_ms");
    report(name, delay, AtMost(25.0), format_args!("at a null sink"));

    let name = "sound: that delay over the engine's own feed";
    let delays = pair(line, "buffering_ms", "engine_buffering_ms");
    report_ratio(name, delays, "ms", AtMost(0.33));
}

fn report_levels(line: &Value) {
    // `min` and `max` pass over a NaN, so these stay NaN only if there is no music.
    let mut quietest = f64::NAN;
    let mut loudest = f64::NAN;
    if let Some(music) = line["music_lufs"].as_object() {
        for level in music.values().filter_map(Value::as_f64) {
            quietest = quietest.min(level);
            loudest = loudest.max(level);
        }
    }
    let name = "sound: loudest music less quietest, in LU";
    let range = format_args!("{quietest:.1} to {loudest:.1} LUFS");
    report(name, loudest - quietest, AtMost(3.0), range);

    let name = "sound: worst-case peak, in dBFS";
    let peak = number(line, "worst_peak_dbfs");
    report(name, peak, AtMost(-1.0), format_args!(""));
}

fn report_synthesis(line: &Value) {
    let name = "sound: most synthesis in a 60 Hz frame, in ms";
    let worst = number(line, "synthesis_worst_ms");
    let frames = &line["synthesis_frames"];
    report(
        name,
        worst,
        AtMost(8.0),
        format_args!("over {frames} frames"),
    );
}
