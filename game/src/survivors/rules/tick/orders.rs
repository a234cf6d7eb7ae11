//! Does as a level's actions say, at the start of a tick.
//!
//! One action can be for thousands of enemies, and an enemy is found only by going through them all. So
//! the orders for enemies are sorted by id, and carried out together in one pass.

use std::collections::BTreeMap;

use arcade::rules::{
    logic::{Order, Who},
    *,
};

use super::Tick;
use crate::survivors::rules::{
    content::bestiary::Kind,
    events::Event,
    horde::enemy::{Enemy, whole_hp},
    landscape::Landscape,
};

impl Tick<'_> {
    pub fn obey(&mut self, orders: &[Order]) {
        let mut for_enemies = Vec::new();
        let mut spawned = BTreeMap::new();
        for order in orders {
            match *order {
                Order::Hurt { who, .. }
                | Order::Heal { who, .. }
                | Order::Push { who, .. }
                | Order::Teleport { who, .. } => match who {
                    Who::Player(_) => self.act_on_hero(who, order),
                    Who::Enemy(id) => for_enemies.push((id, order)),
                },
                Order::Spawn { ref prefab, at } => self.spawn(prefab, at, &mut spawned),
                Order::Score(points) => self.state.log.add_score(points),
                Order::NextWave => self.skip_rest_of_wave(),
                Order::End(outcome) => self.end(outcome),
                Order::Wake(_) => {}
            }
        }

        if !for_enemies.is_empty() {
            for_enemies.sort_by_key(|(id, _)| *id);
            self.act_on_enemies(&for_enemies);
        }
        if !for_enemies.is_empty() || !spawned.is_empty() {
            self.horde.sort(self.frame());
        }
    }

    fn act_on_hero(&mut self, who: Who, order: &Order) {
        let Some(seat) = Seat::of(who) else {
            return;
        };
        let tether = self.party.tether(seat, *self.together.leash);
        let Some(player) = self.party.get_mut(seat) else {
            return;
        };
        let landscape = self.content.landscape;
        let log = &mut self.state.log;
        let at = player.state.at;
        match *order {
            Order::Hurt { hp, source, .. } => player.suffer_hazard(hp, source, log),
            Order::Heal { hp, .. } if player.state.hp > 0 => {
                player.heal(hp);
                log.announce(Event::Healed(seat));
            }
            Order::Push { by, .. } => {
                player.state.at = landscape.slide(at, tether.shorten(at, by), *player.radius);
            }
            Order::Teleport { to, .. } => {
                player.state.at = landscape.nearest_clear_place(to, *player.radius);
                self.follow_teleport(seat);
            }
            _ => {}
        }
        self.note_falls();
    }

    /// `orders` are sorted by the ids that they come with.
    fn act_on_enemies(&mut self, orders: &[(u32, &Order)]) {
        let landscape = self.content.landscape;
        let log = &mut self.state.log;
        let wave_health = self.horde.state.strength.health;
        let reel_ticks = self.horde.reel_ticks();
        let (crowd, mut wounding) = self.horde.crowd_and_wounding(None);

        let mut act_on = |enemy: &mut Enemy, kind: &Kind, full_hp: u32| {
            let first = orders.partition_point(|(id, _)| *id < enemy.id);
            for &(id, order) in &orders[first..] {
                if id != enemy.id || enemy.hp == 0 {
                    break;
                }
                match *order {
                    Order::Hurt { hp, .. } => {
                        // It flashes, and is not knocked back.
                        enemy.push = 0;
                        enemy.reeling = reel_ticks;
                        wounding.wound(enemy, kind, hp as f32, log);
                    }
                    Order::Heal { hp, .. } => {
                        enemy.hp = enemy.hp.saturating_add(hp).min(full_hp.max(enemy.hp));
                    }
                    _ => enemy.at = moved(enemy.at, kind.radius, order, landscape),
                }
            }
        };
        for enemy in &mut crowd.enemies {
            let kind = &crowd.kinds[usize::from(enemy.kind)];
            act_on(enemy, kind, whole_hp(kind.hp * wave_health));
        }
        for giant in &mut crowd.giants {
            let kind = &crowd.kinds[usize::from(giant.body.kind)];
            act_on(&mut giant.body, kind, giant.full_hp);
        }
        self.bury_giants();
    }

    /// `spawned` remembers how many there are of each kind that has been counted in this tick.
    fn spawn(&mut self, prefab: &ModelResource, at: Vec2, spawned: &mut BTreeMap<u16, u32>) {
        let compendium = self.compendium;
        let Some(entry) = compendium.kind(prefab) else {
            return self.giants().spawn_boss(prefab, at);
        };
        // With no weight, it is told apart from those of its kind that the waves bring.
        let kind = Kind::of_prefab(&entry.script, entry.node);
        let at = self.content.landscape.nearest_clear_place(at, kind.radius);
        let hp = whole_hp(kind.hp * self.horde.state.strength.health);
        let Some(place) = self.horde.state.crowd.place_of_kind(kind) else {
            return;
        };

        let crowd = &self.horde.state.crowd;
        let count = spawned
            .entry(place)
            .or_insert_with(|| crowd.alive().filter(|enemy| enemy.kind == place).count() as u32);
        let is_horde_full = crowd.enemies.len() >= *self.horde.max_enemies as usize;
        if *count < entry.most_spawned && !is_horde_full {
            *count += 1;
            self.horde.add(place, at, hp);
        }
    }

    fn skip_rest_of_wave(&mut self) {
        let length = self.content.waves.ticks();
        let state = &mut *self.state;
        state.ticks_skipped += length - (state.ticks + state.ticks_skipped) % length;
    }
}

/// Where a push or a teleport leaves an enemy.
fn moved(at: Vec2, radius: f32, order: &Order, landscape: &Landscape) -> Vec2 {
    match *order {
        Order::Push { by, .. } => landscape.slide(at, by, radius),
        Order::Teleport { to, .. } => landscape.nearest_clear_place(to, radius),
        _ => at,
    }
}
