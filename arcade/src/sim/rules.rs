//! What a game's rules script does for a run.
//!
//! Every level has one script that is in charge of the whole game. It has three jobs, with a trait
//! for each:
//!
//! - [`Rules`] plays: it starts a run, and settles each tick.
//! - [`RunStatus`] says how the run stands, to the HUD, the saves and the command line.
//! - [`LevelOutline`] says what the level holds, to menus, `check` and the balance report.
//!
//! The same data, seed and commands must give the same run on every machine. So rules read no clock,
//! device or hash order, and take their maths from `libm`; `clippy.toml` lists what they may not use.
//! They also leave the nodes' transforms alone, for the game's view to set.

use super::{Announcer, Command, Phase, Report, Seat, SeatSet, Setup};
use crate::{assets::registry::script_role, prelude::*};

/// The last wave that `--wave` accepts in a game that has no end.
pub const ENDLESS: u32 = 9999;

/// Plays a game. Each level has one script that implements it.
///
/// In each tick it is called before and after the scene's [`RuleScript`](super::RuleScript)s. These are
/// the rules of a game that ends after ten seconds:
///
/// ```
/// use arcade::rules::*;
///
/// struct Countdown {
///     ticks_left: u32,
/// }
///
/// impl Rules for Countdown {
///     fn start(&mut self, _graph: &mut Graph, _start: Start) -> Result<()> {
///         self.ticks_left = ticks(10.0);
///         Ok(())
///     }
///
///     fn tick(&mut self, _graph: &mut Graph, _command: Command) {
///         self.ticks_left = self.ticks_left.saturating_sub(1);
///     }
/// }
///
/// impl RunStatus for Countdown {
///     fn progress(&self, _graph: &Graph) -> Progress {
///         let is_over = self.ticks_left == 0;
///         Progress {
///             phase: if is_over { Phase::Over } else { Phase::Playing },
///             wave: 1,
///             ..Progress::default()
///         }
///     }
///
///     fn report(&self, _graph: &Graph) -> Report {
///         Report::default()
///     }
/// }
///
/// impl LevelOutline for Countdown {
///     fn last_wave(&self, _graph: &Graph) -> u32 {
///         1
///     }
/// }
/// ```
pub trait Rules: RunStatus + LevelOutline {
    /// Instantiates every prefab that the run will need, switched off. No node is made in play.
    fn populate(&mut self, _scene: &mut Scene) {}

    /// Sets up the first tick.
    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()>;

    /// Opens a tick, before any rule script is stepped. This is where last tick's events are cleared.
    fn begin_tick(&mut self, _graph: &mut Graph) {}

    /// Brings in the player of a seat that has just been taken. It is called after `begin_tick`, in any
    /// phase but `Over`. Those with whom the run begins are seated before `start`, and do not join.
    fn join(&mut self, _graph: &mut Graph, _seat: Seat) {}

    /// Takes out the player of a seat that has just been left. Another seat is always still taken.
    fn leave(&mut self, _graph: &mut Graph, _seat: Seat) {}

    /// Plays the rest of the tick, after every rule script has been stepped. The `command` is that of
    /// the [`RunStatus::chooser`], and [`Seats`](super::Seats) has everyone's.
    fn tick(&mut self, graph: &mut Graph, command: Command);

    /// Hands over the last tick's events, for the view.
    fn announce(&self, _announcer: &mut Announcer) {}

    /// Whether the states of the game's scripts are safe to play and to show. It is asked once a snapshot has
    /// been restored, which may be a stranger's and hold anything. [`soundness`](super::soundness) helps.
    fn is_sound(&self, _graph: &Graph) -> bool {
        true
    }

    /// Whether an instance that `populate` made is waiting in its pool. Its rule scripts then rest.
    fn is_spare(&self, _instance: Handle<Node>) -> bool {
        false
    }
}

script_role!(Rules);

/// Says how a run stands.
pub trait RunStatus {
    /// The phase, wave and score. It is asked for on every tick, so it must be cheap.
    fn progress(&self, graph: &Graph) -> Progress;

    /// Where every actor is. The run's checksum is made from this and the progress.
    fn report(&self, graph: &Graph) -> Report;

    /// The furthest wave that the run has reached, in a game where a lost round starts again from
    /// the first.
    fn furthest_wave(&self, graph: &Graph) -> u32 {
        self.progress(graph).wave
    }

    /// Where on the ground the first player is, and which way it faces. A ghost asks on every tick.
    fn stance(&self, graph: &Graph) -> (Vec2, Vec2) {
        let player = self.report(graph).player;
        let facing = player.facing.map_or(Vec2::y(), Vec2::from);
        (player.pos.into(), facing)
    }

    /// The seat whose turn it is to choose a card. With `None`, it is the first that is taken.
    fn chooser(&self) -> Option<Seat> {
        None
    }

    /// The players who are away, and for whom a round is held open. Everyone else plays on.
    fn awaited(&self, _graph: &Graph) -> SeatSet {
        SeatSet::default()
    }

    /// The fallen player who is on their feet only until the last one standing is back from being away.
    fn stand_in(&self) -> Option<Seat> {
        None
    }

    /// The seat that has beaten the others, once a run in which they play against each other is over.
    fn winner(&self) -> Option<Seat> {
        None
    }

    /// Whether the run, once it is over, has been won by the game's own rules.
    fn has_won(&self) -> bool {
        false
    }

    /// The name of what last hurt the player.
    fn last_attacker(&self, _graph: &Graph) -> Option<String> {
        None
    }

    /// What this run has unlocked or discovered. The list only grows.
    fn finds(&self) -> &[String] {
        &[]
    }
}

/// Says what a level holds.
pub trait LevelOutline {
    /// The last wave that a run may start at, or [`ENDLESS`].
    fn last_wave(&self, graph: &Graph) -> u32;

    /// The node that is the player. It is copied for each further seat. With none, the game seats one.
    fn player_node(&self) -> Handle<Node> {
        Handle::NONE
    }

    /// Whether a set-up may ask for the players to play against each other.
    fn has_versus(&self) -> bool {
        false
    }

    /// Whether the game's own rules can give the player a win in this level, with no action's help.
    fn can_be_won(&self, _graph: &Graph) -> bool {
        false
    }

    /// The waves that a player who has reached them may practise from.
    fn practice_waves(&self, _graph: &Graph) -> Vec<u32> {
        Vec::new()
    }

    /// The curves of the balance report.
    fn difficulty(&self, _graph: &Graph) -> Vec<Series> {
        Vec::new()
    }

    /// The id of the content that a set-up calls by this name or id. Replays and URLs then store the id.
    fn id_of(&self, _name: &str) -> Option<String> {
        None
    }

    /// The names of the game's kinds of thing, in lists such as `enemies`. The game's
    /// [`Vocabulary`](super::Vocabulary) says which of the lists a set-up may pick from.
    fn content(&self, _graph: &Graph) -> Vec<(&'static str, Vec<String>)> {
        vec![("enemies", Vec::new())]
    }

    /// What the rules take from nodes that have no script, such as colliders. Replays store it, and
    /// it comes back in [`Start::survey`].
    fn survey(&self, _graph: &Graph) -> serde_json::Value {
        serde_json::Value::Null
    }

    /// Why a node that a designer has placed in the level plays no part, if it does not.
    fn node_warning(&self, _node: &Node) -> Option<&'static str> {
        None
    }

    /// Why a collider node plays no part, if it does not.
    fn collider_warning(&self, _graph: &Graph, _collider: &Node) -> Option<&'static str> {
        Some("this game has no obstacles to place, so a collider does nothing; delete it")
    }
}

/// What a run starts from.
pub struct Start<'a> {
    /// All chance in the run follows from this number.
    pub seed: u64,
    /// The wave to start at, counted from 1.
    pub wave: u32,
    /// The start of a wave that an earlier release has saved. It comes from a file, so it may hold anything.
    pub saved_wave: Option<&'a serde_json::Value>,
    /// What [`LevelOutline::survey`] gave. It may come from a replay, so it too may hold anything.
    pub survey: &'a serde_json::Value,
    /// The player's other choices.
    pub setup: &'a Setup,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// What is going on.
    pub phase: Phase,
    /// The wave in play, counted from 1.
    pub wave: u32,
    /// The points so far.
    pub score: u64,
    /// All the damage that the players have taken.
    pub damage_taken: u64,
    /// Rounds that have ended, won or lost. A game without rounds has just the one.
    pub rounds_ended: u32,
}

/// One measure of difficulty, with a value for each wave from the first on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// What the balance report calls it.
    pub name: String,
    /// Its value in each wave.
    pub values: Vec<f32>,
}

impl Series {
    /// Asks `value` about each wave from 1 to `last_wave`.
    pub fn over(name: &str, last_wave: u32, value: impl Fn(u32) -> f32) -> Self {
        Self {
            name: name.into(),
            values: (1..=last_wave).map(value).collect(),
        }
    }
}

/// Whether a text means the content with this id and name. Saves hold ids, and people type names.
pub fn is_called(text: &str, id: &str, name: &str) -> bool {
    (!id.is_empty() && text == id) || same_name(text, name)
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
