//! Actions: the rows of what a trigger, a pickup or an enemy's attack does.
//!
//! Scenes store a variant by its place in its enum and replays by its name, so a new one goes at the end.

use std::str::FromStr;

use super::{Anyone, Feature, variant_named};
use crate::prelude::*;

/// One row of a list of actions.
#[derive(Visit, Reflect, Default, Debug, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "7d3a90c6-e4f1-4b25-96a8-5c0f2e7b41d9")]
#[visit(optional)]
pub struct Action {
    /// What it does.
    pub what: Deed,
    /// How long after the list is set off it happens, in seconds. Rows do not wait for each other.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub delay: f32,
}

impl From<Deed> for Action {
    fn from(what: Deed) -> Self {
        Self { what, delay: 0.0 }
    }
}

/// What an action does.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    strum_macros::EnumMessage,
    VariantNames,
)]
#[type_uuid(id = "c6e2b815-3f7a-4d90-82c4-a19b5d7e603f")]
#[strum(serialize_all = "title_case")]
#[visit(optional)]
pub enum Deed {
    /// Takes HP, unless there is a shield.
    Hurt {
        /// Whom it is for.
        whom: Whom,
        /// The HP that it takes.
        #[reflect(max_value = 1000000000.0)]
        hp: u32,
    },
    /// Restores HP, up to the whole.
    Heal {
        /// Whom it is for.
        whom: Whom,
        /// The HP that it restores.
        #[reflect(max_value = 1000000000.0)]
        hp: u32,
    },
    /// Shoves someone. Obstacles stop them.
    Push {
        /// Whom it is for.
        whom: Whom,
        /// How far, in units. Below 0 it pulls.
        #[reflect(min_value = -50.0, max_value = 50.0, step = 0.1)]
        distance: f32,
        /// The node that it pushes away from. With none, it is this node.
        #[reflect(tag = "optional deciding")]
        from: Handle<Node>,
        /// How long the shove takes, in seconds. With 0 it is done at once.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        seconds: f32,
    },
    /// Puts someone somewhere else.
    Teleport {
        /// Whom it is for.
        whom: Whom,
        /// The node that they land at, or the zone that they land somewhere in.
        to: Handle<Node>,
    },
    /// Makes someone faster or slower for a time.
    ChangeSpeed {
        /// Whom it is for.
        whom: Whom,
        /// Their speed is multiplied by this.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
        times: f32,
        /// How long it lasts, in seconds.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 0.5)]
        seconds: f32,
        /// What the HUD calls it.
        label: String,
        /// Its colour, on the figure and in the HUD.
        color: Color,
    },
    /// Makes someone's attacks stronger or weaker for a time.
    ChangeDamage {
        /// Whom it is for.
        whom: Whom,
        /// The damage that they do is multiplied by this.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        times: f32,
        /// How long it lasts, in seconds.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 0.5)]
        seconds: f32,
        /// What the HUD calls it.
        label: String,
        /// Its colour, on the figure and in the HUD.
        color: Color,
    },
    /// Keeps someone from all harm for a time.
    Shield {
        /// Whom it is for.
        whom: Whom,
        /// How long it lasts, in seconds.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 0.5)]
        seconds: f32,
        /// What the HUD calls it.
        label: String,
        /// Its colour, on the figure and in the HUD.
        color: Color,
    },
    /// Keeps someone from moving and attacking for a time.
    Stun {
        /// Whom it is for.
        whom: Whom,
        /// How long it lasts, in seconds.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 0.1)]
        seconds: f32,
        /// What the HUD calls it.
        label: String,
        /// Its colour, on the figure and in the HUD.
        color: Color,
    },
    /// Wakes an enemy that waits in the level.
    Wake {
        /// An enemy, or a node with some below it.
        enemy: Handle<Node>,
    },
    /// Brings in an enemy, a pickup or any other prefab.
    Spawn {
        /// Press the green dot, and choose a prefab.
        prefab: Option<ModelResource>,
        /// The node that it appears at, or the zone that it appears somewhere in. With none, it is where the list was set off.
        #[reflect(tag = "optional deciding")]
        at: Handle<Node>,
        /// How many appear.
        #[reflect(min_value = 1.0, max_value = 100.0)]
        count: u32,
        /// No more appear while the level has this many of the prefab that actions have spawned.
        #[reflect(min_value = 1.0, max_value = 100.0)]
        most_at_once: u32,
    },
    /// Brings in one prefab of a list, by chance.
    Drop {
        /// The prefabs to draw from.
        one_of: Vec<Prize>,
        /// The node that it appears at, or the zone that it appears somewhere in. With none, it is where the list was set off.
        #[reflect(tag = "optional deciding")]
        at: Handle<Node>,
        /// No more of a prefab appear while the level has this many of it that actions have spawned.
        #[reflect(min_value = 1.0, max_value = 100.0)]
        most_at_once: u32,
    },
    /// Shows a node, and starts the obstacles, zones, triggers and pickups at and below it.
    SwitchOn {
        /// The node. With none, it is this one.
        #[reflect(tag = "optional deciding")]
        node: Handle<Node>,
    },
    /// Hides a node, and stops the obstacles, zones, triggers and pickups at and below it.
    SwitchOff {
        /// The node. With none, it is this one.
        #[reflect(tag = "optional deciding")]
        node: Handle<Node>,
    },
    /// Switches a node off if it is on, and on if it is off.
    Toggle {
        /// The node. With none, it is this one.
        #[reflect(tag = "optional deciding")]
        node: Handle<Node>,
    },
    /// Slides a node, with all that is below it, to where another stands.
    Move {
        /// The node that moves. With none, it is this one.
        #[reflect(tag = "optional deciding")]
        node: Handle<Node>,
        /// The node that it moves to. Link the moving node itself to send it back to where it started.
        to: Handle<Node>,
        /// How long the move takes, in seconds.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
        seconds: f32,
    },
    /// Raises or lowers a counter.
    AddToCounter {
        /// The node with the Counter script. With none, it is this node.
        #[reflect(tag = "optional deciding")]
        counter: Handle<Node>,
        /// How much is added. Below 0 it takes away.
        amount: i32,
    },
    /// Gives a counter a number.
    SetCounter {
        /// The node with the Counter script. With none, it is this node.
        #[reflect(tag = "optional deciding")]
        counter: Handle<Node>,
        /// The number.
        number: i32,
    },
    /// Raises or lowers the score, which stops at 0.
    AddScore {
        /// The points. Below 0 it takes away.
        points: i32,
    },
    /// Sets off other triggers, whatever their When. Their Only If, Limit and Cooldown still count.
    Fire {
        /// The node with the Trigger script. If it has several, all of them are set off.
        trigger: Handle<Node>,
    },
    /// Starts the next wave now.
    NextWave,
    /// Ends the run as a win.
    Win {
        /// The heading of the end card.
        words: String,
    },
    /// Ends the run as a loss.
    Lose {
        /// The heading of the end card.
        words: String,
    },
    /// Shows words in a banner.
    Say {
        /// The words. A counter's name in braces, as in {keys}, shows its number.
        words: String,
        /// How long they stay, in seconds.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
        seconds: f32,
    },
    /// Plays a sound once.
    PlaySound {
        /// The node with the Sound script.
        #[reflect(tag = "look")]
        sound: Handle<Node>,
    },
    /// Plays an animation from its start.
    PlayClip {
        /// An Animation Player, or a node with one below it.
        #[reflect(tag = "look")]
        node: Handle<Node>,
        /// The clip's name. With none, it is the first.
        clip: String,
    },
    /// Bursts some sparks.
    PlaySparks {
        /// The node with the Sparks script.
        #[reflect(tag = "look")]
        sparks: Handle<Node>,
        /// The node that they burst at. With none, it is where the list was set off.
        #[reflect(tag = "optional deciding")]
        at: Handle<Node>,
    },
    /// Changes the music.
    ChangeMusic {
        /// The node with the Sound script. With none, the level's own music comes back.
        #[reflect(tag = "optional look")]
        music: Handle<Node>,
    },
}

impl Default for Deed {
    fn default() -> Self {
        Self::Hurt {
            whom: Whom::default(),
            hp: 10,
        }
    }
}

impl Deed {
    /// One of each, with the values that a designer starts from.
    pub fn all() -> Vec<Self> {
        let whom = Whom::default();
        let none = Handle::NONE;
        vec![
            Self::default(),
            Self::Heal { whom, hp: 25 },
            Self::Push {
                whom,
                distance: 2.0,
                from: none,
                seconds: 0.0,
            },
            Self::Teleport { whom, to: none },
            Self::ChangeSpeed {
                whom,
                times: 1.5,
                seconds: 5.0,
                label: "Speed".into(),
                color: Color::opaque(90, 220, 255),
            },
            Self::ChangeDamage {
                whom,
                times: 2.0,
                seconds: 5.0,
                label: "Power".into(),
                color: Color::opaque(255, 120, 70),
            },
            Self::Shield {
                whom,
                seconds: 5.0,
                label: "Shield".into(),
                color: Color::opaque(255, 225, 110),
            },
            Self::Stun {
                whom,
                seconds: 1.0,
                label: "Stunned".into(),
                color: Color::opaque(200, 140, 255),
            },
            Self::Wake { enemy: none },
            Self::Spawn {
                prefab: None,
                at: none,
                count: 1,
                most_at_once: 12,
            },
            Self::Drop {
                one_of: Vec::new(),
                at: none,
                most_at_once: 4,
            },
            Self::SwitchOn { node: none },
            Self::SwitchOff { node: none },
            Self::Toggle { node: none },
            Self::Move {
                node: none,
                to: none,
                seconds: 1.0,
            },
            Self::AddToCounter {
                counter: none,
                amount: 1,
            },
            Self::SetCounter {
                counter: none,
                number: 0,
            },
            Self::AddScore { points: 100 },
            Self::Fire { trigger: none },
            Self::NextWave,
            Self::Win {
                words: "You win!".into(),
            },
            Self::Lose {
                words: "You lose".into(),
            },
            Self::Say {
                words: String::new(),
                seconds: 3.0,
            },
            Self::PlaySound { sound: none },
            Self::PlayClip {
                node: none,
                clip: String::new(),
            },
            Self::PlaySparks {
                sparks: none,
                at: none,
            },
            Self::ChangeMusic { music: none },
        ]
    }

    /// Whom it is for, if it acts on actors.
    pub fn whom(&self) -> Option<Whom> {
        match *self {
            Self::Hurt { whom, .. }
            | Self::Heal { whom, .. }
            | Self::Push { whom, .. }
            | Self::Teleport { whom, .. }
            | Self::ChangeSpeed { whom, .. }
            | Self::ChangeDamage { whom, .. }
            | Self::Shield { whom, .. }
            | Self::Stun { whom, .. } => Some(whom),
            _ => None,
        }
    }

    /// Each prefab that it may spawn, with how many of it there can be at once.
    pub fn spawns(&self) -> Vec<(&ModelResource, u32)> {
        match self {
            Self::Spawn {
                prefab: Some(prefab),
                most_at_once,
                ..
            } => vec![(prefab, *most_at_once)],
            Self::Drop {
                one_of,
                most_at_once,
                ..
            } => {
                let prefabs = one_of.iter().filter_map(|prize| prize.prefab.as_ref());
                prefabs.map(|prefab| (prefab, *most_at_once)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// What a game must have for this to do anything.
    pub fn needs(&self) -> Vec<Feature> {
        let mut needs = self.whom().map(Whom::needs).unwrap_or_default();
        match self {
            Self::Hurt { .. } | Self::Shield { .. } => needs.push(Feature::Harm),
            Self::Heal { .. } => needs.push(Feature::Health),
            Self::ChangeDamage { .. } => needs.push(Feature::Attacks),
            Self::Teleport { .. } => needs.push(Feature::Teleports),
            Self::Wake { .. } => needs.push(Feature::WaitingEnemies),
            Self::NextWave => needs.push(Feature::CalledWaves),
            _ => {}
        }
        needs
    }
}

impl FromStr for Deed {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        variant_named(Self::all(), name)
    }
}

/// Whom an action is for.
#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    strum_macros::EnumMessage,
    VariantNames,
)]
#[type_uuid(id = "58b7f0e3-a2c9-4617-9de5-0c3f84a6d2b1")]
#[strum(serialize_all = "title_case")]
#[visit(optional)]
pub enum Whom {
    /// The player or enemy that set the list off. If nobody did, as with a timer, it is all players.
    #[default]
    WhoeverSetItOff,
    /// Every player.
    AllPlayers,
    /// Those who are in a zone as the action happens.
    EveryoneInZone {
        /// Who counts.
        who: Anyone,
        /// A Collider with Is Sensor ticked, or a node with some below it. With none, it is this node.
        #[reflect(tag = "optional deciding")]
        zone: Handle<Node>,
    },
    /// One particular enemy.
    ThisEnemy {
        /// An enemy, or a node with some below it. With none, it is this node, or the enemy that this is on.
        #[reflect(tag = "optional deciding")]
        enemy: Handle<Node>,
    },
    /// Every enemy.
    AllEnemies,
}

impl Whom {
    fn needs(self) -> Vec<Feature> {
        match self {
            Self::WhoeverSetItOff | Self::AllPlayers => Vec::new(),
            Self::EveryoneInZone { who, .. } => who.needs(),
            Self::ThisEnemy { .. } | Self::AllEnemies => vec![Feature::Enemies],
        }
    }
}

/// A prefab that may be dropped.
#[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "0f84d6a9-7b15-4e32-a6c0-e52d91b7f834")]
#[visit(optional)]
pub struct Prize {
    /// Press the green dot, and choose a prefab.
    pub prefab: Option<ModelResource>,
    /// How often it comes, against the other rows' weights.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub weight: f32,
}

impl Default for Prize {
    fn default() -> Self {
        Self {
            prefab: None,
            weight: 1.0,
        }
    }
}
