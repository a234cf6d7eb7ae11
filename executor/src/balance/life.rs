//! Has bots play one life, and notes how each wave went and how it ended.
//!
//! A life is a run's first round, or in versus the whole match.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result};
use arcade::{
    Library, Phase, Replay, Run, Seat, Setup,
    rules::{Bots, Lineup, Outcome},
};
use serde::{Deserialize, Serialize};

use super::triggers::{self, TriggerTally};

pub const TICKS_PER_SECOND: u64 = 60;
/// A life is stopped after twelve hours.
pub const MOST_TICKS: u64 = 12 * 60 * 60 * TICKS_PER_SECOND;
/// A life is also stopped after half an hour in one wave, which neither side can then finish.
const MOST_TICKS_IN_A_WAVE: u64 = 30 * 60 * TICKS_PER_SECOND;

pub struct Life {
    /// Each wave that was reached, from wave 1 on.
    pub waves: Vec<WaveResult>,
    pub ending: Ending,
    pub triggers: Vec<TriggerTally>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct WaveResult {
    pub ticks: u64,
    /// What the players took.
    pub damage: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ending {
    pub seed: u64,
    pub ticks: u64,
    /// `None` if the life ended before the run did.
    #[serde(default)]
    pub outcome: Option<Outcome>,
    /// The seat that won a match of versus.
    #[serde(default)]
    pub winner: Option<Seat>,
    /// `None` if the bot won, or the run was stopped.
    pub killed_by: Option<String>,
    /// The path of its replay, within the report's folder.
    pub replay: Option<String>,
    pub bosses_beaten: u64,
    pub weapons: Vec<WeaponResult>,
    /// The title of each card that came up.
    pub offered: BTreeSet<String>,
}

impl Ending {
    pub fn seconds(&self) -> f64 {
        self.ticks as f64 / TICKS_PER_SECOND as f64
    }
}

/// A weapon that the player held at the end.
#[derive(Clone, Serialize, Deserialize)]
pub struct WeaponResult {
    pub name: String,
    /// What it dealt.
    pub damage: u64,
    pub evolved_from: Option<String>,
}

/// The part of the state that the report reads. A game with no builds has none of it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Build {
    weapons: Vec<WeaponResult>,
    bosses_beaten: u64,
    cards: Vec<Card>,
}

#[derive(Deserialize)]
struct Card {
    title: String,
}

fn build(run: &Run) -> Result<Build> {
    let state = serde_json::to_value(run.state())?;
    Ok(serde_json::from_value(state)?)
}

/// Where a life's replay is written.
pub struct ReplayFile<'a> {
    pub report_folder: &'a Path,
    /// Its path within that folder.
    pub name: String,
}

impl ReplayFile<'_> {
    fn write(&self, bytes: &[u8]) -> Result<()> {
        let path = self.report_folder.join(&self.name);
        std::fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Plays one life of at most `most_ticks`, and records it if there is a `file` for that.
pub fn play(
    library: &Library,
    setup: &Setup,
    lineup: Lineup,
    most_ticks: u64,
    file: Option<ReplayFile>,
) -> Result<Life> {
    let mut run = Run::new(library, setup)?;
    let mut bots = Bots::of(&run, lineup);
    let mut replay = None;
    if file.is_some() {
        replay = Some(Replay::of(&run));
    }
    let mut waves: Vec<WaveResult> = Vec::new();
    let mut offered = BTreeSet::new();

    let mut before = run.progress();
    while !run.is_over() && run.ticks() < most_ticks {
        if before.rounds_ended > 0 && !setup.versus {
            break;
        }
        if before.phase == Phase::Choosing {
            for card in build(&run)?.cards {
                offered.insert(card.title);
            }
        }

        let commands = bots.commands(&run);
        run.tick(commands);
        if let Some(replay) = &mut replay {
            replay.record(commands, &run);
        }

        // A tick counts towards the wave that it began in.
        let after = run.progress();
        while waves.len() < before.wave as usize {
            waves.push(WaveResult::default());
        }
        if let Some(wave) = waves.last_mut() {
            wave.ticks += 1;
            wave.damage += after.damage_taken.saturating_sub(before.damage_taken);
            if wave.ticks == MOST_TICKS_IN_A_WAVE {
                break;
            }
        }
        before = after;
    }

    if let Some(file) = &file
        && let Some(replay) = replay
    {
        file.write(&replay.encode(&run, false)?)?;
    }

    let build = build(&run)?;
    let is_dead = run
        .state()
        .report
        .players()
        .all(|player| player.hp == Some(0));
    let ending = Ending {
        seed: setup.seed,
        ticks: run.ticks(),
        outcome: run.outcome(),
        winner: run.rules().winner(),
        killed_by: if is_dead { run.last_attacker() } else { None },
        replay: file.map(|file| file.name),
        bosses_beaten: build.bosses_beaten,
        weapons: build.weapons,
        offered,
    };
    Ok(Life {
        waves,
        ending,
        triggers: triggers::of_run(&run),
    })
}
