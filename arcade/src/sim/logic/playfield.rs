//! What a game implements for level logic to work in it.
//!
//! The game says where its actors are and what has happened to them, and obeys [`Order`]s. The rest it
//! asks of the [`Logic`](super::Logic) as it plays: who is sped up or shielded, and which obstacles stand.

use super::Action;
use crate::{assets::registry::script_role, prelude::*, sim::Outcome};

/// A game, as level logic sees it. Register its rules script with `.role::<dyn Playfield>()`.
///
/// This is a game with one player, whom triggers can watch and move:
///
/// ```
/// use arcade::rules::{logic::*, *};
///
/// struct Walk {
///     player: Vec2,
///     is_over: bool,
/// }
///
/// impl Playfield for Walk {
///     fn features(&self) -> &'static [Feature] {
///         &[Feature::Zones, Feature::Teleports]
///     }
///
///     fn players(&self, _graph: &Graph, bodies: &mut Vec<Body>) {
///         bodies.push(Body::new(Who::Player(0), self.player));
///     }
///
///     fn obey(&mut self, _graph: &mut Graph, order: Order) {
///         match order {
///             Order::Push { by, .. } => self.player += by,
///             Order::Teleport { to, .. } => self.player = to,
///             Order::End(_) => self.is_over = true,
///             _ => {}
///         }
///     }
/// }
/// ```
pub trait Playfield {
    /// What the game has, of all that triggers and actions may ask for. `check` warns of the rest.
    fn features(&self) -> &'static [Feature];

    /// The last wave that the level can ever come to, if its waves end. `check` warns of any later one.
    fn final_wave(&self, _graph: &Graph) -> Option<u32> {
        None
    }

    /// Adds each player who is in play.
    fn players(&self, graph: &Graph, bodies: &mut Vec<Body>);

    /// Adds each enemy that is alive.
    fn enemies(&self, _graph: &Graph, _bodies: &mut Vec<Body>) {}

    /// Adds at least each enemy that has a node. It is asked in place of `enemies` when no zone waits for
    /// an enemy, so a game with thousands of them can leave those out.
    fn enemies_on_nodes(&self, graph: &Graph, bodies: &mut Vec<Body>) {
        self.enemies(graph, bodies);
    }

    /// Adds what has happened since this tick began, the results of orders included.
    fn happenings(&self, _graph: &Graph, _happenings: &mut Vec<Happening>) {}

    /// Does as an action says. It is called between `Rules::begin_tick` and the rule scripts' turns.
    fn obey(&mut self, graph: &mut Graph, order: Order);

    /// Gets ready to spawn this many of a prefab at once, if it is one of the game's own kinds of thing,
    /// such as an enemy, and says whether it is. It is called once for each prefab that an action can
    /// spawn, after `Rules::populate`. The logic spawns all other prefabs by itself.
    fn make_room(&mut self, _scene: &mut Scene, _prefab: &ModelResource, _count: u32) -> bool {
        false
    }
}

script_role!(Playfield);

/// The script of a player or an enemy that has a node. Register it with `.role::<dyn ActorScript>()`.
///
/// Triggers and zones at and below that node then follow its [`Body`], and work only while it has one.
pub trait ActorScript {
    /// Whose side it is on.
    fn side(&self) -> Side;

    /// Its own lists of actions, such as those of its attacks. [`Happening::SetOff`] starts one.
    fn action_lists(&self) -> Vec<&[Action]> {
        Vec::new()
    }
}

script_role!(ActorScript);

/// Whose side an actor is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The players'.
    Players,
    /// Their enemies'.
    Enemies,
}

/// Something that not every game has. Its name is what `check` says that a game lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
pub enum Feature {
    /// Colliders with Is Sensor ticked are zones.
    #[strum(to_string = "zones")]
    Zones,
    /// Other colliders stop actors. The game reads [`Logic::obstacles`](super::Logic::obstacles).
    #[strum(to_string = "obstacles")]
    Obstacles,
    /// There are enemies, which can be hurt and killed.
    #[strum(to_string = "enemies to fight")]
    Enemies,
    /// Enemies that are placed in the level wait to be woken.
    #[strum(to_string = "enemies that wait")]
    WaitingEnemies,
    /// Players attack, and can hit [`Logic::targets`](super::Logic::targets).
    #[strum(to_string = "attacks")]
    Attacks,
    /// Players can be hurt, and so shielded.
    #[strum(to_string = "way to be hurt")]
    Harm,
    /// Players have HP.
    #[strum(to_string = "HP")]
    Health,
    /// Actors can be put anywhere.
    #[strum(to_string = "teleporting")]
    Teleports,
    /// A wave ends with its last enemy.
    #[strum(to_string = "waves to clear")]
    ClearedWaves,
    /// The next wave can be started early.
    #[strum(to_string = "waves to call early")]
    CalledWaves,
    /// Players race up the ground's y axis.
    #[strum(to_string = "distance to run")]
    Distance,
}

/// A player or an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Who {
    /// The player in this seat, counted from 0.
    Player(u8),
    /// The enemy with this id, which no other enemy of the run has.
    Enemy(u32),
}

/// An actor, as it stands now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Who it is.
    pub who: Who,
    /// Where it is, measured as the level's nodes are. It is in a zone when this point is.
    pub position: Vec2,
    /// How far it reaches for a pickup.
    pub radius: f32,
    /// How much of its HP it has left, from 0 to 1.
    pub health: f32,
    /// The node with its [`ActorScript`], if it has one.
    pub node: Handle<Node>,
}

impl Body {
    /// An unhurt actor of no size, with no node.
    #[inline]
    pub fn new(who: Who, position: Vec2) -> Self {
        Self {
            who,
            position,
            radius: 0.0,
            health: 1.0,
            node: Handle::NONE,
        }
    }
}

/// Something that the game tells the triggers of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// The last enemy of this wave has died.
    WaveCleared(u32),
    /// An enemy has died.
    Died {
        /// Its node, if it has one. That tells its kind too.
        node: Handle<Node>,
        /// The `key()` of its prefab, if it has a prefab but no node.
        kind: Option<u64>,
        /// Where it died.
        at: Vec2,
        /// The player who killed it, if one did.
        by: Option<Who>,
    },
    /// A player's attack has landed on an enemy or a target.
    Hit {
        /// The node of the enemy or the target.
        node: Handle<Node>,
        /// The player.
        by: Who,
    },
    /// One of an actor's own lists of actions is to start.
    SetOff {
        /// The node with the [`ActorScript`].
        node: Handle<Node>,
        /// A place among its [`ActorScript::action_lists`].
        list: usize,
        /// Whom "whoever set it off" means, such as the player that an attack has hit.
        by: Who,
        /// Where it happened.
        at: Vec2,
    },
}

/// The part of an action that only the game can do. Whom it names may have died earlier in the tick.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// Take HP. The logic has already spared those with a shield.
    Hurt {
        /// The victim.
        who: Who,
        /// How much.
        hp: u32,
        /// The node whose action it is. [`Logic::name_of`](super::Logic::name_of) names it.
        source: Handle<Node>,
    },
    /// Restore HP.
    Heal {
        /// The patient.
        who: Who,
        /// How much.
        hp: u32,
    },
    /// Move an actor, as far as the obstacles allow.
    Push {
        /// The actor.
        who: Who,
        /// The way and the distance.
        by: Vec2,
    },
    /// Put an actor at a place, or at the nearest that is free.
    Teleport {
        /// The actor.
        who: Who,
        /// The place.
        to: Vec2,
    },
    /// Wake the enemy on this node.
    Wake(Handle<Node>),
    /// Bring in a prefab that [`Playfield::make_room`] has taken, unless all of its room is in use.
    Spawn {
        /// The prefab.
        prefab: ModelResource,
        /// The place, which may be inside an obstacle.
        at: Vec2,
    },
    /// Add to the score, which stops at 0.
    Score(i32),
    /// Start the next wave.
    NextWave,
    /// End the run. No order follows this one.
    End(Outcome),
}
