//! The Horde script, which owns every enemy, enemy shot and pickup.
//!
//! Its fields are the tuning of all the enemies together. Its methods are what the rest of a tick does to
//! them: adding one, striking those near a point, and letting burns and chills run their course.

use arcade::rules::*;

use super::{
    affected::Affected,
    crowd::Crowd,
    enemy::{CLOCK_RATE, Enemy, Shot},
    giant::Giant,
    pickups::{Drops, MOST_CHESTS, Pickup, PickupKind},
    tuning::{Bites, Charges, Jostle, Shots},
    wounds::{Blow, Burner, PULSE_SECONDS, Wounding},
};
use crate::survivors::rules::{
    content::{bestiary::Kind, waves::Strength},
    events::{Event, EventLog},
    frame::Frame,
    house_rules::HouseRules,
    landscape::Landscape,
    party::Party,
};

const HORDE_STREAM: u64 = 2;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "20e39445-8c76-48cd-9632-7e1e7a7d586c")]
#[visit(optional)]
pub struct Horde {
    /// The most enemies alive at once. Growth past it goes into their health.
    #[reflect(min_value = 0.0, max_value = 200000.0)]
    pub max_enemies: Tunable<u32>,
    /// The gap that enemies try to keep between their bodies, in units.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub gap: Tunable<f32>,
    /// How far outside the view they appear, in units. Where that is crowded, they appear further out.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub spawn_margin: Tunable<f32>,
    /// Where walls leave no room outside the view, they appear within it, but this far from the hero, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub nearest_spawn: Tunable<f32>,
    /// An enemy that falls this far behind the place where they appear is brought back at an edge, in units.
    #[reflect(min_value = 1.0, max_value = 40.0, step = 0.5)]
    pub leash: Tunable<f32>,
    /// How far a hit knocks an enemy away from the hero, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub knockback: Tunable<f32>,
    /// How long a knockback takes, in seconds. The enemy flashes meanwhile.
    #[reflect(min_value = 0.02, max_value = 2.0, step = 0.01)]
    pub reel_seconds: Tunable<f32>,
    /// How enemies make room for each other, the hero and obstacles.
    pub jostle: Jostle,
    /// The attack that every enemy has.
    pub bite: Bites,
    /// The rush of a shape whose behaviour is Charge.
    pub charge: Charges,
    /// The fire of a shape whose behaviour is Shoot.
    pub shot: Shots,
    /// Power-ups from kills.
    pub drop: Drops,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: HordeState,
}

impl Default for Horde {
    fn default() -> Self {
        Self {
            max_enemies: 5000.into(),
            gap: 0.14.into(),
            spawn_margin: 0.8.into(),
            nearest_spawn: 5.0.into(),
            leash: 6.0.into(),
            knockback: 0.55.into(),
            reel_seconds: 0.12.into(),
            jostle: Jostle::default(),
            bite: Bites::default(),
            charge: Charges::default(),
            shot: Shots::default(),
            drop: Drops::default(),
            state: HordeState::default(),
        }
    }
}

impl ScriptTrait for Horde {}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct HordeState {
    pub crowd: Crowd,
    pub shots: Vec<Shot>,
    pub pickups: Vec<Pickup>,
    /// The kinds that appear in this wave, as places in the crowd's kinds.
    pub roster: Vec<u16>,
    pub strength: Strength,
    /// The share of its usual speed at which the horde moves.
    pub pace: f32,
    /// The horde's own clock, which runs slower while time is slow.
    pub clock: u32,
    /// Counts ticks, so that enemies can take turns at steering.
    pub(super) beat: u32,
    /// The depth of the band outside the view in which enemies appear, in units.
    pub(super) band: f32,
    /// How many enemies are due to appear. The fraction is carried from tick to tick.
    pub(super) spawns_owed: f32,
    /// When any enemy may next begin a charge, on the horde's clock.
    pub(super) next_charge: u32,
    /// When any enemy may next shoot, on the horde's clock.
    pub(super) next_shot: u32,
    /// Counts the charges and shots that have been aimed, so that the heroes are their targets in turn.
    pub(super) attacks_aimed: usize,
    /// Each weapon that has set an enemy alight. An enemy has room only for a place in this list.
    pub burners: Vec<Burner>,
    /// The ticks until a kill may drop a power-up again.
    drop_wait: u32,
    last_id: u32,
    pub(super) random: Random,
    carries_fractions: bool,
    /// The level's logic has the effects, so a snapshot need not hold this.
    #[serde(skip)]
    pub affected: Affected,
}

clone_in_place!(HordeState {
    crowd,
    shots,
    pickups,
    roster,
    strength,
    pace,
    clock,
    beat,
    band,
    spawns_owed,
    next_charge,
    next_shot,
    attacks_aimed,
    burners,
    drop_wait,
    last_id,
    random,
    carries_fractions,
    affected
});

impl Horde {
    pub fn start(&mut self, seed: u64, house_rules: HouseRules) {
        self.state = HordeState {
            pace: 1.0,
            random: Random::new(seed, HORDE_STREAM),
            carries_fractions: house_rules.carries_fractions,
            ..HordeState::default()
        };
    }

    /// Moves the clock on, and makes room for all that the horde can come to hold, so that no later step
    /// has to allocate.
    pub fn begin_tick(&mut self, strength: Strength, pace: f32) {
        let state = &mut self.state;
        state.strength = strength;
        state.pace = pace;
        state.clock = state
            .clock
            .saturating_add((pace * CLOCK_RATE as f32) as u32);

        let most_shots = *self.shot.limit as usize;
        let most_pickups = *self.drop.limit as usize + MOST_CHESTS;
        state.crowd.reserve(*self.max_enemies as usize);
        state
            .shots
            .reserve_exact(most_shots.saturating_sub(state.shots.len()));
        state
            .pickups
            .reserve_exact(most_pickups.saturating_sub(state.pickups.len()));
    }

    /// Makes these the kinds that appear. A kind that the last wave also had keeps its place.
    pub fn set_roster(&mut self, roster: Vec<Kind>) {
        let crowd = &mut self.state.crowd;
        if crowd.kinds.len() + roster.len() > usize::from(u16::MAX) {
            return;
        }
        let before = std::mem::take(&mut self.state.roster);
        for kind in roster {
            crowd.widest = crowd.widest.max(kind.radius);
            let known = before
                .iter()
                .find(|place| crowd.kinds[usize::from(**place)] == kind);
            if let Some(&place) = known {
                self.state.roster.push(place);
            } else {
                self.state.roster.push(crowd.kinds.len() as u16);
                crowd.kinds.push(kind);
            }
        }
    }

    /// The kinds that appear in this wave.
    pub fn roster(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.state
            .roster
            .iter()
            .map(|index| &self.state.crowd.kinds[usize::from(*index)])
    }

    /// Half the size of the box about the heroes that the horde keeps within.
    pub fn bounds(&self, view: Vec2) -> Vec2 {
        let outside = *self.spawn_margin + self.state.crowd.widest + self.state.band + *self.leash;
        (view / 2.0).add_scalar(outside)
    }

    pub fn sort(&mut self, frame: Frame) {
        let bounds = self.bounds(frame.size);
        self.state.crowd.sort(frame.centre, bounds, *self.gap);
    }

    /// A weapon's place among the burners, which it joins if it is new. Once they are full, it shares the last.
    pub fn place_of_burner(&mut self, burner: Burner) -> u8 {
        let burners = &mut self.state.burners;
        if let Some(place) = burners.iter().position(|known| *known == burner) {
            return place as u8;
        }
        let Ok(place) = u8::try_from(burners.len()) else {
            return u8::MAX;
        };
        burners.push(burner);
        place
    }

    /// An id for a new enemy or pickup.
    pub(super) fn new_id(&mut self) -> u32 {
        self.state.last_id = self.state.last_id.wrapping_add(1);
        self.state.last_id
    }

    /// Adds an enemy, and gives its id. Searches find it from the next sort on.
    pub fn add(&mut self, kind: u16, at: Vec2, hp: u32) -> u32 {
        let id = self.new_id();
        self.state.crowd.enemies.push(Enemy {
            at,
            id,
            hp,
            kind,
            ..Enemy::default()
        });
        id
    }

    /// Moves each pickup, and hands it to the nearest hero once it gets there. None is left lying in an obstacle.
    pub fn offer_pickups(&mut self, party: &mut Party, landscape: &Landscape, log: &mut EventLog) {
        self.state.drop_wait = self.state.drop_wait.saturating_sub(1);
        let barriers = &landscape.state.stage.barriers;
        self.state.pickups.retain_mut(|pickup| {
            let Some(player) = party.nearest_mut(pickup.at) else {
                return true;
            };
            if !self.drop.pulls(pickup, player) {
                pickup.at = barriers.clear_place_near(pickup.at, *player.radius);
            }
            self.drop.tick(pickup, player, log)
        });
    }

    /// How many ticks a knockback takes.
    pub fn reel_ticks(&self) -> u8 {
        ticks(*self.reel_seconds).clamp(1, u8::MAX.into()) as u8
    }

    /// The crowd, and what it takes for a seat's hero to wound those in it, or with none, an action.
    pub fn crowd_and_wounding(&mut self, by: Option<Seat>) -> (&mut Crowd, Wounding<'_>) {
        let wounding = Wounding {
            drops: &self.drop,
            pickups: &mut self.state.pickups,
            drop_wait: &mut self.state.drop_wait,
            last_id: &mut self.state.last_id,
            random: &mut self.state.random,
            carries_fractions: self.state.carries_fractions,
            affected: &self.state.affected,
            by,
        };
        (&mut self.state.crowd, wounding)
    }

    /// Asks `blow_for` about each enemy within `reach` of `centre`, and deals any blow that it gives.
    #[inline]
    pub fn strike(
        &mut self,
        by: Seat,
        centre: Vec2,
        reach: f32,
        log: &mut EventLog,
        mut blow_for: impl FnMut(&mut Enemy, &Kind, &mut EventLog) -> Option<Blow>,
    ) {
        let reel_ticks = self.reel_ticks();
        let (crowd, mut wounding) = self.crowd_and_wounding(Some(by));
        // This says whether the enemy was hit.
        let mut hit = |enemy: &mut Enemy, kind: &Kind| {
            let Some(blow) = blow_for(enemy, kind, log) else {
                return false;
            };
            if !blow.does_anything() {
                return false;
            }
            blow.afflict(enemy, reel_ticks);
            if wounding.wound(enemy, kind, blow.damage, log) {
                log.mention(Event::Hit(enemy.at));
            }
            true
        };

        crowd.each_small_within(centre, reach, |enemy, kind| {
            hit(enemy, kind);
        });
        for giant in &mut crowd.giants {
            let kind = &crowd.kinds[usize::from(giant.body.kind)];
            if giant.body.touches(kind, centre, reach) && hit(&mut giant.body, kind) {
                giant.struck_by = by;
            }
        }
    }

    /// Deals the damage that the shield sends back from `from` to one attacker, if that is within `reach`.
    pub(super) fn reflect(
        &mut self,
        by: Seat,
        attacker: u32,
        damage: f32,
        from: Vec2,
        reach: f32,
        log: &mut EventLog,
    ) {
        self.strike(by, from, reach, log, |enemy, _, log| {
            if enemy.id != attacker {
                return None;
            }
            log.announce(Event::Arced {
                weapon: None,
                from,
                to: enemy.at,
            });
            Some(Blow::plain(damage))
        });
    }

    /// Once in each pulse, chills wear off and burns hurt. For each burning enemy, `burn` is given the
    /// weapon that lit it, and a function to call with that weapon's burn in HP a second. That
    /// function wounds the enemy, and returns the HP that it took.
    pub fn pulse(
        &mut self,
        log: &mut EventLog,
        mut burn: impl FnMut(Burner, &mut dyn FnMut(f32) -> u64),
    ) {
        if !self.state.beat.is_multiple_of(ticks(PULSE_SECONDS)) {
            return;
        }
        // Where fractions are dropped, a weak burn would do nothing, so it takes at least 1 HP.
        let least_damage = if self.state.carries_fractions {
            0.0
        } else {
            1.0
        };
        let burners = std::mem::take(&mut self.state.burners);
        let (crowd, mut wounding) = self.crowd_and_wounding(None);
        let giants = crowd.giants.iter_mut().map(|giant| &mut giant.body);
        for enemy in crowd.enemies.iter_mut().chain(giants) {
            let is_afflicted = enemy.chill > 0 || enemy.burn_pulses > 0;
            if !is_afflicted || enemy.hp == 0 {
                continue;
            }
            if enemy.chill_pulses > 0 {
                enemy.chill_pulses -= 1;
            } else {
                enemy.chill = 0;
            }
            if enemy.burn_pulses > 0 {
                enemy.burn_pulses -= 1;
                let kind = &crowd.kinds[usize::from(enemy.kind)];
                let burner = burners[usize::from(enemy.burner)];
                wounding.by = Some(burner.seat);
                burn(burner, &mut |per_second| {
                    let damage = (per_second * PULSE_SECONDS).max(least_damage);
                    let dealt_before = log.dealt;
                    wounding.wound(enemy, kind, damage, log);
                    log.dealt - dealt_before
                });
            }
        }
        self.state.burners = burners;
    }

    /// Takes away one giant that has died, if there is any, and leaves its chest.
    pub fn bury_giant(&mut self, log: &mut EventLog) -> Option<Giant> {
        let crowd = &mut self.state.crowd;
        let place = crowd.giants.iter().position(|giant| giant.body.hp == 0)?;
        let giant = crowd.giants.remove(place);
        log.announce(Event::GiantFell {
            at: giant.body.at,
            radius: crowd.kind(&giant.body).radius,
        });
        self.leave_chest(giant.body.at);
        Some(giant)
    }

    pub fn leave_chest(&mut self, at: Vec2) {
        let id = self.new_id();
        let pickups = &mut self.state.pickups;
        let is_chest = |pickup: &Pickup| pickup.kind == PickupKind::Chest;
        let chests = pickups.iter().filter(|pickup| is_chest(pickup)).count();
        if chests >= MOST_CHESTS
            && let Some(oldest) = pickups.iter().position(is_chest)
        {
            pickups.remove(oldest);
        }
        pickups.push(Pickup {
            id,
            at,
            step: Vec2::zeros(),
            kind: PickupKind::Chest,
            ticks_left: u32::MAX,
        });
    }

    /// Adds this to every position, when the landscape has moved its origin.
    pub fn shift(&mut self, by: Vec2) {
        for enemy in &mut self.state.crowd.enemies {
            enemy.at += by;
        }
        for giant in &mut self.state.crowd.giants {
            giant.body.at += by;
            giant.target += by;
        }
        for shot in &mut self.state.shots {
            shot.at += by;
        }
        for pickup in &mut self.state.pickups {
            pickup.at += by;
        }
    }

    /// The memory that the horde holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.state.crowd.bytes()
            + self.state.shots.capacity() * size_of::<Shot>()
            + self.state.pickups.capacity() * size_of::<Pickup>()
    }
}
