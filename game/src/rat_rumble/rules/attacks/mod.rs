//! The attacks that a designer lists on an enemy: bites, charges and shots.
//!
//! This file has their fields, and `shots.rs` flies the shots. `enemy/attacking.rs` takes an enemy through
//! an attack, from its warning to its recovery, and `fight/landing.rs` does what that comes to.
//!
//! Scenes store a variant by its place in its enum and replays by its name, so a new one goes at the end.

mod shots;
mod threats;

use std::str::FromStr;

use arcade::rules::{logic::Action, *};
use fyrox::scene::collider::Collider;

pub use self::{
    shots::{Flight, MOST_SHOTS, Shot, ShotLooks},
    threats::{Blow, Danger, Prey, Warning},
};

/// The most rows that one enemy's Attacks may have.
pub const MOST_ATTACKS: usize = 16;

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "a3d61f84-7c29-4e05-b9a2-58e0c4f71d36")]
#[visit(optional)]
pub struct Attack {
    /// What sort of attack it is.
    pub kind: AttackKind,
    /// HP that a hit takes.
    #[reflect(max_value = 1000000000.0)]
    pub damage: u32,
    /// Whether a hit also takes the damage that the Waves node gives this wave.
    pub adds_wave_damage: bool,
    /// How far a hit pushes the player, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub push: f32,
    /// It is not used on a player who is nearer than this, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub nearest: f32,
    /// How long the enemy stands and shows where the attack will fall, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub warning: f32,
    /// For how much of the warning its aim follows the player, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub aiming: f32,
    /// How long the enemy stands still afterwards, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub recovery: f32,
    /// Time from the end of its warning until it can be used again, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub cooldown: f32,
    /// It is used only while the enemy has more than this share of its HP, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub hp_above: f32,
    /// It is used only while the enemy has this share of its HP or less, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub hp_up_to: f32,
    /// The colour of its warning, and of a shot that has no prefab.
    pub color: Color,
    /// What happens as the warning ends, such as a sound. The enemy is the one who sets these off.
    pub on_use: Vec<Action>,
    /// What else a hit does. The player who is hit is the one who sets these off.
    pub on_hit: Vec<Action>,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            kind: AttackKind::default(),
            damage: 6,
            adds_wave_damage: false,
            push: 0.6,
            nearest: 0.0,
            warning: 0.5,
            aiming: 0.5,
            recovery: 0.3,
            cooldown: 1.5,
            hp_above: 0.0,
            hp_up_to: 1.0,
            color: Color::opaque(0xff, 0x55, 0x44),
            on_use: Vec::new(),
            on_hit: Vec::new(),
        }
    }
}

/// What sort of attack a row is.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, AsRefStr, VariantNames)]
#[type_uuid(id = "6e2b9c50-d418-4a73-8f61-b7a3e05d92c4")]
#[strum(serialize_all = "title_case")]
#[visit(optional)]
pub enum AttackKind {
    /// Hits a player who is still in its cone as the warning ends.
    Bite {
        /// How far it reaches, centre to centre, in units.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
        range: f32,
        /// Full width of the cone, in degrees. With 360 it is a stamp that hits all round.
        #[reflect(min_value = 0.0, max_value = 360.0, step = 1.0)]
        cone: f32,
    },
    /// Runs in a straight line, and hits a player who is in the way.
    Charge {
        /// How far it runs, in units. It charges only at a player who is that near.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        range: f32,
        /// How fast it runs, in units a second.
        #[reflect(min_value = 0.5, max_value = 100.0, step = 0.5)]
        speed: f32,
        /// How much longer it takes to recover if it runs into a wall or an obstacle, in seconds.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        daze: f32,
    },
    /// Throws things that fly straight, until they meet a player, an obstacle or the floor's edge.
    Shot {
        /// What a shot looks like, facing along +z. With none, it is a ball of light.
        #[reflect(tag = "optional look")]
        prefab: Option<ModelResource>,
        /// How far a shot flies, in units. It shoots only at a player who is that near.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        range: f32,
        /// How fast a shot flies, in units a second.
        #[reflect(min_value = 0.5, max_value = 100.0, step = 0.5)]
        speed: f32,
        /// From a shot's centre to the edge that hits, in units.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        radius: f32,
        /// How many shots a volley has.
        #[reflect(min_value = 1.0, max_value = 64.0)]
        count: u32,
        /// Full width of the fan that they share, in degrees. With 360 they make a ring.
        #[reflect(min_value = 0.0, max_value = 360.0, step = 5.0)]
        fan: f32,
        /// How many volleys it throws.
        #[reflect(min_value = 1.0, max_value = 64.0)]
        volleys: u32,
        /// Time from one volley to the next, in seconds.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        gap: f32,
        /// How far it turns to its left from one volley to the next, in degrees.
        #[reflect(min_value = -180.0, max_value = 180.0, step = 1.0)]
        turn: f32,
    },
}

impl Default for AttackKind {
    fn default() -> Self {
        Self::Bite {
            range: 1.4,
            cone: 100.0,
        }
    }
}

impl FromStr for AttackKind {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let charge = Self::Charge {
            range: 8.0,
            speed: 12.0,
            daze: 1.0,
        };
        let shot = Self::Shot {
            prefab: None,
            range: 10.0,
            speed: 7.0,
            radius: 0.2,
            count: 1,
            fan: 45.0,
            volleys: 1,
            gap: 0.3,
            turn: 0.0,
        };
        let mut kinds = [Self::default(), charge, shot].into_iter();
        let found = kinds.find(|kind| kind.as_ref() == name);
        found.ok_or(strum::ParseError::VariantNotFound)
    }
}

impl AttackKind {
    /// How near a player must be for it to be used, in units.
    pub fn range(&self) -> f32 {
        match *self {
            Self::Bite { range, .. } | Self::Charge { range, .. } | Self::Shot { range, .. } => {
                range
            }
        }
    }

    /// The way that each shot of a volley flies, if the enemy faces along `aim`.
    pub fn headings(&self, aim: Vec2) -> Vec<Vec2> {
        let Self::Shot { count, fan, .. } = *self else {
            return Vec::new();
        };
        // Each has an equal slice of the fan, so that a ring closes. An even ring still has one dead ahead.
        let slice = fan.to_radians() / count as f32;
        let middle = if fan < 360.0 {
            (count as f32 - 1.0) / 2.0
        } else {
            0.0
        };
        let heading_of = |shot: u32| geometry::rotated(aim, (shot as f32 - middle) * slice);
        (0..count).map(heading_of).collect()
    }
}

impl Attack {
    /// The most shots that one enemy can have in the air from this attack.
    fn most_shots(&self) -> u32 {
        let AttackKind::Shot {
            range,
            speed,
            count,
            volleys,
            gap,
            ..
        } = self.kind
        else {
            return 0;
        };
        let flight = ticks(range / speed);
        let gap = ticks(gap).max(1);
        let firing = gap.saturating_mul(volleys.saturating_sub(1));
        let busy = firing.saturating_add(ticks(self.recovery));
        let rest = busy.max(ticks(self.cooldown)).max(1);
        let cycle = rest.saturating_add(ticks(self.warning));

        let uses_at_once = flight.saturating_add(firing).div_ceil(cycle);
        let volleys_at_once = volleys.min(flight.div_ceil(gap));
        count
            .saturating_mul(volleys_at_once)
            .saturating_mul(uses_at_once)
    }

    fn validate(&self, name: &str, validator: &mut Validator) {
        let field = |own: &str| format!("{name}.{own}");
        let problem = "it is not below Hp Up To, so the attack is never used; lower it";
        validator.require(self.hp_above < self.hp_up_to, &field("hp_above"), problem);
        let problem = "it is beyond the Range, so the attack is never used; lower it";
        let has_room = self.nearest <= self.kind.range();
        validator.require(has_room, &field("nearest"), problem);

        let shots = self.most_shots();
        if shots as usize > MOST_SHOTS {
            let problem = format!(
                "it can have {shots} shots in the air at once, and the limit is {MOST_SHOTS}; lower its Count or Volleys, or raise its Cooldown"
            );
            validator.add(&field("kind.count"), problem);
        }
        if let AttackKind::Shot {
            prefab: Some(prefab),
            ..
        } = &self.kind
            && !validator.is_replay
            && is_more_than_a_look(prefab, validator.registry)
        {
            let problem = "a shot's prefab is only its look; take its colliders and rule scripts off, and use On Hit";
            validator.add(&field("kind.prefab"), problem);
        }

        logic::validate_actions(&self.on_use, &field("on_use"), validator);
        logic::validate_actions(&self.on_hit, &field("on_hit"), validator);
    }
}

fn is_more_than_a_look(prefab: &ModelResource, registry: &Registry) -> bool {
    let takes_part = |node: &Node| {
        node.cast::<Collider>().is_some() || node.scripts().any(|script| registry.is_rule(script))
    };
    let model = prefab.data_ref();
    let model = model.as_loaded_ref();
    model.is_some_and(|model| model.get_scene().graph.linear_iter().any(takes_part))
}

/// Reports the faults in an enemy's Attacks.
pub fn validate(attacks: &[Attack], validator: &mut Validator) {
    let problem = format!("an enemy has at most {MOST_ATTACKS} attacks; delete some");
    validator.require(attacks.len() <= MOST_ATTACKS, "attacks", &problem);
    for (row, attack) in attacks.iter().enumerate() {
        attack.validate(&format!("attacks[{row}]"), validator);
    }
}

/// An enemy's lists of actions, as the level's logic numbers them: each row's On Use, and then its On Hit.
pub fn action_lists(attacks: &[Attack]) -> Vec<&[Action]> {
    let mut lists: Vec<&[Action]> = Vec::new();
    for attack in attacks {
        lists.push(&attack.on_use);
        lists.push(&attack.on_hit);
    }
    lists
}

/// The place of a row's On Use among the `action_lists`.
pub fn use_list(row: usize) -> usize {
    2 * row
}

/// The place of a row's On Hit among the `action_lists`.
pub fn hit_list(row: usize) -> usize {
    2 * row + 1
}
