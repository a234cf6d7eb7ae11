//! All that can happen in a tick, for the view to show and the triggers to hear.

use arcade::rules::{logic::Who, *};

/// What a tick announces to the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A round after the first has begun.
    RoundStarted,
    /// A wave has begun.
    WaveStarted,
    /// The last enemy of this wave has died.
    WaveCleared { wave: u32 },
    /// An enemy has appeared.
    Arrived { enemy: Handle<Node> },
    /// A player has snapped its jaws, whether or not it caught anything.
    Snapped { seat: Seat },
    /// A player's bite has landed on an enemy.
    Bitten {
        seat: Seat,
        enemy: Handle<Node>,
        at: Vec2,
        damage: u32,
    },
    /// A player's bite has landed on a collider that a trigger waits to have hit.
    TargetBitten {
        seat: Seat,
        target: Handle<Node>,
        at: Vec2,
    },
    /// An action has hurt an enemy.
    Harmed {
        enemy: Handle<Node>,
        at: Vec2,
        damage: u32,
    },
    /// An enemy has died, by a player's bite or else by an action.
    Killed {
        enemy: Handle<Node>,
        at: Vec2,
        by: Option<Who>,
    },
    /// An enemy has snapped its jaws, whether or not it caught the player.
    EnemySnapped { enemy: Handle<Node> },
    /// Something has hurt a player.
    Hurt { seat: Seat, damage: u32 },
    /// A cheese or an action has healed a player.
    Healed { seat: Seat, amount: u32 },
    /// The players have cleared the final wave or are all down, or the level has ended the match. A round
    /// of versus is won unless it is drawn.
    RoundEnded { is_won: bool },
    /// The warning of this row of an enemy's Attacks has ended.
    Attacked {
        enemy: Handle<Node>,
        row: usize,
        who: Who,
        at: Vec2,
    },
    /// This row of an enemy's Attacks has hit a player.
    AttackHit {
        seat: Seat,
        enemy: Handle<Node>,
        row: usize,
        at: Vec2,
    },
    /// A shot from this row of an enemy's Attacks has hit something, or fallen.
    ShotEnded {
        enemy: Handle<Node>,
        row: usize,
        at: Vec2,
    },
    /// A charge has run into a wall or an obstacle.
    Crashed { at: Vec2 },
    /// A player has joined, or has been brought to the others.
    Appeared { seat: Seat },
    /// A player has lost their last HP.
    Fell { seat: Seat },
    /// A fallen player is back.
    Revived { seat: Seat },
    /// The wait before a round of versus is over.
    RivalsLetLoose,
    /// One player's bite has landed on another, who is also `Hurt`.
    RivalBitten { at: Vec2 },
    /// The ring has begun to close in.
    RingClosesIn,
}

impl GameEvent for Event {
    fn seat(&self) -> Option<Seat> {
        match *self {
            Self::Snapped { seat }
            | Self::Bitten { seat, .. }
            | Self::TargetBitten { seat, .. }
            | Self::Hurt { seat, .. }
            | Self::Healed { seat, .. }
            | Self::AttackHit { seat, .. }
            | Self::Appeared { seat }
            | Self::Fell { seat }
            | Self::Revived { seat } => Some(seat),
            _ => None,
        }
    }

    fn subject(&self) -> u32 {
        match *self {
            Self::Arrived { enemy }
            | Self::Bitten { enemy, .. }
            | Self::Harmed { enemy, .. }
            | Self::Killed { enemy, .. }
            | Self::EnemySnapped { enemy }
            | Self::Attacked { enemy, .. }
            | Self::ShotEnded { enemy, .. } => enemy.index(),
            _ => 0,
        }
    }

    fn waits_to_be_confirmed(&self) -> bool {
        matches!(self, Self::RoundEnded { .. })
    }
}
