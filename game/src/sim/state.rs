//! The state report: what `simulate`, traces and `window.arcade.state()` give.

use super::Progress;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phase {
    Menu,
    #[default]
    Playing,
    Paused,
    Between,
    Choosing,
    Over,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Actor {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    pub pos: [f32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<u32>,
}

impl Actor {
    pub fn player(pos: Vec2, facing: Vec2, hp: u32) -> Self {
        Self {
            id: None,
            pos: pos.into(),
            facing: Some(facing.into()),
            hp: Some(hp),
        }
    }

    pub fn enemy(id: u32, pos: Vec2, hp: u32) -> Self {
        Self {
            hp: Some(hp),
            ..Self::pickup(id, pos)
        }
    }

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
    pub banner: String,
    pub player: Actor,
    pub enemies: Vec<Actor>,
    pub pickups: Vec<Actor>,
    /// The game's own fields, as a JSON object.
    #[serde(flatten)]
    pub extra: serde_json::Value,
}

/// A run at one tick. Serialise it to read it; `docs/file-formats.md` lists the fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct State {
    pub(crate) game: &'static str,
    pub(crate) tick: u64,
    pub(crate) phase: Phase,
    pub(crate) score: u64,
    pub(crate) wave: u32,
    #[serde(serialize_with = "hexadecimal")]
    pub(crate) checksum: u64,
    /// In the scene. Pools are made as a run starts, so it never grows.
    pub(crate) nodes: u32,
    /// A string, since JavaScript's numbers cannot hold every seed.
    #[serde(serialize_with = "decimal")]
    pub(crate) seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ghost: Option<GhostState>,
    #[serde(flatten)]
    pub(crate) report: Report,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GhostState {
    pub pos: [f32; 2],
    pub score: u64,
}

impl State {
    pub(crate) fn new(
        game: &'static str,
        tick: u64,
        nodes: u32,
        progress: Progress,
        report: Report,
    ) -> Self {
        let Progress {
            phase, wave, score, ..
        } = progress;
        let actors = std::iter::once(&report.player)
            .chain(&report.enemies)
            .chain(&report.pickups);
        let words = actors.flat_map(|actor| {
            let [x, y] = actor.pos.map(f32::to_bits);
            let [across, along] = actor.facing.unwrap_or_default().map(f32::to_bits);
            [
                actor.id.unwrap_or(0),
                x,
                y,
                across,
                along,
                actor.hp.unwrap_or(0),
            ]
            .map(u64::from)
        });
        let checksum = checksum(
            [tick, phase as u64, wave.into(), score]
                .into_iter()
                .chain(words),
        );
        Self {
            game,
            tick,
            phase,
            score,
            wave,
            checksum,
            nodes,
            seed: 0,
            ghost: None,
            report,
        }
    }
}

/// FNV-1a over words. Replays store the result, so it can never change.
fn checksum(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0xcbf2_9ce4_8422_2325, |sum, word| {
        (sum ^ word).wrapping_mul(0x0100_0000_01b3).rotate_left(29)
    })
}

fn hexadecimal<S: serde::Serializer>(checksum: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{checksum:016x}"))
}

fn decimal<S: serde::Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}
