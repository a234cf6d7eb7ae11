//! `bench players`: what four players add to a tick and to a frame.
//!
//! Bots play a game's busiest wave twice, with one seat and with four. The fields that would send four players
//! more enemies are set to 0, and the enemies cannot die, so both runs have the same. What is timed is the
//! two replays, in turns, so that no bot's thinking counts.

use arcade::{
    Replay, Run, Setup, Skill,
    bench::{Timings, count_instructions, median_round, time_replays},
    view::*,
};
use serde_json::{Value, json};

/// The enemies arrive, and the heroes are chosen, in this many ticks before the timing starts.
const SETTLING_TICKS: u64 = 600;
const TIMED_TICKS: u64 = 600;
const TICK_ROUNDS: usize = 15;
const FRAME_ROUNDS: usize = 5;

/// What a game needs, beside the changes that make it busiest, to have the same enemies for any number.
fn same_enemies(game: &str) -> &'static [&'static str] {
    match game {
        "rat-rumble" => &["Rules.together_wave_growth=0"],
        "survivors" => &[
            "Rules.together_enemies_percent=0",
            "Waves.health=1:100000",
            "Waves.refill=0.1",
            "Waves.boss_seconds=0",
            "Waves.elite_seconds=0",
        ],
        _ => &[],
    }
}

/// One of the two runs.
struct Side {
    /// The run as the timing starts.
    start: Run,
    /// The commands of the ticks that are timed.
    commands: Vec<Commands>,
    /// The mean number of enemies in those ticks.
    enemies: f64,
    replay: Replay,
}

impl Side {
    fn play(library: &Library, game: &str, players: usize) -> Result<Self> {
        let busiest = GameDefinition::named(library.registry, game)?.busiest;
        let sets = busiest.sets.iter().chain(same_enemies(game));
        let setup = Setup {
            wave: busiest.wave,
            sets: sets.map(ToString::to_string).collect(),
            players,
            ..Setup::new(game)
        };
        let mut run = Run::new(library, &setup)?;
        let mut bots = Bots::everywhere(&run, Skill::Expert);
        let mut replay = Replay::of(&run);
        let mut play_tick = |run: &mut Run| {
            let commands = bots.commands(run);
            run.tick(commands);
            replay.record(commands, run);
            commands
        };

        for _ in 0..SETTLING_TICKS {
            play_tick(&mut run);
        }
        let start = run.duplicate();
        let mut commands = Vec::new();
        let mut enemies = 0;
        for _ in 0..TIMED_TICKS {
            commands.push(play_tick(&mut run));
            let state = run.state();
            let is_everyone_up = state.report.players().all(|player| player.hp != Some(0));
            ensure!(
                state.phase == Phase::Playing && is_everyone_up,
                "the run of {players} is not in full play at tick {}",
                state.tick
            );
            enemies += state.report.enemies.len();
        }

        Ok(Self {
            start,
            commands,
            enemies: enemies as f64 / TIMED_TICKS as f64,
            replay: replay.sealed(&run, false),
        })
    }

    /// The mean time of a tick, in microseconds.
    fn time_ticks(&self) -> f64 {
        let mut run = self.start.duplicate();
        let mut timings = Timings::default();
        timings.time(|| {
            self.commands
                .iter()
                .for_each(|commands| run.tick(*commands))
        });
        timings.mean() * 1000.0 / TIMED_TICKS as f64
    }
}

/// Has the instructions of the ticks counted, in the two games whose ticks take only microseconds.
pub fn count_players(library: &Library) -> Result<Vec<Value>> {
    let mut lines = Vec::new();
    for game in ["rat-rumble", "crowd-dash"] {
        for players in [1, Seat::COUNT] {
            let Side {
                start: mut run,
                commands,
                ..
            } = Side::play(library, game, players)?;
            let name = format!("{game} with {players} playing");
            let play = || commands.iter().for_each(|commands| run.tick(*commands));
            lines.push(count_instructions(&name, commands.len(), play));
        }
    }
    Ok(lines)
}

/// Times the ticks with no window, and then opens one to time whole frames, each with its tick and its HUD.
pub fn bench_players(library: Library, game: &str) -> Result<Value> {
    let four = Side::play(&library, game, Seat::COUNT)?;
    let one = Side::play(&library, game, 1)?;
    let (four_tick_us, one_tick_us) =
        median_round(TICK_ROUNDS, || Ok((four.time_ticks(), one.time_ticks())))?;

    let mut replays = Vec::new();
    for _ in 0..FRAME_ROUNDS {
        replays.push(four.replay.clone());
        replays.push(one.replay.clone());
    }
    let costs = time_replays(library, game, replays, SETTLING_TICKS)?;
    let mut rounds = costs.chunks(2);
    let (four_frame_ms, one_frame_ms) = median_round(FRAME_ROUNDS, || {
        let round = rounds.next().context("a round was not timed")?;
        Ok((round[0].milliseconds, round[1].milliseconds))
    })?;

    Ok(json!({
        "game": game,
        "four_enemies": four.enemies,
        "one_enemies": one.enemies,
        "four_tick_us": four_tick_us,
        "one_tick_us": one_tick_us,
        "tick_ratio": four_tick_us / one_tick_us,
        "four_frame_ms": four_frame_ms,
        "one_frame_ms": one_frame_ms,
        "frame_ratio": four_frame_ms / one_frame_ms,
    }))
}
