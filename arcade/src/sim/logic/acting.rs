//! The first half of the logic's tick: time passes, and the actions that are due are carried out.

use std::{cell::OnceCell, collections::BTreeMap};

use super::{
    Body, Deed, Order, Side, Who, Whom,
    effects::{Change, Lasting},
    listening::News,
    plan::Plan,
    state::{ActionId, Cause, Errand, Glide, LogicState},
};
use crate::{
    prelude::*,
    sim::{Footprint, Outcome, Seat, geometry, ticks},
};

/// Several things that are spawned at one place stand about this far apart, in units.
const SPAWN_SPACING: f32 = 0.6;
/// After this many random points that miss a zone, its middle is taken.
const TRIES: usize = 16;
/// In one tick, the actions for whole groups look at no more actors than this, all told.
const MOST_LOOKS: usize = 100_000;
/// The ticks from one clearing away of dead enemies' effects to the next.
const SWEEP_EVERY: u32 = 60;

/// All that acting reads and changes.
pub struct Acting<'a> {
    pub plan: &'a Plan,
    pub state: &'a mut LogicState,
    /// The players, and the enemies too if `needs_enemies`.
    pub bodies: &'a [Body],
    pub news: &'a mut Vec<News>,
    pub orders: &'a mut Vec<Order>,
    /// How many actors this tick's actions for whole groups have looked at.
    pub looks: usize,
    /// The bodies by who they are. It is made when it is first needed.
    pub index: OnceCell<BTreeMap<Who, Body>>,
}

fn is_sweep_due(state: &LogicState, now: u32) -> bool {
    now.is_multiple_of(SWEEP_EVERY) && state.effects.is_on_an_enemy()
}

/// Whether the next tick's acting may need to know of an enemy.
pub fn needs_enemies(plan: &Plan, state: &LogicState) -> bool {
    let next = state.now.saturating_add(1);
    if is_sweep_due(state, next) {
        return true;
    }
    let due = state.waiting.range(..=next);
    due.flat_map(|(_, errands)| errands)
        .any(|errand| match plan.deed(errand.action).whom() {
            None | Some(Whom::AllPlayers) => false,
            Some(Whom::WhoeverSetItOff) => matches!(errand.cause.by, Some(Who::Enemy(_))),
            Some(_) => true,
        })
}

impl Acting<'_> {
    pub fn tick(&mut self) {
        self.state.now = self.state.now.saturating_add(1);
        self.state.effects.expire(self.state.now);
        if is_sweep_due(self.state, self.state.now) {
            let index = self.index.get_or_init(|| index_of(self.bodies));
            self.state
                .effects
                .drop_dead_enemies(|who| index.contains_key(&who));
        }
        self.bring_back_pickups();
        self.run_clocks();

        while let Some(entry) = self.state.waiting.first_entry()
            && *entry.key() <= self.state.now
        {
            for errand in entry.remove() {
                self.carry_out(errand);
            }
        }
        self.state.glide(self.plan);
        for (who, by) in self.state.effects.slides() {
            self.orders.push(Order::Push { who, by });
        }

        // The end comes last, so that the rest of its list still counts, whatever their order.
        if let Some((outcome, _)) = self.state.ending {
            self.orders.push(Order::End(outcome));
        }
    }

    fn bring_back_pickups(&mut self) {
        let due = self
            .state
            .returns
            .iter()
            .filter(|(_, time)| **time <= self.state.now);
        let parts: Vec<_> = due.map(|(part, _)| *part).collect();
        for part in parts {
            self.state.switch(self.plan, part, true);
        }
    }

    fn run_clocks(&mut self) {
        for (index, counter) in self.plan.counters.iter().enumerate() {
            let state = &mut self.state.counters[index];
            if !*counter.script.counts_down
                || state.value <= 0
                || !self.state.parts[counter.part].is_live
            {
                continue;
            }
            state.ticks = state.ticks.saturating_add(1);
            if state.ticks >= ticks(1.0) {
                state.ticks = 0;
                let value = state.value - 1;
                self.set_counter(index, value, None);
            }
        }
    }

    fn carry_out(&mut self, errand: Errand) {
        let plan = self.plan;
        let owner = plan.lists[errand.action.list].part;
        let deed = plan.deed(errand.action);
        // A list that is on a player, and that nobody has set off, is that player's own.
        let by = errand.cause.by.or(plan.parts[owner].seat.map(Seat::who));
        if let Some(whom) = deed.whom() {
            for body in self.chosen(whom, owner, by) {
                self.act_on(body, errand, owner);
            }
            return;
        }
        let meant_by = |link| plan.meant_by(link, owner, by);

        match *deed {
            Deed::Wake { enemy } => self.wake(plan.part_or(enemy, owner)),
            Deed::Spawn {
                prefab: Some(ref prefab),
                at,
                count,
                ..
            } => {
                for number in 0..count as usize {
                    let place = self.spawning_place(at, owner, errand.cause, number);
                    self.spawn(prefab, place);
                }
            }
            Deed::Drop { ref one_of, at, .. } => {
                let prizes = one_of.iter().map(|prize| (&prize.prefab, prize.weight));
                if let Some(Some(prefab)) = self.state.random.weighted(prizes) {
                    let place = self.spawning_place(at, owner, errand.cause, 0);
                    self.spawn(prefab, place);
                }
            }
            Deed::SwitchOn { node } => {
                for part in meant_by(node) {
                    self.state.switch(plan, part, true);
                }
            }
            Deed::SwitchOff { node } => {
                for part in meant_by(node) {
                    self.state.switch(plan, part, false);
                }
            }
            Deed::Toggle { node } => {
                for part in meant_by(node) {
                    self.state.switch(plan, part, !self.state.parts[part].is_on);
                }
            }
            Deed::Move { node, to, seconds } => {
                for part in meant_by(node) {
                    let wearer = plan.parts[part].seat.map(Seat::who);
                    let target = self.place_meant_by(to, owner, wearer.or(by));
                    self.start_move(part, target, seconds);
                }
            }
            Deed::AddToCounter { counter, amount } => {
                if let Some(counter) = plan.counter(counter, owner) {
                    let sum = self.state.counters[counter].value.saturating_add(amount);
                    self.set_counter(counter, sum, errand.cause.by);
                }
            }
            Deed::SetCounter { counter, number } => {
                if let Some(counter) = plan.counter(counter, owner) {
                    self.state.counters[counter].ticks = 0;
                    self.set_counter(counter, number, errand.cause.by);
                }
            }
            Deed::AddScore { points } => self.orders.push(Order::Score(points)),
            Deed::Fire { trigger } => {
                for part in meant_by(trigger) {
                    let cause = errand.cause;
                    self.news.push(News::Fired { part, cause });
                }
            }
            Deed::NextWave => self.orders.push(Order::NextWave),
            // Players who have all fallen already cannot win.
            Deed::Win { .. } if self.bodies.iter().any(is_player) => {
                self.end(Outcome::Won, errand.action)
            }
            Deed::Lose { .. } => self.end(Outcome::Lost, errand.action),
            Deed::Say { seconds, .. } => {
                self.state.saying = Some((errand.action, self.state.after(seconds)))
            }
            Deed::ChangeMusic { .. } => self.state.music = Some(errand.action),
            Deed::PlaySound { .. } | Deed::PlayClip { .. } | Deed::PlaySparks { .. } => {
                self.state.cues.push(errand)
            }
            _ => {}
        }
    }

    /// The actors whom an action is for.
    fn chosen(&mut self, whom: Whom, owner: usize, by: Option<Who>) -> Vec<Body> {
        if let (Whom::WhoeverSetItOff, Some(who)) = (whom, by) {
            let index = self.index.get_or_init(|| index_of(self.bodies));
            return index.get(&who).copied().into_iter().collect();
        }

        let plan = self.plan;
        let bodies = self.bodies.iter().copied();
        match whom {
            Whom::WhoeverSetItOff | Whom::AllPlayers => bodies.take_while(is_player).collect(),
            // When each of a horde sets off an action for them all, the work would grow with their square.
            _ if !self.can_look_at_everyone() => Vec::new(),
            Whom::AllEnemies => bodies.filter(|body| !is_player(body)).collect(),
            Whom::EveryoneInZone { who, zone } => {
                let zones = plan.meant_by(zone, owner, by).into_iter();
                let shapes: Vec<_> = zones.flat_map(|zone| self.live_zones(zone)).collect();
                let is_inside =
                    |body: &Body| shapes.iter().any(|shape| shape.contains(body.position));
                bodies
                    .filter(|body| who.includes(body.who) && is_inside(body))
                    .collect()
            }
            Whom::ThisEnemy { enemy } => {
                let top = plan.enemy(enemy, owner);
                let is_meant = |body: &Body| {
                    plan.part(body.node)
                        .is_some_and(|part| plan.is_within(part, top))
                };
                bodies
                    .filter(|body| !is_player(body) && is_meant(body))
                    .collect()
            }
        }
    }

    /// The one part that a link to a place means. Where it could be any player's, it is that of the first
    /// who is in play.
    fn place_meant_by(&self, link: Handle<Node>, owner: usize, by: Option<Who>) -> usize {
        let meant = self.plan.meant_by(link, owner, by);
        let is_in_play = |part: &&usize| {
            let wearer = self.plan.parts[**part].carrier;
            wearer.is_some_and(|wearer| self.state.parts[wearer].actor.is_some())
        };
        *meant.iter().find(is_in_play).unwrap_or(&meant[0])
    }

    fn can_look_at_everyone(&mut self) -> bool {
        if self.looks >= MOST_LOOKS {
            self.state.overflows = self.state.overflows.saturating_add(1);
            return false;
        }
        self.looks += self.bodies.len();
        true
    }

    fn act_on(&mut self, body: Body, errand: Errand, owner: usize) {
        let Errand { action, cause } = errand;
        let plan = self.plan;
        let who = body.who;
        match *plan.deed(action) {
            Deed::Hurt { hp, .. } if !self.state.effects.on(who).is_shielded => {
                let source = plan.parts[owner].node;
                self.orders.push(Order::Hurt { who, hp, source });
            }
            Deed::Heal { hp, .. } => self.orders.push(Order::Heal { who, hp }),
            Deed::Push {
                distance,
                from,
                seconds,
                ..
            } => {
                let from = self.place_meant_by(from, owner, cause.by);
                let offset = body.position - self.state.ground(plan, from);
                let away = geometry::unit(offset).unwrap_or(Vec2::y());
                // A pull stops at the node that pulls.
                let by = away * distance.max(-offset.norm());
                match ticks(seconds) {
                    0 => self.orders.push(Order::Push { who, by }),
                    steps => self.give(who, Change::Slide(by / steps as f32), action, seconds),
                }
            }
            Deed::Teleport { to, .. } => {
                let to = self.point_of(self.place_meant_by(to, owner, cause.by));
                self.orders.push(Order::Teleport { who, to });
            }
            Deed::ChangeSpeed { times, seconds, .. } => {
                self.give(who, Change::Speed(times), action, seconds)
            }
            Deed::ChangeDamage { times, seconds, .. } => {
                self.give(who, Change::Damage(times), action, seconds)
            }
            Deed::Shield { seconds, .. } => self.give(who, Change::Shield, action, seconds),
            Deed::Stun { seconds, .. } => self.give(who, Change::Stun, action, seconds),
            _ => {}
        }
    }

    fn give(&mut self, who: Who, change: Change, action: ActionId, seconds: f32) {
        let effect = Lasting {
            change,
            action,
            since: self.state.now,
            until: self.state.after(seconds),
        };
        self.state.effects.give(who, effect);
    }

    fn wake(&mut self, top: usize) {
        for part in self.plan.branch(top) {
            let part = &self.plan.parts[part];
            if part.side == Some(Side::Enemies) {
                self.orders.push(Order::Wake(part.node));
            }
        }
    }

    fn live_zones(&self, part: usize) -> Vec<Footprint> {
        let zones = self.plan.zones_of(part).into_iter();
        let live = zones.filter_map(|zone| self.state.zone(self.plan, zone));
        live.map(|volume| volume.footprint).collect()
    }

    /// A random point in one of a part's zones, or else where the part stands.
    fn point_of(&mut self, part: usize) -> Vec2 {
        let shapes = self.live_zones(part);
        if shapes.is_empty() {
            return self.state.ground(self.plan, part);
        }
        let random = &mut self.state.random;
        let shape = shapes[random.below(shapes.len())];
        let reach = shape.half.add_scalar(shape.rounding);
        for _ in 0..TRIES {
            let along = shape.axis * random.between(-reach.x, reach.x);
            let across = geometry::left_of(shape.axis) * random.between(-reach.y, reach.y);
            let point = shape.centre + along + across;
            if shape.contains(point) {
                return point;
            }
        }
        shape.centre
    }

    /// Where one of several things that an action spawns together appears.
    fn spawning_place(
        &mut self,
        link: Handle<Node>,
        owner: usize,
        cause: Cause,
        number: usize,
    ) -> Vec2 {
        let spread = geometry::spread_heading(number) * SPAWN_SPACING * (number as f32).sqrt();
        if self.plan.part(link).is_none() {
            return cause.at + spread;
        }
        let part = self.place_meant_by(link, owner, cause.by);
        if self.live_zones(part).is_empty() {
            self.state.ground(self.plan, part) + spread
        } else {
            self.point_of(part)
        }
    }

    fn spawn(&mut self, prefab: &ModelResource, at: Vec2) {
        let plan = self.plan;
        let Some(pool) = plan.pool(prefab) else {
            return;
        };
        let Some(roots) = &pool.roots else {
            let prefab = prefab.clone();
            return self.orders.push(Order::Spawn { prefab, at });
        };

        let state = &mut *self.state;
        let is_spare =
            |root: &&usize| !state.parts[**root].is_on && !state.returns.contains_key(root);
        if let Some(&root) = roots.iter().find(is_spare) {
            state.reset(plan, root);
            let place = geometry::to_world(at, plan.parts[root].position.y);
            state.jump(plan, root, state.shift_towards(plan, root, place));
            state.switch(plan, root, true);
        }
    }

    fn start_move(&mut self, part: usize, target: usize, seconds: f32) {
        let plan = self.plan;
        // An actor is wherever the game says that it is.
        if plan.parts[part].side.is_some() {
            return;
        }
        let to = if target == part {
            Vec3::zeros()
        } else {
            self.state
                .shift_towards(plan, part, self.state.position(plan, target))
        };
        if ticks(seconds) == 0 {
            return self.state.jump(plan, part, to);
        }
        let from = self.state.parts[part].own_shift;
        let glide = Glide {
            from,
            to,
            ticks: ticks(seconds),
            ticks_done: 0,
        };
        self.state.glides.insert(part, glide);
    }

    fn set_counter(&mut self, counter: usize, to: i32, by: Option<Who>) {
        let from = std::mem::replace(&mut self.state.counters[counter].value, to);
        if from != to {
            self.news.push(News::Counted {
                counter,
                from,
                to,
                by,
            });
        }
    }

    /// Of a win and a loss in one tick, the first counts.
    fn end(&mut self, outcome: Outcome, action: ActionId) {
        self.state.ending.get_or_insert((outcome, action));
    }
}

fn is_player(body: &Body) -> bool {
    matches!(body.who, Who::Player(_))
}

fn index_of(bodies: &[Body]) -> BTreeMap<Who, Body> {
    bodies.iter().map(|body| (body.who, *body)).collect()
}
