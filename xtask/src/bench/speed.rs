//! Speed on the desktop: frames, saving and seeking, ticks, level logic, and Survivors' horde.

use anyhow::{Result, bail};
use serde_json::Value;

use super::{
    Bench, GAMES,
    Target::{AtLeast, AtMost},
    number, pair, report, report_frame, report_ratio,
};

impl Bench<'_> {
    pub fn speed(&self) -> Result<()> {
        for game in GAMES {
            self.frames(game)?;
            self.quality(game)?;
        }
        self.history()?;
        self.runs()?;
        self.jump()?;
        self.horde_scale()?;
        self.horde_pictures()?;
        self.simulation()?;
        self.logic()?;
        self.horde()
    }

    fn frames(&self, game: &str) -> Result<()> {
        for line in self.executor_bench(&["frame", "--game", game])? {
            report_frame(&format!("{game}: stock frame / ours"), &line, 35.0);

            let name = format!("{game}: 99th-percentile frame / median");
            let frames = pair(&line, "play_frame_p99_ms", "play_frame_ms");
            report_ratio(&name, frames, "ms", AtMost(2.0));

            let name = format!("{game}: draw calls, with the HUD");
            let calls = number(&line, "play_draw_calls");
            report(&name, calls, AtMost(150.0), format_args!(""));
        }
        Ok(())
    }

    fn quality(&self, game: &str) -> Result<()> {
        for line in self.executor_bench(&["quality", "--game", game])? {
            let quality = &line["quality"];
            let name = format!("{game}: default frame ({quality}) / smoothing off");
            let frames = pair(&line, "default_frame_ms", "plain_frame_ms");
            report_ratio(&name, frames, "ms", AtMost(1.1));
        }
        Ok(())
    }

    fn history(&self) -> Result<()> {
        for line in self.executor_bench(&["history"])? {
            let name = "opening the launcher with 2,000 runs / with none";
            let times = pair(&line, "launcher_ms", "empty_launcher_ms");
            report_ratio(name, times, "ms", AtMost(1.2));
        }
        Ok(())
    }

    fn runs(&self) -> Result<()> {
        for line in self.executor_bench(&["runs"])? {
            let name = "worst frame that saves 5,000 enemies / median";
            let frames = pair(&line, "saving_frame_worst_ms", "frame_ms");
            report_ratio(name, frames, "ms", AtMost(2.0));

            let name = "worst seek in seven hours / playing them";
            let times = pair(&line, "seek_worst_ms", "play_through_ms");
            report_ratio(name, times, "ms", AtMost(0.01));

            let name = "opening that replay to its first frame / playing it";
            let times = pair(&line, "open_ms", "play_through_ms");
            report_ratio(name, times, "ms", AtMost(0.05));

            let name = "memory of the viewer / of play";
            let sizes = pair(&line, "viewer_mb", "play_mb");
            report_ratio(name, sizes, "MB", AtMost(2.0));
        }
        Ok(())
    }

    fn jump(&self) -> Result<()> {
        for line in self.executor_bench(&["jump"])? {
            let name = "first jump to the end of 20 minutes / playing them";
            let times = pair(&line, "jump_ms", "play_through_ms");
            report_ratio(name, times, "ms", AtMost(0.05));

            let (slowest, playing) = pair(&line, "slowest_jump_ms", "play_through_ms");
            let ratio = slowest / playing;
            println!("    the slowest jump to any other tick takes {slowest:.0} ms, or {ratio:.2}");
        }
        Ok(())
    }

    fn horde_scale(&self) -> Result<()> {
        for line in self.executor_bench(&["scale"])? {
            let name = "horde: tick and vertices of 100,000 / of 10,000";
            let times = pair(&line, "large_ms", "small_ms");
            report_ratio(name, times, "ms", AtMost(10.0));
        }
        Ok(())
    }

    fn horde_pictures(&self) -> Result<()> {
        for line in self.executor_bench(&["pictures"])? {
            let name = "horde of 10,000: frame with pictures / with shapes";
            let frames = pair(&line, "pictures_ms", "shapes_ms");
            report_ratio(name, frames, "ms", AtMost(1.0));
        }
        Ok(())
    }

    fn simulation(&self) -> Result<()> {
        for line in self.executor_bench(&["simulate"])? {
            let name = "simulate, wave 400 / real time";
            let speed = number(&line, "times_real_time");
            let tick = number(&line, "tick_us");
            report(
                name,
                speed,
                AtLeast(500.0),
                format_args!("{tick:.1} µs a tick"),
            );
        }
        Ok(())
    }

    fn logic(&self) -> Result<()> {
        for line in self.executor_bench(&["logic"])? {
            let game = line["game"].as_str().unwrap_or_default();

            let name = format!("{game}: added by 200 triggers and zones / tick");
            let times = pair(&line, "few_added_us", "tick_us");
            report_ratio(&name, times, "µs", AtMost(0.5));

            let name = format!("{game}: added by 2,000 triggers / by 200");
            let times = pair(&line, "ten_times_added_us", "few_added_us");
            report_ratio(&name, times, "µs", AtMost(12.0));
        }
        Ok(())
    }

    fn horde(&self) -> Result<()> {
        let lines = self.executor_bench(&["horde"])?;
        let [small, middle, large] = &lines[..] else {
            bail!("`bench horde` did not give three sizes")
        };

        let name = "horde of 10,000, tick and vertices: scripted nodes / ours";
        let ticks = pair(middle, "baseline_tick_ms", "tick_ms");
        report_ratio(name, ticks, "ms", AtLeast(25.0));

        // With more triangles to build, the nodes would flatter the horde.
        let name = "horde of 10,000: the nodes' triangles / ours";
        let triangles = pair(middle, "baseline_triangles", "triangles");
        report_ratio(name, triangles, "triangles", AtMost(1.05));

        let name = "horde: tick of 10,000 / of 1,000";
        let ticks = (
            number(middle, "rules_tick_ms"),
            number(small, "rules_tick_ms"),
        );
        report_ratio(name, ticks, "ms", AtMost(12.0));

        let name = "horde: tick of 50,000 / of 10,000";
        let ticks = (
            number(large, "rules_tick_ms"),
            number(middle, "rules_tick_ms"),
        );
        report_ratio(name, ticks, "ms", AtMost(6.0));

        let name = "horde: draw calls at 50,000 / at 1,000";
        let calls = (number(large, "draw_calls"), number(small, "draw_calls"));
        report_ratio(name, calls, "calls", AtMost(1.0));

        for line in &lines {
            report_one_horde(line);
        }
        Ok(())
    }
}

fn report_one_horde(line: &Value) {
    let enemies = &line["enemies"];

    let name = format!("horde of {enemies}: 99th-percentile tick / median");
    let ticks = pair(line, "rules_tick_p99_ms", "rules_tick_ms");
    report_ratio(&name, ticks, "ms", AtMost(3.0));

    let name = format!("horde of {enemies}: bytes for each enemy");
    let bytes = number(line, "bytes_per_enemy");
    report(&name, bytes, AtMost(256.0), format_args!(""));
}
