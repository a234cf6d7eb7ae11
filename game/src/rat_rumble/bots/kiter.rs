//! The bot that kites: it keeps the pack at the edge of its bite, and circles clear of the wall.
//!
//! Every few ticks it makes a decision:
//!
//! 1. What it sees is a moment old, so it guesses where the enemies and the hazards are by now.
//! 2. Its `Navigator` says where it should be heading, if anywhere.
//! 3. It takes the move that costs least in that `Situation`, and bites or dashes if that is called for.

use arcade::rules::{
    logic::{Hazard, Logic, Task},
    *,
};

use super::{
    Tactics,
    errand::Course,
    ground::Ground,
    jaws::Jaws,
    navigator::{Habits, Motive, Navigator},
    sight::{BEDSIDE, Eyes, SeenEnemy, Sight, USUAL_RADIUS, nearest_enemy},
    situation::{Purpose, STEP_SECONDS, STEPS, Situation, imagine_chase},
    threat::Threat,
};
use crate::rat_rumble::rules::{
    RumbleRules,
    player::{BITE, DASH, Player},
};

/// What sets one kiter apart from another.
pub struct Competence {
    /// How late it sees, in ticks.
    reaction_ticks: usize,
    /// It changes its mind this often, in ticks.
    decision_ticks: u32,
    /// How far its guess at the places of things that move strays, in units.
    misjudgement: f32,
    /// Whether it dashes out of the way of hazards and threats.
    dodges_by_dash: bool,
    habits: Habits,
}

pub const EXPERT: Competence = Competence {
    reaction_ticks: 12,
    decision_ticks: 4,
    misjudgement: 0.1,
    dodges_by_dash: true,
    habits: Habits {
        hunger: HUNGER,
        treat_range: 8.0,
        caution: 1.5,
        stealth: 0.6,
    },
};
pub const REGULAR: Competence = Competence {
    reaction_ticks: 16,
    decision_ticks: 10,
    misjudgement: 0.6,
    dodges_by_dash: false,
    habits: Habits {
        hunger: HUNGER,
        treat_range: 6.0,
        caution: 0.7,
        stealth: 0.0,
    },
};

/// Below this share of its HP it wants cheese.
const HUNGER: f32 = 0.78;
/// What each unit costs on the way to cheese on a bare floor, to a zone to hold, and to anything else.
const HUNGER_PULL: f32 = 1.1;
const HOLDING_PULL: f32 = 2.5;
const ERRAND_PULL: f32 = 1.6;

/// It minds the obstacles and hazards that are this near, in units.
const NEAR: f32 = 9.0;
/// It minds an enemy behind an obstacle only if that is this near, in units.
const ROUND_THE_CORNER: f32 = 2.0;
/// It dashes out when this many enemies are within this distance.
const DASH_CROWD: usize = 3;
const CRUSH_DISTANCE: f32 = 0.65;
/// It bites once the usual enemy's centre is within this much of its reach, in units.
const BITE_LEAD: f32 = 0.55;

pub struct Kiter {
    competence: &'static Competence,
    eyes: Eyes,
    navigator: Navigator,
    jaws: Jaws,
    random: Random,
    /// The command that it repeats until its next decision.
    decision: Command,
    decides_in: u32,
    /// The fastest that it has seen the usual enemy of this wave run.
    enemy_speed: f32,
}

impl Tactics for Kiter {
    fn command(
        &mut self,
        graph: &Graph,
        rules: &RumbleRules,
        seat: Seat,
        player: &Player,
    ) -> Command {
        let seen = self.eyes.look(graph, rules, seat, player);

        self.decides_in = self.decides_in.saturating_sub(1);
        if self.decides_in == 0
            && let Some(seen) = seen
        {
            let ground = Ground::of(graph, rules, player);
            let speed = *player.speed * Logic::modifiers(graph, seat.who()).speed;
            self.decision = self.decide(player, speed, &ground, &seen);
            self.decides_in = self.competence.decision_ticks;
        }
        self.decision
    }
}

impl Kiter {
    pub fn new(competence: &'static Competence, random: Random) -> Self {
        Self {
            competence,
            eyes: Eyes::new(competence.reaction_ticks),
            navigator: Navigator::new(&competence.habits, random.clone()),
            jaws: Jaws::default(),
            random,
            decision: Command::default(),
            decides_in: 0,
            enemy_speed: 0.0,
        }
    }

    fn decide(&mut self, player: &Player, speed: f32, ground: &Ground, seen: &Sight) -> Command {
        let here = player.state.body.position;
        let slip = self.random.direction() * self.competence.misjudgement;
        let mut enemies = self.guess_enemies(player, seen, slip);
        enemies.retain(|enemy| {
            (enemy.position - here).norm() < ROUND_THE_CORNER
                || ground.is_in_sight(here, enemy.position)
        });

        let near = ground.around(here, NEAR);
        let purpose = self.purpose(player, ground, seen, &enemies);
        let situation = Situation {
            player,
            speed,
            ground: &near,
            enemies,
            enemy_speed: self.enemy_speed,
            hazards: self.guess_hazards(here, seen, slip),
            threats: self.guess_threats(seen, slip),
            purpose,
            may_dash: self.competence.dodges_by_dash && player.state.dash.cooldown == 0,
        };
        self.act(&situation, seen.tick)
    }

    fn delay_seconds(&self) -> f32 {
        self.competence.reaction_ticks as f32 * TICK_SECONDS
    }

    /// Works out where the enemies are now, from what it saw a moment ago.
    fn guess_enemies(&mut self, player: &Player, seen: &Sight, slip: Vec2) -> Vec<SeenEnemy> {
        let body = player.state.body;
        let mut enemies = seen.enemies.clone();

        if enemies.is_empty() {
            self.enemy_speed = 0.0;
        }
        for enemy in enemies.iter().filter(|enemy| enemy.pace > 0.0) {
            self.enemy_speed = self.enemy_speed.max(enemy.velocity.norm() / enemy.pace);
        }

        // For the first half of the delay they chased its earlier position, and then its present one.
        let half_delay = self.delay_seconds() / 2.0;
        let earlier_position = body.position - body.velocity * half_delay;
        for enemy in &mut enemies {
            enemy.position += slip;
            imagine_chase(enemy, earlier_position, self.enemy_speed, half_delay);
            imagine_chase(enemy, body.position, self.enemy_speed, half_delay);
        }
        enemies
    }

    /// For each half of an imagined step, the hazards to keep out of, and whether each is restless.
    fn guess_hazards(&self, here: Vec2, seen: &Sight, slip: Vec2) -> Vec<Vec<(Hazard, bool)>> {
        let now = seen.tick + self.competence.reaction_ticks as u32;
        let mut half_steps = vec![Vec::new(); 2 * STEPS];
        for (index, hazards) in half_steps.iter_mut().enumerate() {
            let tick = now + ticks((index + 1) as f32 * STEP_SECONDS / 2.0);
            for hazard in seen.bearings.hazards_at(tick) {
                if hazard.shape.distance_to(here) > NEAR || self.navigator.braves(hazard) {
                    continue;
                }
                let mut guess = *hazard;
                if hazard.velocity != Vec2::zeros() {
                    guess.shape.centre += slip;
                }
                let entry = (guess, !self.navigator.is_settled(hazard));
                if !hazards.contains(&entry) {
                    hazards.push(entry);
                }
            }
        }
        half_steps
    }

    fn guess_threats(&self, seen: &Sight, slip: Vec2) -> Vec<Threat> {
        let mut threats = Vec::new();
        for threat in &seen.threats {
            let mut guess = threat.after(self.delay_seconds());
            guess.position += slip;
            threats.push(guess);
        }
        threats
    }

    fn purpose(
        &mut self,
        player: &Player,
        ground: &Ground,
        seen: &Sight,
        enemies: &[SeenEnemy],
    ) -> Purpose {
        let here = player.state.body.position;
        if ground.is_bare {
            let fallen = seen.fallen_friends.iter().map(|goal| goal.shape.centre);
            if let Some(friend) = geometry::nearest(fallen, here) {
                let course = Course {
                    slack: BEDSIDE,
                    ..Course::straight_to(friend, here)
                };
                return Purpose::Travel(course, ERRAND_PULL);
            }
            let is_hungry = (player.state.hp as f32) < *player.max_hp as f32 * HUNGER;
            return match geometry::nearest(seen.cheeses.iter().copied(), here) {
                Some(cheese) if is_hungry => {
                    Purpose::Travel(Course::straight_to(cheese, here), HUNGER_PULL)
                }
                _ => Purpose::Brawl,
            };
        }

        let Some((course, motive)) = self.navigator.course(player, ground, seen) else {
            return Purpose::Brawl;
        };
        let prey = enemies.iter().find(|it| it.node == course.goal.node);
        match (prey, course.goal.task) {
            (Some(prey), _) if course.is_straight() => {
                let comes_by_itself = motive == Motive::Fight && prey.pace > 0.0 && !prey.is_sniper;
                if comes_by_itself {
                    Purpose::Brawl
                } else {
                    Purpose::Duel(prey.node)
                }
            }
            (_, Task::Stay) if motive != Motive::Healing => Purpose::Travel(course, HOLDING_PULL),
            _ => Purpose::Travel(course, ERRAND_PULL),
        }
    }

    fn act(&mut self, situation: &Situation, tick: u32) -> Command {
        let player = situation.player;
        let here = player.state.body.position;
        let (best, way) = situation.cheapest_move();
        let command = Command::default().walking(way);

        let is_crushing = |enemy: &&SeenEnemy| (enemy.position - here).norm() < CRUSH_DISTANCE;
        let is_crushed = situation.enemies.iter().filter(is_crushing).count() >= DASH_CROWD;
        let can_dash = player.state.dash.cooldown == 0 && way != Vec2::zeros();
        if (is_crushed || best.is_dash) && can_dash {
            return command.holding(DASH, true);
        }

        let is_in_reach = |enemy: &&SeenEnemy| {
            let reach = *player.bite.reach + BITE_LEAD + (enemy.body_radius - USUAL_RADIUS);
            (enemy.position - here).norm() < reach
        };
        let nearest = nearest_enemy(&situation.enemies, here);
        let bitten = nearest.filter(is_in_reach);
        if let Some(enemy) = bitten.or_else(|| situation.enemies.iter().find(is_in_reach)) {
            return command.aiming(enemy.position - here).holding(BITE, true);
        }
        if let Purpose::Travel(course, _) = &situation.purpose
            && let Some(biting) = self.jaws.at_goal(command, player, &course.goal, tick)
        {
            return biting;
        }
        match nearest {
            Some(enemy) => command.aiming(enemy.position - here),
            None => command,
        }
    }
}
