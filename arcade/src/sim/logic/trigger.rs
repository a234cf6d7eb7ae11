//! The trigger: when something happens, and only if its conditions hold, it starts its actions.
//!
//! Scenes store a variant by its place in its enum and replays by its name, so a new one goes at the end.

use std::str::FromStr;

use super::{Action, Condition, Feature, Who, variant_named};
use crate::prelude::*;

/// Starts a list of actions when something happens. It works while its node is switched on.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b1c4e7a2-5d38-4f69-9a07-3e82c6d1f45b")]
#[visit(optional)]
pub struct Trigger {
    /// What sets it off.
    pub when: Tunable<When>,
    /// It fires only if all of these hold at that moment.
    pub only_if: Tunable<Vec<Condition>>,
    /// What it does, from the top of the list down.
    pub actions: Tunable<Vec<Action>>,
    /// How many times it can fire. With 1 it fires once, and with 0 always.
    #[reflect(max_value = 1000000.0)]
    pub limit: Tunable<u32>,
    /// After firing, it cannot fire again for this long, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub cooldown: Tunable<f32>,
}

impl ScriptTrait for Trigger {}

/// What sets a trigger off.
#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    strum_macros::EnumMessage,
    VariantNames,
)]
#[type_uuid(id = "4a9d2f61-c7b3-48e5-b1d0-86f3a5e92c17")]
#[strum(serialize_all = "title_case")]
#[visit(optional)]
pub enum When {
    /// The run starts, or the trigger's node is switched on or spawned.
    #[default]
    Starts,
    /// Some time after it starts.
    After {
        /// The time from the start of the run, or from this node being switched on, in seconds.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 0.5)]
        seconds: f32,
    },
    /// Again and again.
    Every {
        /// The time between firings, in seconds.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 0.5)]
        seconds: f32,
        /// The time from the start of the run, or from this node being switched on, to the first, in seconds.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 0.5)]
        first_after: f32,
    },
    /// A wave starts.
    WaveStarts {
        /// The wave's number. With 0, any wave will do.
        wave: u32,
    },
    /// A wave's last enemy dies.
    WaveCleared {
        /// The wave's number. With 0, any wave will do.
        wave: u32,
    },
    /// A player has come this far.
    AtDistance {
        /// The distance from the start, in units.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 10.0)]
        units: f32,
    },
    /// Someone comes into a zone.
    EntersZone {
        /// Who counts.
        who: Anyone,
        /// A Collider with Is Sensor ticked, or a node with some below it. With none, it is this node.
        #[reflect(tag = "optional deciding")]
        zone: Handle<Node>,
    },
    /// Someone comes into a zone, and then again and again while they stay.
    StaysInZone {
        /// Who counts.
        who: Anyone,
        /// A Collider with Is Sensor ticked, or a node with some below it. With none, it is this node.
        #[reflect(tag = "optional deciding")]
        zone: Handle<Node>,
        /// The time between firings for each of those inside, in seconds.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
        every: f32,
    },
    /// Someone leaves a zone, or dies in it.
    LeavesZone {
        /// Who counts.
        who: Anyone,
        /// A Collider with Is Sensor ticked, or a node with some below it. With none, it is this node.
        #[reflect(tag = "optional deciding")]
        zone: Handle<Node>,
    },
    /// Any enemy dies, or any of one kind.
    AnyEnemyDies {
        /// The prefab of the kind of enemy that counts. With none, any does.
        #[reflect(tag = "optional")]
        kind: Option<ModelResource>,
    },
    /// One particular enemy dies.
    ThisEnemyDies {
        /// An enemy, or a node with some below it. With none, it is this node, or the enemy that this is on.
        #[reflect(tag = "optional deciding")]
        enemy: Handle<Node>,
    },
    /// One particular enemy is badly hurt.
    EnemyHpFalls {
        /// An enemy, or a node with some below it. With none, it is this node, or the enemy that this is on.
        #[reflect(tag = "optional deciding")]
        enemy: Handle<Node>,
        /// It fires as the HP falls below this share of the whole, from 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        below: f32,
    },
    /// A player is badly hurt.
    PlayerHpFalls {
        /// It fires as the HP falls below this share of the whole, from 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        below: f32,
    },
    /// A player's attack lands on a node, as on a switch or a crate.
    IsHit {
        /// An enemy, or a node with a Collider at or below it. With none, it is this node.
        #[reflect(tag = "optional deciding")]
        node: Handle<Node>,
    },
    /// A player takes a pickup.
    PickupTaken {
        /// The prefab of the kind of pickup that counts. With none, any kind does.
        #[reflect(tag = "optional")]
        kind: Option<ModelResource>,
        /// The pickup that counts, or a node with some below it. With none, one anywhere does.
        #[reflect(tag = "optional deciding")]
        pickup: Handle<Node>,
    },
    /// A counter comes to a number, or passes it on the way from where it started.
    CounterReaches {
        /// The node with the Counter script. With none, it is this node.
        #[reflect(tag = "optional deciding")]
        counter: Handle<Node>,
        /// The number.
        number: i32,
    },
    /// Only another trigger sets it off, with the action Fire.
    IsFired,
}

impl When {
    /// One of each, with the values that a designer starts from.
    pub fn all() -> Vec<Self> {
        let who = Anyone::Player;
        let none = Handle::NONE;
        vec![
            Self::Starts,
            Self::After { seconds: 5.0 },
            Self::Every {
                seconds: 5.0,
                first_after: 0.0,
            },
            Self::WaveStarts { wave: 0 },
            Self::WaveCleared { wave: 0 },
            Self::AtDistance { units: 100.0 },
            Self::EntersZone { who, zone: none },
            Self::StaysInZone {
                who,
                zone: none,
                every: 0.5,
            },
            Self::LeavesZone { who, zone: none },
            Self::AnyEnemyDies { kind: None },
            Self::ThisEnemyDies { enemy: none },
            Self::EnemyHpFalls {
                enemy: none,
                below: 0.5,
            },
            Self::PlayerHpFalls { below: 0.3 },
            Self::IsHit { node: none },
            Self::PickupTaken {
                kind: None,
                pickup: none,
            },
            Self::CounterReaches {
                counter: none,
                number: 3,
            },
            Self::IsFired,
        ]
    }

    /// The link to the node that it watches, if it has one. The link may be unset.
    pub fn link(&self) -> Option<Handle<Node>> {
        match *self {
            Self::EntersZone { zone, .. }
            | Self::StaysInZone { zone, .. }
            | Self::LeavesZone { zone, .. } => Some(zone),
            Self::ThisEnemyDies { enemy } | Self::EnemyHpFalls { enemy, .. } => Some(enemy),
            Self::IsHit { node } => Some(node),
            Self::PickupTaken { pickup, .. } => Some(pickup),
            Self::CounterReaches { counter, .. } => Some(counter),
            _ => None,
        }
    }

    /// Whom it watches for, if it watches a zone.
    pub fn visitors(&self) -> Option<Anyone> {
        match *self {
            Self::EntersZone { who, .. }
            | Self::StaysInZone { who, .. }
            | Self::LeavesZone { who, .. } => Some(who),
            _ => None,
        }
    }

    /// What a game must have for this ever to happen.
    pub fn needs(&self) -> Vec<Feature> {
        match self {
            Self::WaveCleared { .. } => vec![Feature::ClearedWaves],
            Self::AtDistance { .. } => vec![Feature::Distance],
            Self::AnyEnemyDies { .. } | Self::ThisEnemyDies { .. } | Self::EnemyHpFalls { .. } => {
                vec![Feature::Enemies]
            }
            Self::PlayerHpFalls { .. } => vec![Feature::Health],
            Self::IsHit { .. } => vec![Feature::Attacks],
            _ => self.visitors().map(Anyone::needs).unwrap_or_default(),
        }
    }
}

impl FromStr for When {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        variant_named(Self::all(), name)
    }
}

/// Who counts, of those in a zone.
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
    VariantNames,
)]
#[type_uuid(id = "e07b6c94-12af-4d83-a5c6-f94d0b38e721")]
#[strum(serialize_all = "title_case")]
pub enum Anyone {
    /// Any player.
    #[default]
    Player,
    /// Any enemy.
    Enemy,
    /// Both.
    PlayerOrEnemy,
}

impl Anyone {
    /// Whether this actor counts.
    #[inline]
    pub fn includes(self, who: Who) -> bool {
        match who {
            Who::Player(_) => self != Self::Enemy,
            Who::Enemy(_) => self != Self::Player,
        }
    }

    pub(super) fn needs(self) -> Vec<Feature> {
        match self {
            Self::Enemy => vec![Feature::Zones, Feature::Enemies],
            Self::Player | Self::PlayerOrEnemy => vec![Feature::Zones],
        }
    }
}
