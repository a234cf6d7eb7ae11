//! One bot-played run, and what became of it.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result};
use arcade::{Library, Phase, Replay, Run, Setup, Skill};
use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: u64 = 60;
/// A run ends here, or on a wave that neither side can finish in half an hour.
pub const MOST_TICKS: u64 = 12 * 60 * 60 * TICKS_PER_SECOND;
const MOST_TICKS_IN_A_WAVE: u64 = 30 * 60 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct WaveResult {
    pub ticks: u64,
    pub damage: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ending {
    pub seed: u64,
    pub ticks: u64,
    /// `None` if the bot won, or the run was stopped.
    pub killed_by: Option<String>,
    /// Its path within the report's folder.
    pub replay: Option<String>,
    pub bosses_beaten: u64,
    pub weapons: Vec<WeaponResult>,
    /// The title of each card that came up.
    pub offered: BTreeSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WeaponResult {
    pub name: String,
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
    player: Player,
}

#[derive(Deserialize)]
struct Card {
    title: String,
}

#[derive(Default, Deserialize)]
struct Player {
    hp: u32,
}

fn build(run: &Run) -> Result<Build> {
    Ok(serde_json::from_value(serde_json::to_value(run.state())?)?)
}

/// Plays the first round. `replay` is the report's folder and the path within it to record to.
pub fn play(
    library: &Library,
    setup: &Setup,
    skill: Skill,
    most_ticks: u64,
    replay: Option<(&Path, String)>,
) -> Result<(Vec<WaveResult>, Ending)> {
    let mut run = Run::new(library, setup)?;
    let (mut bot, mut recording) = (run.bot(skill), replay.is_some().then(|| Replay::of(&run)));
    let (mut waves, mut offered, mut before) =
        (Vec::<WaveResult>::new(), BTreeSet::new(), run.progress());
    while before.rounds_ended == 0 && !run.is_over() && run.ticks() < most_ticks {
        if before.phase == Phase::Choosing {
            offered.extend(build(&run)?.cards.into_iter().map(|card| card.title));
        }
        let command = bot(&run);
        run.tick(command);
        recording
            .iter_mut()
            .for_each(|recording| recording.record(command, &run));
        let now = run.progress();
        waves.resize(waves.len().max(before.wave as usize), WaveResult::default());
        if let Some(wave) = waves.last_mut() {
            wave.ticks += 1;
            wave.damage += now.damage_taken - before.damage_taken;
            if wave.ticks == MOST_TICKS_IN_A_WAVE {
                break;
            }
        }
        before = now;
    }
    if let Some(((folder, name), recording)) = replay.as_ref().zip(recording) {
        let path = folder.join(name);
        std::fs::write(&path, recording.encode(&run, false)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let Build {
        weapons,
        bosses_beaten,
        player,
        ..
    } = build(&run)?;
    let (killed_by, replay) = (
        run.last_attacker().filter(|_| player.hp == 0),
        replay.map(|(_, name)| name),
    );
    Ok((
        waves,
        Ending {
            seed: setup.seed,
            ticks: run.ticks(),
            killed_by,
            replay,
            bosses_beaten,
            weapons,
            offered,
        },
    ))
}
