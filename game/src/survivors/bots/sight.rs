//! What a bot sees in one glance: the enemies, shots, warnings, hazards and pickups that are on screen.

use arcade::rules::{
    logic::{Guide, Hazard},
    *,
};

use crate::survivors::rules::{
    content::{boss::AttackKind, perk::Condition},
    horde::{
        giant::{Act, Giant},
        pickups::PickupKind,
        tuning::ChargeStage,
    },
    world::World,
};

/// With more than `ENOUGH_TO_WATCH` enemies within `NEAR_RANGE` units, a bot looks no further than that.
const ENOUGH_TO_WATCH: usize = 12;
const NEAR_RANGE: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Mover {
    pub at: Vec2,
    /// In units a tick.
    pub step: Vec2,
    pub radius: f32,
}

#[derive(Default)]
pub struct Sight {
    /// The landscape's origin at the time of the glance.
    pub origin: Vector2<f64>,
    pub enemies: Vec<Mover>,
    /// Enemy shots, and enemies in the middle of a charge.
    pub missiles: Vec<Mover>,
    /// The ground that bosses have warned of, as circles that stand still.
    pub dangers: Vec<Mover>,
    pub pickups: Vec<Vec2>,
    /// The level's zones and pickups that do harm.
    pub hazards: Vec<Hazard>,
}

impl Sight {
    pub fn of(world: World, guide: &Guide) -> Self {
        let horde = &world.horde.state;
        let here = world.player.state.at;
        let frame = world.frame();
        let half_view = frame.size / 2.0;
        let is_on_screen = |at: Vec2| (at - frame.centre).abs() <= half_view;
        let mut sight = Self {
            origin: world.content.landscape.state.origin,
            ..Self::default()
        };

        let is_crowded = horde
            .crowd
            .within(here, NEAR_RANGE)
            .nth(ENOUGH_TO_WATCH)
            .is_some();
        let range = if is_crowded {
            NEAR_RANGE
        } else {
            half_view.max()
        };
        let charge = world.horde.charge.timing();
        for enemy in horde.crowd.within(here, range) {
            if !is_on_screen(enemy.at) {
                continue;
            }
            let kind = horde.crowd.kind(enemy);
            let mover = Mover {
                at: enemy.at,
                step: enemy.step,
                radius: kind.radius,
            };
            sight.enemies.push(mover);
            if charge.stage(enemy, kind, horde.clock) == ChargeStage::Charging {
                sight.missiles.push(mover);
            }
        }

        for shot in &horde.shots {
            if is_on_screen(shot.at) {
                sight.missiles.push(Mover {
                    at: shot.at,
                    step: shot.step,
                    radius: shot.radius,
                });
            }
        }
        for pickup in &horde.pickups {
            // A person is shown an arrow to a chest that is off screen.
            if pickup.kind == PickupKind::Chest || is_on_screen(pickup.at) {
                sight.pickups.push(pickup.at);
            }
        }
        for giant in &horde.crowd.giants {
            if giant.act != Act::Walking {
                sight.heed_warning(giant, world);
            }
        }

        if let Some(logic) = world.logic {
            sight.hazards = guide.hazards(logic);
            sight
                .hazards
                .retain(|hazard| hazard.shape.distance_to(here) <= half_view.min());
            let is_hurt = world.player.is(Condition::BelowHalfHp);
            for treat in guide.treats(logic) {
                if is_on_screen(treat.shape.centre) && (is_hurt || !treat.only_heals) {
                    sight.pickups.push(treat.shape.centre);
                }
            }
        }
        sight
    }

    fn heed_warning(&mut self, giant: &Giant, world: World) {
        let Some(attack) = giant.attack(&world.rules.compendium) else {
            return;
        };
        match attack.kind {
            AttackKind::Slam | AttackKind::Quake => {
                self.add_danger(giant.epicentre(attack), attack.size)
            }
            AttackKind::Charge => {
                // Three circles cover the part of its lane that is nearest to the player.
                let radius = world.horde.state.crowd.kind(&giant.body).radius;
                let offset = world.player.state.at - giant.body.at;
                let nearest = offset.dot(&giant.heading).clamp(0.0, attack.distance);
                for further in [-radius, 0.0, radius] {
                    let at = giant.body.at + giant.heading * (nearest + further);
                    self.add_danger(at, radius + *world.player.radius);
                }
            }
            AttackKind::Ring | AttackKind::Fan | AttackKind::Summon => {}
        }
    }

    fn add_danger(&mut self, at: Vec2, radius: f32) {
        self.dangers.push(Mover {
            at,
            step: Vec2::zeros(),
            radius,
        });
    }
}
