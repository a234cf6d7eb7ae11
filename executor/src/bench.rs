//! `bench`: each figure beside a baseline from the same run.

use std::{io::Write, time::Instant};

use anyhow::Result;
use arcade::{Library, Run, Setup, Skill};
use serde_json::{Value, json};

use crate::{
    cli::{Bench, Benchmark},
    load_bench,
};

const SIMULATED_SECONDS: u32 = 600;

pub fn run(library: Library, bench: &Bench) -> Result<()> {
    let lines = match bench.name {
        Benchmark::Frame => vec![arcade::bench_frame(library, &bench.game)?],
        Benchmark::Horde => arcade::bench_horde(library)?,
        Benchmark::Load => vec![load_bench::load(&library)?],
        Benchmark::Start => vec![load_bench::start(&library, &bench.game)?],
        Benchmark::Quality => vec![arcade::bench_quality(library, &bench.game)?],
        Benchmark::Scale => vec![arcade::bench_horde_scale(&library)?],
        Benchmark::Runs => vec![arcade::bench_runs(library)?],
        Benchmark::Sound => vec![arcade::bench_sound(&library)?],
        Benchmark::Simulate => vec![simulate(&library)?],
    };
    for line in lines {
        writeln!(
            std::io::stdout(),
            "{}",
            if bench.json {
                line.to_string()
            } else {
                readable(&line)
            }
        )?;
    }
    Ok(())
}

fn readable(line: &Value) -> String {
    let figure = |(name, value): (&String, &Value)| match value.as_f64().filter(|_| value.is_f64())
    {
        Some(number) => format!("{name:<22}{number:.3}\n"),
        None => format!(
            "{name:<22}{}\n",
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        ),
    };
    line.as_object().into_iter().flatten().map(figure).collect()
}

/// Neither side can die, so every tick has all of the final wave in it.
fn simulate(library: &Library) -> Result<Value> {
    let mut setup = Setup::new("rat-rumble");
    setup.wave = 400;
    setup.sets = vec![
        "Player.max_hp=1000000000".into(),
        "Waves.final_hp=1000000000".into(),
    ];
    let mut run = Run::new(library, &setup)?;
    let mut bot = run.bot(Skill::Expert);
    let started = Instant::now();
    for _ in 0..SIMULATED_SECONDS * 60 {
        run.tick(bot(&run));
    }
    let seconds = started.elapsed().as_secs_f64();
    Ok(
        json!({ "tick_us": seconds * 1e6 / run.ticks() as f64, "times_real_time": f64::from(SIMULATED_SECONDS) / seconds }),
    )
}
