//! What changes when several play. It is a group of fields of the Rules script.

use arcade::rules::*;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Together {
    /// How far apart two heroes can be, across the screen and up it, in units.
    #[reflect(min_value = 2.0, max_value = 60.0, step = 1.0)]
    pub leash: Tunable<Vec2>,
    /// The width and height of the view while several play, in units, unless the usual one is larger. The
    /// camera zooms out as far as this, and enemies appear outside it. It must be larger than the leash.
    #[reflect(min_value = 8.0, max_value = 64.0, step = 0.5)]
    pub view: Tunable<Vec2>,
    /// How many more enemies there are for each player after the first, in percent.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 5.0)]
    pub enemies_percent: Tunable<f32>,
    /// How much more HP a boss or an elite has for each player after the first, in percent.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 5.0)]
    pub giants_percent: Tunable<f32>,
    /// How much more a kill's experience is worth for each player after the first, in percent.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 5.0)]
    pub experience_percent: Tunable<f32>,
    /// The most slots that a hero has for weapons, and for passives, while two play. Nobody loses what they hold.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub slots_for_two: Tunable<u32>,
    /// The same while three play.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub slots_for_three: Tunable<u32>,
    /// The same while four play.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub slots_for_four: Tunable<u32>,
    /// How long a fallen hero stays down, in seconds. The run is lost when all are down at once.
    #[reflect(min_value = 1.0, max_value = 3600.0, step = 1.0)]
    pub down_seconds: Tunable<f32>,
    /// The share of its HP that a fallen hero comes back with, from 0 to 1.
    #[reflect(min_value = 0.01, max_value = 1.0, step = 0.05)]
    pub back_health: Tunable<f32>,
    /// How long nothing can hurt a hero who has come back, or is new to the run, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub safe_seconds: Tunable<f32>,
}

impl Default for Together {
    fn default() -> Self {
        Self {
            leash: Vec2::new(26.0, 12.0).into(),
            view: Vec2::new(40.0, 22.5).into(),
            enemies_percent: 50.0.into(),
            giants_percent: 25.0.into(),
            experience_percent: 0.0.into(),
            slots_for_two: 4.into(),
            slots_for_three: 3.into(),
            slots_for_four: 3.into(),
            down_seconds: 30.0.into(),
            back_health: 0.5.into(),
            safe_seconds: 3.0.into(),
        }
    }
}

/// Each method is given the number of players.
impl Together {
    /// The size of the view. `usual` is that of someone who plays alone.
    pub fn view_for(&self, players: usize, usual: Vec2) -> Vec2 {
        if players > 1 {
            usual.sup(&self.view)
        } else {
            usual
        }
    }

    /// The most slots of each sort that a hero has, whatever the Upgrades give.
    pub fn most_slots(&self, players: usize) -> u32 {
        match players {
            2 => *self.slots_for_two,
            3 => *self.slots_for_three,
            4 => *self.slots_for_four,
            _ => u32::MAX,
        }
    }

    /// The number that multiplies the number of enemies.
    pub fn crowding(&self, players: usize) -> f32 {
        growth(players, *self.enemies_percent)
    }

    /// The number that multiplies the worth of experience.
    pub fn learning(&self, players: usize) -> f32 {
        growth(players, *self.experience_percent)
    }

    /// The number that multiplies a giant's HP.
    pub fn toughness(&self, players: usize) -> f32 {
        growth(players, *self.giants_percent)
    }
}

fn growth(players: usize, percent_for_each: f32) -> f32 {
    1.0 + players.saturating_sub(1) as f32 * percent_for_each / 100.0
}
