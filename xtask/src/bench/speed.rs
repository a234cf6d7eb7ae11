//! Speed on the desktop.

use anyhow::{Result, bail};

use super::{
    Bench, GAMES,
    Target::{AtLeast, AtMost},
    number, report, report_ratio,
};

impl Bench<'_> {
    pub fn speed(&self) -> Result<()> {
        for game in GAMES {
            for line in self.executor_bench(&["frame", "--game", game])? {
                let pair = |one, other| (number(&line, one), number(&line, other));
                report_ratio(
                    &format!("{game}: stock frame / ours"),
                    pair("stock_frame_ms", "frame_ms"),
                    "ms",
                    AtLeast(35.0),
                );
                report_ratio(
                    &format!("{game}: 99th-percentile frame / median"),
                    pair("play_frame_p99_ms", "play_frame_ms"),
                    "ms",
                    AtMost(2.0),
                );
                report(
                    &format!("{game}: draw calls, with the HUD"),
                    number(&line, "play_draw_calls"),
                    AtMost(150.0),
                    format_args!(""),
                );
            }
            for line in self.executor_bench(&["quality", "--game", game])? {
                report_ratio(
                    &format!(
                        "{game}: default frame ({}) / smoothing off",
                        line["quality"]
                    ),
                    (
                        number(&line, "default_frame_ms"),
                        number(&line, "plain_frame_ms"),
                    ),
                    "ms",
                    AtMost(1.1),
                );
            }
        }
        for line in self.executor_bench(&["runs"])? {
            for (name, one, other, unit, most) in [
                (
                    "worst frame that saves 5,000 enemies / median",
                    "saving_frame_worst_ms",
                    "frame_ms",
                    "ms",
                    2.0,
                ),
                (
                    "worst seek in seven hours / playing them",
                    "seek_worst_ms",
                    "play_through_ms",
                    "ms",
                    0.01,
                ),
                (
                    "opening that replay / playing it",
                    "open_ms",
                    "play_through_ms",
                    "ms",
                    0.05,
                ),
                (
                    "memory of the viewer / of play",
                    "viewer_mb",
                    "play_mb",
                    "MB",
                    2.0,
                ),
            ] {
                report_ratio(
                    name,
                    (number(&line, one), number(&line, other)),
                    unit,
                    AtMost(most),
                );
            }
        }
        for line in self.executor_bench(&["scale"])? {
            report_ratio(
                "horde: tick and vertices of 100,000 / of 10,000",
                (number(&line, "large_ms"), number(&line, "small_ms")),
                "ms",
                AtMost(10.0),
            );
        }
        for line in self.executor_bench(&["simulate"])? {
            report(
                "simulate, wave 400 / real time",
                number(&line, "times_real_time"),
                AtLeast(500.0),
                format_args!("{:.1} µs a tick", number(&line, "tick_us")),
            );
        }

        let [small, middle, large] = &self.executor_bench(&["horde"])?[..] else {
            bail!("`bench horde` did not give three sizes")
        };
        report_ratio(
            "horde of 10,000: scripted nodes / ours",
            (
                number(middle, "baseline_tick_ms"),
                number(middle, "tick_ms"),
            ),
            "ms",
            AtLeast(25.0),
        );
        report_ratio(
            "horde: tick of 10,000 / of 1,000",
            (number(middle, "tick_ms"), number(small, "tick_ms")),
            "ms",
            AtMost(12.0),
        );
        report_ratio(
            "horde: tick of 50,000 / of 10,000",
            (number(large, "tick_ms"), number(middle, "tick_ms")),
            "ms",
            AtMost(6.0),
        );
        report_ratio(
            "horde: draw calls at 50,000 / at 1,000",
            (number(large, "draw_calls"), number(small, "draw_calls")),
            "calls",
            AtMost(1.0),
        );
        for line in [small, middle, large] {
            let name = format!("horde of {}", line["enemies"]);
            report_ratio(
                &format!("{name}: 99th-percentile tick / median"),
                (number(line, "tick_p99_ms"), number(line, "tick_ms")),
                "ms",
                AtMost(3.0),
            );
            report(
                &format!("{name}: bytes for each enemy"),
                number(line, "bytes_per_enemy"),
                AtMost(256.0),
                format_args!(""),
            );
        }
        Ok(())
    }
}
