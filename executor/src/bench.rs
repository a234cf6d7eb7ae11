//! `bench`: runs one benchmark, and prints its figures.
//!
//! A benchmark gives lines of JSON, in which each figure has a baseline that was measured in the same run.
//! `cargo xtask bench` holds those against their targets.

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
        Benchmark::Frame => vec![arcade::bench::bench_frame(library, &bench.game)?],
        Benchmark::History => vec![arcade::bench::bench_history(&library)?],
        Benchmark::Horde => game::bench::horde_sizes::bench_horde(library)?,
        Benchmark::Instructions => count_instructions(&library)?,
        Benchmark::Jump => vec![arcade::bench::bench_jump(&library, "survivors")?],
        Benchmark::Load => vec![load_bench::load(&library)?],
        Benchmark::Logic => game::bench::logic::bench_logic(&library)?,
        Benchmark::Start => vec![load_bench::start(&library, &bench.game)?],
        Benchmark::Pictures => vec![game::bench::horde_pictures::bench_pictures(library)?],
        Benchmark::Players => vec![game::bench::players::bench_players(library, &bench.game)?],
        Benchmark::Quality => vec![arcade::bench::bench_quality(library, &bench.game)?],
        Benchmark::Rollback => vec![game::bench::rollback::bench_rollback(&library)?],
        Benchmark::Scale => vec![game::bench::horde_sizes::bench_horde_scale(&library)?],
        Benchmark::Relay => {
            let mut relay = std::process::Command::new(std::env::current_exe()?);
            vec![arcade::bench::bench_relay(
                relay.args(["relay", "--port", "0"]),
            )?]
        }
        Benchmark::Runs => vec![game::bench::runs::bench_runs(library)?],
        Benchmark::Sound => vec![arcade::bench::bench_sound(
            &library,
            &game::bench::sound::BITE,
        )?],
        Benchmark::Simulate => vec![simulate(&library)?],
    };

    let mut stdout = std::io::stdout();
    for line in lines {
        if bench.json {
            writeln!(stdout, "{line}")?;
        } else {
            writeln!(stdout, "{}", readable(&line))?;
        }
    }
    Ok(())
}

/// Does each piece of work whose instructions callgrind is to count, and gives a line that names each.
fn count_instructions(library: &Library) -> Result<Vec<Value>> {
    let mut lines = game::bench::horde_sizes::count_horde(library)?;
    lines.extend(game::bench::logic::count_logic(library)?);
    lines.extend(game::bench::players::count_players(library)?);
    Ok(lines)
}

/// One figure to a row, after its name.
fn readable(line: &Value) -> String {
    let mut rows = String::new();
    for (name, value) in line.as_object().into_iter().flatten() {
        let figure = match value {
            Value::String(words) => words.clone(),
            Value::Number(number) if number.is_f64() => {
                format!("{:.3}", number.as_f64().unwrap_or(f64::NAN))
            }
            other => other.to_string(),
        };
        rows += &format!("{name:<26}{figure}\n");
    }
    rows
}

/// Times ten minutes of Rat Rumble's final wave. Neither side can die, so every tick has all of the wave in it.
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

    Ok(json!({
        "tick_us": seconds * 1e6 / run.ticks() as f64,
        "times_real_time": f64::from(SIMULATED_SECONDS) / seconds,
    }))
}
