//! The state report, which `simulate`, traces and `window.arcade.state()` give.
//!
//! A game's rules fill in a [`Report`] of where every actor is. The run adds the tick, the progress and
//! a checksum of them all, which makes a [`State`]. Replays store that checksum once a second, and so
//! can tell when they no longer play as they were recorded.

use std::collections::BTreeMap;

use super::{Progress, Seat, SeatSet};
use crate::prelude::*;

/// What is going on. Checksums use the variants' numbers, so a new one goes at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// The launcher or a game's title card is showing.
    Menu,
    /// The run is in play.
    #[default]
    Playing,
    /// The player has paused the run.
    Paused,
    /// One round has ended, and the next has not begun.
    Between,
    /// The run waits for the player to make a choice.
    Choosing,
    /// The run has ended.
    Over,
}

/// How a run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The level or the game's rules have given the player the win.
    Won,
    /// It has ended in any other way.
    Lost,
}

/// The player, an enemy or a pickup. Each has only the fields that make sense for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Actor {
    /// A number that no other actor of the run has. The player has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// Where it is on the ground.
    pub pos: [f32; 2],
    /// The way that it faces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<[f32; 2]>,
    /// The HP that it has left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<u32>,
}

impl Actor {
    /// The player, as a report lists it.
    pub fn player(pos: Vec2, facing: Vec2, hp: u32) -> Self {
        Self {
            id: None,
            pos: pos.into(),
            facing: Some(facing.into()),
            hp: Some(hp),
        }
    }

    /// An enemy, as a report lists it.
    pub fn enemy(id: u32, pos: Vec2, hp: u32) -> Self {
        Self {
            hp: Some(hp),
            ..Self::pickup(id, pos)
        }
    }

    /// Something to pick up, as a report lists it.
    pub fn pickup(id: u32, pos: Vec2) -> Self {
        Self {
            id: Some(id),
            pos: pos.into(),
            ..Self::default()
        }
    }
}

/// The part of the state that a game's rules fill in.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// The words across the middle of the screen, if there are any.
    pub banner: String,
    /// The player in the first seat that is taken.
    pub player: Actor,
    /// The players in the other seats that are taken, in order.
    #[serde(skip)]
    pub partners: Vec<Actor>,
    /// The enemies that are alive.
    pub enemies: Vec<Actor>,
    /// All that lies about to be picked up.
    pub pickups: Vec<Actor>,
    /// The game's own fields, as a JSON object.
    #[serde(flatten)]
    pub extra: serde_json::Value,
}

impl Report {
    /// A report of these players and nothing else. There is one for each seat that is taken, in order.
    pub fn of_players(players: impl IntoIterator<Item = Actor>) -> Self {
        let mut players = players.into_iter();
        Self {
            player: players.next().unwrap_or_default(),
            partners: players.collect(),
            ..Self::default()
        }
    }

    /// Every player, in the order of their seats.
    pub fn players(&self) -> impl Iterator<Item = &Actor> {
        std::iter::once(&self.player).chain(&self.partners)
    }
}

/// A player, as the state lists them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeatedPlayer {
    /// Their seat.
    pub seat: Seat,
    /// How they stand.
    #[serde(flatten)]
    pub actor: Actor,
}

/// A run at one tick. Serialise it to read it; `docs/file-formats.md` lists the fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct State {
    /// The game's id.
    pub game: &'static str,
    /// The ticks played so far.
    pub tick: u64,
    /// What is going on.
    pub phase: Phase,
    /// The points so far.
    pub score: u64,
    /// The wave in play, counted from 1.
    pub wave: u32,
    /// How the run has ended, once it has.
    pub outcome: Option<Outcome>,
    /// The seat that has beaten the others, in a run where they play against each other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<Seat>,
    /// Every player, in the order of their seats.
    pub players: Vec<SeatedPlayer>,
    /// The level's counters, by name.
    pub counters: BTreeMap<String, i32>,
    /// A hash of the tick, the progress, the actors and the counters.
    #[serde(serialize_with = "hexadecimal")]
    pub checksum: u64,
    /// How many nodes the scene has. Pools are made as a run starts, so this never grows.
    pub nodes: u32,
    /// The run's seed. It is written as a string, since JavaScript's numbers cannot hold every seed.
    #[serde(serialize_with = "decimal")]
    pub seed: u64,
    /// In a race, how the ghost stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ghost: Option<GhostState>,
    /// What the game's rules have reported.
    #[serde(flatten)]
    pub report: Report,
}

/// Where the ghost of a race is, and its score.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GhostState {
    /// Where it is on the ground.
    pub pos: [f32; 2],
    /// Its points so far.
    pub score: u64,
}

impl State {
    pub(super) fn new(
        game: &'static str,
        tick: u64,
        seats: SeatSet,
        progress: Progress,
        report: Report,
        counters: &[(&str, i32)],
    ) -> Self {
        let mut players = Vec::new();
        for (seat, actor) in seats.iter().zip(report.players().cloned()) {
            players.push(SeatedPlayer { seat, actor });
        }
        Self {
            game,
            tick,
            phase: progress.phase,
            score: progress.score,
            wave: progress.wave,
            outcome: None,
            winner: None,
            players,
            counters: counters
                .iter()
                .map(|(name, value)| (name.to_string(), *value))
                .collect(),
            checksum: checksum(tick, progress, &report, counters),
            nodes: 0,
            seed: 0,
            ghost: None,
            report,
        }
    }
}

/// A variant of the FNV-1a hash, taken a word at a time. Replays store the result, so neither the
/// words nor their order can ever change.
fn checksum(tick: u64, progress: Progress, report: &Report, counters: &[(&str, i32)]) -> u64 {
    let mut sum: u64 = 0xcbf2_9ce4_8422_2325;
    let mut add = |word: u64| sum = (sum ^ word).wrapping_mul(0x0100_0000_01b3).rotate_left(29);

    add(tick);
    add(progress.phase as u64);
    add(progress.wave.into());
    add(progress.score);

    let actors = report
        .players()
        .chain(&report.enemies)
        .chain(&report.pickups);
    for actor in actors {
        add(actor.id.unwrap_or(0).into());
        for number in actor.pos {
            add(number.to_bits().into());
        }
        for number in actor.facing.unwrap_or_default() {
            add(number.to_bits().into());
        }
        add(actor.hp.unwrap_or(0).into());
    }
    for (_, value) in counters {
        add(value.cast_unsigned().into());
    }
    sum
}

fn hexadecimal<S: serde::Serializer>(checksum: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{checksum:016x}"))
}

fn decimal<S: serde::Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}
