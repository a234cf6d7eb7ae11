//! The rows of a trigger's Only If.
//!
//! Scenes store a variant by its place in its enum and replays by its name, so a new one goes at the end.

use std::str::FromStr;

use super::variant_named;
use crate::prelude::*;

/// Something that must hold for a trigger to fire.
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
#[type_uuid(id = "93f1a8d5-6e20-4cb7-8d49-2a75c0e6b3f8")]
#[strum(serialize_all = "title_case")]
#[visit(optional)]
pub enum Condition {
    /// Compares a counter with a number.
    Counter {
        /// The node with the Counter script.
        counter: Handle<Node>,
        /// How the counter must compare with the number.
        is: Comparison,
        /// The number.
        number: i32,
    },
    /// Compares a counter with another.
    TwoCounters {
        /// The node with the Counter script.
        counter: Handle<Node>,
        /// How the counter must compare with the other.
        is: Comparison,
        /// The node with the other Counter script.
        other: Handle<Node>,
    },
    /// Compares the wave in play with a number.
    Wave {
        /// How the wave must compare with the number.
        is: Comparison,
        /// The number.
        number: i32,
    },
    /// Draws a chance.
    Chance {
        /// How often it holds, from 0 for never to 1 for always.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        chance: f32,
    },
    /// A node is switched on. An enemy must be alive, and a pickup not taken.
    IsOn {
        /// The node.
        node: Handle<Node>,
    },
    /// A node is switched off, dead or taken.
    IsOff {
        /// The node.
        node: Handle<Node>,
    },
    /// One particular enemy has set the trigger off, as the ball does in a goal.
    SetOffBy {
        /// An enemy that stands in the level, or a group of them.
        enemy: Handle<Node>,
    },
}

impl Default for Condition {
    fn default() -> Self {
        Self::Counter {
            counter: Handle::NONE,
            is: Comparison::AtLeast,
            number: 1,
        }
    }
}

impl Condition {
    /// One of each, with the values that a designer starts from.
    pub fn all() -> Vec<Self> {
        let is = Comparison::AtLeast;
        let none = Handle::NONE;
        vec![
            Self::default(),
            Self::TwoCounters {
                counter: none,
                is,
                other: none,
            },
            Self::Wave { is, number: 2 },
            Self::Chance { chance: 0.5 },
            Self::IsOn { node: none },
            Self::IsOff { node: none },
            Self::SetOffBy { enemy: none },
        ]
    }

    /// The nodes of the counters that it reads.
    pub fn counters(&self) -> Vec<Handle<Node>> {
        match *self {
            Self::Counter { counter, .. } => vec![counter],
            Self::TwoCounters { counter, other, .. } => vec![counter, other],
            _ => Vec::new(),
        }
    }
}

impl FromStr for Condition {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        variant_named(Self::all(), name)
    }
}

/// How one number must compare with another.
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
#[type_uuid(id = "2c58e3b7-90d4-4a16-bf72-d1e64a09c583")]
#[strum(serialize_all = "title_case")]
pub enum Comparison {
    /// The same, or more.
    #[default]
    AtLeast,
    /// The same, or less.
    AtMost,
    /// The same.
    Exactly,
    /// Anything else.
    Not,
    /// Less.
    Below,
    /// More.
    Above,
}

impl Comparison {
    pub(super) fn holds(self, one: i64, other: i64) -> bool {
        match self {
            Self::AtLeast => one >= other,
            Self::AtMost => one <= other,
            Self::Exactly => one == other,
            Self::Not => one != other,
            Self::Below => one < other,
            Self::Above => one > other,
        }
    }
}
