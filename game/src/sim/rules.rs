//! What a game's rules script does for a run.

use super::{Bot, Command, Phase, Report, Setup, Skill};
use crate::{assets::registry::script_role, prelude::*};

/// What it takes to run a game with no window.
#[derive(Clone, Copy)]
pub struct Ruleset {
    /// As in `--game`.
    pub id: &'static str,
    /// Its folder also holds `hud.ui` and `pause.ui`.
    pub scene: &'static str,
    /// Whether the launcher and `games` list it.
    pub is_listed: bool,
    pub bot: fn(Skill, u64) -> Box<dyn Bot>,
}

impl Ruleset {
    pub fn named(registry: &'static Registry, id: &str) -> Result<&'static Self> {
        let wanted = id.trim().replace('_', "-");
        let found = registry
            .all::<Self>()
            .find(|game| game.id.eq_ignore_ascii_case(&wanted));
        found.with_context(|| {
            format!(
                "unknown game `{id:.80}`; the games are {}",
                Self::listed(registry).join(", ")
            )
        })
    }

    pub fn listed(registry: &Registry) -> Vec<&'static str> {
        registry
            .all::<Self>()
            .filter(|game| game.is_listed)
            .map(|game| game.id)
            .collect()
    }

    pub fn offered(library: &Library) -> Vec<&'static str> {
        library
            .registry
            .all::<Self>()
            .filter(|game| game.is_offered(library))
            .map(|game| game.id)
            .collect()
    }

    /// Whether the launcher has a card for it.
    pub fn is_offered(&self, library: &Library) -> bool {
        library.only.map_or(self.is_listed, |only| only == self.id)
    }

    pub fn folder(&self) -> &'static str {
        self.scene.rsplit_once('/').unwrap_or_default().0
    }

    pub fn file(&self, name: &str) -> String {
        format!("{}/{name}", self.folder())
    }
}

/// Whether two names are the same but for letter case, spaces and punctuation.
pub fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars()
            .filter(|letter| letter.is_alphanumeric())
            .flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

pub struct Start<'a> {
    pub seed: u64,
    pub wave: u32,
    /// What `Rules::checkpoint` gave. It comes from a file, so it may hold anything.
    pub checkpoint: Option<&'a serde_json::Value>,
    /// What `Rules::survey` gave. It may come from a replay, and is null in the oldest.
    pub survey: &'a serde_json::Value,
    pub setup: &'a Setup,
}

/// How far a run has come. Unlike the state, it is cheap enough to ask for on every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    pub phase: Phase,
    pub wave: u32,
    pub score: u64,
    /// All the damage that the player has taken.
    pub damage_taken: u64,
    /// Rounds that have ended, won or lost. A game without rounds has just the one.
    pub rounds_ended: u32,
}

/// One measure of difficulty, from wave 1 on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Series {
    pub name: String,
    pub values: Vec<f32>,
}

impl Series {
    pub(crate) fn over(name: &str, last_wave: u32, value: impl Fn(u32) -> f32) -> Self {
        Self {
            name: name.into(),
            values: (1..=last_wave).map(value).collect(),
        }
    }
}

/// Rules read no clock, device or hash order, take their maths from `libm`, and leave the nodes'
/// transforms to the game's `View`.
pub trait Rules {
    /// Instantiates every prefab that the run will need, switched off.
    fn populate(&mut self, _scene: &mut Scene) {}

    /// What the rules take from nodes that have no script, such as colliders. Replays store it.
    fn survey(&self, _graph: &Graph) -> serde_json::Value {
        serde_json::Value::Null
    }
    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()>;
    fn tick(&mut self, graph: &mut Graph, command: Command);
    fn progress(&self, graph: &Graph) -> Progress;
    fn report(&self, graph: &Graph) -> Report;

    /// Why a collider node plays no part, if it does not.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    fn collider_warning(&self, _graph: &Graph, _collider: &Node) -> Option<&'static str> {
        Some("this game has no obstacles to place, so a collider does nothing; delete it")
    }

    /// The names of the game's kinds of thing, in lists such as `enemies`. `heroes` allows `--hero`,
    /// and `weapons` allows `--give`.
    fn content(&self, _graph: &Graph) -> Vec<(&'static str, Vec<String>)> {
        vec![("enemies", Vec::new())]
    }

    /// The furthest wave that the run has reached, in a game where a lost round starts again from the first.
    fn furthest_wave(&self, graph: &Graph) -> u32 {
        self.progress(graph).wave
    }

    /// What last hurt the player.
    fn last_attacker(&self, _graph: &Graph) -> Option<String> {
        None
    }

    /// What this run has unlocked or discovered, by name. It only grows.
    fn finds(&self) -> &[String] {
        &[]
    }

    /// The last wave that a run may start at. An endless game has this only to bound `--wave`.
    fn last_wave(&self, _graph: &Graph) -> u32 {
        9999
    }

    /// The curves of the balance report.
    fn difficulty(&self, _graph: &Graph) -> Vec<Series> {
        Vec::new()
    }

    /// Where on the ground the player is, and which way it faces. A ghost asks on every tick.
    fn stance(&self, graph: &Graph) -> (Vec2, Vec2) {
        let player = self.report(graph).player;
        (
            player.pos.into(),
            player.facing.unwrap_or([0.0, 1.0]).into(),
        )
    }

    /// Whether a boss is about. A replay's timeline marks each arrival.
    fn has_boss(&self, _graph: &Graph) -> bool {
        false
    }

    /// The start of the wave in play, from which the run can go on after a designer's save.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    fn checkpoint(&self) -> Option<serde_json::Value> {
        None
    }

    /// The waves that a player who has reached them may practise from.
    fn practice_waves(&self, _graph: &Graph) -> Vec<u32> {
        Vec::new()
    }
}

script_role!(Rules);
